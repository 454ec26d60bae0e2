/* Gathers what `load --format json` prints: an object for each log, and then the whole. */
#ifndef TTT_LOAD_JSON_H
#define TTT_LOAD_JSON_H

#include "pipeline/commands/receipt.h"

/* A zeroed one is empty. Memory that runs out is noticed at load_json_fill_in and load_json_print.
 */
typedef struct {
    Buffer logs, text;
    Buffer preview;  /* of the log that comes next */
    int previews[2]; /* how many there have been, of refused logs and of others */
    int filled_in;   /* how many logs have all their members */
    Buffer notes;
} LoadJson;

/* Notes how the next log looks, while it is still open. */
void load_json_preview(LoadJson *json, const Import *import, bool is_refused);

/* Adds a log that was stored or was there already. */
void load_json_add(LoadJson *json, const Import *import);

/* Adds a log that was not taken. `command` is how the advice in the error starts, or NULL. */
void load_json_add_refused(LoadJson *json, const char *label, const char *command,
                           bool has_no_games, const Error *error);

int load_json_count(const LoadJson *json);

/* Says that the logs from this number on were not stored after all. */
void load_json_undo(LoadJson *json, int from);

/* Adds the tallies of the logs that were stored since the last call, once `db` is recounted. */
bool load_json_fill_in(LoadJson *json, sqlite3 *db, Error *error);

/* Adds the lines that are about to be printed. */
void load_json_add_notes(LoadJson *json, const Receipts *receipts);

bool load_json_print(const LoadJson *json, bool is_dry_run, Error *error);
void load_json_destroy(LoadJson *json);

#endif
