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
    Neighbours own_neighbours, *neighbours;
    Buffer notes;  /* on the files that were not read */
    Remark unread; /* a doubt about them, which one of its logs has to carry */
    Dict grades;   /* as in a LogJob */
} FileSet;

/* One of them, opened as bytes. A zeroed one may be closed. It must not move while it is open. */
typedef struct {
    ImportJob job;
    Input *own_input;
    Buffer file, label, path;
} OpenFile;

/*
 * `loose` has the files that the command names one by one. Close the set even if this fails; its
 * label is then still set.
 */
bool file_set_open(FileSet *files, const Destination *destination, const char *operand,
                   Neighbours *loose, Error *error);
void file_set_close(FileSet *files);

static inline int file_set_count(const FileSet *files) {
    return files->kind == FILE_SET_ONE_LOG ? 1 : members_count(&files->members);
}

/* Close the log even if this fails. */
bool file_set_open_file(FileSet *files, int number, OpenFile *log, Error *error);
void file_set_close_file(OpenFile *log);

/* Adds the path that the log with this number has as a source, if any. */
void file_set_write_path(const FileSet *files, int number, Buffer *path);

/* Notes the paths of a command's operands. */
void file_set_list_loose(const char *database, char *const *operands, int count, Neighbours *loose);

/* Whether the operand is standard input or another pipe. */
bool operand_is_a_pipe(const char *operand);

#endif
