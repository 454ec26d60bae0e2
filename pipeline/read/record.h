/* One row of a log: what the read stage hands on. Its text belongs to whoever made it. */
#ifndef TTT_RECORD_H
#define TTT_RECORD_H

#include "pipeline/base/text.h"

enum { RECORD_MAX_FIELDS = 4096 };

/* A field that the record lacks, as opposed to an empty one, is all zero. */
typedef struct {
    Span text;   /* trimmed, and within `padded` */
    Span padded; /* with its spaces, which may be cells of a board */
} Field;

/* False only if trimming would change nothing. */
static inline bool field_may_be_padded(Span text) {
    return text.at && text.len &&
           ((signed char)text.at[0] <= ' ' || (signed char)text.at[text.len - 1] <= ' ');
}

static inline Field field_of(Span padded) {
    return (Field){field_may_be_padded(padded) ? text_trim(padded) : padded, padded};
}

typedef struct {
    int64_t line;
    /*
     * Rows of one game have the same part. Above 0, it stands for one game, such as an object that
     * holds a list of moves. Below 0, it stands for one of several files.
     */
    int64_t part;
    Span raw;
    const Field *fields;
    int count;
    bool bad_quoting;    /* the fields were then split as if it had no quotes */
    const char *problem; /* NULL, or static text: why it has no fields. bad_quoting is then set */
    bool is_ascii;       /* and holds no NUL */
} Record;

/* A field past the end of the row is empty. */
static inline Span record_text(const Record *record, int column) {
    return column < record->count ? record->fields[column].text : (Span){0};
}

/* Whether it is more than blank. Nine spaces are: they are an empty board. */
static inline bool record_has_text(const Record *record) {
    for (int i = 0; i < record->count; i++)
        if (record->fields[i].text.len || record->fields[i].padded.len >= 9)
            return true;
    return false;
}

#endif
