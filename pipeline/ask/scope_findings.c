/* The findings of a scope, and each player's share of its games and findings. */
#include "pipeline/ask/scope.h"

typedef struct {
    int64_t source, id;
} FindingKey;

/* The player at fault, or both players if nobody is. One that is not named is -1. */
static void find_concerned(const League *league, Query *finding, int players[2]) {
    if (query_string(finding, FINDING_PLAYER)) {
        players[0] = players[1] = dict_find(&league->players, query_span(finding, FINDING_PLAYER));
        return;
    }
    players[0] = league_player(league, query_int(finding, FINDING_X));
    players[1] = league_player(league, query_int(finding, FINDING_O));
}

static bool has_finding(const Scope *scope, Code code, Query *finding) {
    Span source = query_span(finding, FINDING_SOURCE);
    if (code == CODE_DOUBTFUL_READING)
        return filter_fits_source(scope->filter, source);
    if (scope->player != EVERY_PLAYER) {
        int players[2];
        find_concerned(&scope->league, finding, players);
        if (players[0] != scope->player && players[1] != scope->player)
            return false;
    }
    return scope_has_game(scope, query_int(finding, FINDING_COUNTED_KEY), source);
}

static void visit_rows(const Scope *scope, Query *findings, FindingVisit visit, void *context) {
    while (query_next(findings)) {
        Code code = code_of_name(query_span(findings, FINDING_CODE));
        if (has_finding(scope, code, findings))
            visit(context, code, findings);
    }
}

static bool scan_all(const Scope *scope, bool with_players, FindingVisit visit, void *context,
                     Error *error) {
    Query findings = query_start(scope->db, SQL_SCOPE_FINDINGS, VALUES(value_int(with_players)));
    visit_rows(scope, &findings, visit, context);
    return query_end(&findings, error) && filter_check(scope->filter, error);
}

static bool scan_listed(const Scope *scope, FindingVisit visit, void *context, Error *error) {
    const FindingKey *keys = BUFFER_ITEMS(*scope->findings, FindingKey);
    Buffer sql = {0};
    buffer_printf(&sql, "%s WHERE source_id = ?2 AND id = ?3", SQL_SCOPE_FINDINGS);
    if (!buffer_check(&sql, error)) {
        buffer_destroy(&sql);
        return false;
    }
    Query finding = query_start(scope->db, buffer_text(&sql), NO_VALUES);
    for (int i = 0; i < BUFFER_COUNT(*scope->findings, FindingKey); i++) {
        query_restart(&finding,
                      VALUES(value_int(true), value_int(keys[i].source), value_int(keys[i].id)));
        visit_rows(scope, &finding, visit, context);
    }
    bool ok = query_end(&finding, error) && filter_check(scope->filter, error);
    buffer_destroy(&sql);
    return ok;
}

bool scope_scan_findings(const Scope *scope, FindingVisit visit, void *context, Error *error) {
    return scope->findings ? scan_listed(scope, visit, context, error)
                           : scan_all(scope, scope->player != EVERY_PLAYER, visit, context, error);
}

typedef struct {
    const League *league;
    PlayerShare *shares;
} Sharing;

static bool is_new_player(const int players[2], int side) {
    return players[side] >= 0 && (!side || players[0] != players[1]);
}

static void share_game(void *context, const ScopeGame *game) {
    const Sharing *sharing = context;
    for (int side = 0; side < 2; side++)
        if (is_new_player(game->players, side))
            buffer_add(&sharing->shares[game->players[side]].games, &(Pick){game->key, 0, 1},
                       sizeof(Pick));
}

static void share_finding(void *context, Code code, Query *finding) {
    const Sharing *sharing = context;
    FindingKey key = {query_int(finding, FINDING_SOURCE_ID), query_int(finding, FINDING_ID)};
    int players[2];
    (void)code;
    find_concerned(sharing->league, finding, players);
    for (int side = 0; side < 2; side++)
        if (is_new_player(players, side))
            buffer_add(&sharing->shares[players[side]].findings, &key, sizeof key);
}

bool scope_share_out(const Scope *scope, PlayerShare *shares, Error *error) {
    Sharing sharing = {&scope->league, shares};
    bool ok = scope_scan(scope, SCAN_GAMES, share_game, &sharing, error) &&
              scan_all(scope, true, share_finding, &sharing, error);
    for (int player = 0; ok && player < scope->league.players.count; player++)
        ok = buffer_check(&shares[player].games, error) &&
             buffer_check(&shares[player].findings, error);
    return ok;
}
