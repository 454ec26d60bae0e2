/* How the games were played: accuracy, the commonest mistakes, and results by opening square. */
#include "pipeline/ask/html/parts.h"
#include "pipeline/ask/html/sections.h"
#include "pipeline/ask/mistakes.h"
#include "pipeline/base/text.h"

enum { MOST_MISTAKES = 8 };

static void add_accuracy(Page *page, Node slice, const Scope *scope, const Buffer *rows) {
    const PlayerAccuracy *all = BUFFER_ITEMS(*rows, PlayerAccuracy);
    int count = BUFFER_COUNT(*rows, PlayerAccuracy);
    bool any_moves = false, any_solved = false, any_unsolved = false, any_illegal = false,
         any_rejected = false;
    for (int i = 0; i < count; i++) {
        any_moves |= all[i].has_moves;
        any_solved |= all[i].blunders.moves > 0;
        any_unsolved |= all[i].blunders.moves < all[i].moves;
        any_illegal |= all[i].illegal_moves > 0;
        any_rejected |= all[i].rejected_attempts > 0;
    }
    if (!any_moves)
        return;
    Node section = page_add(page, slice, "accuracy");
    page_flag(page, section, "any_solved", any_solved);
    page_flag(page, section, "any_unsolved", any_unsolved);
    page_flag(page, section, "any_illegal", any_illegal);
    page_flag(page, section, "any_rejected", any_rejected);
    for (int i = 0; i < count && i < MOST_ROWS; i++) {
        Value values[ACCURACY_COLUMNS];
        accuracy_values(&scope->league, &all[i], values);
        Node row = part_row(page, section, "row", ACCURACY_COLUMN_LIST, values, ACCURACY_COLUMNS);
        if (!all[i].blunders.moves)
            continue;
        RateEstimate rate = rate_estimate(&all[i].blunders);
        page_printf(page, row, "rate", "%.1f%%", 100 * rate.value);
        page_printf(page, row, "interval", "%.1f to %.1f%%", 100 * rate.low, 100 * rate.high);
    }
    part_cap(page, section, MOST_ROWS, count);
}

static void add_mistake(Page *page, Node section, const Mistake *mistake) {
    Shape shape = mistake->board.shape;
    Node node = page_printf(page, section, "mistake", "%s blunder%s", COUNTED(mistake->count));
    page_set(page, node, "position", mistake->text);
    page_printf(page, node, "mover", "%c", mark_letter(mistake->mover));
    part_shape(page, node, shape);
    if (!shape_is_classic(shape))
        part_count(page, node, "in_a_row", shape.k);
    if (mistake->action_count < mistake->count)
        part_count(page, node, "of_them", mistake->action_count);
    for (int square = 0; square < shape_cells(shape); square++) {
        Mark mark = square == mistake->action ? mistake->mover : mistake->board.cells[square];
        const char *shade = square == mistake->action ? "fault"
                            : square == mistake->best ? "line"
                                                      : NULL;
        if (mark || shade)
            part_cell(page, node, shape, square, mark, shade);
    }
}

static void add_mistakes(Page *page, Node slice, Mistakes *mistakes, MoveJudge *judge) {
    Node section = PAGE_ROOT;
    Mistake mistake;
    for (int i = 0; i < MOST_MISTAKES && mistakes_next(mistakes, judge, &mistake); i++) {
        section = i ? section : page_add(page, slice, "mistakes");
        add_mistake(page, section, &mistake);
    }
    part_cap(page, section, MOST_MISTAKES, mistakes->positions);
}

bool section_accuracy_and_mistakes(Page *page, Node slice, const Scope *scope, MoveJudge *judge,
                                   Error *error) {
    Mistakes mistakes = NO_MISTAKES;
    Buffer rows = {0};
    bool ok = accuracy_of(scope, judge, &rows, &mistakes, error);
    if (ok) {
        add_accuracy(page, slice, scope, &rows);
        add_mistakes(page, slice, &mistakes, judge);
    }
    buffer_destroy(&rows);
    return mistakes_finish(&mistakes, error) && ok;
}

typedef struct {
    int64_t games;
    Score scores[CLASSIC_CELLS]; /* of the side that opened */
} Openings;

static void count_opening(void *context, const ScopeGame *game) {
    Openings *openings = context;
    const GameKind *kind = game->kind;
    int square = game->moves.len ? game->moves.at[0] - '0' : -1;
    if (!kind->result || !shape_is_classic(kind->options.shape) || square < 0 ||
        square >= CLASSIC_CELLS)
        return;
    Score *score = &openings->scores[square];
    openings->games++;
    ++*(kind->result == STATUS_DRAW           ? &score->draws
        : kind->result == (Status)kind->first ? &score->wins
                                              : &score->losses);
}

bool section_openings(Page *page, Node slice, const Scope *scope, Error *error) {
    Openings openings = {0};
    if (!scope_scan(scope, SCAN_GAMES, count_opening, &openings, error))
        return false;
    Node section = openings.games ? page_add(page, slice, "openings") : PAGE_ROOT;
    for (int square = 0; openings.games && square < CLASSIC_CELLS; square++) {
        Score score = openings.scores[square];
        part_score(page,
                   page_printf(page, section, "square", "%s game%s", COUNTED(score_games(score))),
                   score);
    }
    return true;
}
