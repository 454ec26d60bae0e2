/* The logs that one operand stands for: a file or a pipe, or those in a folder or an archive. */
#ifndef TTT_FILE_SET_H
#define TTT_FILE_SET_H

#include "pipeline/flow/import.h"
#include "pipeline/read/members.h"

typedef enum { FILE_SET_ONE_LOG, FILE_SET_FOLDER, FILE_SET_ARCHIVE } FileSetKind;

/* It must not move while it is open. */
typedef struct {
    const Destination *destination;
    const char *operand;
    FileSetKind kind;
    bool is_pipe;
    Input *input; /* NULL for a folder */
    Members members;
    Buffer label, path; /* as UTF-8; there is no path for a pipe with no name */
    Dict copies;
    Buffer notes; /* on the files that were not read */
    UnreadFiles unread;
} FileSet;

/* One of them, opened as bytes. A zeroed one may be closed. It must not move while it is open. */
typedef struct {
    ImportPlan plan;
    Input *own_input;
    Buffer file, label, path, command;
} OpenFile;

/* Close the set even if this fails. Its label is then still set, unless memory ran out. */
bool file_set_open(FileSet *files, const Destination *destination, const char *operand,
                   Error *error);
void file_set_close(FileSet *files);

static inline int file_set_count(const FileSet *files) {
    return files->kind == FILE_SET_ONE_LOG ? 1 : members_count(&files->members);
}

/*
 * With `alone`, advice names a folder's file and not the folder. Close the log even if this fails.
 */
bool file_set_open_file(FileSet *files, int number, bool alone, OpenFile *log, Error *error);
void file_set_close_file(OpenFile *log);

/* Remarks for the user on files that were passed over, a line each. */
void file_set_write_notes(const FileSet *files, Buffer *out);

/* Whether the operand is standard input or another pipe. */
bool operand_is_a_pipe(const char *operand);

#endif
