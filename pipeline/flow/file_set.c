#include "pipeline/flow/file_set.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

#include "pipeline/base/file_name.h"
#include "pipeline/base/text.h"
#include "pipeline/read/archives.h"

bool operand_is_a_pipe(const char *operand) {
    struct stat status;
    return span_is_any(span_of(operand), "-|/dev/stdin") ||
           span_starts(span_of(operand), "/dev/fd/") ||
           (stat(operand, &status) == 0 && !S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode));
}

static void end_with_slash(Buffer *path) {
    if (path->len && path->data[path->len - 1] != '/')
        buffer_add_char(path, '/');
}

static void write_path(const char *database, const char *file, Buffer *path) {
    if (*database)
        sources_path(database, file, path);
    else
        text_add_file_name(path, span_of(file));
}

/* A shell gives the files of one folder together, so its path is worked out once. */
void file_set_list_loose(const char *database, char *const *operands, int count,
                         Neighbours *loose) {
    Buffer folder = {0}, path = {0};
    size_t start = 0;
    for (int i = 0; i < count; i++) {
        const char *slash = strrchr(operands[i], '/'), *name = slash ? slash + 1 : operands[i];
        if (!i || !span_equal(span_between(operands[i], name), span_of(buffer_text(&folder)))) {
            folder.len = path.len = 0;
            buffer_add_span(&folder, span_between(operands[i], name));
            write_path(database, buffer_text(&folder), &path);
            start = path.len;
        }
        path.len = start;
        text_add_file_name(&path, span_of(name));
        dict_add(&loose->paths, buffer_span(&path));
    }
    buffer_destroy(&folder);
    buffer_destroy(&path);
}

void file_set_write_path(const FileSet *files, int number, Buffer *path) {
    buffer_add_span(path, buffer_span(&files->path));
    if (files->kind != FILE_SET_ONE_LOG)
        text_add_file_name(path, span_of(members_name(&files->members, number)));
}

/* A folder's path is that of a file in it with no name, so it is empty or ends with a slash. */
static void find_paths(FileSet *files) {
    const Destination *destination = files->destination;
    Buffer file = {0};
    buffer_add_text(&file, !files->is_pipe          ? files->operand
                           : destination->pipe_name ? destination->pipe_name
                                                    : "");
    if (files->is_pipe && !file.len && files->kind == FILE_SET_ARCHIVE)
        buffer_printf(&file, "stdin-%.12s", input_digest(files->input).hash);
    if (files->kind == FILE_SET_FOLDER)
        end_with_slash(&file);
    write_path(files->is_pipe ? "" : destination->database, buffer_text(&file), &files->path);
    if (files->kind == FILE_SET_ARCHIVE)
        end_with_slash(&files->path);
    if (files->kind != FILE_SET_ONE_LOG)
        files->neighbours = &files->own_neighbours;
    for (int i = 0; i < members_count(&files->members); i++) {
        file.len = 0;
        file_set_write_path(files, i, &file);
        dict_add(&files->own_neighbours.paths, buffer_span(&file));
    }
    buffer_destroy(&file);
}

/* What a database's write-ahead log holds is part of its content. */
static Input *open_input(Location location, Error *error) {
    Input *input = input_open(location, error);
    char path[CONNECTION_PATH_SIZE];
    if (!input || !location.file || !connection_recognizes(input_start(input)) ||
        !connection_find_wal(location.file, path))
        return input;
    Input *recent = input_open((Location){.file = path}, error);
    /* An app removes that file as it closes the database, which may have been just now. */
    if (recent ? !input_depend_on(input, recent, error) : access(path, R_OK) && errno != ENOENT) {
        input_close(input);
        input = NULL;
    }
    input_close(recent);
    return input;
}

/* With no log to load, what was not read is the reason to give. */
static bool explain_unread(FileSet *files, Error *error) {
    files->unread = (Remark){.kind = REMARK_DOUBT, .line = 1};
    members_explain_unread(&files->members, &files->notes, &files->unread.cause);
    return file_set_count(files) || !files->notes.len ||
           fail(error, "there is no log in it; %.*s",
                SPAN_ARGS(span_trim(buffer_span(&files->notes))));
}

bool file_set_open(FileSet *files, const Destination *destination, const char *operand,
                   Neighbours *loose, Error *error) {
    struct stat status;
    *files = (FileSet){.destination = destination,
                       .operand = operand,
                       .is_pipe = operand_is_a_pipe(operand),
                       .own_neighbours = neighbours_start(),
                       .neighbours = loose};
    const char *name = files->is_pipe && destination->pipe_name ? destination->pipe_name
                       : strcmp(operand, "-") == 0              ? "standard input"
                                                                : operand;
    text_add_file_name(&files->label, span_of(name));
    if (!files->is_pipe && stat(operand, &status) == 0 && S_ISDIR(status.st_mode)) {
        files->kind = FILE_SET_FOLDER;
        if (!members_of_folder(&files->members, operand, destination->database, error))
            return false;
    } else if (!(files->input = open_input((Location){.file = operand}, error))) {
        return false;
    } else if (archives_recognize(input_start(files->input))) {
        files->kind = FILE_SET_ARCHIVE;
        if (!archives_list(files->input, &files->members, error))
            return false;
    }
    find_paths(files);
    return explain_unread(files, error);
}

void file_set_close(FileSet *files) {
    input_close(files->input);
    members_destroy(&files->members);
    buffer_destroy(&files->label);
    buffer_destroy(&files->path);
    buffer_destroy(&files->notes);
    remark_destroy(&files->unread);
    dict_destroy(&files->grades);
    neighbours_destroy(&files->own_neighbours);
}

static void name_log(const FileSet *files, int number, OpenFile *log) {
    buffer_add_span(&log->label, buffer_span(&files->label));
    file_set_write_path(files, number, &log->path);
    if (!files->is_pipe && files->kind != FILE_SET_ARCHIVE)
        buffer_add_text(&log->file, files->operand);
    if (files->kind == FILE_SET_ONE_LOG)
        return;
    Span name = span_of(members_name(&files->members, number));
    end_with_slash(&log->label);
    text_add_file_name(&log->label, name);
    if (files->kind == FILE_SET_FOLDER) {
        end_with_slash(&log->file);
        buffer_add_span(&log->file, name);
    }
}

bool file_set_open_file(FileSet *files, int number, OpenFile *log, Error *error) {
    *log = (OpenFile){0};
    name_log(files, number, log);
    const char *file = log->file.len ? buffer_text(&log->file) : NULL,
               *label = buffer_text(&log->label);
    const char *path = log->path.len ? buffer_text(&log->path) : NULL;
    Input *input = files->input;
    if (files->kind != FILE_SET_ONE_LOG) {
        const Member *member = members_at(&files->members, number);
        Location location = {file, file ? NULL : &files->members.spool, member->start,
                             member->size};
        input = log->own_input = open_input(location, error);
    }
    log->job =
        (ImportJob){.log = {.input = input,
                            .file = file,
                            .name = path ? path : label,
                            .grades = files->kind == FILE_SET_ONE_LOG ? NULL : &files->grades},
                    .arrival = {input, path, files->neighbours, NULL},
                    .label = label,
                    .number = number,
                    .spare_doubt = files->unread.cause.len ? &files->unread : NULL};
    return input;
}

void file_set_close_file(OpenFile *log) {
    input_close(log->own_input);
    Buffer *buffers[] = {&log->file, &log->label, &log->path};
    for (int i = 0; i < COUNT_OF(buffers); i++)
        buffer_destroy(buffers[i]);
    *log = (OpenFile){0};
}
