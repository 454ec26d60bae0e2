/* ttt unload: removes a log's games. */
#include "pipeline/base/text.h"
#include "pipeline/commands/common.h"
#include "pipeline/store/sources.h"

static bool change(const Arguments *arguments, sqlite3 *db, Buffer *said, Error *error) {
    Sources found = {0};
    bool ok = sources_resolve(db, arguments->operands[0], arguments->operands[1], &found, error);
    if (ok) {
        const Source *source = sources_at(&found, 0);
        buffer_printf(said, "%s: removed %s game%s\n", source->name, COUNTED(source->games));
        ok = sources_remove(db, source->id, error);
    }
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
               "view, or a path to its file. "
               "Rulings on its games are kept, and show as stale until it is loaded again or they "
               "are undone.",
    .example = "ttt unload cup.db round2.csv.gz",
    .least = 2,
    .most = 2,
    .run = run,
};
