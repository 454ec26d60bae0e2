/* What the commands that print results share: slicing, the rows of each slice, and remarks. */
#ifndef TTT_RESULTS_H
#define TTT_RESULTS_H

#include "pipeline/ask/figure.h"
#include "pipeline/ask/judging.h"
#include "pipeline/ask/selection.h"
#include "pipeline/ask/stats/rating_fit.h"
#include "pipeline/commands/common.h"

/* FIGURE_FLAGS is FORMAT_FLAGS with the format svg. */
extern const Flag WHERE_FLAGS[], SLICING_FLAGS[], COLUMN_FLAGS[], FIGURE_FLAGS[], ANCHOR_FLAGS[],
    FIT_FLAGS[];

typedef struct Printing Printing;

typedef struct {
    const Arguments *arguments;
    Format format;
    Selection selection;
    Buffer notes; /* lines, printed at the end; those added for a slice get its label */
    Buffer label; /* of the slice in hand */
    MoveJudge judge;
    bool gate_failed;   /* so the command exits with 1 */
    Printing *printing; /* during results_print */
} Results;

/* Opens the first operand for reading, slices it, runs `print`, and prints the notes. */
typedef bool (*ResultsPrint)(Results *results, Error *error);
Exit results_run(const Arguments *arguments, unsigned counts, ResultsPrint print, Error *error);

typedef struct {
    const Column *columns; /* NULL if add_rows prints for itself */
    int column_count;
    const uint8_t *spare; /* these two are as in a Table, on a terminal */
    int widest;
    bool (*add_rows)(Results *results, const Scope *scope, void *context, Error *error);
    void *context;
    const Measure *measures[2]; /* what --format svg can draw */
    bool keeps_shapes_apart;    /* no row is of games on different boards */
} ResultsTable;

/* Prints any warnings, then one table or figure with the rows of every slice. */
bool results_print(Results *results, const ResultsTable *table, Error *error);

/* For add_rows. The slice's values are put in front. */
void results_add(Results *results, const Value *values);

/* Whether a person is looking at the output as it comes. */
bool results_are_on_screen(const Results *results);

/* The player with this name or alias. One that no log names is refused. */
bool results_find_player(const Results *results, const char *typed, int *player, Error *error);

/* Keeps the scans to --player, if it was given. */
bool results_keep_to_player(Results *results, Error *error);

/* Reads ANCHOR_FLAGS and FIT_FLAGS. */
bool results_rating_choices(const Results *results, RatingChoices *choices, Error *error);

#endif
