/* ttt unload: removes a log's games. */
#include "pipeline/base/text.h"
#include "pipeline/commands/common.h"
#include "pipeline/store/sources.h"

/* A source with that name or path; or else all that came from a folder or an archive with it. */
static bool find(sqlite3 *db, const char *database, const char *typed, Sources *found,
                 Error *error) {
    Buffer path = {0};
    bool ok = true;
    sources_path(database, typed, &path);
    const char *names[] = {typed, buffer_text(&path)};
    for (int i = 0; ok && !sources_count(found) && i < COUNT_OF(names); i++)
        ok = sources_find(db, BY_NAME, value_string(names[i]), found, error) &&
             (sources_count(found) || !*names[i] ||
              sources_find(db, BY_FOLDER, value_string(names[i]), found, error));
    buffer_destroy(&path);
    return ok && (sources_count(found) || sources_resolve(db, database, typed, found, error));
}

static bool change(const Arguments *arguments, sqlite3 *db, Buffer *said, Error *error) {
    Sources found = {0};
    int64_t games = 0;
    bool ok = find(db, arguments->operands[0], arguments->operands[1], &found, error);
    for (int i = 0; ok && i < sources_count(&found); i++) {
        games += sources_at(&found, i)->games;
        ok = sources_remove(db, sources_at(&found, i)->id, error);
    }
    if (ok && sources_count(&found) == 1)
        buffer_printf(said, "%s: removed %s game%s\n", sources_at(&found, 0)->name, COUNTED(games));
    else if (ok)
        buffer_printf(said, "%s: removed %s game%s of %s sources\n", arguments->operands[1],
                      COUNTED(games), count_text(sources_count(&found)).text);
    sources_destroy(&found);
    return ok;
}

static Exit run(const Arguments *arguments, Error *error) {
    return common_change(arguments, change, error);
}

const Command UNLOAD = {
    .name = "unload",
    .operands = "DB SOURCE",
    .summary = "remove a log's games",
    .details = "Removes a source with its games and findings. SOURCE is its name in the sources "
               "view, or a path to its file. A folder or an archive stands for all its sources. "
               "Rulings on its games are kept, and show as stale until it is loaded again or they "
               "are undone.",
    .example = "ttt unload cup.db round2.csv.gz",
    .least = 2,
    .most = 2,
    .run = run,
};
