/* ttt rule: records a director's ruling, or takes it back. */
#include <inttypes.h>

#include "pipeline/commands/common.h"
#include "pipeline/commands/rule_sheet.h"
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

static bool rule_from_sheet(const Arguments *arguments, sqlite3 *db, Buffer *said, Error *error) {
    return rule_sheet_apply(db, arguments->operands[0], arguments_flag(arguments, "from"), said,
                            error);
}

static Exit run(const Arguments *arguments, Error *error) {
    if (arguments_flag(arguments, "from"))
        return arguments->count == 1 && BUFFER_COUNT(arguments->given, Given) == 1
                   ? common_change(arguments, rule_from_sheet, error)
                   : exit_of(fail(error, "--from takes no game, result or other flag; write just "
                                         "ttt rule DB --from FILE"));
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
    .groups = {FLAGS, GAME_EVENT_FLAGS},
    .run = run,
};
