/* What each column of the sample is like, from its name and the form of most of its values. */
#ifndef TTT_SURVEY_H
#define TTT_SURVEY_H

#include "pipeline/detect/words.h"
#include "pipeline/map/row.h"
#include "pipeline/read/sample.h"

enum { FEW_VALUES = 8, LAST_FIELD = -1, SHORTEST_GAME = 5 };

/* What one value looks like. It may have several forms. */
typedef enum {
    FORM_WHOLE,       /* 4, or 4.0 */
    FORM_MARK,        /* X, black, 2 */
    FORM_LETTER,      /* a mark that is no number */
    FORM_FLAG,        /* true, no, 0 */
    FORM_SIZE,        /* 4, 4x5 */
    FORM_SQUARE,      /* 4, b2, "1,1", on a board of any size */
    FORM_ON_BOARD,    /* a square of this log's board, from 0 or from 1 */
    FORM_MOVES,       /* two or more squares */
    FORM_SQUARES,     /* from three to two boards' worth, all on the board, repeated or not */
    FORM_GAME,        /* four or more, nearly all different */
    FORM_LARGER_GAME, /* likewise, but only on a larger board */
    FORM_SORTED,      /* three or more, in rising order */
    FORM_BOARD,       /* in the usual marks, or those of the flags */
    FORM_RESULT,      /* X, 1-0, "it is a draw" */
    FORM_NUMBER,      /* whole or not */
    FORM_WIN_OR_LOSS, /* won, lost, positive */
    FORM_COUNT,
} Form;

/* What a column holds, going by the forms of most of its values. Each has one, as a bit. */
typedef enum {
    TYPE_EMPTY = 1 << 0,
    TYPE_BOARD = 1 << 1,       /* in any signs */
    TYPE_DIGIT_BOARD = 1 << 2, /* 120010200, which may also be just a number */
    TYPE_GAMES = 1 << 3,       /* lists of different squares */
    TYPE_DIGITS = 1 << 4,      /* 03142: likewise, or just a number */
    TYPE_SETS = 1 << 5,        /* lists in rising order, such as the free squares */
    TYPE_LISTS = 1 << 6,       /* of squares, but short or with repeats */
    TYPE_RESULT = 1 << 7,      /* with some value, such as "draw", that can be nothing else */
    TYPE_MARK = 1 << 8,        /* X, O, black */
    TYPE_WIN_OR_LOSS = 1 << 9,
    TYPE_CODE = 1 << 10,   /* numbers, of which four fill nearly all rows */
    TYPE_NUMBER = 1 << 11, /* other whole numbers */
    TYPE_FLAG = 1 << 12,   /* true, no */
    TYPE_SQUARE = 1 << 13, /* b2, "1,1" */
    TYPE_WORD = 1 << 14,   /* texts, of which four fill nearly all rows */
    TYPE_TEXT = 1 << 15,
} Type;

/* Blank fields are no values. */
typedef struct {
    int number; /* of the column */
    Type type;
    int64_t place; /* these two are as words_place gives them */
    uint64_t stem;
    int64_t least, most;     /* of its whole numbers */
    Span values[FEW_VALUES]; /* the commonest first */

    int filled, changes, rises; /* rows: with a value; unlike the row above; one more than it */
    int extends;                /* rows that start with the text of the row above */
    int distinct, usual;        /* values: all, and the fewest that fill nine rows in ten */
    int as_ids;                 /* values, with the blank, and those of each record apart */
    int counts[FEW_VALUES];     /* of the commonest */

    float shares[FORM_COUNT]; /* of its values */
    float length;             /* their mean, with padding */
    Spelling spelling;        /* that most of its lists have */
    bool has_text;            /* if only a placeholder */
    bool has_a_leading_zero;
    bool has_a_verdict; /* a value such as "draw" or "X wins", but not a bare X */
    Shape shape;        /* of its boards */
    Fits name;
} Profile;

/* It borrows the sample, the request and the lists. */
typedef struct {
    const Sample *sample;
    const Request *request;
    Reading given; /* the header, and what the flags say */
    ColumnLists *lists;
    const Record **rows; /* those with data */
    int row_count, width;
    Profile *profiles; /* by column, from LAST_FIELD */
} Survey;

/* Takes the header from `names`, or finds it if that is NULL. */
void survey_init(Survey *survey, const Sample *sample, const Record *names, const Request *request,
                 ColumnLists *lists);
void survey_destroy(Survey *survey);

/* Whether the record has data, and is no title, header or note. */
bool survey_takes_row(const Survey *survey, const Record *row);

/* A column that the sample lacks looks like an empty one. */
static inline const Profile *survey_profile(const Survey *survey, int column) {
    return &survey
                ->profiles[column >= LAST_FIELD && column < survey->width ? column : survey->width];
}

/* That of the role's first column. */
static inline const Profile *survey_of_role(const Survey *survey, const Reading *reading,
                                            Role role) {
    return survey_profile(survey,
                          reading_has(reading, role) ? reading->roles[role].first : NO_COLUMN);
}

/* Whether most of the column's values have the form. */
static inline bool profile_is(const Profile *profile, Form form) {
    return profile->shares[form] > 0.5;
}

/* Whether a column with no name for some role may have it: its name says nothing else. */
static inline bool profile_is_nameless(const Profile *profile) {
    return !words_are_known(&profile->name) && !profile->name.fit[NAME_OTHER];
}

/* How many of its values say true; or false. */
int profile_count_true(const Profile *profile, bool truth);

/* Whether the column mostly counts up from row to row. */
static inline bool profile_counts_up(const Profile *profile) {
    return profile->rises * 10 >= profile->filled * 7 && profile->filled > 1;
}

/* Whether the column changes less often than a game's moves would. */
static inline bool survey_is_steady(const Survey *survey, int column) {
    return survey_profile(survey, column)->changes * 3 < survey->row_count - 1;
}

/* Whether each game's rows come from one record, such as a JSON object with a list of moves. */
static inline bool survey_has_records(const Survey *survey) {
    return survey->row_count && survey->rows[0]->part > 0 && survey->given.source_has_names;
}

/* The text of a row's field. LAST_FIELD is its last that is not empty. */
Span survey_text(const Survey *survey, int row, int column);

/* Of a row's fields in these columns, and its record; and how many such differ in the sample. */
uint64_t survey_hash(const Survey *survey, const Columns *columns, int row);
int survey_count_different(const Survey *survey, const Columns *columns);

/* The rows in which the column holds the name of one of that row's players. */
int survey_count_naming(const Survey *survey, const Reading *reading, int column);

/* The share of its values that are results in words, or such names. */
double survey_share_understood(const Survey *survey, const Reading *reading, const Profile *column);

/* Whether the reading leaves the column, or the role, to be chosen. */
bool survey_is_free(const Reading *reading, int column);
static inline bool role_is_open(const Reading *reading, Role role) {
    return !reading_has(reading, role) && !reading->request->map[role];
}

static inline Reading reading_with(const Reading *reading, Role role, Columns columns) {
    Reading changed = *reading;
    changed.roles[role] = columns;
    return changed;
}

/* The columns of the reading's board, and of its moves, in whichever role. There may be none. */
Columns boards_of(const Reading *reading);
Columns moves_of(const Reading *reading);

typedef bool ColumnTest(const Survey *survey, const Reading *reading, const Profile *column);

/* The free columns that share the stem of `first`'s name, in the order that their names give. */
Columns survey_series(const Survey *survey, const Reading *reading, int first, ColumnTest *test);

/* For messages: a column as --map takes it. */
Excerpt survey_name(const Survey *survey, int column);

/* ---- forms.c ---- */

/* Sets the type, from the shares of the forms. */
void forms_settle_type(const Survey *survey, Profile *profile);

/* A bit for each form that the text has. With `named`, "11 22 01" may be moves, and not a date. */
unsigned forms_of(Span text, const Reading *reading, bool named, Spelling *spelling);

/* Whether the field is a board under these options, of any size. Its k is 0 if nothing gives it. */
bool form_is_board(const Record *record, int column, const Options *options, Shape *shape);

/* Whether the field is a board, or plainly a game's moves. */
bool form_is_play(const Record *record, int column, const Reading *reading);

/* What a result's text means with no players to go by. */
Claim form_claim(const Reading *reading, Span text);

/*
 * 1 for a word such as "won", -1 for one such as "loss", and otherwise 0. Likewise for yes and no.
 */
int form_win_or_loss(Span word);
int form_yes_or_no(Span word);

/* ---- signs.c: the three signs that a log's boards are written in ---- */

enum { MOST_WAYS_TO_MARK = 6, SIGN_NEVER = 1000 };

/* How unlikely it is, in bits, that a sign stands for `mark`; SIGN_NEVER if it cannot. */
double sign_bits(Span sign, Mark mark);

/*
 * How many signs fill nearly all the cells of the board in these columns: 2 or 3, or else 0.
 * Letters for the marks count as 3, since they are as telling.
 */
int signs_count(const Survey *survey, const Columns *board);

/*
 * Fills `ways` with the reading's options under each way of giving out those signs. Returns how
 * many.
 */
int signs_give_out(const Survey *survey, const Reading *reading, const Columns *board,
                   Options ways[MOST_WAYS_TO_MARK]);

/* Whether most of the column's values are boards under the options; and the shape of most. */
bool signs_make_boards(const Survey *survey, const Options *options, int column, Shape *shape);

/* Whether the reading's boards are planes, whose signs only number them. */
bool signs_are_planes(const Survey *survey, const Reading *reading);

/* ---- given.c: what the flags have settled, which detection may not change ---- */

/* Turns the column names in --map and --accepted into the columns of `survey->given`. */
bool given_resolve(Survey *survey, Error *error);

/* Whether a reading keeps to the flags, and to one shape of log. */
bool given_allows(const Survey *survey, const Reading *reading);

/* Fails if the flags gave a role that needs another, and none was found. */
bool given_is_whole(const Reading *reading, Error *error);

#endif
