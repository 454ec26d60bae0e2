#include "pipeline/store/write_behind.h"

#include <fcntl.h>
#include <sqlite3.h>
#include <stdbool.h>
#include <sys/stat.h>
#include <unistd.h>

enum { STRIDE = 4 << 20 };

/* A temporary file has no name, and need never reach the disk. */
static bool grows_a_named_file(int file, off_t offset) {
    struct stat status;
    return fstat(file, &status) == 0 && status.st_nlink && offset >= status.st_size;
}

/* If the hint fails, no harm is done: the commit's own sync still writes, and reports, it all. */
static ssize_t write_at(int file, const void *bytes, size_t len, off_t offset) {
    if (offset && offset % STRIDE == 0 && grows_a_named_file(file, offset))
        sync_file_range(file, offset - STRIDE, STRIDE, SYNC_FILE_RANGE_WRITE);
    return pwrite(file, bytes, len, offset);
}

void write_behind_install(void) {
    sqlite3_vfs *vfs = sqlite3_vfs_find(NULL);
    if (vfs && vfs->iVersion >= 3 && vfs->xGetSystemCall && vfs->xGetSystemCall(vfs, "pwrite64"))
        vfs->xSetSystemCall(vfs, "pwrite64", (sqlite3_syscall_ptr)write_at);
}
