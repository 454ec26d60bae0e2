/* What the files of a Log share. Nothing else includes this. */
#ifndef TTT_LOG_PARTS_H
#define TTT_LOG_PARTS_H

#include "pipeline/flow/log.h"

/* log.c: lists the log's ways; makes one of them its records; and makes a plan for those. */
bool log_list_ways(Log *log, const LogJob *job, Error *error);
bool log_take_way(Log *log, int way, const Request *request, bool is_trial, Error *error);
bool log_make_plan(Log *log, Error *error);

/* log_ways.c: finds the way that holds the games, or refuses rivals. It adds to the remarks. */
bool log_choose_way(Log *log, int *way, Error *error);

/* Once that way is refused, makes a plan for another that the user's flags can read, if any. */
bool log_try_other_ways(Log *log, int refused, Error *error);

/* log_query.c: opens `log->query`, on the database or on a copy of the file's rows. */
bool log_open_query(Log *log, Error *error);

/* log_remarks.c: adds to a failure what the user may try. Always false. */
bool log_refuse(Log *log, Error *error);

/* log_topics.c */
Topic log_topic_of(Span name);

#endif
