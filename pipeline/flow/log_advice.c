/* Refusals of a whole log, with the commands to try next. */
#include "pipeline/flow/log_parts.h"

static void add_command(Buffer *out, const char *command, const char *flag, const char *value) {
    buffer_printf(out, "\n  %s", command);
    flag_write(out, FLAGS_SHELL, flag, span_of(value));
}

/* Changes the error's text, and keeps its line and its kind. */
static bool reword(Buffer *message, Error *error) {
    int64_t line = error->line;
    ErrorKind kind = error->kind;
    fail_with(message, error);
    if (!error_is_final(error)) {
        error->line = line;
        error->kind = kind;
    }
    return false;
}

bool log_suggest_query(const char *command, const char *query, Error *error) {
    Buffer message = {0};
    buffer_printf(&message, "%.2500s\nIf no flags will do, reshape it with a query. Start from:",
                  error->text);
    add_command(&message, command, "query", query);
    return reword(&message, error);
}

bool log_suggest_for_text(Log *log, Error *error) {
    Buffer command = {0}, message = {0};
    Error later = {0};
    bool is_prose = false, has_no_games = error->kind == ERROR_NO_GAMES;
    buffer_add_text(&command, log->plan.command);
    size_t bare = command.len;
    if (log->file.records && log->pass.source &&
        !log_file_suggest_patterns(&log->file, &command, &is_prose, &later) &&
        error_is_final(&later))
        *error = later;
    else if (has_no_games && !is_prose)
        log_suggest_query(buffer_text(&log->command), "SELECT * FROM log", error);
    if (command.len > bare && (has_no_games || is_prose) && !error_is_final(error)) {
        if (is_prose && has_no_games)
            buffer_add_text(&message, "it is text, and not a table. Describe its lines");
        else
            buffer_printf(&message, "%.2500s\nIf it is text, and not a table, describe its lines",
                          error->text);
        buffer_printf(&message,
                      " with --pattern. Start from this, and write {x}, {o}, {result}, {move} or "
                      "{board} for the parts that you need, and {} for the rest:\n  %s",
                      buffer_text(&command));
        reword(&message, error);
    }
    buffer_destroy(&command);
    return false;
}

/* Offers one path for them all, if they lie equally deep. */
static void add_all_places(const Log *log, Buffer *message) {
    Buffer all = {0};
    const char *place = log_file_choice(&log->file);
    Slice path = buffer_keep(&all, span_of(place));
    bool fits = true;
    for (int i = 0; fits && i < log->file.places.rivals; i++, place += strlen(place) + 1) {
        Buffer wider = {0};
        fits = !json_path_widen(buffer_slice(&all, path), span_of(place), &wider);
        path = buffer_keep(&all, buffer_span(&wider));
        message->failed |= wider.failed || all.failed;
        buffer_destroy(&wider);
    }
    if (fits && !message->failed) {
        buffer_add_text(message, "To take them all:");
        add_command(message, log->plan.command, "records", buffer_text(&all) + path.at);
    }
    buffer_add_text(message,
                    fits ? "\nOr name one:" : "Name one, and load the others with --append:");
    buffer_destroy(&all);
}

bool log_refuse_rival_places(const Log *log, Error *error) {
    Buffer message = {0};
    const char *place = log_file_choice(&log->file);
    buffer_add_text(&message, "games lie in more than one place in it. ");
    add_all_places(log, &message);
    for (int i = 0; i < log->file.places.rivals; i++, place += strlen(place) + 1)
        add_command(&message, log->plan.command, "records", place);
    return fail_with(&message, error);
}

bool log_refuse_tables(const Log *log, uint64_t with_games, Error *error) {
    Buffer message = {0};
    buffer_add_text(
        &message,
        with_games
            ? "more than one of its tables may hold the games. Name one, or join them in the query:"
            : "none of its tables reads as games. Write a query that gives them, starting from one "
              "of these:");
    for (int i = 0; i < BUFFER_COUNT(log->tables.items, UserTable); i++)
        if (!with_games || (with_games >> i & 1))
            add_command(&message, log->plan.command, "query", tables_query(&log->tables, i));
    *error = (Error){.kind = with_games ? ERROR_PLAIN : ERROR_NO_GAMES};
    return reword(&message, error);
}
