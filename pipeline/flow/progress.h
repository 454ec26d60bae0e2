/* A progress bar on standard error, for a load that takes long, and only on a terminal. */
#ifndef TTT_PROGRESS_H
#define TTT_PROGRESS_H

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    const char *name; /* borrowed */
    double next_time;
    bool wanted, shown;
} Progress;

Progress progress_start(const char *name);

/* `share` is from 0 to 1, or below 0 if the size is not known. */
void progress_show(Progress *progress, double share, int64_t games);

/* Wipes the bar. */
void progress_end(const Progress *progress);

#endif
