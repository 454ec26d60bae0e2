/*
 * Parses many bare lines in one call of libcsv. A bare line is ASCII, is not blank, and has no
 * quotes or padding, so it is one row and each field starts just after the last.
 */
#ifndef TTT_BARE_H
#define TTT_BARE_H

#include <csv.h>

#include "pipeline/read/lines.h"
#include "pipeline/read/record.h"

/* A field takes a byte, for its delimiter or line ending, and a row that is not blank takes two. */
enum { BARE_MOST_BYTES = RECORD_MAX_FIELDS };

typedef struct {
    struct csv_parser parser;
    size_t reach;       /* how far the next call looks */
    const char *cursor; /* follows libcsv through the text */
    Field *next_field;
    Record *next_row; /* its line, start and fields are set ahead */
    bool spoiled;     /* some row proved not to be bare */
    Record rows[BARE_MOST_BYTES / 2 + 1];
    Field fields[BARE_MOST_BYTES];
} Bare;

void bare_init(Bare *bare, char delimiter);
void bare_destroy(Bare *bare);

/*
 * Consumes bare lines, if any come next, and returns how many are now in `bare->rows`. They last
 * until the next call, or until more text is read.
 */
int bare_parse(Bare *bare, Lines *lines);

#endif
