/* Brings each game's rows together, however far apart they lie, through a temporary file. */
#include "pipeline/map/steps.h"

#include "pipeline/base/interrupt.h"

static const char CREATE[] =
    "PRAGMA journal_mode = OFF; CREATE TABLE row (id, has_move, packed); BEGIN";
static const char INSERT[] = "INSERT INTO row VALUES (?1, ?2, ?3)";
/* A table with a key: joined as a subquery, it is scanned again for each game. */
static const char FIND_GAMES[] =
    "CREATE TABLE game (id PRIMARY KEY, first_row, first_move, last_move) WITHOUT ROWID; "
    "INSERT INTO game SELECT id, min(rowid), min(rowid) FILTER (WHERE has_move), "
    "max(rowid) FILTER (WHERE has_move) FROM row GROUP BY id";
static const char MOST_OPEN[] =
    "WITH change (at, step) AS (SELECT first_move, 1 FROM game UNION ALL "
    "SELECT last_move, -1 FROM game) "
    "SELECT max(open) FROM (SELECT sum(step) OVER (ORDER BY at) AS open FROM change)";
static const char IN_ORDER[] =
    "SELECT packed FROM row CROSS JOIN game USING (id) ORDER BY first_row, row.rowid";

/* A packed row is its Record, then one of these a field, then their text and the raw text. */
typedef struct {
    uint32_t padded_len, text_at, text_len, is_there;
} PackedField;

void regroup_destroy(Regroup *regroup) {
    sqlite3_finalize(regroup->statement);
    sqlite3_close(regroup->db);
    buffer_destroy(&regroup->id);
    buffer_destroy(&regroup->packed);
}

static bool fail_sorting(const Regroup *regroup, Error *error) {

    return interrupt_check(error) &&
           fail(
               error,
               "cannot sort its rows by game: %s; free some space, or set TMPDIR to another folder",
               sqlite3_errmsg(regroup->db));
}

static int is_interrupted(void *unused) {
    (void)unused;
    return interrupt_signal();
}

static bool run(Regroup *regroup, const char *sql, Error *error) {
    return !sqlite3_exec(regroup->db, sql, NULL, NULL, NULL) || fail_sorting(regroup, error);
}

static bool open_database(Regroup *regroup, Error *error) {
    if (regroup->db)
        return true;
    if (sqlite3_open("", &regroup->db))
        return fail_sorting(regroup, error);
    sqlite3_progress_handler(regroup->db, 1 << 16, is_interrupted, NULL);
    return run(regroup, CREATE, error);
}

static bool prepare(Regroup *regroup, const char *sql, Error *error) {
    sqlite3_finalize(regroup->statement);
    return !sqlite3_prepare_v2(regroup->db, sql, -1, &regroup->statement, NULL) ||
           fail_sorting(regroup, error);
}

static void pack(const Record *record, Buffer *out) {
    out->len = 0;
    buffer_add(out, record, sizeof *record);
    for (const Field *field = record->fields; field < record->fields + record->count; field++) {
        PackedField packed = {(uint32_t)field->padded.len,
                              field->text.len ? (uint32_t)(field->text.at - field->padded.at) : 0,
                              (uint32_t)field->text.len, field->text.at != NULL};
        buffer_add(out, &packed, sizeof packed);
    }
    for (int i = 0; i < record->count; i++)
        buffer_add_span(out, record->fields[i].padded);
    buffer_add_span(out, record->raw);
}

static void unpack(Regroup *regroup, const char *bytes) {
    Record *record = memcpy(&regroup->record, bytes, sizeof *record);
    const char *text = bytes + sizeof *record + (size_t)record->count * sizeof(PackedField);
    regroup->packed.len = 0;
    Field *fields =
        (Field *)(void *)buffer_room(&regroup->packed, (size_t)record->count * sizeof *fields);
    for (int i = 0; i < record->count; i++) {
        PackedField field;
        memcpy(&field, bytes + sizeof *record + (size_t)i * sizeof field, sizeof field);
        fields[i] = field.is_there
                        ? (Field){{text + field.text_at, field.text_len}, {text, field.padded_len}}
                        : (Field){0};
        text += field.padded_len;
    }
    record->fields = fields;
    record->raw.at = text;
}

bool regroup_add(Regroup *regroup, Row *row, Error *error) {
    Span id = row_id(row);
    if (id.len) {
        regroup->id.len = 0;
        buffer_add_span(&regroup->id, id);
    }
    pack(row->record, &regroup->packed);
    if (!regroup->statement && !(open_database(regroup, error) && prepare(regroup, INSERT, error)))
        return false;
    bool has_move = false;
    for (Role role = ROLE_MOVE; role <= ROLE_REPLY; role++)
        has_move |= row_text(row, role).len > 0;
    sqlite3_bind_blob(regroup->statement, 1, buffer_text(&regroup->id), (int)regroup->id.len,
                      SQLITE_STATIC);
    sqlite3_bind_int(regroup->statement, 2, has_move);
    sqlite3_bind_blob(regroup->statement, 3, regroup->packed.data, (int)regroup->packed.len,
                      SQLITE_STATIC);
    sqlite3_step(regroup->statement);
    return !sqlite3_reset(regroup->statement) || fail_sorting(regroup, error);
}

static bool sort(Regroup *regroup, Error *error) {
    regroup->is_sorted = true;
    if (!open_database(regroup, error) || !run(regroup, FIND_GAMES, error) ||
        !prepare(regroup, MOST_OPEN, error))
        return false;
    if (sqlite3_step(regroup->statement) != SQLITE_ROW)
        return fail_sorting(regroup, error);
    if (sqlite3_column_int64(regroup->statement, 0) > JOINER_MAX_OPEN)
        return fail(error, "more than 65,536 games are interleaved at once, which is the limit; "
                           "sort the log by game and load it again");
    return prepare(regroup, IN_ORDER, error);
}

bool regroup_next(Regroup *regroup, const Record **record, Error *error) {
    *record = NULL;
    if (!regroup->is_sorted && !sort(regroup, error))
        return false;
    int status = sqlite3_step(regroup->statement);
    if (status != SQLITE_ROW)
        return status == SQLITE_DONE || fail_sorting(regroup, error);
    unpack(regroup, sqlite3_column_blob(regroup->statement, 0));
    *record = &regroup->record;
    return true;
}
