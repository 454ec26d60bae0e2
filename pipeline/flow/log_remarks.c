/* What a log tells its user: why it is refused, what it leaves out, and what to try. */
#include "pipeline/flow/log_parts.h"

/* The one place where a remark's suggestions become commands. `gap` goes before each. */
static void write_remark(const Log *log, const Remark *remark, const char *gap, Buffer *out) {
    const char *command = log->plan.command;
    Flags given = {0};
    log_add_flags(log, true, &given);
    buffer_printf(out, "%s%s", buffer_text(&remark->cause),
                  remark->suggestions.len ? ". Try:" : "");
    for (int i = 0; i < BUFFER_COUNT(remark->suggestions, Flags); i++) {
        const Flags *changes = &BUFFER_ITEMS(remark->suggestions, Flags)[i];
        Flags all = {0};
        for (FlagItem flag = {0}; flags_next(&given, &flag);)
            if (!flags_find(changes, flag.name))
                flags_add(&all, flag.name, span_of(flag.value));
        for (FlagItem flag = {0}; flags_next(changes, &flag);)
            if (strcmp(flag.name, "append") != 0 || span_starts(span_of(command), "ttt load"))
                flags_add(&all, flag.name, span_of(flag.value));
        buffer_printf(out, "%s%s", gap, command);
        flags_write_shell(&all, out);
        flags_destroy(&all);
    }
    flags_destroy(&given);
}

/* Whether the log's first rows have games, few errors and no doubt under these flags. */
static bool reads_with(const Log *log, const Flags *flags) {
    Request request = {.options = log->plan.request->options,
                       .dialect = log->plan.request->dialect};
    LogPlan plan = {
        .input = log->plan.input, .name = log->plan.name, .command = "", .request = &request};
    Log trial;
    Error unused;
    dialect_take_flags(&request.dialect, flags);
    bool reads = log_open(&trial, &plan, &unused) && !trial.pass.has_many_errors;
    log_file_add_remarks(&trial.file, &trial.remarks);
    for (int i = 0; i < BUFFER_COUNT(trial.remarks, Remark); i++)
        reads &= BUFFER_ITEMS(trial.remarks, Remark)[i].kind == REMARK_NOTE;
    log_close(&trial);
    return reads;
}

/* Patterns that read no games are not suggested, but show the user how to start. */
static bool suggest_patterns(Log *log, Remark *refusal, bool has_no_games) {
    Flags patterns = {0}, with_roles = {0};
    if (log->plan.request->dialect.delimiter ||
        !log_file_is_prose(&log->file, &patterns, &with_roles))
        return false;
    refusal->cause.len = has_no_games ? 0 : refusal->cause.len;
    buffer_printf(&refusal->cause,
                  "%s with --pattern, and write {x}, {o}, {result}, {move} or {board} "
                  "for the parts that you need, and {} for the rest",
                  has_no_games ? "it is text, and not a table. Describe its lines"
                               : "\nIf it is text, and not a table, describe its lines");
    if (with_roles.words.len && reads_with(log, &with_roles)) {
        remark_suggest(refusal, &with_roles);
    } else {
        const char *gap = ". Its commonest lines have these forms:\n  ";
        for (FlagItem pattern = {0}; flags_next(&patterns, &pattern); gap = "\n  ")
            buffer_printf(&refusal->cause, "%s%s", gap, pattern.value);
    }
    flags_destroy(&patterns);
    flags_destroy(&with_roles);
    return true;
}

bool log_refuse(Log *log, Error *error) {
    int count = BUFFER_COUNT(log->remarks, Remark);
    Remark *refusal = count ? &BUFFER_ITEMS(log->remarks, Remark)[count - 1] : NULL;
    const char *encoding = decoder_advice(log->file.decoder);
    bool has_no_games = error->kind == ERROR_NO_GAMES;
    if (error_is_final(error))
        return false;
    if (!refusal || refusal->kind != REMARK_REFUSAL) {
        refusal = remarks_add(&log->remarks, REMARK_REFUSAL, error->line, "%s", error->text);
        if (encoding)
            flags_add(remark_suggest(refusal, NULL), "encoding", span_of(encoding));
        else if (log->pass.source && !log->plan.request->dialect.query && !log->file.patterns &&
                 !suggest_patterns(log, refusal, has_no_games) && has_no_games)
            buffer_printf(&refusal->cause, "\nIf no flags will do, reshape %s with --query",
                          log->is_database ? log->way->name.text : "it");
    }
    Buffer text = {0};
    ErrorKind kind = error->kind;
    write_remark(log, refusal, "\n  ", &text);
    error_set(error, refusal->line, "%s", buffer_text(&text));
    error->kind = kind;
    buffer_destroy(&text);
    return false;
}

void log_add_remarks(const Log *log, Buffer *remarks) {
    log_file_add_remarks(&log->file, remarks);
    if (log->table.titles) {
        Remark *note = remarks_add(remarks, REMARK_NOTE, 0,
                                   "skipped %s title line%s ahead of the query, starting with '%s'",
                                   COUNTED(log->table.titles), log->table.first_title.text);
        flags_add(remark_suggest(note, NULL), "skip", span_of("0"));
    }
    select_add_remarks(&log->select, remarks);
    for (int i = 0; i < BUFFER_COUNT(log->remarks, Remark); i++) {
        const Remark *kept = &BUFFER_ITEMS(log->remarks, Remark)[i];
        Remark *copy =
            remarks_add(remarks, kept->kind, kept->line, "%s", buffer_text(&kept->cause));
        for (int j = 0; j < BUFFER_COUNT(kept->suggestions, Flags); j++)
            remark_suggest(copy, &BUFFER_ITEMS(kept->suggestions, Flags)[j]);
    }
}

bool log_explain_left_out(RecordSource *source, const char *command, Buffer *message, int64_t *line,
                          Error *error) {
    (void)command, (void)error;
    const Log *log = (Log *)source;
    UnreadFiles *unread = log->plan.unread;
    Buffer remarks = {0};
    log_add_remarks(log, &remarks);
    *line = 1;
    for (int i = 0; i < BUFFER_COUNT(remarks, Remark) && !message->len; i++)
        if (BUFFER_ITEMS(remarks, Remark)[i].kind == REMARK_DOUBT) {
            write_remark(log, &BUFFER_ITEMS(remarks, Remark)[i], " ", message);
            *line = BUFFER_ITEMS(remarks, Remark)[i].line;
        }
    if (!message->len && unread && (!unread->carrier || unread->carrier == log->plan.number + 1)) {
        unread->carrier = log->plan.number + 1;
        buffer_add_span(message, buffer_span(&unread->message));
    }
    remarks_destroy(&remarks);
    return true;
}

void log_write_notes(const Log *log, Buffer *out) {
    Buffer remarks = {0};
    buffer_add_span(out, pass_notices(&log->pass));
    log_add_remarks(log, &remarks);
    for (int i = 0; i < BUFFER_COUNT(remarks, Remark); i++)
        if (BUFFER_ITEMS(remarks, Remark)[i].kind == REMARK_NOTE) {
            write_remark(log, &BUFFER_ITEMS(remarks, Remark)[i], " ", out);
            buffer_add_char(out, '\n');
        }
    remarks_destroy(&remarks);
}
