/* Registers every SQL function from one table, and settles NULLs and options for all of them. */
#if defined(_WIN32) && !defined(SQLITE_CORE)
#define TTTEXT_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define TTTEXT_API __attribute__((visibility("default")))
#endif
#include "ext/tttext.h"

#include "ext/game_aggregate.h"
#include "ext/scalars.h"
#include "ext/table_function.h"

SQLITE_EXTENSION_INIT1

/* The first SQLite with SQLITE_INNOCUOUS, the newest thing that the extension uses. */
#define OLDEST_SQLITE "3.31.0"
enum { OLDEST_SQLITE_NUMBER = 3031000 };

enum { FUNCTION_FLAGS = SQLITE_UTF8 | SQLITE_DETERMINISTIC | SQLITE_INNOCUOUS };

/* What a function may take after the arguments that it needs. */
typedef enum { THEN_NOTHING, THEN_OPTIONS, THEN_WIDTH } Optional;

typedef struct {
    const char *name;
    int needed;
    Optional optional;
    void (*run)(const Call *call);
} Scalar;

static void scalar_version(const Call *call) {
    sqlite3_result_text(call->context, TTTEXT_VERSION, -1, SQLITE_STATIC);
}

static const Scalar SCALARS[] = {
    {"ttt_winner", 1, THEN_OPTIONS, scalar_winner},
    {"ttt_valid", 1, THEN_OPTIONS, scalar_valid},
    {"ttt_next", 2, THEN_OPTIONS, scalar_next},
    {"ttt_status", 1, THEN_OPTIONS, scalar_status},
    {"ttt_problem", 1, THEN_OPTIONS, scalar_problem},
    {"ttt_legal", 2, THEN_OPTIONS, scalar_legal},
    {"ttt_turn", 1, THEN_OPTIONS, scalar_turn},
    {"ttt_board", 1, THEN_OPTIONS, scalar_board},
    {"ttt_new", 0, THEN_OPTIONS, scalar_new},
    {"ttt_play", 1, THEN_OPTIONS, scalar_play},
    {"ttt_verdict", 1, THEN_OPTIONS, scalar_verdict},
    {"ttt_format", 2, THEN_OPTIONS, scalar_format},
    {"ttt_canonical", 1, THEN_OPTIONS, scalar_canonical},
    {"ttt_canonical_action", 2, THEN_OPTIONS, scalar_canonical_action},
    {"ttt_row", 1, THEN_WIDTH, scalar_row},
    {"ttt_col", 1, THEN_WIDTH, scalar_col},
    {"ttt_action", 2, THEN_WIDTH, scalar_action},
    {"ttt_version", 0, THEN_NOTHING, scalar_version},
};

/* These, and the tables, share the connection's SearchMemory. */
static const Scalar SOLVING_SCALARS[] = {
    {"ttt_value", 1, THEN_OPTIONS, scalar_value},
    {"ttt_best", 1, THEN_OPTIONS, scalar_best},
    {"ttt_optimal", 2, THEN_OPTIONS, scalar_optimal},
};

static const TableFunction *const TABLES[] = {&TABLE_AUDIT, &TABLE_MOVES, &TABLE_REPLAY};

static void run_unless_null(const Scalar *scalar, const Call *call) {
    for (int i = 0; i < call->count; i++)
        if (sqlite3_value_type(call->values[i]) == SQLITE_NULL)
            return;
    scalar->run(call);
}

/* SQLite keeps the options for as long as their text is a constant of the statement. */
static void run_with_new_options(const Scalar *scalar, Call *call) {
    Span text;
    Why why;
    if (!call_text(call, call->count, &text))
        return;
    Options *options = sqlite3_malloc(sizeof *options);
    if (!options) {
        sqlite3_result_error_nomem(call->context);
    } else if (options_read(text, options, &why)) {
        call->options = options;
        run_unless_null(scalar, call);
        sqlite3_set_auxdata(call->context, call->count, options, sqlite3_free);
    } else {
        call_raise(call, "%s", why.text);
        sqlite3_free(options);
    }
}

static void run_scalar(const Scalar *scalar, SearchMemory *memory, sqlite3_context *context,
                       int argc, sqlite3_value **argv) {
    static const Options DEFAULTS;
    Call call = {context, scalar->name, argc, argv, &DEFAULTS, memory};
    if (scalar->optional == THEN_OPTIONS && argc > scalar->needed &&
        sqlite3_value_type(argv[--call.count]) != SQLITE_NULL)
        call.options = sqlite3_get_auxdata(context, call.count);
    if (call.options)
        run_unless_null(scalar, &call);
    else
        run_with_new_options(scalar, &call);
}

static void dispatch(sqlite3_context *context, int argc, sqlite3_value **argv) {
    run_scalar(sqlite3_user_data(context), NULL, context, argc, argv);
}

static void dispatch_solving(sqlite3_context *context, int argc, sqlite3_value **argv) {
    const Binding *binding = sqlite3_user_data(context);
    run_scalar(binding->function, binding->memory, context, argc, argv);
}

/*
 * ttt_winner(board) is run over whole tables, where the dispatch would cost more than the answer.
 */
static void dispatch_winner(sqlite3_context *context, int argc, sqlite3_value **argv) {
    if (!scalar_winner_quickly(context, argv[0]))
        dispatch(context, argc, argv);
}

static int register_scalar(sqlite3 *db, const Scalar *scalar, int argc) {
    bool plain_winner = scalar->run == scalar_winner && argc == 1;
    return sqlite3_create_function(db, scalar->name, argc, FUNCTION_FLAGS, (void *)scalar,
                                   plain_winner ? dispatch_winner : dispatch, NULL, NULL);
}

/* Each solving scalar without options and with them, and then the tables. */
enum { SOLVING_FORMS = 2 * COUNT_OF(SOLVING_SCALARS), SOLVERS = SOLVING_FORMS + COUNT_OF(TABLES) };

/* SQLite frees the binding, even if this fails. */
static int register_solver(sqlite3 *db, int which, SearchMemory *memory) {
    const Scalar *scalar = which < SOLVING_FORMS ? &SOLVING_SCALARS[which / 2] : NULL;
    const TableFunction *table = scalar ? NULL : TABLES[which - SOLVING_FORMS];
    Binding *binding = binding_new(scalar ? (const void *)scalar : table, memory);
    if (!binding)
        return SQLITE_NOMEM;
    if (scalar)
        return sqlite3_create_function_v2(db, scalar->name, scalar->needed + which % 2,
                                          FUNCTION_FLAGS, binding, dispatch_solving, NULL, NULL,
                                          binding_free);
    return sqlite3_create_module_v2(db, table->name, &TABLE_FUNCTION_MODULE, binding, binding_free);
}

static void remove_solver(sqlite3 *db, int which) {
    const Scalar *scalar = which < SOLVING_FORMS ? &SOLVING_SCALARS[which / 2] : NULL;
    if (scalar)
        sqlite3_create_function(db, scalar->name, scalar->needed + which % 2, FUNCTION_FLAGS, NULL,
                                NULL, NULL, NULL);
    else
        sqlite3_create_module(db, TABLES[which - SOLVING_FORMS]->name, NULL, NULL);
}

static int register_solvers(sqlite3 *db) {
    SearchMemory *memory = search_memory_new();
    if (!memory)
        return SQLITE_NOMEM;
    int status = SQLITE_OK, done = 0;
    while (done < SOLVERS && (status = register_solver(db, done, memory)) == SQLITE_OK)
        done++;
    /* After a failure SQLite unloads the library, so it must be left no binding_free to call. */
    while (status != SQLITE_OK && done)
        remove_solver(db, --done);
    search_memory_release(memory);
    return status;
}

TTTEXT_API int sqlite3_tttext_init(sqlite3 *db, char **error, const sqlite3_api_routines *api) {
    SQLITE_EXTENSION_INIT2(api)
    /* An older host's table of routines is shorter, so a later call would jump past its end. */
    if (sqlite3_libversion_number() < OLDEST_SQLITE_NUMBER) {
        if (error)
            *error =
                sqlite3_mprintf("tttext needs SQLite " OLDEST_SQLITE " or newer, and this is %s",
                                sqlite3_libversion());
        return SQLITE_ERROR;
    }
    int status = SQLITE_OK;
    for (int i = 0; i < COUNT_OF(SCALARS) && status == SQLITE_OK; i++) {
        status = register_scalar(db, &SCALARS[i], SCALARS[i].needed);
        if (status == SQLITE_OK && SCALARS[i].optional)
            status = register_scalar(db, &SCALARS[i], SCALARS[i].needed + 1);
    }
    for (int argc = 2; argc <= 3 && status == SQLITE_OK; argc++)
        status = sqlite3_create_function(db, "ttt_game", argc, FUNCTION_FLAGS, NULL, NULL,
                                         game_aggregate_step, game_aggregate_final);
    return status == SQLITE_OK ? register_solvers(db) : status;
}

/*
 * The name that SQLite tries whatever the file is called. Linked in, it would clash with others'.
 */
#ifndef SQLITE_CORE
TTTEXT_API int sqlite3_extension_init(sqlite3 *db, char **error, const sqlite3_api_routines *api);

TTTEXT_API int sqlite3_extension_init(sqlite3 *db, char **error, const sqlite3_api_routines *api) {
    return sqlite3_tttext_init(db, error, api);
}
#endif
