#include "pipeline/flow/file_set.h"

#include <sys/stat.h>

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

/* A folder's path is that of a file in it with no name, so it is empty or ends with a slash. */
static bool find_path(FileSet *files, Error *error) {
    const Destination *destination = files->destination;
    Buffer file = {0}, path = {0};
    buffer_add_text(&file, !files->is_pipe          ? files->operand
                           : destination->pipe_name ? destination->pipe_name
                                                    : "");
    if (files->is_pipe && !file.len && files->kind == FILE_SET_ARCHIVE)
        buffer_printf(&file, "stdin-%.12s", input_digest(files->input).hash);
    if (files->kind == FILE_SET_FOLDER)
        end_with_slash(&file);
    bool is_relative = !files->is_pipe && *destination->database;
    bool ok =
        buffer_check(&file, error) &&
        (!is_relative || sources_path(destination->database, buffer_text(&file), &path, error));
    text_add_file_name(&files->path, buffer_span(is_relative ? &path : &file));
    if (files->kind == FILE_SET_ARCHIVE)
        end_with_slash(&files->path);
    buffer_destroy(&file);
    buffer_destroy(&path);
    return ok && buffer_check(&files->path, error);
}

/* What a database's write-ahead log holds is part of its content. */
static Input *open_input(Location location, Error *error) {
    Input *input = input_open(location, error);
    char path[CONNECTION_PATH_SIZE];
    if (!input || !location.file || !connection_recognizes(input_start(input)) ||
        !connection_find_wal(location.file, path))
        return input;
    Input *recent = input_open((Location){.file = path}, error);
    if (!recent || !input_depend_on(input, recent, error)) {
        input_close(input);
        input = NULL;
    }
    input_close(recent);
    return input;
}

/* With no log to load, what was not read is the reason to give. */
static bool explain_unread(FileSet *files, Error *error) {
    members_explain_unread(&files->members, &files->notes, &files->unread.message);
    if (!buffer_check(&files->notes, error) || !buffer_check(&files->unread.message, error))
        return false;
    return file_set_count(files) || !files->notes.len ||
           fail(error, "there is no log in it; %.*s",
                SPAN_ARGS(span_trim(buffer_span(&files->notes))));
}

bool file_set_open(FileSet *files, const Destination *destination, const char *operand,
                   Error *error) {
    struct stat status;
    *files = (FileSet){.destination = destination,
                       .operand = operand,
                       .is_pipe = operand_is_a_pipe(operand),
                       .copies = DICT_OF(Copies)};
    const char *name = files->is_pipe && destination->pipe_name ? destination->pipe_name
                       : strcmp(operand, "-") == 0              ? "standard input"
                                                                : operand;
    text_add_file_name(&files->label, span_of(name));
    if (!buffer_check(&files->label, error))
        return false;
    if (!files->is_pipe && stat(operand, &status) == 0 && S_ISDIR(status.st_mode)) {
        files->kind = FILE_SET_FOLDER;
        return members_of_folder(&files->members, operand, destination->database, error) &&
               explain_unread(files, error) && find_path(files, error);
    }
    if (!(files->input = open_input((Location){.file = operand}, error)))
        return false;
    files->kind =
        archives_recognize(input_start(files->input)) ? FILE_SET_ARCHIVE : FILE_SET_ONE_LOG;
    return (files->kind != FILE_SET_ARCHIVE ||
            archives_list(files->input, &files->members, error)) &&
           explain_unread(files, error) && find_path(files, error);
}

void file_set_close(FileSet *files) {
    input_close(files->input);
    members_destroy(&files->members);
    buffer_destroy(&files->label);
    buffer_destroy(&files->path);
    buffer_destroy(&files->notes);
    buffer_destroy(&files->unread.message);
    dict_destroy(&files->copies);
}

static void add_operand(Buffer *command, const char *file) {
    buffer_add_text(command, file[0] == '-' && file[1] ? " ./" : " ");
    file_name_add_shell_word(command, span_of(file));
}

static void write_command(const FileSet *files, const char *file, Buffer *command) {
    const Destination *destination = files->destination;
    buffer_add_text(command, *destination->database ? "ttt load" : "ttt check");
    if (*destination->database)
        add_operand(command, destination->database);
    add_operand(command, file);
    if (files->is_pipe && destination->pipe_name) {
        buffer_add_text(command, " --name ");
        file_name_add_shell_word(command, span_of(destination->pipe_name));
    }
    buffer_add_text(command, destination->shared_ids ? " --shared-ids" : "");
    buffer_add_text(command, destination->append && *destination->database ? " --append" : "");
    if (destination->event) {
        buffer_add_text(command, " --event ");
        file_name_add_shell_word(command, span_of(destination->event));
    }
}

static void name_log(const FileSet *files, int number, OpenFile *log) {
    buffer_add_span(&log->label, buffer_span(&files->label));
    buffer_add_span(&log->path, buffer_span(&files->path));
    if (!files->is_pipe && files->kind != FILE_SET_ARCHIVE)
        buffer_add_text(&log->file, files->operand);
    if (files->kind == FILE_SET_ONE_LOG)
        return;
    Span name = span_of(members_name(&files->members, number));
    end_with_slash(&log->label);
    text_add_file_name(&log->label, name);
    text_add_file_name(&log->path, name);
    if (files->kind == FILE_SET_FOLDER) {
        end_with_slash(&log->file);
        buffer_add_span(&log->file, name);
    }
}

bool file_set_open_file(FileSet *files, int number, bool alone, OpenFile *log, Error *error) {
    *log = (OpenFile){0};
    name_log(files, number, log);
    const char *file = log->file.len ? buffer_text(&log->file) : NULL,
               *label = buffer_text(&log->label);
    const char *path = log->path.len ? buffer_text(&log->path) : NULL;
    write_command(files, alone && file ? file : files->operand, &log->command);
    log->plan = (ImportPlan){.log = {.input = files->input,
                                     .file = file,
                                     .name = path ? path : label,
                                     .command = buffer_text(&log->command),
                                     .request = files->destination->request,
                                     .number = number},
                             .label = label,
                             .path = path};
    if (log->file.failed || log->label.failed || log->path.failed || log->command.failed)
        return fail_memory(error);
    if (files->kind == FILE_SET_ONE_LOG)
        return true;
    const Member *member = members_at(&files->members, number);
    log->plan.copies = &files->copies;
    log->plan.log.unread = files->unread.message.len ? &files->unread : NULL;
    log->own_input = open_input(
        (Location){file, file ? NULL : &files->members.spool, member->start, member->size}, error);
    return (log->plan.log.input = log->own_input);
}

void file_set_close_file(OpenFile *log) {
    input_close(log->own_input);
    Buffer *buffers[] = {&log->file, &log->label, &log->path, &log->command};
    for (int i = 0; i < COUNT_OF(buffers); i++)
        buffer_destroy(buffers[i]);
    *log = (OpenFile){0};
}

void file_set_write_notes(const FileSet *files, Buffer *out) {
    buffer_add_span(out, buffer_span(&files->notes));
}
