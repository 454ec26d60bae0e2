/* ttt: loads tic-tac-toe logs into SQLite, audits every game, and reports on the tournament. */
#include <signal.h>
#include <sqlite3.h>

#include "pipeline/base/interrupt.h"
#include "pipeline/commands/command.h"
#include "pipeline/store/database.h"

int main(int argc, char **argv) {
    sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0); /* it costs a lock for each allocation */
    memory_guard_sqlite();
    database_write_behind();
    int status = command_main(argc, argv);
    /* Now that all is tidy, die of the signal, so that a calling script stops too. */
    if (interrupt_signal()) {
        signal(interrupt_signal(), SIG_DFL);
        raise(interrupt_signal());
    }
    return status;
}
