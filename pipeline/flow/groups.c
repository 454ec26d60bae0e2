#include "pipeline/flow/groups.h"

#include <inttypes.h>
#include <stdlib.h>

enum { MOST_GROUPS = 64, ROWS_SEEN = 1000, ENOUGH_LOGS = 100, ENOUGH_ROWS = 2 * ROWS_SEEN };

/* The flags that say how bytes become rows, which a new log takes even from logs unlike it. */
static const char OF_THE_TEXT[] = "delimiter|encoding|skip|records|pattern|query|set|first";

typedef struct {
    OpenFile bytes;
    Log log;
} OpenLog;

/* The flags that several stored logs all have. */
typedef struct {
    Flags flags;
    bool has_logs;
} CommonFlags;

typedef struct Group Group;
struct Group {
    RecordSource source; /* its logs, end to end */
    Groups *groups;
    Group *merged_into;   /* the group that it became part of, or NULL */
    JsonColumns *columns; /* for JSON: those of all its logs */
    JsonColumns *fewest;  /* and those of the log that has the fewest */
    Buffer layout;        /* for CSV: the delimiter, and the header or the width */
    Buffer start;         /* and its first line, if that is the header */
    CommonFlags stored;
    Flags flags; /* those, overruled by the command's */
    Request request;
    enum { UNTRIED, HAS_SHARED_READING, HAS_NONE } state;
    Plan plan;
    /* How far `source` has come: */
    Buffer numbers;         /* of its logs, as int */
    OpenLog first, current; /* the first stays open, for its names and flags */
    int next;
    bool has_ended;
    int64_t first_part, last_part;
    Record record;
};

typedef struct {
    Group *group; /* NULL if it is read alone */
    bool is_stored;
    Flags stored;
    bool is_at_top; /* as in a LogFilePlan, which saves a second search for its games */
} LogFacts;

struct Groups {
    FileSet *files;
    LogFacts *logs;     /* NULL until one is opened */
    CommonFlags beside; /* for a new log that is like no stored one */
    Group *groups[MOST_GROUPS];
    int count;
    int64_t rows; /* that sorting has seen, at least */
    int sorted;   /* the logs from this number on are only taken to be in the first group */
};

/* A log that cannot be read is refused in its turn, not here. */
static bool may_go_on(bool ok, const Error *error) {
    return ok || !error_is_final(error);
}

static bool open_log(Groups *groups, int number, LogJob like, OpenLog *open, Error *error) {
    if (!file_set_open_file(groups->files, number, &open->bytes, error))
        return false;
    LogJob job = open->bytes.job.log;

    job.request = like.request;
    job.columns = like.columns;
    job.is_at_top = like.is_at_top;
    return log_open_records(&open->log, &job, error);
}

static void close_log(OpenLog *open) {
    log_close(&open->log);
    file_set_close_file(&open->bytes);
}

/* Sorting. */

/* With no room for another group, it gives NULL. */
static Group *add_group(Groups *groups) {
    if (groups->count == MOST_GROUPS)
        return NULL;
    Group *group = groups->groups[groups->count++] = memory_new(sizeof *group);
    group->groups = groups;
    return group;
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
    if (!group->columns)
        group->columns = json_columns_new();
    if (!group->fewest || fewest->count < group->fewest->names.count) {
        JsonColumns *fewer = json_columns_new();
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
    for (int rows = 0; rows < ROWS_SEEN && (!rows || record);
         rows++, groups->rows += record != NULL)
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
    if (!*group && names->count)
        *group = add_group(groups);
    return !*group || add_columns(*group, names, names, error);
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
    return ok;
}

static bool group_by_layout(Groups *groups, Log *log, Group **group, int64_t *header_line,
                            Error *error) {
    Buffer layout = {0};
    /* The kind of its name keeps a note in a .txt from the logs. */
    buffer_printf(&layout, "%d ", (int)members_named(log->job.name));
    bool ok = write_layout(log, &layout, header_line, error);
    for (int i = 0; ok && !*group && i < groups->count; i++)
        if (span_equal(buffer_span(&groups->groups[i]->layout), buffer_span(&layout)))
            *group = groups->groups[i];
    if (ok && !*group && (*group = add_group(groups))) {
        (*group)->layout = layout;
        return true;
    }
    buffer_destroy(&layout);
    return ok;
}

static void write_start(const Log *log, const Record *top, Buffer *start) {
    if (top && top->line == 1)
        buffer_printf(start, "%d %s %.*s", (int)members_named(log->job.name),
                      log_file_choice(&log->file), SPAN_ARGS(top->raw));
}

/* The search for a header is slow, so a log that starts with a group's header joins it at once. */
static bool group_by_header(Groups *groups, Log *log, Group **group, Error *error) {
    const Record *top = NULL;
    Buffer start = {0};
    if (!log->source->next(log->source, &top, error))
        return false;
    write_start(log, top, &start);
    groups->rows += 2; /* this and a game */
    for (int i = 0; start.len && !*group && i < groups->count; i++)
        if (span_equal(buffer_span(&groups->groups[i]->start), buffer_span(&start)))
            *group = groups->groups[i];
    int64_t header_line = 0;
    bool ok = *group || group_by_layout(groups, log, group, &header_line, error);
    if (ok && *group && header_line == 1 && !(*group)->start.len)
        (*group)->start = start;
    else
        buffer_destroy(&start);
    return ok;
}

static bool find_group(Groups *groups, int number, const Request *request, Error *error) {
    LogFacts *facts = &groups->logs[number];
    OpenLog open = {0};
    Log *log = &open.log;
    bool ok = open_log(groups, number, (LogJob){.request = request}, &open, error) &&
              (log->source->names ? group_by_keys(groups, log, &facts->group, error)
                                  : group_by_header(groups, log, &facts->group, error));
    facts->group = ok ? facts->group : NULL;
    facts->is_at_top = ok && log_file_is_at_top(&log->file);
    close_log(&open);
    return may_go_on(ok, error);
}

static void add_common(CommonFlags *common, const Flags *flags) {
    if (!common->has_logs)
        flags_add_all(&common->flags, flags);
    else if (!flags_equal(&common->flags, flags))
        flags_keep_shared(&common->flags, flags);
    common->has_logs = true;
}

static Flags with_given(const Groups *groups, const Flags *stored) {
    Flags flags = {0};
    flags_add_all(&flags, stored);
    flags_overrule(&flags, groups->files->destination->flags);
    return flags;
}

static const Flags *inherited(const Groups *groups, const Group *group) {
    return &(group && group->stored.has_logs ? &group->stored : &groups->beside)->flags;
}

/* A log that was loaded under other flags than its group's keeps its own, and is read alone. */
static void fill_groups(Groups *groups) {
    LogFacts *end = groups->logs + file_set_count(groups->files);
    for (LogFacts *facts = groups->logs; facts < end; facts++) {
        while (facts->group && facts->group->merged_into)
            facts->group = facts->group->merged_into;
        if (facts->group && facts->is_stored)
            add_common(&facts->group->stored, &facts->stored);
    }
    for (int i = 0; i < groups->count; i++)
        groups->groups[i]->flags = with_given(groups, inherited(groups, groups->groups[i]));
    for (int number = 0; number < groups->sorted; number++) {
        const LogFacts *facts = &groups->logs[number];
        Flags own = with_given(groups, &facts->stored);
        if (facts->group && (!facts->is_stored || flags_equal(&own, &facts->group->flags)))
            buffer_add(&facts->group->numbers, &number, sizeof number);
        flags_destroy(&own);
    }
}

static void forget_groups(Groups *groups) {
    while (groups->count) {
        Group *group = groups->groups[--groups->count];
        plan_destroy(&group->plan);
        close_log(&group->current);
        close_log(&group->first);
        json_columns_free(group->columns);
        json_columns_free(group->fewest);
        Buffer *buffers[] = {&group->layout, &group->start, &group->numbers,
                             &group->stored.flags.words, &group->flags.words};
        for (int i = 0; i < COUNT_OF(buffers); i++)
            buffer_destroy(buffers[i]);
        free(group);
    }
}

/* The first time, it may stop early. The second, it passes over the logs that are done with. */
static bool sort_logs(Groups *groups, int done, Error *error) {
    Flags flags = with_given(groups, &groups->beside.flags);
    Request request;
    bool ok = import_make_request(&flags, &request, error), may_assume = !groups->sorted;
    int count = file_set_count(groups->files);
    LogFacts *logs = groups->logs;
    request.dialect.query = NULL;
    forget_groups(groups);
    int first_assumed = may_assume ? count : groups->sorted;
    groups->sorted = count;
    for (int i = 0; i < count; i++) {
        logs[i].group = NULL;
        if (may_assume && i >= ENOUGH_LOGS && groups->rows >= ENOUGH_ROWS) {
            logs[i].group = logs[0].group;
            logs[i].is_at_top = logs[0].is_at_top;
            groups->sorted = i < groups->sorted ? i : groups->sorted;
        } else if (ok && (i < first_assumed || i >= done)) {
            ok = find_group(groups, i, &request, error);
        }
        may_assume &= logs[i].group && groups->count == 1 && logs[i].is_at_top == logs[0].is_at_top;
    }
    fill_groups(groups);
    flags_destroy(&flags);
    return ok;
}

static bool look_up_stored_flags(Groups *groups, Error *error) {
    const Destination *destination = groups->files->destination;
    Buffer path = {0};
    bool ok = true;
    for (int i = 0;
         ok && destination->db && !destination->replace && i < file_set_count(groups->files); i++) {
        LogFacts *facts = &groups->logs[i];
        Sources found = {0};
        path.len = 0;
        file_set_write_path(groups->files, i, &path);
        ok = sources_find(destination->db, BY_PATH, value_span(buffer_span(&path)), &found, error);
        if ((facts->is_stored = sources_count(&found))) {
            reload_read_flags(sources_at(&found, sources_count(&found) - 1), &facts->stored, NULL);
            add_common(&groups->beside, &facts->stored);
        }
        sources_destroy(&found);
    }
    path.len = 0;
    buffer_printf(&path, flags_find(&groups->beside.flags, "query") ? "%s|header|no-header" : "%s",
                  OF_THE_TEXT);
    flags_keep_named(&groups->beside.flags, buffer_text(&path));
    buffer_destroy(&path);
    return ok;
}

/* The one reading of a group. */

static bool open_member(Group *group, int index, OpenLog *open, Error *error) {
    int number = BUFFER_ITEMS(group->numbers, int)[index];
    LogJob like = {.request = &group->request, .columns = group->columns};
    return open_log(group->groups, number, like, open, error);
}

static bool next_record(RecordSource *source, const Record **record, Error *error) {
    Group *group = (Group *)source;
    const Log *log = &group->current.log;
    while (log->source || group->next < BUFFER_COUNT(group->numbers, int)) {
        bool ok = (log->source || open_member(group, group->next++, &group->current, error)) &&
                  log->source->next(log->source, record, error);
        if (ok && *record) {
            group->record = **record;
            int64_t part = group->first_part + group->record.part;
            group->record.part = group->record.part ? part : -part;
            group->last_part = part > group->last_part ? part : group->last_part;
            *record = &group->record;
            return true;
        }
        if (!may_go_on(ok, error))
            return false;
        close_log(&group->current);
        group->first_part = group->last_part + 1;
    }
    *record = NULL;
    return group->has_ended = true;
}

static bool restart(RecordSource *source, Error *error) {
    (void)error;
    Group *group = (Group *)source;
    close_log(&group->current);
    group->next = 0;
    group->first_part = group->last_part = 0;
    return true;
}

/* If the logs have no reading together, each is left to find its own. */
static bool choose_shared_reading(Group *group, Error *error) {
    const Log *first = &group->first.log;
    bool ok = import_make_request(&group->flags, &group->request, error) &&
              open_member(group, 0, &group->first, error);
    if (ok) {
        group->plan = (Plan){.source = &group->source, .request = &first->request};
        group->source =
            (RecordSource){.names = first->source->names, .next = next_record, .restart = restart};
        ok = plan_make(&group->plan, error);
    }
    close_log(&group->current);
    group->state = ok ? HAS_SHARED_READING : HAS_NONE;
    return may_go_on(ok, error);
}

/* Opening a log. */

/* Whether sorting would have put it in the group, which had this many columns before. */
static bool belongs(const Group *group, const Log *log, int columns) {
    const Sample *sample = plan_sample(&log->plan);
    if (!sample->is_whole || !sample->count)
        return false;
    if (!group->columns) {
        Buffer start = {0};
        write_start(log, sample->rows, &start);
        bool is_same = start.len && span_equal(buffer_span(&start), buffer_span(&group->start));
        buffer_destroy(&start);
        return is_same && !log->source->names;
    }
    int filled = 0, lists = 0; /* a list under most keys is a table of games, and no game */
    for (int column = 0; column < columns; column++) {
        int row = 0;
        while (row < sample->count && !record_text(&sample->rows[row], column).len)
            row++;
        filled += row < sample->count;
        lists += row < sample->count && span_starts(record_text(&sample->rows[row], column), "[");
    }
    return log->source->names == &group->columns->names && log->source->names->count == columns &&
           2 * filled >= group->fewest->names.count && 2 * lists <= filled;
}

/* Clears `*holds` if the logs that were not sorted might have changed the outcome. */
static bool open_in_group(Groups *groups, Import *import, bool *holds, Error *error) {
    LogJob *job = &import->job.log;
    const LogFacts *facts = &groups->logs[import->job.number];
    Group *group = import->job.arrival.extract ? NULL : facts->group;
    if (!import->has_own_flags)
        reload_inherit(&import->reload, inherited(groups, group), groups->files->destination);
    bool is_member = group && flags_equal(&import->reload.flags, &group->flags);
    if (is_member && group->state == UNTRIED && BUFFER_COUNT(group->numbers, int) > 1 &&
        !choose_shared_reading(group, error))
        return false;
    bool shares = is_member && group->state == HAS_SHARED_READING;
    *holds = groups->sorted == file_set_count(groups->files) || (shares && !group->has_ended);
    if (!*holds)
        return false;
    int columns = shares && group->columns ? group->columns->names.count : 0;

    job->shared = shares ? &group->plan : NULL;
    job->columns = shares ? group->columns : NULL;
    job->is_at_top = shares && facts->is_at_top && !flags_find(&group->flags, "records");
    bool ok = import_open(import, error);
    if (shares && import->job.number >= groups->sorted && may_go_on(ok, error))
        *holds = ok && belongs(group, &import->log, columns);
    return ok;
}

bool groups_open_log(Groups *groups, Import *import, Error *error) {
    int count = file_set_count(groups->files);
    if (count == 1)
        return import_open(import, error);
    if (!groups->logs) {
        groups->logs = memory_new((size_t)count * sizeof *groups->logs);
        if (!look_up_stored_flags(groups, error) || !sort_logs(groups, 0, error))
            return false;
    }
    bool holds = true, ok = open_in_group(groups, import, &holds, error);
    if (holds)
        return ok;
    log_close(&import->log);
    return sort_logs(groups, import->job.number, error) &&
           open_in_group(groups, import, &holds, error);
}

Groups *groups_new(FileSet *files) {
    Groups *groups = memory_new(sizeof *groups);
    groups->files = files;
    return groups;
}

void groups_free(Groups *groups) {
    forget_groups(groups);
    for (int i = 0; groups->logs && i < file_set_count(groups->files); i++)
        flags_destroy(&groups->logs[i].stored);
    flags_destroy(&groups->beside.flags);
    free(groups->logs);
    free(groups);
}
