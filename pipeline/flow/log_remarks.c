/* What a log tells its user: why it is refused, what it leaves out, and what to try. */
#include <inttypes.h>

#include "pipeline/flow/log_parts.h"

/* The forms of its lines show the user how to start, even if they read no games as they are. */
static void explain_prose(Log *log, Error *error) {
    Flags forms = {0}, with_roles = {0};
    log->is_prose = log_file_is_prose(&log->file, &forms, &with_roles);
    if (!log->is_prose)
        return;
    Error before = *error;
    Buffer text = {0};
    if (before.kind == ERROR_NO_GAMES)
        buffer_add_text(&text, "it is text, and not a table. Describe its lines");
    else
        buffer_printf(&text, "%s\nIf it is text, and not a table, describe its lines", before.text);
    buffer_add_text(
        &text, " with --pattern, and write {x}, {o}, {result}, {moves}, {move}, {board} or another "
               "role for the parts that you need, and {} for the rest. Its commonest lines have "
               "these forms:");
    for (FlagItem form = {0}; flags_next(&forms, &form);)
        buffer_printf(&text, "\n  %s", form.value);
    fail_with(&text, error);
    error->kind = before.kind;
    error->line = before.line;
    if (with_roles.words.len)
        remark_suggest(&log->refusal, &with_roles);
    flags_destroy(&forms);
    flags_destroy(&with_roles);
}

bool log_refuse(Log *log, Error *error) {
    const char *encoding = decoder_advice(log->file.decoder);
    const Dialect *given = &log->job.request->dialect;
    if (error_is_final(error) || log->refusal.suggestions.len)
        return false;
    remark_suggest_all(&log->refusal, &log->plan.refusal);
    if (encoding)
        flags_add(remark_suggest(&log->refusal, NULL), "encoding", span_of(encoding));
    else if (log->plan.source && !given->query && !given->delimiter && !log->file.patterns)
        explain_prose(log, error);
    if (log->is_database && !given->query && log->plan.source && error->kind == ERROR_NO_GAMES)
        return fail_as(error, ERROR_NO_GAMES, "in %s, %s", log->way->name.text, error->text);
    return false;
}

/* What its records leave out, as notes and doubts. */
static Buffer find_left_out(const Log *log) {
    Buffer remarks = {0};
    log_file_add_remarks(&log->file, &remarks);
    if (log->table.titles)
        remarks_add(&remarks, REMARK_NOTE, 0,
                    "skipped %s title line%s ahead of the query, starting with '%s'; give --skip 0 "
                    "to read them",
                    COUNTED(log->table.titles), log->table.first_title.text);
    select_add_remarks(&log->select, &remarks);
    remarks_add_all(&remarks, &log->remarks);
    return remarks;
}

void log_add_notes(const Log *log, Buffer *remarks) {
    const RowCounts *rows = &log->pass.rows;
    Buffer left_out = find_left_out(log);
    remarks_add_all(remarks, &plan_search(&log->plan)->notes);
    if (rows->comments)
        remarks_add(remarks, REMARK_NOTE, 0, "skipped %s comment%s, %son line %" PRId64,
                    COUNTED(rows->comments), rows->comments > 1 ? "the first " : "",
                    rows->first_comment_line);
    for (int i = 0; i < BUFFER_COUNT(left_out, Remark); i++)
        if (BUFFER_ITEMS(left_out, Remark)[i].kind == REMARK_NOTE)
            *(Remark *)buffer_push(remarks, sizeof(Remark)) =
                remark_copy(&BUFFER_ITEMS(left_out, Remark)[i]);
    remarks_destroy(&left_out);
}

/* What was left out comes first, since a doubt that rests on errors may yet fall. */
Remark log_doubt(const Log *log) {
    Buffer left_out = log->pass.is_cut_short ? (Buffer){0} : find_left_out(log);
    const Remark *doubt = &log->pass.doubt;
    for (int i = 0; i < BUFFER_COUNT(left_out, Remark); i++)
        if ((!doubt->cause.len || doubt->kind == REMARK_DOUBT_BY_ERRORS) &&
            BUFFER_ITEMS(left_out, Remark)[i].kind == REMARK_DOUBT)
            doubt = &BUFFER_ITEMS(left_out, Remark)[i];
    Remark copy = remark_copy(doubt);
    remarks_destroy(&left_out);
    return copy;
}
