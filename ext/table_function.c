#include "ext/table_function.h"

/* The arguments are the inputs, and then the options. */
enum { MOST_ARGUMENTS = 4, LONGEST_KEPT_OPTIONS = 200 };

typedef struct {
    sqlite3_vtab base;
    const TableFunction *function;
    SearchMemory *memory;
} FunctionTable;

typedef struct {
    sqlite3_vtab_cursor base;
    const TableFunction *function;
    sqlite3_value *arguments[MOST_ARGUMENTS]; /* kept only if the call has rows */
    Options options;                          /* read again only if their text changes */
    char options_text[LONGEST_KEPT_OPTIONS];
    size_t options_len;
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
                     "CREATE TABLE x(%s, ttt_input HIDDEN, %s ttt_options HIDDEN, ttt_call HIDDEN,"
                     " PRIMARY KEY (ttt_call, %s)) WITHOUT ROWID",
                     function->columns,
                     function->input_count > 1 ? "ttt_input_2 HIDDEN, ttt_input_3 HIDDEN," : "",
                     function->key);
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

static bool has_all_inputs(const TableFunction *function, int passed) {
    return !(~passed & ((1 << function->input_count) - 1));
}

/* idxNum gets a bit for each argument that the plan passes. */
static int table_plan(sqlite3_vtab *base, sqlite3_index_info *plan) {
    const TableFunction *function = ((FunctionTable *)base)->function;
    int first = function->column_count;
    int passed = 0, present = 0, count = 0;
    for (int argument = 0; argument <= function->input_count; argument++)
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
    plan->estimatedCost = has_all_inputs(function, passed) ? 10 : 1e50;
    plan->estimatedRows = has_all_inputs(function, passed) ? 9 : INT32_MAX;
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
    for (int i = 0; i < MOST_ARGUMENTS && cursor->arguments[i]; i++) {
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

static bool take_options(Cursor *cursor, Span text, Why *why) {
    if (cursor->options_len <= LONGEST_KEPT_OPTIONS &&
        span_equal(text, (Span){cursor->options_text, cursor->options_len}))
        return true;
    bool ok = options_read(text, &cursor->options, why);
    cursor->options_len = ok ? text.len : SIZE_MAX;
    if (text.len && text.len <= LONGEST_KEPT_OPTIONS)
        memcpy(cursor->options_text, text.at, text.len);
    return ok;
}

static int cursor_start(sqlite3_vtab_cursor *base, int passed, const char *plan, int argc,
                        sqlite3_value **argv) {
    (void)plan;
    Cursor *cursor = (Cursor *)base;
    const TableFunction *function = cursor->function;
    char **error = &base->pVtab->zErrMsg;
    cursor->done = true;
    forget_arguments(cursor);
    if (!has_all_inputs(function, passed))
        return refuse(error, sqlite3_mprintf("%s: an argument is missing; write %s(%s)",
                                             function->name, function->name, function->inputs));
    Span text = {0};
    Why why;
    if (argc > function->input_count && !value_text(argv[argc - 1], &text))
        return SQLITE_NOMEM;
    if (!take_options(cursor, text, &why))
        return refuse(error, sqlite3_mprintf("%s: %s", function->name, why.text));
    int status = function->start(cursor->state, argv, &cursor->options, error);
    if (status != SQLITE_OK)
        return status == SQLITE_ERROR && !*error ? SQLITE_NOMEM : status;
    cursor_next(base);
    for (int i = 0; i < argc && !cursor->done; i++) {
        cursor->arguments[i] = sqlite3_value_dup(argv[i]);
        if (!cursor->arguments[i])
            return SQLITE_NOMEM;
    }
    return SQLITE_OK;
}

static int cursor_done(sqlite3_vtab_cursor *base) {
    return ((Cursor *)base)->done;
}

/* All the arguments as one value that is never NULL, as a primary key must be. */
static void result_call(const Cursor *cursor, sqlite3_context *context) {
    char *key = sqlite3_mprintf("");
    for (int i = 0; key && i < MOST_ARGUMENTS && cursor->arguments[i]; i++) {
        Span text;
        char *longer = value_text(cursor->arguments[i], &text)
                           ? sqlite3_mprintf("%s%d:%.*s", key, (int)text.len, SPAN_ARGS(text))
                           : NULL;
        sqlite3_free(key);
        key = longer;
    }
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
    else if (argument > cursor->function->input_count)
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
