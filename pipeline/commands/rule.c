/* ttt rule: records a director's ruling, or takes it back. */
#include <inttypes.h>

#include "pipeline/base/text.h"
#include "pipeline/commands/common.h"
#include "pipeline/commands/sheet.h"
#include "pipeline/store/rulings.h"

static bool rule_on_player(const Arguments *arguments, sqlite3 *db, Buffer *said, Error *error) {
    Buffer name = {0};
    const char *player = NULL;
    bool undo = arguments_flag(arguments, "undo");
    bool ok =
        common_name(arguments_flag(arguments, "player"), &name, &player, error) &&
        (undo ? rulings_undo_withdrawal(db, player, error)
              : rulings_check_player(db, player, error) &&
                    rulings_withdraw(db, player,
                                     &(Ruling){.reason = arguments_flag(arguments, "why")}, error));
    buffer_printf(said,
                  undo ? "The games of %s count again\n"
                       : "Every game of %s is void, unless it has a ruling of its own\n",
                  buffer_text(&name));
    buffer_destroy(&name);
    return ok;
}

static bool rule_on_game(const Arguments *arguments, sqlite3 *db, Buffer *said, Error *error) {
    static const char *const OUTCOMES[] = {"void", "won by X", "won by O", "drawn"};
    TypedGame typed = common_typed_game(arguments);
    if (arguments_flag(arguments, "undo")) {
        buffer_printf(said, "The ruling on %s is taken back\n", typed.text);
        return rulings_undo(db, typed, error);
    }
    Matches accounts = {0};
    Ruling ruling = {arguments->operands[2], arguments_flag(arguments, "why"), NULL};
    Ruled ruled = {0};
    bool ok = rulings_find_accounts(db, typed, &accounts, error) &&
              rulings_add(db, &accounts, &ruling, &ruled, error);
    if (ok)
        buffer_printf(said, "The %s at %.*s:%" PRId64 " is ruled %s\n",
                      ruled.account->game_key ? "game" : "row",
                      SPAN_ARGS(buffer_slice(&accounts.text, ruled.account->source)),
                      ruled.account->line, OUTCOMES[ruled.result]);
    matches_destroy(&accounts);
    return ok;
}

static bool check_usage(const Arguments *arguments, Error *error) {
    bool of_player = arguments_flag(arguments, "player"), undo = arguments_flag(arguments, "undo");
    int before_result = of_player ? 1 : 2;
    if (arguments->count != before_result + 1 && !(undo && arguments->count == before_result))
        return fail(
            error,
            "write ttt rule DB GAME X|O|D|void|WINNER --why TEXT, or ttt rule DB --player NAME "
            "void --why TEXT. To take one back, give --undo in place of the result");
    if (of_player && arguments_flag(arguments, "event"))
        return fail(
            error,
            "a ruling on a player holds in every event; leave out --event, or rule on each game");
    if (undo)
        return true;
    const char *result = arguments->operands[before_result];
    if (of_player && !span_is(span_of(result), "void"))
        return fail(error, "a ruling on a player can only be void, not '%s'", result);
    return span_trim(span_of(arguments_flag(arguments, "why"))).len ||
           fail(error, "a ruling needs its reason; add --why 'TEXT'");
}

/* --from: rulings from a CSV with the columns of the rulings view. */

enum { RESULT, REASON, SOURCE, LINE, GAME, PLAYER, RULED_AT, EVENT };

static const char *const COLUMNS[] = {"result", "reason",   "source", "line", "game",
                                      "player", "ruled_at", "event",  NULL};

/* The row that ruled on a game, to tell a second one that says otherwise. */
typedef struct {
    int64_t line;
    Status result;
} Earlier;

typedef struct {
    sqlite3 *db;
    const char *database;
    Sheet sheet;
    Dict names, earlier;
    Matches accounts;
    Buffer game; /* the current row's id */
} Application;

static bool read_place(Application *application, int row, Place *place, Error *error) {
    const Sheet *sheet = &application->sheet;
    const char *line = sheet_cell(sheet, row, LINE);
    *place = (Place){sheet_cell(sheet, row, SOURCE), 0, sheet_cell(sheet, row, GAME),
                     sheet_cell(sheet, row, EVENT)};
    if (line && !(span_whole(span_of(line), &place->line) && place->line > 0))
        return fail(error, "its line '%s' is not a line number; correct it, or leave it blank",
                    line);
    if (!place->source)
        place->line = 0;
    return true;
}

/* pandas saves the id 17 as 17.0, once the column has a blank. NULL if the id is not like that. */
static const char *without_decimal(Application *application, const char *game) {
    size_t len = game ? strlen(game) : 0;
    if (len < 3 || strcmp(game + len - 2, ".0") != 0)
        return NULL;
    application->game.len = 0;
    buffer_add(&application->game, game, len - 2);
    return buffer_text(&application->game);
}

/* A game may have moved to another line since the sheet was made, so its id alone is tried next. */
static bool find(Application *application, Place place, Error *error) {
    const char *whole = without_decimal(application, place.game);
    const Place tries[] = {place,
                           {place.source, place.line, whole, place.event},
                           {place.source, 0, place.game, place.event},
                           {place.source, 0, whole, place.event}};
    for (int i = 0; i < COUNT_OF(tries); i++) {
        if (i && !tries[i].game)
            continue;
        if (!subjects_find(application->db, SQL_FIND_SUBJECTS, application->database, tries[i],
                           &application->accounts, error))
            return false;
        if (matches_count(&application->accounts))
            return true;
    }
    if (place.game && place.event)
        return fail(error,
                    "%s has no game '%s' in the event %s; load its log with that --event, or "
                    "correct the row",
                    application->database, place.game, place.event);
    if (!place.game)
        return fail(error, "%s has no game at %s:%" PRId64 "; load that log, or correct the row",
                    application->database, place.source, place.line);
    return fail(error, "%s has no game '%s'%s%s; load its log, or correct the row",
                application->database, place.game, place.source ? " in a source named " : "",
                place.source ? place.source : "");
}

static bool apply_to_game(Application *application, int row, Place place, const Ruling *ruling,
                          Error *error) {
    int64_t is_stale = 0;
    Ruled ruled = {0};
    if (!place.game && !place.line)
        return fail(error,
                    "it names no game; give its id under game, its source and line, or a player");
    /*
     * A stale ruling that came out of this database must not land on the game that took its place.
     */
    if (!sql_ints(application->db, SQL_IS_STALE_RULING,
                  VALUES(value_string(place.source), value_int(place.line),
                         value_string(place.game), value_string(ruling->result),
                         value_string(ruling->reason)),
                  &is_stale, 1, error))
        return false;
    if (is_stale)
        return true;
    if (!find(application, place, error) ||
        !rulings_add(application->db, &application->accounts, ruling, &ruled, error))
        return false;
    const Match *match = ruled.account;
    int64_t key[] = {match->counted_key ? match->counted_key : match->game_key, match->finding_key};
    Earlier *earlier = dict_put(&application->earlier, KEY_OF(key));
    if (earlier->line && earlier->result != ruled.result)
        return fail(error,
                    "line %" PRId64 " gives the same game another result; keep one of the two",
                    earlier->line);
    *earlier = (Earlier){sheet_line(&application->sheet, row), ruled.result};
    return true;
}

static bool apply_to_player(Application *application, const char *typed, Place place,
                            const Ruling *ruling, Error *error) {
    if (place.game || place.source)
        return fail(
            error,
            "it names both a game and a player; a winner's name goes under result, and a name "
            "under player voids all their games");
    if (place.event)
        return fail(error, "a ruling on a player holds in every event; leave its event blank, or "
                           "rule on each game");
    if (!span_is(span_of(ruling->result), "void"))
        return fail(error, "a ruling on a player can only be void, not '%s'", ruling->result);
    Buffer name = {0};
    const char *player = NULL;
    bool ok = common_name(typed, &name, &player, error) &&
              rulings_check_name(&application->names, player, error) &&
              rulings_withdraw(application->db, player, ruling, error);
    buffer_destroy(&name);
    return ok;
}

static bool apply_row(Application *application, int row, Error *error) {
    const Sheet *sheet = &application->sheet;
    const char *player = sheet_cell(sheet, row, PLAYER);
    Ruling ruling = {sheet_cell(sheet, row, RESULT), sheet_cell(sheet, row, REASON),
                     sheet_cell(sheet, row, RULED_AT)};
    Place place;
    if (!ruling.result)
        return fail(error, "it has no result; write X, O, D, void or the winner's name");
    if (!ruling.reason)
        return fail(error, "a ruling needs its reason; fill in that column");
    return read_place(application, row, &place, error) &&
           (player ? apply_to_player(application, player, place, &ruling, error)
                   : apply_to_game(application, row, place, &ruling, error));
}

static bool index_subjects(Application *application, Error *error) {
    sqlite3 *db = application->db;
    bool ok = sql_run(db, SQL_START_SHEET, NO_VALUES, error);
    for (int row = 0; ok && row < sheet_count(&application->sheet); row++) {
        Place place;
        ok = read_place(application, row, &place, error) ||
             sheet_blame(&application->sheet, row, error);
        const char *whole = without_decimal(application, place.game);
        ok = ok &&
             sql_run(db, SQL_NOTE_SHEET_ROW,
                     VALUES(value_int(place.line), value_string(place.game), value_string(whole)),
                     error);
    }
    return ok && sql_run(db, SQL_INDEX_SHEET_SUBJECTS, NO_VALUES, error);
}

static bool rule_from_sheet(const Arguments *arguments, sqlite3 *db, Buffer *said, Error *error) {
    Application application = {db, arguments->operands[0], .names = DICT_OF(char),
                               .earlier = DICT_OF(Earlier)};
    const Sheet *sheet = &application.sheet;
    bool ok = sheet_read(&application.sheet, arguments, COLUMNS, SOURCE, error) &&
              rulings_read_names(db, &application.names, error) &&
              index_subjects(&application, error);
    for (int row = 0; ok && row < sheet_count(sheet); row++)
        ok = apply_row(&application, row, error) || sheet_blame(sheet, row, error);
    ok = ok && sql_run(db, SQL_END_SHEET, NO_VALUES, error);
    buffer_printf(said, "%s ruling%s recorded from %s\n", count_text(sheet_count(sheet)).text,
                  sheet_count(sheet) == 1 ? " is" : "s are", sheet->label);
    sheet_destroy(&application.sheet);
    dict_destroy(&application.names);
    dict_destroy(&application.earlier);
    matches_destroy(&application.accounts);
    buffer_destroy(&application.game);
    return ok;
}

static Exit run(const Arguments *arguments, Error *error) {
    bool has_encoding = arguments_flag(arguments, "encoding");
    if (arguments_flag(arguments, "from") || has_encoding)
        return arguments->count == 1 && arguments_flag(arguments, "from") &&
                       BUFFER_COUNT(arguments->given, Given) == 1 + has_encoding
                   ? common_change(arguments, rule_from_sheet, error)
                   : exit_of(fail(error, "a sheet takes no game, result or other flag; write just "
                                         "ttt rule DB --from FILE [--encoding NAME]"));
    return check_usage(arguments, error)
               ? common_change(arguments,
                               arguments_flag(arguments, "player") ? rule_on_player : rule_on_game,
                               error)
               : EXIT_NOT_DONE;
}

static const Flag FLAGS[] = {
    {"why", "TEXT", "the reason, which is kept with the ruling", 0},
    {"player", "NAME", "in place of GAME: void all games of one who withdrew", 0},
    {"undo", NULL, "take the ruling back", 0},
    {"from", "FILE",
     "take many rulings from a CSV with the columns game, result and reason; it may also have "
     "event, source, line and player",
     0},
    {0},
};

const Command RULE = {
    .name = "rule",
    .operands = "DB GAME X|O|D|void|WINNER",
    .summary = "record a director's ruling",
    .details = "Sets the result that counts for a game, and settles its findings. void leaves the "
               "game out of the standings, and also settles an unreadable row. "
               "WINNER is a player's name, in place of X or O. GAME is the log's id for the game, "
               "or SOURCE:LINE. A ruling follows its game when "
               "the log is loaded again.",
    .example = "ttt rule cup.db 14 void --why 'replayed after a crash'",
    .least = 1,
    .most = 3,
    .groups = {FLAGS, SHEET_FLAGS, GAME_EVENT_FLAGS},
    .run = run,
};
