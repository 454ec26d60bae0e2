#include "ext/search_memory.h"

#include <sqlite3ext.h>

SQLITE_EXTENSION_INIT3

SearchMemory *search_memory_new(void) {
    SearchMemory *memory = sqlite3_malloc(sizeof *memory);
    if (memory)
        *memory = (SearchMemory){.holders = 1};
    return memory;
}

SearchMemory *search_memory_hold(SearchMemory *memory) {
    memory->holders++;
    return memory;
}

void search_memory_release(SearchMemory *memory) {
    if (--memory->holders)
        return;
    sqlite3_free(memory->search);
    sqlite3_free(memory);
}

Search *search_memory_get(SearchMemory *memory) {
    if (!memory->search) {
        memory->search = sqlite3_malloc64(search_size());
        if (memory->search)
            memset(memory->search, 0, search_size());
    }
    return memory->search;
}

Binding *binding_new(const void *function, SearchMemory *memory) {
    Binding *binding = sqlite3_malloc(sizeof *binding);
    if (binding)
        *binding = (Binding){function, search_memory_hold(memory)};
    return binding;
}

void binding_free(void *binding) {
    search_memory_release(((Binding *)binding)->memory);
    sqlite3_free(binding);
}
