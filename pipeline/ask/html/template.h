/*
 * Fills an HTML template from a tree of named values. In the template:
 *
 *     {{name}}               the value, escaped
 *     {{&name}}              the value as it is
 *     {{#name}}..{{/name}}   once for each node so named, which becomes the current node
 *     {{?name}}..{{/name}}   if there is such a node
 *     {{^name}}..{{/name}}   if there is none
 *
 * A name is sought in the current node, then in those around it.
 */
#ifndef TTT_TEMPLATE_H
#define TTT_TEMPLATE_H

#include "pipeline/base/buffer.h"

/* A zeroed Page holds only PAGE_ROOT. Names must outlive it; values are copied. */
typedef struct {
    Buffer nodes, text;
} Page;

typedef int Node;
enum { PAGE_ROOT = 0 };

/* Each adds a child to `parent`. Running out of memory shows at page_render. */
Node page_add(Page *page, Node parent, const char *name);
Node page_set(Page *page, Node parent, const char *name, Span value);
__attribute__((format(printf, 4, 5))) Node page_printf(Page *page, Node parent, const char *name,
                                                       const char *format, ...);

/* An empty node, if `is_set`. */
void page_flag(Page *page, Node parent, const char *name, bool is_set);

/* A node for each line of `lines`. */
void page_set_lines(Page *page, Node parent, const char *name, Span lines);

bool page_render(const Page *page, const char *template, Buffer *out, Error *error);
void page_destroy(Page *page);

#endif
