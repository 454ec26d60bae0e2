#include "ext/table_function.h"

enum { INPUT, OPTIONS, ARGUMENTS };

typedef struct {
    sqlite3_vtab base;
    const TableFunction *function;
    SearchMemory *memory;
} FunctionTable;

typedef struct {
    sqlite3_vtab_cursor base;
    const TableFunction *function;
    sqlite3_value *arguments[ARGUMENTS];
    bool done;
    int64_t state[]; /* the function's own */
} Cursor;

static int table_connect(sqlite3 *db, void *data, int argc, const char *const *argv,
                         sqlite3_vtab **out, char **error) {
    (void)argc, (void)argv, (void)error;
    const Binding *binding = data;
    const TableFunction *function = binding->function;
    /* A rowid that restarted with each call would make OR take different rows for the same. */
    char schema[400];
    sqlite3_snprintf(sizeof schema, schema,
                     "CREATE TABLE x(%s, ttt_input HIDDEN, ttt_options HIDDEN, ttt_call HIDDEN,"
                     " PRIMARY KEY (ttt_call, %s)) WITHOUT ROWID",
                     function->columns, function->key);
    int status = sqlite3_declare_vtab(db, schema);
    if (status != SQLITE_OK)
        return status;
    FunctionTable *table = sqlite3_malloc(sizeof *table);
    if (!table)
        return SQLITE_NOMEM;
    *table = (FunctionTable){.function = function, .memory = search_memory_hold(binding->memory)};
    *out = &table->base;
    return sqlite3_vtab_config(db, SQLITE_VTAB_INNOCUOUS);
}

static int table_disconnect(sqlite3_vtab *table) {
    search_memory_release(((FunctionTable *)table)->memory);
    sqlite3_free(table);
    return SQLITE_OK;
}

/* idxNum gets a bit for each argument that the plan passes. */
static int table_plan(sqlite3_vtab *base, sqlite3_index_info *plan) {
    int first = ((FunctionTable *)base)->function->column_count;
    int passed = 0, present = 0, count = 0;
    for (int argument = 0; argument < ARGUMENTS; argument++)
        for (int i = 0; i < plan->nConstraint; i++) {
            if (plan->aConstraint[i].iColumn != first + argument ||
                plan->aConstraint[i].op != SQLITE_INDEX_CONSTRAINT_EQ)
                continue;
            present |= 1 << argument;
            if (plan->aConstraint[i].usable && !(passed & 1 << argument)) {
                passed |= 1 << argument;
                plan->aConstraintUsage[i].argvIndex = ++count;
                plan->aConstraintUsage[i].omit = 1;
            }
        }
    if (present != passed)
        return SQLITE_CONSTRAINT;
    plan->idxNum = passed;
    plan->estimatedCost = passed & 1 << INPUT ? 10 : 1e50;
    plan->estimatedRows = passed & 1 << INPUT ? 9 : INT32_MAX;
    return SQLITE_OK;
}

static int cursor_open(sqlite3_vtab *base, sqlite3_vtab_cursor **out) {
    const TableFunction *function = ((FunctionTable *)base)->function;
    Cursor *cursor = sqlite3_malloc64(sizeof *cursor + function->state_size);
    if (!cursor)
        return SQLITE_NOMEM;
    *cursor = (Cursor){.function = function, .done = true};
    *out = &cursor->base;
    return SQLITE_OK;
}

static void forget_arguments(Cursor *cursor) {
    for (int i = 0; i < ARGUMENTS; i++) {
        sqlite3_value_free(cursor->arguments[i]);
        cursor->arguments[i] = NULL;
    }
}

static int cursor_close(sqlite3_vtab_cursor *base) {
    forget_arguments((Cursor *)base);
    sqlite3_free(base);
    return SQLITE_OK;
}

static int cursor_next(sqlite3_vtab_cursor *base) {
    Cursor *cursor = (Cursor *)base;
    cursor->done = !cursor->function->advance(cursor->state);
    return SQLITE_OK;
}

static int refuse(char **error, char *message) {
    *error = message;
    return message ? SQLITE_ERROR : SQLITE_NOMEM;
}

static int cursor_start(sqlite3_vtab_cursor *base, int passed, const char *plan, int argc,
                        sqlite3_value **argv) {
    (void)plan;
    Cursor *cursor = (Cursor *)base;
    const TableFunction *function = cursor->function;
    char **error = &base->pVtab->zErrMsg;
    cursor->done = true;
    forget_arguments(cursor);
    if (!(passed & 1 << INPUT))
        return refuse(error, sqlite3_mprintf("%s: an argument is missing; write %s(%s)",
                                             function->name, function->name, function->input));
    for (int i = 0; i < argc; i++) {
        cursor->arguments[i] = sqlite3_value_dup(argv[i]);
        if (!cursor->arguments[i])
            return SQLITE_NOMEM;
    }
    Span text = {0};
    Options options;
    Why why;
    if (argc > OPTIONS && !value_text(argv[OPTIONS], &text))
        return SQLITE_NOMEM;
    if (!options_read(text, &options, &why))
        return refuse(error, sqlite3_mprintf("%s: %s", function->name, why.text));
    if (sqlite3_value_type(argv[INPUT]) == SQLITE_NULL)
        return SQLITE_OK;
    int status = function->start(cursor->state, argv[INPUT], &options, error);
    if (status == SQLITE_ERROR && !*error)
        return SQLITE_NOMEM;
    return status == SQLITE_OK ? cursor_next(base) : status;
}

static int cursor_done(sqlite3_vtab_cursor *base) {
    return ((Cursor *)base)->done;
}

/* Both arguments as one value that is never NULL, as a primary key must be. */
static void result_call(const Cursor *cursor, sqlite3_context *context) {
    Span input, options = {0};
    char *key = NULL;
    if (value_text(cursor->arguments[INPUT], &input) &&
        (!cursor->arguments[OPTIONS] || value_text(cursor->arguments[OPTIONS], &options)))
        key = sqlite3_mprintf("%.*s\n%.*s", SPAN_ARGS(options), SPAN_ARGS(input));
    if (key)
        sqlite3_result_text(context, key, -1, sqlite3_free);
    else
        sqlite3_result_error_nomem(context);
}

static int cursor_column(sqlite3_vtab_cursor *base, sqlite3_context *context, int column) {
    Cursor *cursor = (Cursor *)base;
    int argument = column - cursor->function->column_count;
    if (argument < 0)
        cursor->function->column(cursor->state, ((FunctionTable *)base->pVtab)->memory, context,
                                 column);
    else if (argument == ARGUMENTS)
        result_call(cursor, context);
    else if (cursor->arguments[argument])
        sqlite3_result_value(context, cursor->arguments[argument]);
    return SQLITE_OK;
}

const sqlite3_module TABLE_FUNCTION_MODULE = {
    .xConnect = table_connect,
    .xBestIndex = table_plan,
    .xDisconnect = table_disconnect,
    .xOpen = cursor_open,
    .xClose = cursor_close,
    .xFilter = cursor_start,
    .xNext = cursor_next,
    .xEof = cursor_done,
    .xColumn = cursor_column,
};
