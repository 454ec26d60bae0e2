/* ttt: loads tic-tac-toe logs into SQLite, audits every game, and reports on the tournament. */
#include <signal.h>
#include <sqlite3.h>

#include "pipeline/base/interrupt.h"
#include "pipeline/commands/command.h"
#include "pipeline/store/write_behind.h"

int main(int argc, char **argv) {
    sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0); /* it costs a lock for each allocation */
    memory_guard_sqlite();
    write_behind_install();
    int status = command_main(argc, argv);
    /* Now that all is tidy, die of the signal, so that a calling script stops too. */
    if (interrupt_signal()) {
        signal(interrupt_signal(), SIG_DFL);
        raise(interrupt_signal());
    }
    return status;
}
