/* Results by opening square, for the 3x3 games. */
#include "pipeline/base/text.h"
#include "pipeline/report/html/sections.h"

enum { WON, DRAWN, LOST, OUTCOMES }; /* for the side that opened */

typedef struct {
    int64_t games, counts[CLASSIC_CELLS][OUTCOMES];
} Openings;

static void count_game(void *context, const ScopeGame *game) {
    Openings *openings = context;
    const ScopeKind *kind = game->kind;
    int square = game->moves.len ? game->moves.at[0] - '0' : -1;
    if (!kind->result || !shape_is_classic(kind->options.shape) || square < 0 ||
        square >= CLASSIC_CELLS)
        return;
    openings->games++;
    openings->counts[square][kind->result == STATUS_DRAW           ? DRAWN
                             : kind->result == (Status)kind->first ? WON
                                                                   : LOST]++;
}

bool section_openings(Page *page, const Scope *scope, Error *error) {
    static const char *const NAMES[OUTCOMES] = {"won", "drawn", "lost"};
    Openings openings = {0};
    if (!scope_scan(scope, count_game, &openings, error))
        return false;
    Node section = openings.games ? page_add(page, PAGE_ROOT, "openings") : PAGE_ROOT;
    for (int square = 0; openings.games && square < CLASSIC_CELLS; square++) {
        const int64_t *counts = openings.counts[square];
        int64_t games = counts[WON] + counts[DRAWN] + counts[LOST];
        Node node = page_printf(page, section, "square", "%s game%s", COUNTED(games));
        if (!games)
            continue;
        Node played =
            page_printf(page, node, "played", "%.0f%%",
                        100 * ((double)counts[WON] + (double)counts[DRAWN] / 2) / (double)games);
        for (int outcome = 0; outcome < OUTCOMES; outcome++)
            page_set(page,
                     page_printf(page, played, NAMES[outcome], "%.1f",
                                 100 * (double)counts[outcome] / (double)games),
                     "count", span_of(count_text(counts[outcome]).text));
    }
    return true;
}
