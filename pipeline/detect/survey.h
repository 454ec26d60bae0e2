/* What each column of the sample looks like, taken alone. Proposers and the scorer go by this. */
#ifndef TTT_SURVEY_H
#define TTT_SURVEY_H

#include "pipeline/detect/words.h"
#include "pipeline/map/reading.h"
#include "pipeline/read/sample.h"

enum { FEW_VALUES = 8, LAST_FIELD = -1 };

static const Role BOARD_ROLES[] = {ROLE_BOARD, ROLE_AFTER, ROLE_REPLY, ROLE_BEFORE};

typedef struct {
    Fits name;
    int64_t place; /* these two are as words_place gives them */
    uint64_t stem;

    int filled, changes, rises; /* rows: not empty; unlike the row above; one more than it */
    int distinct;               /* FEW_VALUES + 1 stands for any more */
    int different;              /* all of them, the empty one too, and those of each part apart */
    Span values[FEW_VALUES];
    int counts[FEW_VALUES];
    int64_t least, most; /* of its whole numbers */

    /* Shares of the values that are neither empty nor a filler such as "-" or None. */
    float wholes, marks, squares, lists, results;
    float length;      /* their mean, with padding */
    Spelling spelling; /* that most of its lists have */
    bool has_a_leading_zero;
} Profile;

/* It borrows the sample, the request and the pool. */
typedef struct {
    const Request *request;
    Reading given;       /* the header, and what the flags say */
    ColumnPool *pool;    /* running out of memory anywhere in a search is noted there */
    const Record **rows; /* those with data */
    int row_count, width;
    Profile *profiles; /* by column, from LAST_FIELD */
} Survey;

/* Takes the header from `names`, or finds it if that is NULL. Destroy it even if this fails. */
bool survey_init(Survey *survey, const Sample *sample, const Record *names, const Request *request,
                 ColumnPool *pool, Error *error);
void survey_destroy(Survey *survey);

/* A column that the sample lacks looks like an empty one. */
static inline const Profile *survey_profile(const Survey *survey, int column) {
    return &survey
                ->profiles[column >= LAST_FIELD && column < survey->width ? column : survey->width];
}

/* The text of a row's field. LAST_FIELD is its last that is not empty. */
Span survey_text(const Survey *survey, int row, int column);

/* Of a row's fields in these columns, and its part; and how many such differ in the sample. */
uint64_t survey_hash(const Survey *survey, const Columns *columns, int row);
int survey_count_different(const Survey *survey, const Columns *columns);

/* Whether the reading leaves the column for another role. */
bool survey_is_free(const Reading *reading, int column);

/* Whether a column with no name for some role may have it: its name says nothing else. */
static inline bool profile_is_nameless(const Profile *profile) {
    return !words_are_known(&profile->name) && !profile->name.fit[NAME_OTHER];
}

typedef bool (*ValuesFit)(const Survey *survey, const Reading *reading, int column);

/* The first free column whose name best fits `meaning` and whose values fit; or NO_COLUMN. */
int survey_find(const Survey *survey, const Reading *reading, int meaning, int least_fit,
                ValuesFit values_fit);

/* Whether the field is a board under these options, of any size. Its k is 0 if nothing gives it. */
bool survey_board_shape(const Record *record, int column, const Options *options, Shape *shape);

/* What a result's text means with no players to go by. */
Claim survey_claim_of(const Reading *reading, Span text);

/* For messages: a column as --map takes it, and all of them. */
Excerpt survey_name(const Survey *survey, int column);
void survey_list_columns(const Survey *survey, Buffer *out);

#endif
