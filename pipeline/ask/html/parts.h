/* Small things that several sections put on the page. */
#ifndef TTT_PARTS_H
#define TTT_PARTS_H

#include "pipeline/ask/html/template.h"
#include "pipeline/ask/standings.h"

/* Text from a log, cut short if it is absurdly long. Empty text adds nothing. */
void part_text(Page *page, Node parent, const char *name, Span text);

void part_count(Page *page, Node parent, const char *name, int64_t count);

/* "left_out", if fewer are shown than there are. */
void part_cap(Page *page, Node parent, int64_t shown, int64_t total);

/* A node with a child for each value that is not NULL, named after its column. */
Node part_row(Page *page, Node parent, const char *name, const Column *columns, const Value *values,
              int count);

/* "played": the share of the points, with "won", "drawn" and "lost" as shares and as counts. */
void part_score(Page *page, Node parent, Score score);

/* The "rows" and "cols" of a drawn board. */
void part_shape(Page *page, Node board, Shape shape);

/* A "cell" of a drawn board. `shade` may be NULL. */
void part_cell(Page *page, Node board, Shape shape, int square, Mark mark, const char *shade);

#endif
