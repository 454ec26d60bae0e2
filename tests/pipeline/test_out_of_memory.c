/*
 * Fails the nth allocation of a command, for every n. The command must exit with 2 and a message,
 * or get by, and leave the database as it was or as it should be. The linker sends our own calls of
 * malloc here. Only a sample of the allocations are failed, unless TTT_LONG is set.
 */
#include "tests/support/unit.h"

#include <fcntl.h>
#include <sqlite3.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "pipeline/commands/command.h"
#include "tests/support/allocations.h"

// NOLINTBEGIN(bugprone-reserved-identifier): the linker's --wrap chooses these names
void *__real_malloc(size_t size), *__wrap_malloc(size_t size);
void *__real_calloc(size_t count, size_t size), *__wrap_calloc(size_t count, size_t size);
void *__real_realloc(void *old, size_t size), *__wrap_realloc(void *old, size_t size);
char *__real_strdup(const char *text), *__wrap_strdup(const char *text);

void *__wrap_malloc(size_t size) {
    return allocations_must_fail() ? NULL : __real_malloc(size);
}
void *__wrap_calloc(size_t count, size_t size) {
    return allocations_must_fail() ? NULL : __real_calloc(count, size);
}
void *__wrap_realloc(void *old, size_t size) {
    return allocations_must_fail() ? NULL : __real_realloc(old, size);
}
char *__wrap_strdup(const char *text) {
    return allocations_must_fail() ? NULL : __real_strdup(text);
}
// NOLINTEND(bugprone-reserved-identifier)

enum { TEXT_SIZE = 1 << 13, DATABASE_SIZE = 1 << 20, SAMPLE_STEP = 29 };

static char folder[64];

static void write_file(const char *path, const char *bytes, size_t size) {
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    fclose(file);
}

static size_t read_file(const char *path, char *bytes, size_t most) {
    FILE *file = fopen(path, "rb");
    size_t size = file ? fread(bytes, 1, most - 1, file) : 0;
    bytes[size] = '\0';
    if (file)
        fclose(file);
    return size;
}

/*
 * Runs ttt in a child. What it prints goes to the file "said". Returns -1 if it made fewer
 * allocations than `failing`.
 */
static int ttt(const char *line, long failing) {
    enum { NONE_FAILED = 99 };
    char words[256], *argv[16] = {0}, *rest = words;
    int argc = 0, status = 0;
    snprintf(words, sizeof words, "ttt %s", line);
    while (rest)
        argv[argc++] = strsep(&rest, " ");
    fflush(stdout);
    if (fork() == 0) {
        int said = open("said", O_WRONLY | O_CREAT | O_TRUNC, 0600);
        dup2(said, 1);
        dup2(said, 2);
        allocations_fail_at(failing);
        status = command_main(argc, argv);
        _exit(failing && !allocations_have_failed() ? NONE_FAILED : status);
    }
    wait(&status);
    assert_true(WIFEXITED(status));
    return WEXITSTATUS(status) == NONE_FAILED ? -1 : WEXITSTATUS(status);
}

static int add_row(void *text, int count, char **values, char **names) {
    (void)names;
    for (int i = 0; i < count; i++)
        snprintf((char *)text + strlen(text), TEXT_SIZE - strlen(text), "%s|",
                 values[i] ? values[i] : "");
    return 0;
}

static void describe(char *text) {
    sqlite3 *db = NULL;
    text[0] = '\0';
    sqlite3_open("t.db", &db);
    sqlite3_exec(db, "SELECT * FROM games; SELECT * FROM findings; SELECT * FROM standings",
                 add_row, text, NULL);
    sqlite3_close(db);
}

static void fail_each_allocation(const char *command) {
    static char start[DATABASE_SIZE], before[TEXT_SIZE], after[TEXT_SIZE], now[TEXT_SIZE],
        said[TEXT_SIZE], bytes[DATABASE_SIZE];
    size_t size = read_file("t.db", start, sizeof start);
    describe(before);
    int usual = ttt(command, 0);
    describe(after);
    assert_int_not_equal(usual, EXIT_NOT_DONE);
    long n = 1;
    for (;; n += getenv("TTT_LONG") ? 1 : SAMPLE_STEP) {
        remove("t.db-journal");
        write_file("t.db", start, size);
        int status = ttt(command, n);
        if (status < 0)
            break;
        if (read_file("t.db", bytes, sizeof bytes) == size && !memcmp(bytes, start, size))
            memcpy(now, before, sizeof now);
        else
            describe(now);
        read_file("said", said, sizeof said);
        bool sound = status == EXIT_NOT_DONE
                         ? strstr(said, "ttt: out of memory") &&
                               (strcmp(now, before) == 0 || strcmp(now, after) == 0)
                         : status == usual && strcmp(now, after) == 0;
        if (!sound)
            print_error("allocation %ld: exit %d\n%s\n%s\n", n, status, said, now);
        assert_true(sound);
    }
    print_message("ttt %s: about %ld allocations\n", command, n - 1);
    assert_true(n > 20);
}

TEST(a_load_of_whole_games) {
    static const char LOG[] = "game,x,o,moves,result,note\n1,Zoe\xcc\x88,bob,0 3 1 4 "
                              "2,O,\"a\"\"b\"\n1,bob,ann,4 4,?,c\n2,ann,\"bob,4\n";
    write_file("games.csv", LOG, strlen(LOG));
    assert_int_equal(ttt("load t.db games.csv --base 1", 0), EXIT_FOUND);
    fail_each_allocation("load t.db games.csv --base 0");
}

TEST(a_load_of_moves) {
    static const char LOG[] = "game,ply,player,move\n1,1,ann,0\n2,1,bob,4\n1,2,bob,3\n";
    write_file("moves.csv", LOG, strlen(LOG));
    fail_each_allocation("load t.db moves.csv");
}

TEST(a_load_of_a_folder_of_json) {
    static const char GAME[] =
        "{\"x\": \"\\u00e9\", \"o\": \"b\", \"n\": NaN, \"moves\": [{\"move\": 0}, {\"move\": 4}]}";
    assert_int_equal(mkdir("logs", 0700), 0);
    write_file("logs/1.json", GAME, strlen(GAME));
    assert_int_equal(ttt("load t.db logs", 0), EXIT_DONE);
    write_file("logs/2.json", GAME, strlen(GAME));
    fail_each_allocation("load t.db logs");
}

TEST(a_load_through_a_query) {
    write_file("packed.txt", "z03142\n", 7);
    fail_each_allocation(
        "load t.db packed.txt --no-header --query SELECT\tsubstr(c1,2)AS\tmoves\tFROM\tlog");
}

TEST(a_load_of_text_and_of_json_in_other_shapes) {
    static const char *const LOGS[][2] = {
        {"G:1\n\x1b[1mm:4\nm:0\nX wins\n", "--pattern G:{game} --pattern m:{move} --set w=1"},
        {"{\"columns\":[\"moves\"],\"data\":[[[0,4,8]],[[1,2,3]]]}", "--base 0"},
        {"{\"n\":1,\"games\":{\"g1\":{\"moves\":{\"2\":{\"move\":0},\"1\":{\"move\":4}}}}}",
         "--base 0"},
        {"['x','o','moves'],\n['a','b',(0,4,8)],\n",
         "--query SELECT\t\"a.b\"AS\tx,moves\tFROM\tlog"},
    };
    for (int i = 0; i < (getenv("TTT_LONG") ? LENGTH(LOGS) : 2); i++) {
        char command[160];
        snprintf(command, sizeof command, "load t.db packed.txt %s", LOGS[i][1]);
        write_file("packed.txt", LOGS[i][0], strlen(LOGS[i][0]));
        remove("t.db");
        fail_each_allocation(command);
    }
}

TEST(a_load_as_json) {
    static const char LOG[] = "game,x,o,moves,step\n1,ann,bob,0 3 1 4 2,1\n2,bob,ann,4 0 8,2\n";
    static const char OTHER[] = "game,x,o,result\n1,ann,bob,O\n2,bob,ann,D\n";
    write_file("games.csv", LOG, strlen(LOG));
    write_file("moves.csv", OTHER, strlen(OTHER));
    remove("t.db");
    assert_int_equal(ttt("load t.db moves.csv --shared-ids --event w", 0), EXIT_DONE);
    fail_each_allocation("load t.db games.csv --dry-run --format json");
}

TEST(shared_ids_and_commands_that_read) {
    static const char *const COMMANDS[] = {
        "load t.db games.csv --shared-ids --event w",
        "check t.db --where step=1",
        "show t.db w:1",
        "standings games.csv --by step --format svg",
        "accuracy t.db --by step:2 --mean step --format latex",
        "compare games.csv ann bob",
        "report t.db --by step:1 --each-player -o pages",
    };
    if (!getenv("TTT_LONG"))
        skip();
    for (int i = 0; i < LENGTH(COMMANDS); i++)
        fail_each_allocation(COMMANDS[i]);
}

static int enter_folder(void **state) {
    (void)state;
    snprintf(folder, sizeof folder, "%s/ttt-XXXXXX",
             access("/dev/shm", W_OK) == 0 ? "/dev/shm" : "/tmp"); /* it syncs often */
    return !mkdtemp(folder) || chdir(folder);
}

static int remove_folder(void **state) {
    (void)state;
    static const char *const FILES[] = {
        "t.db",           "t.db-journal",   "said",        "games.csv", "moves.csv",
        "packed.txt",     "logs/1.json",    "logs/2.json", "logs",      "pages/index.html",
        "pages/ann.html", "pages/bob.html", "pages"};
    for (int i = 0; i < LENGTH(FILES); i++)
        remove(FILES[i]);
    return rmdir(folder);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_load_of_whole_games),
                                       cmocka_unit_test(a_load_of_moves),
                                       cmocka_unit_test(a_load_of_a_folder_of_json),
                                       cmocka_unit_test(a_load_through_a_query),
                                       cmocka_unit_test(a_load_of_text_and_of_json_in_other_shapes),
                                       cmocka_unit_test(a_load_as_json),
                                       cmocka_unit_test(shared_ids_and_commands_that_read)};
    allocations_watch_sqlite(getenv("TTT_LONG") ? 1 : SAMPLE_STEP);
    memory_guard_sqlite();
    return cmocka_run_group_tests(tests, enter_folder, remove_folder);
}
