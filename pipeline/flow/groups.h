/*
 * Sorts the logs of a folder or an archive by their columns, so that those alike share one reading,
 * chosen on all their rows. With no flags given, new logs are read as those beside them were.
 */
#ifndef TTT_GROUPS_H
#define TTT_GROUPS_H

#include "pipeline/flow/file_set.h"

enum { MOST_GROUPS = 64 };

typedef struct Group Group;

/* It must not move while it is in use. A zeroed one may be destroyed. */
typedef struct {
    FileSet *files;
    Buffer logs;      /* what is known of each */
    Dict saved_flags; /* the different ones among the logs that were loaded before */
    Request request;  /* for a new log that is like none of those */
    Buffer request_text;
    Group *groups[MOST_GROUPS];
    int count;
} Groups;

/* Also counts the set's unchanged logs among its copies. */
bool groups_find(Groups *groups, FileSet *files, Error *error);
void groups_destroy(Groups *groups);

/* Opens a log of the set, with its group's reading in its plan. Close it even if this fails. */
bool groups_open_log(Groups *groups, int number, OpenFile *log, Error *error);

#endif
