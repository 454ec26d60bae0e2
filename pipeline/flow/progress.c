#include "pipeline/flow/progress.h"

#include <time.h>

#include "pipeline/base/text.h"
#include "pipeline/print/terminal.h"

static const double FIRST_DELAY = 0.3, INTERVAL = 0.1;
static const char FULL[] = "####################", WIPE[] = "\r\033[K";

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

Progress progress_start(const char *name) {
    return (Progress){name, now() + FIRST_DELAY, terminal_is(stderr), false};
}

void progress_show(Progress *progress, double share, int64_t games) {
    enum { BAR = sizeof FULL - 1, ALL_BUT_THE_NAME = BAR + 30 };
    if (!progress->wanted || now() < progress->next_time)
        return;
    progress->next_time = now() + INTERVAL;
    progress->shown = true;
    Excerpt name = span_excerpt(span_of(progress->name));
    bool name_fits = text_width(span_of(name.text)) + ALL_BUT_THE_NAME < terminal_width(stderr);
    share = share > 1 ? 1 : share; /* the file may have grown */
    fputs(WIPE, stderr);
    if (share >= 0)
        fprintf(stderr, "[%-*.*s] %3.0f%% ", BAR, (int)(share * BAR), FULL, share * 100);
    fprintf(stderr, "%s games %s", count_text(games).text, name_fits ? name.text : "");
}

void progress_end(const Progress *progress) {
    if (progress->shown)
        fputs(WIPE, stderr);
}
