/* What the files of a Log share. Nothing else includes this. */
#ifndef TTT_LOG_PARTS_H
#define TTT_LOG_PARTS_H

#include "pipeline/flow/log.h"

/* log.c: lists the log's ways; makes one of them its records; and opens a pass over those. */
bool log_list_ways(Log *log, const LogPlan *plan, Error *error);
bool log_take_way(Log *log, int way, const Request *request, bool is_trial, Error *error);
bool log_open_pass(Log *log, Error *error);

/* log_ways.c: finds the way that holds the games, or refuses rivals. It adds to the remarks. */
bool log_choose_way(Log *log, int *way, Error *error);

/* Once that way is refused, opens the pass on another that the user's flags can read, if any. */
bool log_try_other_ways(Log *log, int refused, Error *error);

/* log_query.c: opens `log->query`, on the database or on a copy of the file's rows. */
bool log_open_query(Log *log, Error *error);

/* log_remarks.c: makes the failure a remark, with any suggestions. Always false. */
bool log_refuse(Log *log, Error *error);

/* The log's `explain_left_out`. */
bool log_explain_left_out(RecordSource *source, const char *command, Buffer *message, int64_t *line,
                          Error *error);

/* log_topics.c */
Topic log_topic_of(Span name);

#endif
