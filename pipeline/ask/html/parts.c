#include "pipeline/ask/html/parts.h"

#include "pipeline/base/text.h"

enum { LONGEST_TEXT = 300, LONGEST_NAME = 100 };

void part_text(Page *page, Node parent, const char *name, Span text) {
    if (text.len)
        page_printf(page, parent, name, "%.*s%s",
                    (int)(text.len > LONGEST_TEXT ? LONGEST_TEXT : text.len), text.at,
                    text.len > LONGEST_TEXT ? "..." : "");
}

void part_count(Page *page, Node parent, const char *name, int64_t count) {
    page_set(page, parent, name, span_of(count_text(count).text));
}

void part_cap(Page *page, Node parent, int64_t shown, int64_t total) {
    if (shown < total)
        page_printf(page, parent, "left_out", "%s of %s", count_text(total - shown).text,
                    count_text(total).text);
}

Node part_row(Page *page, Node parent, const char *name, const Column *columns, const Value *values,
              int count) {
    Node row = page_add(page, parent, name);
    Buffer text = {0};
    for (int i = 0; i < count; i++) {
        Value value = values[i];
        value.text.len = value.text.len > LONGEST_NAME ? LONGEST_NAME : value.text.len;
        text.len = 0;
        if (value.type == SQLITE_INTEGER)
            buffer_add_text(&text, count_text(value.integer).text);
        else
            table_write_value(&text, &value, columns[i].decimals);
        if (text.len)
            page_set(page, row, columns[i].name, buffer_span(&text));
    }
    page->text.failed |= text.failed;
    buffer_destroy(&text);
    return row;
}

void part_score(Page *page, Node parent, Score score) {
    static const char *const NAMES[] = {"won", "drawn", "lost"};
    const int64_t counts[] = {score.wins, score.draws, score.losses};
    double games = (double)score_games(score);
    if (!score_games(score))
        return;
    Node played = page_printf(page, parent, "played", "%.0f%%", 100 * score_points(score) / games);
    part_count(page, played, "games", score_games(score));
    for (int i = 0; i < COUNT_OF(counts); i++)
        part_count(page,
                   page_printf(page, played, NAMES[i], "%.1f", 100 * (double)counts[i] / games),
                   "count", counts[i]);
}

void part_shape(Page *page, Node board, Shape shape) {
    part_count(page, board, "rows", shape.rows);
    part_count(page, board, "cols", shape.cols);
}

void part_cell(Page *page, Node board, Shape shape, int square, Mark mark, const char *shade) {
    Node cell = page_add(page, board, "cell");
    page_printf(page, cell, "col", "%d", square % shape.cols);
    page_printf(page, cell, "row", "%d", square / shape.cols);
    if (mark)
        page_set(page, cell, "mark", span_of(mark == MARK_X ? "x" : "o"));
    if (shade)
        page_set(page, cell, "shade", span_of(shade));
}
