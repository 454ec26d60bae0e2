#include "pipeline/ask/html/template.h"

#include <stdarg.h>
#include <stdio.h>

#include "pipeline/base/text.h"

typedef struct {
    const char *name;
    Slice value;
    Node parent, first_child, last_child, next; /* PAGE_ROOT for none */
} Item;

static Item *item_of(const Page *page, Node node) {
    return &BUFFER_ITEMS(page->nodes, Item)[node];
}

Node page_set(Page *page, Node parent, const char *name, Span value) {
    if (page->nodes.failed || !buffer_push(&page->nodes, (page->nodes.len ? 1 : 2) * sizeof(Item)))
        return PAGE_ROOT;
    Node node = BUFFER_COUNT(page->nodes, Item) - 1;
    Item *above = item_of(page, parent);
    *item_of(page, node) =
        (Item){.name = name, .value = buffer_keep(&page->text, value), .parent = parent};
    *(above->last_child ? &item_of(page, above->last_child)->next : &above->first_child) = node;
    above->last_child = node;
    return node;
}

Node page_add(Page *page, Node parent, const char *name) {
    return page_set(page, parent, name, (Span){0});
}

Node page_printf(Page *page, Node parent, const char *name, const char *format, ...) {
    char text[512];
    va_list args;
    va_start(args, format);
    vsnprintf(text, sizeof text, format, args);
    va_end(args);
    return page_set(page, parent, name, span_of(text));
}

void page_flag(Page *page, Node parent, const char *name, bool is_set) {
    if (is_set)
        page_add(page, parent, name);
}

void page_set_lines(Page *page, Node parent, const char *name, Span lines) {
    while (lines.len)
        page_set(page, parent, name, span_take(&lines, '\n'));
}

void page_destroy(Page *page) {
    buffer_destroy(&page->nodes);
    buffer_destroy(&page->text);
}

static Node named_from(const Page *page, Node node, Span name) {
    while (node && !span_equal(span_of(item_of(page, node)->name), name))
        node = item_of(page, node)->next;
    return node;
}

static Node find(const Page *page, Node context, Span name) {
    if (span_is(name, "."))
        return context;
    for (;; context = item_of(page, context)->parent) {
        Node found = named_from(page, item_of(page, context)->first_child, name);
        if (found || context == PAGE_ROOT)
            return found;
    }
}

/* Splits off the text before `mark`, and the mark. Takes all of it if there is none. */
static Span take_until(Span *rest, const char *mark) {
    const char *found = memmem(rest->at, rest->len, mark, strlen(mark));
    Span before = found ? span_between(rest->at, found) : *rest;
    *rest = span_after(*rest, before.len + (found ? strlen(mark) : 0));
    return before;
}

// NOLINTNEXTLINE(misc-no-recursion): as deep as the template nests
static void render(const Page *page, Span rest, Node context, Buffer *out) {
    for (buffer_add_span(out, take_until(&rest, "{{")); rest.len;
         buffer_add_span(out, take_until(&rest, "{{"))) {
        Span name = take_until(&rest, "}}");
        char sign = name.at[0];
        name = span_after(name, span_has(span_of("#?^&"), sign));
        Node node = find(page, context, name);
        if (!span_has(span_of("#?^"), sign)) {
            (sign == '&' ? buffer_add_span : text_add_html)(
                out, buffer_slice(&page->text, item_of(page, node)->value));
            continue;
        }
        char closing[64];
        snprintf(closing, sizeof closing, "{{/%.*s}}", SPAN_ARGS(name));
        Span body = take_until(&rest, closing);
        if (sign == (node ? '?' : '^'))
            render(page, body, context, out);
        for (; sign == '#' && node; node = named_from(page, item_of(page, node)->next, name))
            render(page, body, node, out);
    }
}

bool page_render(const Page *page, const char *template, Buffer *out, Error *error) {
    if (!buffer_check(&page->nodes, error) || !buffer_check(&page->text, error))
        return false;
    render(page, span_of(template), PAGE_ROOT, out);
    return buffer_check(out, error);
}
