#include "pipeline/base/interrupt.h"

#include <signal.h>
#include <stdatomic.h>
#include <stddef.h>

static atomic_int received;

static void note(int number) {
    atomic_store(&received, number);
}

void interrupt_watch(void) {
    struct sigaction action = {.sa_handler = note, .sa_flags = SA_RESTART};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    /* A closed pipe or a file-size limit then shows as a failed write, not as sudden death. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

int interrupt_signal(void) {
    return atomic_load(&received);
}

bool interrupt_check(Error *error) {
    return !interrupt_signal() ||
           fail_as(error, ERROR_INTERRUPTED,
                   "interrupted, so nothing of it was stored; run the command again");
}
