#include "pipeline/flow/lot.h"

#include <sys/stat.h>

#include "pipeline/base/file_name.h"
#include "pipeline/base/text.h"
#include "pipeline/read/archives.h"

bool lot_names_a_pipe(const char *operand) {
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
static bool find_path(Lot *lot, Error *error) {
    const Destination *destination = lot->destination;
    Buffer file = {0}, path = {0};
    buffer_add_text(&file, !lot->is_pipe            ? lot->operand
                           : destination->pipe_name ? destination->pipe_name
                                                    : "");
    if (lot->is_pipe && !file.len && lot->kind == LOT_ARCHIVE)
        buffer_printf(&file, "stdin-%.12s", input_digest(lot->input).hash);
    if (lot->kind == LOT_FOLDER)
        end_with_slash(&file);
    bool is_relative = !lot->is_pipe && *destination->database;
    bool ok =
        buffer_check(&file, error) &&
        (!is_relative || sources_path(destination->database, buffer_text(&file), &path, error));
    text_add_file_name(&lot->path, buffer_span(is_relative ? &path : &file));
    if (lot->kind == LOT_ARCHIVE)
        end_with_slash(&lot->path);
    buffer_destroy(&file);
    buffer_destroy(&path);
    return ok && buffer_check(&lot->path, error);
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
static bool explain_unread(Lot *lot, Error *error) {
    members_explain_unread(&lot->members, &lot->notes, &lot->unread.message);
    if (!buffer_check(&lot->notes, error) || !buffer_check(&lot->unread.message, error))
        return false;
    return lot_count(lot) || !lot->notes.len ||
           fail(error, "there is no log in it; %.*s",
                SPAN_ARGS(span_trim(buffer_span(&lot->notes))));
}

bool lot_open(Lot *lot, const Destination *destination, const char *operand, Error *error) {
    struct stat status;
    *lot = (Lot){.destination = destination,
                 .operand = operand,
                 .is_pipe = lot_names_a_pipe(operand),
                 .copies = DICT_OF(Copies)};
    const char *name = lot->is_pipe && destination->pipe_name ? destination->pipe_name
                       : strcmp(operand, "-") == 0            ? "standard input"
                                                              : operand;
    text_add_file_name(&lot->label, span_of(name));
    if (!buffer_check(&lot->label, error))
        return false;
    if (!lot->is_pipe && stat(operand, &status) == 0 && S_ISDIR(status.st_mode)) {
        lot->kind = LOT_FOLDER;
        return members_of_folder(&lot->members, operand, destination->database, error) &&
               explain_unread(lot, error) && find_path(lot, error);
    }
    if (!(lot->input = open_input((Location){.file = operand}, error)))
        return false;
    lot->kind = archives_recognize(input_start(lot->input)) ? LOT_ARCHIVE : LOT_ONE_LOG;
    return (lot->kind != LOT_ARCHIVE || archives_list(lot->input, &lot->members, error)) &&
           explain_unread(lot, error) && find_path(lot, error);
}

void lot_close(Lot *lot) {
    input_close(lot->input);
    members_destroy(&lot->members);
    buffer_destroy(&lot->label);
    buffer_destroy(&lot->path);
    buffer_destroy(&lot->notes);
    buffer_destroy(&lot->unread.message);
    dict_destroy(&lot->copies);
}

static void add_operand(Buffer *command, const char *file) {
    buffer_add_text(command, file[0] == '-' && file[1] ? " ./" : " ");
    file_name_add_shell_word(command, span_of(file));
}

static void write_command(const Lot *lot, const char *file, Buffer *command) {
    const Destination *destination = lot->destination;
    buffer_add_text(command, *destination->database ? "ttt load" : "ttt check");
    if (*destination->database)
        add_operand(command, destination->database);
    add_operand(command, file);
    if (lot->is_pipe && destination->pipe_name) {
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

static void name_log(const Lot *lot, int number, LotLog *log) {
    buffer_add_span(&log->label, buffer_span(&lot->label));
    buffer_add_span(&log->path, buffer_span(&lot->path));
    if (!lot->is_pipe && lot->kind != LOT_ARCHIVE)
        buffer_add_text(&log->file, lot->operand);
    if (lot->kind == LOT_ONE_LOG)
        return;
    Span name = span_of(members_name(&lot->members, number));
    end_with_slash(&log->label);
    text_add_file_name(&log->label, name);
    text_add_file_name(&log->path, name);
    if (lot->kind == LOT_FOLDER) {
        end_with_slash(&log->file);
        buffer_add_span(&log->file, name);
    }
}

bool lot_open_log(Lot *lot, int number, bool alone, LotLog *log, Error *error) {
    *log = (LotLog){0};
    name_log(lot, number, log);
    const char *file = log->file.len ? buffer_text(&log->file) : NULL,
               *label = buffer_text(&log->label);
    const char *path = log->path.len ? buffer_text(&log->path) : NULL;
    write_command(lot, alone && file ? file : lot->operand, &log->command);
    log->plan = (IntakePlan){.log = {.input = lot->input,
                                     .file = file,
                                     .name = path ? path : label,
                                     .command = buffer_text(&log->command),
                                     .request = lot->destination->request,
                                     .number = number},
                             .label = label,
                             .path = path};
    if (log->file.failed || log->label.failed || log->path.failed || log->command.failed)
        return fail_memory(error);
    if (lot->kind == LOT_ONE_LOG)
        return true;
    const Member *member = members_at(&lot->members, number);
    log->plan.copies = &lot->copies;
    log->plan.log.unread = lot->unread.message.len ? &lot->unread : NULL;
    log->own_input = open_input(
        (Location){file, file ? NULL : &lot->members.spool, member->start, member->size}, error);
    return (log->plan.log.input = log->own_input);
}

void lot_close_log(LotLog *log) {
    input_close(log->own_input);
    Buffer *buffers[] = {&log->file, &log->label, &log->path, &log->command};
    for (int i = 0; i < COUNT_OF(buffers); i++)
        buffer_destroy(buffers[i]);
    *log = (LotLog){0};
}

void lot_write_notes(const Lot *lot, Buffer *out) {
    buffer_add_span(out, buffer_span(&lot->notes));
}
