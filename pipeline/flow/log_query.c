/* Reads a log through --query. */
#include "pipeline/detect/header.h"
#include "pipeline/flow/log_parts.h"

enum { HEADER_ROWS = 200 };

bool log_find_header(Log *log, Sample *header, int64_t *skip, Error *error) {
    Sample sample = {0};
    bool ok = sample_take(&sample, &log->file.source, HEADER_ROWS, error);
    Header found = ok ? header_find(&sample, log->job.request) : (Header){0};
    *skip = found.skip;
    if (found.row)
        sample_add(header, found.row);
    sample_destroy(&sample);
    return ok;
}

static bool fill_table(Log *log, Error *error) {
    Sample header = {0};
    buffer_destroy(&log->table.columns);
    sqlite3_close(log->db);
    log->db = NULL;
    log->table = (LogTable){.source = &log->file.source,
                            .file = log->job.name,
                            .wants_fields = strcasestr(log->query, "_fields") != NULL};
    bool ok = log->file.source.names || log_find_header(log, &header, &log->table.skip, error);
    log->table.header = header.rows;
    log->has_header = header.count;
    ok = ok && connection_open(NULL, log->job.input, &log->db, error) &&
         log_table_fill(log->db, &log->table, error);
    log->table.header = NULL;
    sample_destroy(&header);
    return ok;
}

bool log_open_query(Log *log, Error *error) {
    if (log->is_database)
        return select_open(&log->select, log->db, log->query, NULL, error);
    if (!fill_table(log, error))
        return false;
    if (select_open(&log->select, log->db, log->query, log->table.problem, error))
        return true;
    if (sqlite3_errcode(log->db) == SQLITE_ERROR && !error_is_final(error))
        error_set(error, 0, "%s. The table log has the columns %.900s", error->text,
                  buffer_text(&log->table.columns));
    return false;
}
