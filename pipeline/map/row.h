/* Reads the roles out of one record. Both shapes of log are built on it. */
#ifndef TTT_ROW_H
#define TTT_ROW_H

#include "pipeline/map/entry.h"
#include "pipeline/map/reading.h"

/* Text that it returns lasts until the next record. */
typedef struct {
    const Reading *reading;
    const Record *record;
    Buffer texts[ROLE_COUNT]; /* for values that had to be rewritten */
    Buffer extra, scratch;
    Buffer columns, extra_keys; /* the columns that no role takes, and their keys as JSON */
    int columns_seen;
    int extra_count;   /* of the fields that `extra` was made from; 0 if it cannot be used again */
    char problem[400]; /* why the row cannot be read; empty if it can */
} Row;

void row_destroy(Row *row);
void row_start(Row *row, const Record *record);

/* Fails if memory ran out at any point. */
bool row_check(const Row *row, Error *error);

/* Notes why the row cannot be read, unless there is a reason already. */
__attribute__((format(printf, 2, 3))) void row_refuse(Row *row, const char *format, ...);

/* The role's first column that is not empty. */
static inline Span row_text(const Row *row, Role role) {
    const Columns *columns = &row->reading->roles[role];
    Span text = columns->count ? record_text(row->record, columns->at[0]) : (Span){0};
    for (int i = 1; !text.len && i < columns->count; i++)
        text = record_text(row->record, columns->at[i]);
    return text;
}

Span row_id(Row *row);

Span row_clean_name(Row *row, Role role, Span text);

static inline Span row_name(Row *row, Role role) {
    Span text = row_text(row, role);
    bool is_clean = !text.len || (row->record->is_ascii && !row->reading->as_decimals[role]);
    return is_clean ? text : row_clean_name(row, role, text);
}

/* Returns false if there is no board, or it is unreadable and the row has been refused. */
bool row_board(Row *row, Role role, const Options *options, Board *board);

/* Reads one field as a board, telling padding from spaces that are cells. `why` may be NULL. */
bool row_read_board_field(const Record *record, int column, const Options *options, Board *board,
                          Why *why);

/* Whether some board of the row is there and empty: a run of spaces, or a column a cell. */
bool row_has_blank_board(const Row *row);

/* Hands a refused row to the sink as an entry that is no game. */
bool row_hand_on_alone(const Row *row, EntrySink sink, void *context, Error *error);

/* Sets who starts from the text of the `first` role. Returns false if it names nobody. */
bool row_read_first(Span text, const Reading *reading, Entry *entry);

/* The columns that no role takes, as a JSON object. Empty if there are none. */
Span row_extra(Row *row);

/* That object with a result added, so that one which is not understood is not lost. */
Span row_extra_with_result(Row *row, Span extra, Span result);

/* Equal for rows that are the same field for field, however they are quoted and padded. */
uint64_t row_hash(Row *row);

/* Whether a move's field says that no move was made: it is empty, or only dashes. */
bool row_is_unplayed(Span text);

#endif
