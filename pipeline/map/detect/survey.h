/* The state that the steps of detection share: the sample, what each column holds, and the reading
 * so far. */
#ifndef TTT_SURVEY_H
#define TTT_SURVEY_H

#include "pipeline/map/detect/detect.h"
#include "pipeline/map/detect/synonyms.h"

enum { FEW_VALUES = 12 };

/* What a column holds. The counts are of rows in the sample. */
typedef struct {
    Meanings meanings;
    int filled;
    int wholes, decimals;      /* whole numbers, and those of them saved as 4.0 */
    int cells, marks, letters; /* one cell of a board; X or O in any spelling; as a letter */
    int boards, lists, squares, unplayed, results;
    int spellings[SPELLING_DIGITS + 1];
    int led_by_zero; /* lists of bare digits */
    size_t bytes;
    int distinct; /* FEW_VALUES + 1 for any more */
    Span values[FEW_VALUES];
    int value_counts[FEW_VALUES];
} Profile;

typedef struct {
    Reading *reading;
    const Record **rows; /* the sample's data rows */
    int row_count;
    Profile *profiles;
    int width; /* of the widest row */
    bool digits_lack_zeros;
    Referee referee;
    Detection *detection;
} Survey;

/* Fills the rows and profiles from the sample's rows, from `first` on. */
bool survey_init(Survey *survey, const Sample *sample, int first, Error *error);
void survey_destroy(Survey *survey);

/* Whether a field looks like a board. The shape's k is 0 if it needs one and has none. */
bool survey_board_shape(const Record *row, int column, const Reading *reading, Shape *shape);

static inline bool is_most(int part, int whole) {
    return part > 0 && part * 2 >= whole;
}
static inline bool is_nearly_all(int part, int whole) {
    return part * 5 >= whole * 4;
}

/* Whether a role is still detection's to fill, and a column still its to give. */
static inline bool survey_wants(const Survey *survey, Role role) {
    return !survey->reading->request->map[role] && !reading_has(survey->reading, role);
}
bool survey_is_free(const Survey *survey, int column);

/* The free column whose name best fits `meaning`, at `least_fit` or better, and whose content bears
 * it out. */
typedef bool (*ContentTest)(const Survey *survey, int column);
int survey_find(const Survey *survey, int meaning, int least_fit, ContentTest bears_out);

/* Adds a column to a role. NO_COLUMN adds nothing. */
void survey_give(Survey *survey, Role role, int column);

/* Adds a line to the notices. */
#define survey_notice(survey, ...)                                                                 \
    (buffer_printf(&(survey)->detection->notices, __VA_ARGS__),                                    \
     buffer_add_char(&(survey)->detection->notices, '\n'))

/* A column as --map names it, quoted for a shell where need be. */
typedef struct {
    char text[180];
} ColumnName;
ColumnName survey_name(const Survey *survey, int column);

/* Lists the header, or the first row if there is none. */
void survey_list_columns(const Survey *survey, Buffer *out);

#endif
