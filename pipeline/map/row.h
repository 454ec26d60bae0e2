/* Reads the roles out of one record. Both shapes of log are built on it. */
#ifndef TTT_ROW_H
#define TTT_ROW_H

#include "ext/audit/entry.h"
#include "pipeline/base/namesakes.h"
#include "pipeline/map/reading.h"

typedef bool (*EntrySink)(void *context, const Entry *entry, Error *error);

/* Text that its functions return lasts until the next record, or the next call for that role. */
typedef struct {
    const Reading *reading;
    const Record *record;
    int end;                  /* the columns below 0 count back from here */
    Options options;          /* the reading's, with the size and k that the row states */
    Shape shape;              /* to play its moves on, unless its board shows another */
    bool is_ragged;           /* it has another number of fields than it should */
    Mark first_asks;          /* the side whose start the role `first` says yes or no to, if any */
    Buffer texts[ROLE_COUNT]; /* for values that had to be rewritten */
    Buffer folded[2];
    const Namesakes *namesakes; /* these two are as in a MapPlan */
    Dict *loose_names;
    char problem[400]; /* why the row cannot be read; empty if it can */
} Row;

void row_init(Row *row, const Reading *reading);
void row_destroy(Row *row);
void row_start(Row *row, const Record *record);

/* Notes why the row cannot be read, unless there is a reason already. */
__attribute__((format(printf, 2, 3))) void row_refuse(Row *row, const char *format, ...);

/* The end of such a reason, unless that flag was given. */
static inline const char *row_or_give_marks(const Row *row) {
    return row->reading->request->options.has_marks ? "" : ", or give --marks";
}

static inline Span row_problem(const Row *row) {
    return row->problem[0] ? span_of(row->problem) : (Span){0};
}

static inline Span row_field(const Row *row, int column) {
    unsigned at = (unsigned)(column < 0 ? row->end + column : column);
    return at < (unsigned)row->record->count
               ? row->record->fields[at].text
               : dialect_constant(&row->reading->request->dialect, column).value;
}

/* The role's first column that is not empty. */
static inline Span row_text(const Row *row, Role role) {
    const Columns *columns = &row->reading->roles[role];
    Span text = columns->count ? row_field(row, columns->first) : (Span){0};
    for (int i = 1; !text.len && i < columns->count; i++)
        text = row_field(row, columns_at(columns, i));
    return text;
}

/* A whole number that was saved as 4.0, without its point. Other text stays as it is. */
static inline Span without_point_zero(Span text) {
    size_t end = text.len;
    /*
     * Many ids and names end in 0, so both bytes are tested in one branch, which is seldom taken.
     */
    if (end < 3 ||
        !((text.at[end - 1] == '0') & ((text.at[end - 2] == '0') | (text.at[end - 2] == '.'))))
        return text;
    while (end && text.at[end - 1] == '0')
        end--;
    if (end < 2 || text.at[--end] != '.')
        return text;
    for (size_t i = text.at[0] == '-' && end > 1; i < end; i++)
        if (!is_digit(text.at[i]))
            return text;
    return (Span){text.at, end};
}

Span row_id(Row *row);

/* The role's text as a name is stored. Several columns are joined by a slash. */
Span row_name(Row *row, Role role);

/* X's name and O's. */
void row_players(Row *row, Span players[2]);

/* The one of two names that the text stands for, in any letter case or spacing; else the text. */
Span row_known_name(Row *row, Span text, const Span names[2]);

/* The mark that the role `side` gives, as a word or as a player's name. */
Mark row_side(const Row *row);

/* 1 for a word such as True, yes or 1; 0 for False, no, 0 or nothing; and otherwise -1. */
int truth_of(Span text);

/* Gives a board that is from the mover's side its true marks. If `to_move` is none, X started. */
void board_from_movers_side(Board *board, Mark to_move);

/* Returns false if there is no board, or it is unreadable and the row has been refused. */
bool row_board(Row *row, const Columns *columns, const Options *options, Board *board);

/* Reads one field as a board, telling padding from spaces that are cells. `why` may be NULL. */
bool row_read_board_field(const Record *record, int column, const Options *options, Board *board,
                          Why *why);

/* Reads a board's size as a log states it, 4 or 4x5, into the rows and columns of `shape`. */
bool size_read(Span text, Shape *shape);

/* Hands a refused row to the sink as an entry that is no game. */
bool row_hand_on_alone(const Row *row, EntrySink sink, void *context, Error *error);

/* Sets who starts from the text of the role `first`. Returns false if it names nobody. */
bool row_read_first(Row *row, Span text, Mark side, Entry *entry);

/* Equal for rows that are the same field for field, however they are quoted and padded. */
uint64_t row_hash(const Row *row);

/* Whether a move's field says that no move was made: it is blank, or only dashes. */
static inline bool is_unplayed(Span text) {
    if (!text.len || is_digit(text.at[text.len - 1]) || is_closer(text.at[text.len - 1]))
        return !text.len;
    return span_count(text, '-') == text.len || is_blank(text);
}

#endif
