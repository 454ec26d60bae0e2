/* Takes the place of pipeline/flow/progress.c, and tells the page in place of a terminal. */
#include "pipeline/flow/progress.h"

void page_progress(double share, double games); /* in imports.js */

Progress progress_start(const char *name) {
    return (Progress){.name = name};
}

void progress_show(Progress *progress, double share, int64_t games) {
    (void)progress;
    page_progress(share, (double)games);
}

void progress_end(const Progress *progress) {
    (void)progress;
}
