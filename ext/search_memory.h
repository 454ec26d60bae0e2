/*
 * The solver's memory for one connection. It is taken when a function first needs it, and freed
 * when SQLite has dropped the last function that holds it. SQLite's lock on the connection keeps
 * threads apart.
 */
#ifndef TTT_SEARCH_MEMORY_H
#define TTT_SEARCH_MEMORY_H

#include "ext/rules/search.h"

typedef struct {
    Search *search;
    int holders;
} SearchMemory;

/* The caller holds it. This, search_memory_get and binding_new give NULL if memory runs out. */
SearchMemory *search_memory_new(void);
SearchMemory *search_memory_hold(SearchMemory *memory);
void search_memory_release(SearchMemory *memory);

Search *search_memory_get(SearchMemory *memory);

/* The user data of an SQL function that holds the memory. */
typedef struct {
    const void *function;
    SearchMemory *memory;
} Binding;

Binding *binding_new(const void *function, SearchMemory *memory);
void binding_free(void *binding);

#endif
