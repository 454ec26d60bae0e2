/*
 * Sorts the logs of a folder or an archive by their columns, so that those alike share one reading,
 * chosen on all their rows. A new log takes the flags that the stored ones like it all have.
 *
 * Sorting opens each log one more time. So once the first 2,000 rows are all alike, the rest are
 * taken to be so too, and each is checked when it is opened to be stored. If one is not, they are
 * all sorted.
 */
#ifndef TTT_GROUPS_H
#define TTT_GROUPS_H

#include "pipeline/flow/file_set.h"

typedef struct Groups Groups;

/* It does nothing until a log is opened. */
Groups *groups_new(FileSet *files);
void groups_free(Groups *groups);

/* Does import_open for one of the set's logs, with its group's reading. */
bool groups_open_log(Groups *groups, Import *import, Error *error);

#endif
