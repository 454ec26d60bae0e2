/* ttt alias: counts two names as one player. */
#include "pipeline/commands/common.h"
#include "pipeline/store/rulings.h"

static bool change(const Arguments *arguments, sqlite3 *db, Buffer *said, Error *error) {
    Buffer texts[2] = {{0}};
    const char *alias = NULL, *player = NULL;
    bool undo = arguments_flag(arguments, "undo");
    bool ok = common_name(arguments->operands[1], &texts[0], &alias, error) &&
              common_name(undo ? NULL : arguments->operands[2], &texts[1], &player, error) &&
              (undo ? rulings_undo_alias(db, alias, error)
                    : rulings_check_player(db, alias, error) &&
                          rulings_add_alias(db, alias, player, error));
    if (ok)
        buffer_printf(said, "%s now counts as %s\n", alias, undo ? "a player apart" : player);
    buffer_destroy(&texts[0]);
    buffer_destroy(&texts[1]);
    return ok;
}

static Exit run(const Arguments *arguments, Error *error) {
    if (arguments->count < 3 && !arguments_flag(arguments, "undo"))
        return exit_of(
            fail(error, "say who '%s' is: ttt alias DB ALIAS PLAYER", arguments->operands[1]));
    return common_change(arguments, change, error);
}

static const Flag FLAGS[] = {{"undo", NULL, "count ALIAS apart again; PLAYER may be left out", 0},
                             {0}};

const Command ALIAS = {
    .name = "alias",
    .operands = "DB ALIAS PLAYER",
    .summary = "count two names as one player",
    .details = "Counts the games of ALIAS as PLAYER's in standings, ratings and accuracy, now and "
               "after any reload. The games keep the names as they were logged.",
    .example = "ttt alias cup.db Greedy greedy",
    .least = 2,
    .most = 3,
    .groups = {FLAGS},
    .run = run,
};
