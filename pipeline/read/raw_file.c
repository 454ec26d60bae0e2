#include "pipeline/read/raw_file.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include "pipeline/base/interrupt.h"

enum { NAP_MS = 100 };

bool raw_file_open(RawFile *raw, Location location, Error *error) {
    *raw = (RawFile){.location = location, .descriptor = -1};
    if (location.spool)
        return true;
    bool is_standard_input = strcmp(location.file, "-") == 0;
    /* Without O_NONBLOCK, opening a named pipe waits for a writer, deaf to signals. */
    raw->descriptor = is_standard_input ? dup(STDIN_FILENO)
                                        : open(location.file, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    struct stat status;
    if (raw->descriptor < 0 || fstat(raw->descriptor, &status) != 0)
        return fail(error, "cannot open it: %s; check the path and its permissions",
                    strerror(errno));
    raw->location.size = -1;
    if (S_ISREG(status.st_mode)) {
        raw->location.start = is_standard_input ? lseek(raw->descriptor, 0, SEEK_CUR) : 0;
        raw->location.size = status.st_size - raw->location.start;
    }
    return true;
}

void raw_file_close(RawFile *raw) {
    if (raw->descriptor >= 0)
        close(raw->descriptor);
    spool_destroy(&raw->kept);
}

static bool may_go_on(const RawFile *raw, Error *error) {
    return interrupt_check(error) && (!raw->cancelled || fail(error, "reading was stopped"));
}

static bool fail_read(Error *error) {
    return fail(error, "cannot read it: %s", strerror(errno));
}

static bool read_pipe(RawFile *raw, char *bytes, size_t size, size_t *got, Error *error) {
    struct pollfd wanted = {.fd = raw->descriptor, .events = POLLIN};
    while (!raw->pipe_ended && !*got) {
        if (!may_go_on(raw, error))
            return false;
        if (poll(&wanted, 1, NAP_MS) <= 0)
            continue;
        ssize_t count = read(raw->descriptor, bytes, size);
        if (count < 0 && errno != EINTR && errno != EAGAIN)
            return fail_read(error);
        raw->pipe_ended = count == 0;
        *got = count > 0 ? (size_t)count : 0;
    }
    raw->pipe_bytes += (int64_t)*got;
    if (!raw->keep_error.text[0])
        spool_add(&raw->kept, (Span){bytes, *got}, &raw->keep_error);
    return true;
}

static size_t at_most(size_t size, int64_t left) {
    return left <= 0 ? 0 : left < (int64_t)size ? (size_t)left : size;
}

/* Leaves `*got` at 0 only at the end. */
static bool read_some(RawFile *raw, char *bytes, size_t size, size_t *got, Error *error) {
    const Location *location = &raw->location;
    if (location->spool) {
        *got = at_most(size, location->size - raw->at);
        return spool_read(location->spool, location->start + raw->at, bytes, *got, error);
    }
    if (location->size >= 0) {
        ssize_t count = pread(raw->descriptor, bytes, size, location->start + raw->at);
        *got = count > 0 ? (size_t)count : 0;
        return count >= 0 || fail_read(error);
    }
    if (raw->at >= raw->pipe_bytes)
        return read_pipe(raw, bytes, size, got, error);
    *got = at_most(size, raw->kept.size - raw->at);
    if (!*got)
        *error = raw->keep_error;
    return *got && spool_read(&raw->kept, raw->at, bytes, *got, error);
}

bool raw_file_read(RawFile *raw, char *bytes, size_t size, size_t *got, Error *error) {
    for (*got = 0; *got < size;) {
        size_t count = 0;
        if (!read_some(raw, bytes + *got, size - *got, &count, error))
            return false;
        if (!count)
            break;
        raw->at += (int64_t)count;
        *got += count;
    }
    return may_go_on(raw, error);
}

bool raw_file_size(RawFile *raw, int64_t *size, Error *error) {
    char chunk[1 << 16];
    for (size_t got = 0; raw->location.size < 0 && !raw->pipe_ended; got = 0)
        if (!read_pipe(raw, chunk, sizeof chunk, &got, error))
            return false;
    *size = raw->location.size < 0 ? raw->pipe_bytes : raw->location.size;
    return true;
}
