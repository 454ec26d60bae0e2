/* Makes a database of an earlier format serve as one of today's. */
#ifndef TTT_MIGRATE_H
#define TTT_MIGRATE_H

#include "pipeline/store/query.h"

/* Once for each connection: defines ttt_file_name and ttt_saved_flags, which respell old text. */
bool migrate_register(sqlite3 *db, Error *error);

/* Inside a write, whose commit ranks the players afresh. */
bool migrate(sqlite3 *db, int64_t format, Error *error);

/* Leaves the file as it is, and lays temporary views of the new shape over it. */
bool migrate_for_reading(sqlite3 *db, int64_t format, Error *error);

#endif
