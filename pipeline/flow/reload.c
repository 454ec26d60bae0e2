#include "pipeline/flow/reload.h"

/* One pass hashes the file at the length of each known source, the shortest first. */
static bool compare(Reload *reload, Input *input, Error *error) {
    reload->state = FILE_CHANGED;
    for (int i = 0; i < sources_count(&reload->known); i++) {
        const Source *source = sources_at(&reload->known, i);
        if (!input_skip_to(input, source->digest.bytes, error))
            return false;
        bool starts_it = strcmp(input_digest(input).hash, source->digest.hash) == 0;
        if (starts_it ||
            (reload->state == FILE_CHANGED && (!reload->source || source->id > reload->source->id)))
            reload->source = source;
        if (starts_it)
            reload->state = FILE_GROWN;
    }
    return input_skip_to(input, INT64_MAX, error);
}

bool reload_init(Reload *reload, sqlite3 *db, Input *input, const char *path, Error *error) {
    *reload = (Reload){.state = FILE_NEW};
    if (db && path && !sources_find(db, path, NULL, NULL, &reload->known, error))
        return false;
    if (!sources_count(&reload->known))
        return true;
    input_rewind(input);
    if (!compare(reload, input, error))
        return false;
    reload->digest = input_digest(input);
    if (strcmp(reload->digest.hash, reload->source->digest.hash) == 0)
        reload->state = FILE_UNCHANGED;
    return true;
}

bool reload_find_copy(Reload *reload, sqlite3 *db, Error *error) {
    if (reload->state == FILE_NEW || reload->state == FILE_UNCHANGED)
        return true;
    if (!sources_find_copy(db, reload->digest.hash, 0, &reload->copies, error))
        return false;
    if (sources_count(&reload->copies)) {
        reload->state = FILE_A_COPY;
        reload->source = sources_at(&reload->copies, 0);
    }
    return true;
}

bool reload_restore_flags(const char *saved_flags, Buffer *text, Request *request, Error *error) {
    *request = (Request){0};
    buffer_add_text(text, saved_flags ? saved_flags : "");
    buffer_add_char(text, '\0');
    return buffer_check(text, error) && request_restore(request, text->data, error);
}

void reload_destroy(Reload *reload) {
    sources_destroy(&reload->known);
    sources_destroy(&reload->copies);
}
