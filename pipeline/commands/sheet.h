/* A director's CSV of rulings or aliases, for --from. It is read whole before anything changes. */
#ifndef TTT_SHEET_H
#define TTT_SHEET_H

#include "pipeline/commands/command.h"

enum { SHEET_MOST_COLUMNS = 8 };

extern const Flag SHEET_FLAGS[];

typedef struct {
    const char *label; /* its path, for messages */
    Buffer rows, text;
} Sheet;

/*
 * Reads the file of --from, in the --encoding if there is one. `columns` ends with NULL. The header
 * may give them in any order and letter case, beside others, and must give the first `required`.
 * Destroy the sheet even if this fails.
 */
bool sheet_read(Sheet *sheet, const Arguments *arguments, const char *const *columns, int required,
                Error *error);
void sheet_destroy(Sheet *sheet);

int sheet_count(const Sheet *sheet);
int64_t sheet_line(const Sheet *sheet, int row);

/* The trimmed text, or NULL if it is blank or the sheet lacks the column. */
const char *sheet_cell(const Sheet *sheet, int row, int column);

/* Puts a row's file and line before an error, says that no row was applied, and returns false. */
bool sheet_blame(const Sheet *sheet, int row, Error *error);

#endif
