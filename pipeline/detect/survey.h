/* What each column of the sample is like, from its name and the form of most of its values. */
#ifndef TTT_SURVEY_H
#define TTT_SURVEY_H

#include "pipeline/detect/forms.h"
#include "pipeline/detect/words.h"
#include "pipeline/read/sample.h"

enum { FEW_VALUES = 8, LAST_FIELD = -1 };

/* Blank fields are no values. */
typedef struct {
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
    Fits name;
} Profile;

/* It borrows the sample, the request and the lists. */
typedef struct {
    const Sample *sample;
    const Request *request;
    Reading given;       /* the header, and what the flags say */
    ColumnLists *lists;  /* running out of memory anywhere in a search is noted there */
    const Record **rows; /* those with data */
    int row_count, width;
    Profile *profiles; /* by column, from LAST_FIELD */
} Survey;

/* Takes the header from `names`, or finds it if that is NULL. Destroy it even if this fails. */
bool survey_init(Survey *survey, const Sample *sample, const Record *names, const Request *request,
                 ColumnLists *lists, Error *error);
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

/* Whether the reading leaves the column, or the role, to be chosen. */
bool survey_is_free(const Reading *reading, int column);
static inline bool role_is_open(const Reading *reading, Role role) {
    return !reading_has(reading, role) && !reading->request->map[role];
}

typedef bool ValuesFit(const Survey *survey, const Reading *reading, int column);

/* The first free column whose name best fits `meaning` and whose values fit; or NO_COLUMN. */
int survey_find(const Survey *survey, const Reading *reading, int meaning, int least_fit,
                ValuesFit *values_fit);

/* The free columns that share the stem of `first`'s name, in the order that their names give. */
Columns survey_series(const Survey *survey, const Reading *reading, int first,
                      ValuesFit *values_fit);

/* For messages: a column as --map takes it, and all of them. */
Excerpt survey_name(const Survey *survey, int column);
void survey_list_columns(const Survey *survey, Buffer *out);

#endif
