/* One player's own page: their place, and their results by opponent and by side. */
#include "pipeline/ask/html/parts.h"
#include "pipeline/ask/html/sections.h"
#include "pipeline/base/text.h"

static void add_place(Page *page, Node section, const Scope *scope, const Buffer *standings) {
    const Standing *all = BUFFER_ITEMS(*standings, Standing), *own = NULL;
    int ranked = 0;
    for (int i = 0; i < BUFFER_COUNT(*standings, Standing); i++) {
        ranked += standing_games(&all[i]) > 0;
        own = all[i].player == scope->player ? &all[i] : own;
    }
    if (!own || !standing_games(own))
        return;
    Value values[STANDING_COLUMNS];
    ranking_values(&scope->league, own, values);
    part_count(page,
               part_row(page, section, "place", STANDING_COLUMN_LIST, values, STANDING_COLUMNS),
               "ranked", ranked);
}

static void add_opponent(Page *page, Node section, const Scope *scope, int opponent, int *count) {
    Score score = standings_score(&scope->league, scope->player, opponent);
    if (!score_games(score) || ++*count > MOST_ROWS)
        return;
    Node row = page_add(page, section, "opponent");
    part_text(page, row, "name", dict_key(&scope->league.players, opponent));
    part_score(page, row, score);
}

/* The strongest come first, and byes last. */
static void add_opponents(Page *page, Node section, const Scope *scope, const Buffer *standings) {
    int count = 0;
    for (int i = 0; i < BUFFER_COUNT(*standings, Standing); i++)
        add_opponent(page, section, scope, BUFFER_ITEMS(*standings, Standing)[i].player, &count);
    for (int player = 0; player < scope->league.players.count; player++)
        if (league_is_bye(&scope->league, player))
            add_opponent(page, section, scope, player, &count);
    part_cap(page, section, MOST_ROWS, count);
}

/* Moving first or second has rows of its own only where O started some of the games. */
static void add_sides(Page *page, Node section, const Scope *scope) {
    static const char *const NAMES[] = {"As X", "As O", "Moving first", "Moving second"};
    const League *league = &scope->league;
    Score scores[COUNT_OF(NAMES)] = {{0}};
    bool o_started = false;
    for (int i = 0; i < league_meeting_count(league); i++) {
        const Meeting *meeting = &league_meetings(league)[i];
        int side = meeting->players[1] == scope->player;
        if (meeting->players[side] != scope->player || league_has_bye_in(league, meeting))
            continue;
        score_add(&scores[side], meeting, side);
        if (meeting->first)
            score_add(&scores[meeting->first == (uint32_t)side + MARK_X ? 2 : 3], meeting, side);
        o_started |= meeting->first == MARK_O && meeting_games(meeting);
    }
    for (int i = 0; i < (o_started ? COUNT_OF(NAMES) : 2); i++)
        part_score(page, page_set(page, section, "side", span_of(NAMES[i])), scores[i]);
}

void section_player(Page *page, Node slice, const Scope *scope, const Buffer *standings,
                    const RatingFit *fit) {
    Node section = page_add(page, slice, "results");
    const Rating *rating = fit ? rating_fit_find(fit, scope->player) : NULL;
    add_place(page, section, scope, standings);
    if (rating && rating->is_rated)
        section_rating_row(page, section, "rated", &scope->league, fit, rating);
    add_opponents(page, section, scope, standings);
    add_sides(page, section, scope);
}
