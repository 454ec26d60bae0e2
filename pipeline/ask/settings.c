#include "pipeline/ask/settings.h"

#include "pipeline/ask/other_accounts.h"
#include "pipeline/ask/turns.h"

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
    OtherAccounts accounts;
    Mark side;     /* that the player has in the game in hand */
    unsigned seen; /* a bit for each setting that an account gives, and one for any other value */
} Splitter;

static void read_setting(void *context, const ScopeGame *account, Span all_extras) {
    Splitter *splitter = context;
    const Settings *settings = splitter->settings;
    const FilterColumn *column = filter_column(&settings->filter, 0);
    filter_read_game(&settings->filter, account->source, account->shape, all_extras);
    if (column->varies)
        turns_load_side(&splitter->turns, account, splitter->side);
    splitter->seen |= span_equal(column->value, settings->values[0])   ? 1
                      : span_equal(column->value, settings->values[1]) ? 2
                      : column->value.len                              ? 4
                                                                       : 0;
}

/*
 * Accounts that give different values do not say which is this player's, so neither is taken.
 */
static void split_game(void *context, const ScopeGame *game) {
    Splitter *splitter = context;
    Meeting meeting = {{game->players[0], game->players[1]}, .first = game->kind->first};
    for (int side = 0; side < 2; side++) {
        if (game->players[side] != splitter->settings->player)
            continue;
        splitter->side = (Mark)(side + MARK_X);
        splitter->seen = 0;
        other_accounts_each(&splitter->accounts, game, read_setting, splitter);
        if (splitter->seen == 1 || splitter->seen == 2)
            meeting.players[side] = splitter->league->players.count - 3 + (int)splitter->seen;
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
    Splitter splitter = {settings, league, .turns = {.filter = &settings->filter}};
    bool ok = league_init(league, scope->db, error) &&
              add_player(settings, settings->values[0], league, error) &&
              add_player(settings, settings->values[1], league, error) &&
              other_accounts_read(&splitter.accounts, scope->db, error) &&
              scope_scan(scope, SCAN_EXTRAS, split_game, &splitter, error);
    ok = other_accounts_finish(&splitter.accounts, error) && ok;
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
