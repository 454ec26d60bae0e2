/* Runs SQL against the built extension, which TTT_EXTENSION names. */
#ifndef TTT_TEST_SQL_H
#define TTT_TEST_SQL_H

#include <sqlite3.h>

#include "tests/support/unit.h"

extern sqlite3 *sql_db;

/* Group set-up and tear-down for cmocka. The schema is not trusted. */
int sql_open(void **state);
int sql_close(void **state);

/*
 * Runs statements made as by sqlite3_mprintf. Returns the rows as "a|b,c|d" with NULL spelled out,
 * or "error: ...". The text lasts until the next call.
 */
const char *sql_answer(const char *format, ...);

/* An expression, and what it gives; or, after "error: ", words that its error must hold. */
typedef struct {
    const char *sql, *expected;
} Example;

void sql_expect(const char *prefix, const Example *examples, int count);

#endif
