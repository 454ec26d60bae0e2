#include "tests/support/sql.h"

#include <stdlib.h>
#include <string.h>

sqlite3 *sql_db;

static char answer[1 << 14];

int sql_open(void **state) {
    (void)state;
    const char *path = getenv("TTT_EXTENSION");
    return sqlite3_open(":memory:", &sql_db) || sqlite3_enable_load_extension(sql_db, 1) ||
           sqlite3_load_extension(sql_db, path ? path : "./tttext", NULL, NULL) ||
           sqlite3_exec(sql_db, "PRAGMA trusted_schema = 0", NULL, NULL, NULL);
}

int sql_close(void **state) {
    (void)state;
    return sqlite3_close(sql_db);
}

static int add_row(void *rows, int count, char **values, char **names) {
    (void)names;
    for (int i = 0; i < count; i++) {
        size_t used = strlen(answer);
        sqlite3_snprintf((int)(sizeof answer - used), answer + used, "%s%s",
                         i              ? "|"
                         : *(int *)rows ? ","
                                        : "",
                         values[i] ? values[i] : "NULL");
    }
    ++*(int *)rows;
    return 0;
}

const char *sql_answer(const char *format, ...) {
    va_list args;
    va_start(args, format);
    char *sql = sqlite3_vmprintf(format, args);
    va_end(args);
    int rows = 0;
    answer[0] = '\0';
    if (!sql || sqlite3_exec(sql_db, sql, add_row, &rows, NULL) != SQLITE_OK)
        sqlite3_snprintf(sizeof answer, answer, "error: %s",
                         sql ? sqlite3_errmsg(sql_db) : "out of memory");
    sqlite3_free(sql);
    return answer;
}

void sql_expect(const char *prefix, const Example *examples, int count) {
    int wrong = 0;
    for (const Example *example = examples; example < examples + count; example++) {
        const char *got = sql_answer("%s%s", prefix, example->sql);
        size_t label = strlen("error: ");
        int errors_expected = strncmp(example->expected, "error: ", label) == 0;
        if (errors_expected
                ? strncmp(got, "error: ", label) != 0 || !strstr(got, example->expected + label)
                : strcmp(got, example->expected) != 0) {
            print_error("%s\n  expected %s\n  got      %s\n", example->sql, example->expected, got);
            wrong++;
        }
    }
    assert_int_equal(wrong, 0);
}
