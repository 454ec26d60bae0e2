/* Turns SIGINT and SIGTERM into a request to stop, so that a write can roll back first. */
#ifndef TTT_INTERRUPT_H
#define TTT_INTERRUPT_H

#include "pipeline/base/error.h"

void interrupt_watch(void);

/* The signal that arrived, or 0. Any thread may ask. */
int interrupt_signal(void);

/* Fails if a signal has arrived. */
bool interrupt_check(Error *error);

#endif
