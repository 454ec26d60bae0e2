/* ttt alias: counts two names as one player. */
#include <inttypes.h>

#include "pipeline/base/text.h"
#include "pipeline/commands/common.h"
#include "pipeline/commands/open_logs.h"
#include "pipeline/commands/sheet.h"
#include "pipeline/print/terminal.h"
#include "pipeline/store/aliases.h"
#include "pipeline/store/rulings.h"
#include "pipeline/store/sources.h"

static bool add_one(sqlite3 *db, const char *alias, const char *player, Error *error) {
    Aliases aliases;
    bool ok =
        aliases_start(&aliases, db, error) && aliases_add(&aliases, alias, player, false, error);
    dict_destroy(&aliases.names);
    return ok;
}

/* Once its alias is taken back, a name may still be another's spelling. */
static bool undo_one(sqlite3 *db, const char *alias, Buffer *said, Error *error) {
    Buffer player = {0};
    bool ok = aliases_undo(db, alias, error) && database_recount(db, error) &&
              aliases_resolve(db, alias, &player, error);
    if (strcmp(buffer_text(&player), alias) == 0)
        buffer_printf(said, "%s now counts as a player apart\n", alias);
    else
        buffer_printf(said,
                      "%s now counts as %s, since letter case and spacing do not tell players "
                      "apart. If they are two, run this once more\n",
                      alias, buffer_text(&player));
    buffer_destroy(&player);
    return ok;
}

/* An alias reaches every spelling of its name, so they are known by their keys. */
static bool read_name_keys(sqlite3 *db, Dict *keys, Error *error) {
    Dict names = DICT_OF(char);
    Buffer key = {0};
    Sources sources = {0};
    bool ok = rulings_read_names(db, &names, error) &&
              sources_find(db, WITH_LOOSE_NAMES, value_int(0), &sources, error);
    for (int i = 0; i < sources_count(&sources); i++)
        namesakes_read_keys(sources_at(&sources, i)->loose_names, keys);
    sources_destroy(&sources);
    for (int i = 0; i < names.count; i++, key.len = 0) {
        text_add_name_key(&key, dict_key(&names, i));
        dict_add(keys, buffer_span(&key));
    }
    dict_destroy(&names);
    buffer_destroy(&key);
    return ok;
}

/* The name may also stand only where a result or a starter does. */
static bool check_name(sqlite3 *db, const char *alias, Error *error) {
    Dict known = DICT_OF(char);
    Buffer key = {0};
    text_add_name_key(&key, span_of(alias));
    bool ok = read_name_keys(db, &known, error) &&
              (dict_find(&known, buffer_span(&key)) >= 0 || rulings_check_player(db, alias, error));
    dict_destroy(&known);
    buffer_destroy(&key);
    return ok;
}

static bool change(const Arguments *arguments, sqlite3 *db, Buffer *said, Error *error) {
    Buffer texts[2] = {{0}};
    const char *alias = NULL, *player = NULL;
    bool undo = arguments_flag(arguments, "undo");
    bool ok = common_name(arguments->operands[1], &texts[0], &alias, error) &&
              common_name(undo ? NULL : arguments->operands[2], &texts[1], &player, error) &&
              (undo ? undo_one(db, alias, said, error)
                    : check_name(db, alias, error) && add_one(db, alias, player, error));
    if (ok && !undo)
        buffer_printf(said, "%s now counts as %s\n", alias, player);
    buffer_destroy(&texts[0]);
    buffer_destroy(&texts[1]);
    return ok;
}

/*
 * With `known`, this is the second pass that aliases_add asks for. A sheet may come from a database
 * with other logs, so a name that no game has here gets a note and no refusal.
 */
static bool add_row(Aliases *aliases, const Sheet *sheet, int row, const Dict *known, Buffer *said,
                    Error *error) {
    Buffer texts[2] = {{0}}, key = {0};
    const char *names[2] = {0};
    bool ok = true;
    for (int i = 0; ok && i < 2; i++)
        ok = common_name(sheet_cell(sheet, row, i) ? sheet_cell(sheet, row, i) : "", &texts[i],
                         &names[i], error);
    ok = ok && aliases_add(aliases, names[0], names[1], !known, error);
    text_add_name_key(&key, buffer_span(&texts[0]));
    if (ok && known && dict_find(known, buffer_span(&key)) < 0)
        buffer_printf(said, "%s:%" PRId64 ": note: no game has a player named '%s' yet\n",
                      sheet->label, sheet_line(sheet, row), names[0]);
    buffer_destroy(&texts[0]);
    buffer_destroy(&texts[1]);
    buffer_destroy(&key);
    return ok || sheet_blame(sheet, row, error);
}

static bool change_from_sheet(const Arguments *arguments, sqlite3 *db, Buffer *said, Error *error) {
    static const char *const COLUMNS[] = {"alias", "player", NULL};
    Sheet sheet;
    Aliases aliases = {0};
    Dict known = DICT_OF(char);
    bool ok = sheet_read(&sheet, arguments, COLUMNS, 2, error) &&
              read_name_keys(db, &known, error) && aliases_start(&aliases, db, error);
    for (int pass = 0; pass < 2; pass++)
        for (int row = 0; ok && row < sheet_count(&sheet); row++)
            ok = add_row(&aliases, &sheet, row, pass ? &known : NULL, said, error);
    dict_destroy(&aliases.names);
    buffer_printf(said, "%s alias%s recorded from %s\n", count_text(sheet_count(&sheet)).text,
                  sheet_count(&sheet) == 1 ? " is" : "es are", sheet.label);
    sheet_destroy(&sheet);
    dict_destroy(&known);
    return ok;
}

/* Adds the files of the logs in which the aliases now explain a result or a starter otherwise. */
static bool find_outdated(const char *database, Dict *files, Error *error) {
    sqlite3 *db = database_open(database, DATABASE_READ, error);
    Namesakes namesakes = {0};
    Sources sources = {0};
    Buffer file = {0};
    bool ok = db && aliases_read_namesakes(db, &namesakes, error) &&
              sources_find(db, WITH_LOOSE_NAMES, value_int(0), &sources, error);
    for (int i = 0; i < sources_count(&sources); i++, file.len = 0) {
        const Source *source = sources_at(&sources, i);
        if (namesakes_are_as_in(&namesakes, source->loose_names))
            continue;
        if (source_has_its_file(source, database)) {
            sources_file(database, source->path, &file);
            dict_add(files, buffer_span(&file));
        } else {
            terminal_say(
                stderr,
                "%s: its results or starters have that name. Load it again, and they will follow\n",
                source->name);
        }
    }
    database_close(db);
    dict_destroy(&namesakes);
    sources_destroy(&sources);
    buffer_destroy(&file);
    return ok;
}

/* The games do not keep the words of their results, so those logs are read again. */
static Exit follow_aliases(const char *database, Error *error) {
    Dict files = DICT_OF(char);
    Buffer list = {0};
    bool ok = find_outdated(database, &files, error);
    for (int i = 0; i < files.count; i++)
        *(const char **)buffer_push(&list, sizeof(char *)) = dict_key(&files, i).at;
    ok = ok && (!files.count || load_again(database, BUFFER_ITEMS(list, char *), files.count,
                                           error) != EXIT_NOT_DONE);
    dict_destroy(&files);
    buffer_destroy(&list);
    return exit_of(ok);
}

static Exit run(const Arguments *arguments, Error *error) {
    bool from = arguments_flag(arguments, "from"), undo = arguments_flag(arguments, "undo");
    if (from ? arguments->count > 1 || undo
             : arguments->count < 2 || arguments_flag(arguments, "encoding"))
        return exit_of(fail(error, "write ttt alias DB ALIAS PLAYER, ttt alias DB ALIAS --undo, or "
                                   "ttt alias DB --from FILE [--encoding NAME]"));
    if (!from && !undo && arguments->count < 3)
        return exit_of(
            fail(error, "say who '%s' is: ttt alias DB ALIAS PLAYER", arguments->operands[1]));
    Exit status = common_change(arguments, from ? change_from_sheet : change, error);
    return status == EXIT_DONE ? follow_aliases(arguments->operands[0], error) : status;
}

static const Flag FLAGS[] = {
    {"undo", NULL,
     "count ALIAS apart again, also from names that differ only in letter case or spacing; PLAYER "
     "may be left out",
     0},
    {"from", "FILE",
     "in place of the names: take them from a CSV with the columns alias and player", 0},
    {0},
};

const Command ALIAS = {
    .name = "alias",
    .operands = "DB ALIAS PLAYER",
    .summary = "count two names as one player",
    .details = "Counts the games of ALIAS as PLAYER's in standings, ratings and accuracy, now and "
               "after any reload. The games keep the names as they were logged. A log that has the "
               "name as a result or a starter is read again.",
    .example = "ttt alias cup.db greedy greedy-v1",
    .least = 1,
    .most = 3,
    .groups = {FLAGS, SHEET_FLAGS},
    .run = run,
};
