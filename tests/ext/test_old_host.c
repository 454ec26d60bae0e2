/* Loading into an SQLite that is too old, played by a table with only the oldest routines. */
#define SQLITE_CORE /* for the table's type without the macros that call through it */
#include <dlfcn.h>
#include <sqlite3ext.h>
#include <stdlib.h>

#include "tests/support/unit.h"

static int old_number(void) {
    return 3022000;
}

static const char *old_version(void) {
    return "3.22.0";
}

TEST(the_message_names_the_version_needed) {
    const sqlite3_api_routines api = {
        .libversion_number = old_number, .libversion = old_version, .mprintf = sqlite3_mprintf};
    const char *path = getenv("TTT_EXTENSION");
    void *library = dlopen(path ? path : "./tttext.so", RTLD_NOW);
    assert_non_null(library);
    sqlite3_loadext_entry init = (sqlite3_loadext_entry)dlsym(library, "sqlite3_extension_init");
    char *error = NULL;
    assert_int_equal(init(NULL, &error, &api), SQLITE_ERROR);
    assert_string_equal(error, "tttext needs SQLite 3.31.0 or newer, and this is 3.22.0");
    sqlite3_free(error);
    dlclose(library);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_message_names_the_version_needed)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
