/*
 * The virtual-table plumbing that every table-valued function shares: its inputs, optional
 * options, and rows that are made one at a time.
 */
#ifndef TTT_TABLE_FUNCTION_H
#define TTT_TABLE_FUNCTION_H

#include "ext/call.h"

typedef struct {
    const char *name;
    const char *inputs; /* what the arguments before the options are, for messages */
    int input_count;
    const char *columns; /* the first one tells the rows of a call apart */
    const char *key;     /* that column's name */
    int column_count;
    size_t state_size;
    /* Sets up `state` before the first row, keeping no pointer into the inputs. An error's message
     * is from sqlite3_mprintf. */
    int (*start)(void *state, sqlite3_value **inputs, const Options *options, char **error);
    /* Moves to the next row, the first included. Returns false when there is none. */
    bool (*advance)(void *state);
    /* SQLite asks only for the columns that a query uses. */
    void (*column)(void *state, SearchMemory *memory, sqlite3_context *context, int column);
} TableFunction;

extern const TableFunction TABLE_AUDIT, TABLE_MOVES, TABLE_REPLAY;

/* The user data of its module is a Binding to the TableFunction. */
extern const sqlite3_module TABLE_FUNCTION_MODULE;

#endif
