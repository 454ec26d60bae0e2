/*
 * Has the system start writing a growing database to the disk while the work goes on, so that the
 * commit has little left to wait for. SQLite's own syncs are unchanged.
 */
#ifndef TTT_WRITE_BEHIND_H
#define TTT_WRITE_BEHIND_H

/* Call it before any database is opened. It does nothing if SQLite writes some other way. */
void write_behind_install(void);

#endif
