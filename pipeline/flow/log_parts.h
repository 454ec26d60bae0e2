/* What the files of a Log share. Nothing else includes this. */
#ifndef TTT_LOG_PARTS_H
#define TTT_LOG_PARTS_H

#include "pipeline/flow/log.h"

/* log_source.c: makes these the log's records, and opens a pass over them. */
bool log_set_source(Log *log, RecordSource *records, Error *error);
bool log_open_pass(Log *log, Error *error);

/* log_query.c: opens `log->query`, on a copy of the file's rows or on the database. */
bool log_query_file(Log *log, Error *error);
bool log_query_database(Log *log, Error *error);
void log_close_query(Log *log);

/* log_database.c: opens a log that is an SQLite file, and finds its table of games. */
bool log_open_database(Log *log, const LogPlan *plan, Error *error);

/* log_advice.c: each of these is a refusal with commands to try, and so is false. */
bool log_refuse_rival_places(const Log *log, Error *error);
bool log_refuse_tables(const Log *log, uint64_t with_games, Error *error);

/* These add to the refusal that is in `error`. */
bool log_suggest_query(const char *command, const char *query, Error *error);
bool log_suggest_for_text(Log *log, Error *error);

#endif
