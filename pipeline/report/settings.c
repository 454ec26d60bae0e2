#include "pipeline/report/settings.h"

#include "pipeline/report/turns.h"

bool settings_init(Settings *settings, sqlite3 *db, int player, const char *text, Error *error) {
    Span rest = span_of(text), name = span_take(&rest, '=');
    int column = 0;
    *settings = (Settings){player, {.db = db}, {{0}}};
    if (span_count(rest, ',') != 1)
        return fail(error,
                    "--between %s: give a column and two of its values, as in --between "
                    "prompt=terse,verbose",
                    text);
    settings->values[0] = span_trim(span_take(&rest, ','));
    settings->values[1] = span_trim(rest);
    if (span_equal(settings->values[0], settings->values[1]))
        return fail(error, "--between %s: give two different values", text);
    return filter_add_column(&settings->filter, name, &column, error);
}

typedef struct {
    const Settings *settings;
    League *league;
    Turns turns;
} Splitter;

/* The value on a side's own last row. A side that never moved has none if the column varies. */
static Span value_for(Splitter *splitter, const ScopeGame *game, Mark side) {
    const Filter *filter = &splitter->settings->filter;
    filter_read_game(filter, game->source, game->extra);
    if (filter_column(filter, 0)->varies)
        turns_load_side(&splitter->turns, game, side);
    return filter_column(filter, 0)->value;
}

static void split_game(void *context, const ScopeGame *game) {
    Splitter *splitter = context;
    const Settings *settings = splitter->settings;
    Meeting meeting = {{game->players[0], game->players[1]}, .first = game->kind->first};
    for (int side = 0; side < 2; side++) {
        if (game->players[side] != settings->player)
            continue;
        Span value = value_for(splitter, game, (Mark)(side + MARK_X));
        for (int i = 0; i < 2; i++)
            if (span_equal(value, settings->values[i]))
                meeting.players[side] = splitter->league->players.count - 2 + i;
    }
    meeting_add_game(&meeting, game->kind->result, game->kind->by_forfeit);
    league_add(splitter->league, &meeting);
}

static bool add_player(const Settings *settings, Span value, League *league, Error *error) {
    Buffer name = {0};
    int count = league->players.count;
    buffer_printf(&name, "%s (%s=%.*s)", dict_key(&league->players, settings->player).at,
                  buffer_text(&filter_column(&settings->filter, 0)->name), SPAN_ARGS(value));
    int number = name.failed ? -1 : dict_add(&league->players, buffer_span(&name));
    bool ok = (number >= 0 || fail_memory(error)) &&
              (number == count || fail(error, "a player is already called '%s'; compare it by name",
                                       buffer_text(&name)));
    buffer_destroy(&name);
    return ok;
}

bool settings_split(const Settings *settings, const Scope *scope, League *league, Error *error) {
    Splitter splitter = {settings, league, {.filter = &settings->filter}};
    bool ok = league_init(league, scope->db, error) &&
              add_player(settings, settings->values[0], league, error) &&
              add_player(settings, settings->values[1], league, error) &&
              scope_scan(scope, SCAN_EXTRAS, split_game, &splitter, error);
    league_fold(league);
    return turns_finish(&splitter.turns, error) && ok && buffer_check(&league->meetings, error);
}

bool settings_check_values(const Settings *settings, const League *league, const RatingFit *fit,
                           Error *error) {
    const char *column = buffer_text(&filter_column(&settings->filter, 0)->name);
    for (int i = 0; i < 2; i++)
        if (!rating_fit_find(fit, league->players.count - 2 + i))
            return fail(error,
                        "--between: '%s' has no counted game with %s=%.*s; ttt accuracy --by "
                        "COLUMN shows the values that there are",
                        dict_key(&league->players, settings->player).at, column,
                        SPAN_ARGS(settings->values[i]));
    return true;
}
