#include "pipeline/flow/groups.h"

#include <inttypes.h>
#include <stdlib.h>

#include "pipeline/flow/joined_logs.h"

enum { NONE = -1, ROWS_SEEN = 1000 };

typedef struct {
    Group *group;    /* NULL if it is read alone */
    int saved_flags; /* their number, or NONE for a new log */
    bool is_done;    /* it is unchanged, and need not be read */
    bool is_at_top;  /* as in a LogFilePlan, which saves a second search for its games */
} LogFacts;

struct Group {
    Group *merged_into;   /* the group that it became part of, or NULL */
    JsonColumns *columns; /* for JSON: those of all its logs */
    JsonColumns *fewest;  /* and those of the log that has the fewest */
    Buffer layout;        /* for CSV: the delimiter, and the header or the width */
    Buffer start;         /* and its first line, if that is the header */
    Buffer numbers;       /* of its logs, as int */
    int saved_flags;
    Request saved;
    Buffer saved_text;
    enum { UNTRIED, HAS_SHARED_READING, HAS_NONE } state;
    JoinedLogs logs;
};

static LogFacts *facts_of(const Groups *groups, int number) {
    return &BUFFER_ITEMS(groups->logs, LogFacts)[number];
}

/* A log that cannot be read is refused in its turn, not here. */
static bool may_go_on(bool ok, const Error *error) {
    return ok || !error_is_final(error);
}

static bool note_known(Groups *groups, const Reload *reload, LogFacts *facts, Error *error) {
    const Source *source = reload->source;
    facts->saved_flags = dict_add(&groups->saved_flags, span_of(source->saved_flags));
    if (facts->saved_flags < 0)
        return fail_memory(error);
    if (reload->state != FILE_UNCHANGED)
        return true;
    Copies *copies = dict_put(&groups->files->copies, span_of(source->digest.hash));
    if (!copies)
        return fail_memory(error);
    copies->files++;
    facts->is_done = !import_must_read(source, groups->files->destination);
    return true;
}

static bool look_up(Groups *groups, int number, Error *error) {
    sqlite3 *db = groups->files->destination->db;
    LogFacts *facts = buffer_push(&groups->logs, sizeof *facts);
    if (!facts)
        return fail_memory(error);
    facts->saved_flags = NONE;
    OpenFile log = {0};
    Reload reload = {0};
    bool ok = !db || (file_set_open_file(groups->files, number, true, &log, error) &&
                      reload_init(&reload, db, log.plan.log.input, log.plan.path, error) &&
                      (!reload.source || note_known(groups, &reload, facts, error)));
    reload_destroy(&reload);
    file_set_close_file(&log);
    return may_go_on(ok, error);
}

static bool choose_request(Groups *groups, Error *error) {
    Request *request = &groups->request;
    *request = *groups->files->destination->request;
    if (request->any || !groups->saved_flags.count)
        return true;
    if (!reload_restore_flags(dict_key(&groups->saved_flags, 0).at, &groups->request_text, request,
                              error))
        return false;
    *request = (Request){.options.first = request->options.first,
                         .dialect = request->dialect,
                         .header = request->dialect.query ? request->header : HEADER_DETECT};
    return true;
}

/* With no room for another group, it leaves `*group` NULL. */
static bool add_group(Groups *groups, Group **group, Error *error) {
    if (groups->count == MOST_GROUPS)
        return true;
    if (!(*group = calloc(1, sizeof **group)))
        return fail_memory(error);
    (*group)->saved_flags = NONE;
    groups->groups[groups->count++] = *group;
    return true;
}

/*
 * Keys may be optional, so it is enough that one log has all of another's, and at most as many
 * more.
 */
static bool is_like(const Group *group, const Record *names) {
    int fewest = group->fewest->names.count;
    return names->count < fewest
               ? json_columns_count_shared(group->columns, names) == names->count &&
                     2 * names->count >= fewest
               : json_columns_count_shared(group->columns, names) == names->count ||
                     (json_columns_count_shared(group->fewest, names) == fewest &&
                      2 * fewest >= names->count);
}

static bool add_columns(Group *group, const Record *all, const Record *fewest, Error *error) {
    if (!group->columns && !(group->columns = json_columns_new(error)))
        return false;
    if (!group->fewest || fewest->count < group->fewest->names.count) {
        JsonColumns *fewer = json_columns_new(error);
        if (!fewer)
            return false;
        json_columns_free(group->fewest);
        group->fewest = fewer;
        if (!json_columns_add_all(fewer, fewest, error))
            return false;
    }
    return json_columns_add_all(group->columns, all, error);
}

/* A log that is like several groups joins them. */
static bool group_by_keys(Groups *groups, Log *log, Group **group, Error *error) {
    const Record *record = NULL, *names = log->source->names;
    for (int rows = 0; rows < ROWS_SEEN && (!rows || record); rows++)
        if (!log->source->next(log->source, &record, error))
            return false;
    for (int i = 0; names->count && i < groups->count; i++) {
        Group *other = groups->groups[i];
        if (other->merged_into || !other->fewest || !is_like(other, names))
            continue;
        other->merged_into = *group;
        if (!*group)
            *group = other;
        else if (!add_columns(*group, &other->columns->names, &other->fewest->names, error))
            return false;
    }
    return (*group || !names->count || add_group(groups, group, error)) &&
           (!*group || add_columns(*group, names, names, error));
}

/* Sets `header_line` to 0 if the log has no header. */
static bool write_layout(Log *log, Buffer *layout, int64_t *header_line, Error *error) {
    Sample header = {0}, rows = {0};
    int64_t skip = 0;
    bool ok = log->source->restart(log->source, error) &&
              log_find_header(log, &header, &skip, error) &&
              (header.count || (log->source->restart(log->source, error) &&
                                sample_take(&rows, log->source, ROWS_SEEN, error)));
    *header_line = header.count ? header.rows->line : 0;
    buffer_printf(layout, "%s %" PRId64 " %d", log_file_choice(&log->file), skip, rows.usual_width);
    for (int i = 0; header.count && i < header.rows->count; i++)
        buffer_printf(layout, "\n%.*s", SPAN_ARGS(header.rows->fields[i].text));
    sample_destroy(&header);
    sample_destroy(&rows);
    return ok && buffer_check(layout, error);
}

static bool group_by_layout(Groups *groups, Log *log, NameKind named, Group **group,
                            int64_t *header_line, Error *error) {
    Buffer layout = {0};
    buffer_printf(&layout, "%d ", (int)named); /* which keeps a note in a .txt from the logs */
    bool ok = write_layout(log, &layout, header_line, error);
    for (int i = 0; ok && !*group && i < groups->count; i++)
        if (span_equal(buffer_span(&groups->groups[i]->layout), buffer_span(&layout)))
            *group = groups->groups[i];
    if (ok && !*group && (ok = add_group(groups, group, error)) && *group) {
        (*group)->layout = layout;
        return true;
    }
    buffer_destroy(&layout);
    return ok;
}

/* The search for a header is slow, so a log that starts with a group's header joins it at once. */
static bool group_by_header(Groups *groups, Log *log, NameKind named, Group **group, Error *error) {
    const Record *top = NULL;
    Buffer start = {0};
    if (!log->source->next(log->source, &top, error))
        return false;
    if (top && top->line == 1)
        buffer_printf(&start, "%d %s %.*s", (int)named, log_file_choice(&log->file),
                      SPAN_ARGS(top->raw));
    for (int i = 0; start.len && !*group && i < groups->count; i++)
        if (span_equal(buffer_span(&groups->groups[i]->start), buffer_span(&start)))
            *group = groups->groups[i];
    int64_t header_line = 0;
    bool ok = buffer_check(&start, error) &&
              (*group || group_by_layout(groups, log, named, group, &header_line, error));
    if (ok && *group && header_line == 1 && !(*group)->start.len)
        (*group)->start = start;
    else
        buffer_destroy(&start);
    return ok;
}

static bool find_group(Groups *groups, int number, Error *error) {
    Request unqueried = groups->request;
    Group **group = &facts_of(groups, number)->group;
    OpenFile bytes;
    Log log = {0};
    unqueried.dialect.query = NULL;
    bool ok = file_set_open_file(groups->files, number, true, &bytes, error);
    bytes.plan.log.request = &unqueried;
    ok = ok && log_open_records(&log, &bytes.plan.log, error) &&
         (log.source->names
              ? group_by_keys(groups, &log, group, error)
              : group_by_header(groups, &log, members_named(bytes.plan.log.name), group, error));
    *group = ok ? *group : NULL;
    facts_of(groups, number)->is_at_top = ok && log_file_is_at_top(&log.file);
    log_close(&log);
    file_set_close_file(&bytes);
    return may_go_on(ok, error);
}

/* A log that was loaded under other flags than its group's keeps its own. */
static bool add_to_group(Groups *groups, int number, Error *error) {
    LogFacts *facts = facts_of(groups, number);
    while (facts->group && facts->group->merged_into)
        facts->group = facts->group->merged_into;
    Group *group = facts->group;
    if (group && facts->saved_flags != NONE && !groups->files->destination->request->any) {
        if (group->saved_flags == NONE)
            group->saved_flags = facts->saved_flags;
        if (group->saved_flags != facts->saved_flags)
            group = facts->group = NULL;
    }
    if (group)
        buffer_add(&group->numbers, &number, sizeof number);
    return !group || buffer_check(&group->numbers, error);
}

bool groups_find(Groups *groups, FileSet *files, Error *error) {
    *groups = (Groups){.files = files, .saved_flags = DICT_OF(char)};
    int count = files->kind == FILE_SET_ONE_LOG ? 0 : file_set_count(files);
    bool ok = true, has_work = false;
    for (int i = 0; ok && i < count; i++)
        if ((ok = look_up(groups, i, error)))
            has_work |= !facts_of(groups, i)->is_done;
    ok = ok && choose_request(groups, error);
    for (int i = 0; ok && has_work && count > 1 && i < count; i++)
        ok = find_group(groups, i, error);
    for (int i = 0; ok && i < count; i++)
        ok = add_to_group(groups, i, error);
    return ok;
}

void groups_destroy(Groups *groups) {
    for (int i = 0; i < groups->count; i++) {
        Group *group = groups->groups[i];
        joined_logs_close(&group->logs);
        json_columns_free(group->columns);
        json_columns_free(group->fewest);
        buffer_destroy(&group->layout);
        buffer_destroy(&group->start);
        buffer_destroy(&group->numbers);
        buffer_destroy(&group->saved_text);
        free(group);
    }
    buffer_destroy(&groups->logs);
    buffer_destroy(&groups->request_text);
    dict_destroy(&groups->saved_flags);
}

/* If the logs have no reading together, each is left to find its own. */
static bool choose_shared_reading(Groups *groups, Group *group, Error *error) {
    JoinedLogsPlan plan = {
        groups->files, BUFFER_ITEMS(group->numbers, int), BUFFER_COUNT(group->numbers, int),
        group->saved_flags == NONE ? &groups->request : &group->saved, group->columns};
    bool ok = (group->saved_flags == NONE ||
               reload_restore_flags(dict_key(&groups->saved_flags, group->saved_flags).at,
                                    &group->saved_text, &group->saved, error)) &&
              joined_logs_open(&group->logs, &plan, error);
    group->state = ok ? HAS_SHARED_READING : HAS_NONE;
    return may_go_on(ok, error);
}

bool groups_open_log(Groups *groups, int number, OpenFile *log, Error *error) {
    const LogFacts *facts = groups->logs.len ? facts_of(groups, number) : &(LogFacts){0};
    Group *group = facts->is_done ? NULL : facts->group;
    *log = (OpenFile){0};
    if (group && group->state == UNTRIED && BUFFER_COUNT(group->numbers, int) > 1 &&
        !choose_shared_reading(groups, group, error))
        return false;
    bool shares_reading = group && group->state == HAS_SHARED_READING;
    if (!file_set_open_file(groups->files, number, !shares_reading, log, error))
        return false;
    LogPlan *plan = &log->plan.log;
    plan->request = shares_reading ? group->logs.plan.request : &groups->request;
    plan->shared = shares_reading ? &group->logs.pass : NULL;
    plan->columns = shares_reading ? group->columns : NULL;
    plan->is_at_top = shares_reading && facts->is_at_top && !plan->request->dialect.records;
    return true;
}
