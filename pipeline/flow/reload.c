#include "pipeline/flow/reload.h"

#include "pipeline/base/quoted.h"
#include "pipeline/base/text.h"

/* One pass hashes the file at the length of each known source, the shortest first. */
static bool compare(Reload *reload, Input *input, Error *error) {
    input_rewind(input);
    for (int i = 0; i < sources_count(&reload->known); i++) {
        const Source *source = sources_at(&reload->known, i);
        if (!input_skip_to(input, source->digest.bytes, error))
            return false;
        bool starts_it = strcmp(input_digest(input).hash, source->digest.hash) == 0;
        buffer_add(&reload->starts, &starts_it, sizeof starts_it);
    }
    if (!input_skip_to(input, INT64_MAX, error))
        return false;
    reload->digest = input_digest(input);
    return buffer_check(&reload->starts, error);
}

/* Called in order, it ends on the longest source that starts the file, or else on the newest. */
static void consider(Reload *reload, int number) {
    const Source *source = sources_at(&reload->known, number);
    if (BUFFER_ITEMS(reload->starts, bool)[number])
        reload->state =
            strcmp(reload->digest.hash, source->digest.hash) == 0 ? FILE_UNCHANGED : FILE_GROWN;
    else if (!reload->source || (reload->state == FILE_CHANGED && source->id > reload->source->id))
        reload->state = FILE_CHANGED;
    else
        return;
    reload->source = source;
}

bool reload_init(Reload *reload, sqlite3 *db, Input *input, const char *path, Error *error) {
    *reload = (Reload){.state = FILE_NEW};
    if (db && path && !sources_find(db, path, NULL, NULL, &reload->known, error))
        return false;
    if (sources_count(&reload->known) && !compare(reload, input, error))
        return false;
    for (int i = 0; i < sources_count(&reload->known); i++)
        consider(reload, i);
    return true;
}

void reload_write_extract(Span options, Buffer *extract) {
    Buffer word = {0};
    bool is_value = false;
    extract->len = 0;
    while (quoted_take_shell_word(&options, &word)) {
        bool is_flag = !is_value && span_is_any(buffer_span(&word), "--query|--pattern|--records");
        if (is_flag || is_value)
            text_add_json(extract, buffer_span(&word));
        is_value = is_flag;
    }
    extract->failed |= word.failed;
    buffer_destroy(&word);
}

bool reload_keep_to_extract(Reload *reload, Span extract, bool *found, Error *error) {
    Buffer its = {0};
    *found = false;
    for (int i = 0; i < sources_count(&reload->known); i++) {
        reload_write_extract(span_of(sources_at(&reload->known, i)->options), &its);
        if (!span_equal(buffer_span(&its), extract))
            continue;
        if (!*found)
            reload->source = NULL;
        *found = true;
        consider(reload, i);
    }
    bool ok = buffer_check(&its, error);
    buffer_destroy(&its);
    return ok;
}

bool reload_add_other_extracts(const Reload *reload, Dict *extracts, Error *error) {
    if (sources_count(&reload->known) < 2)
        return true;
    Buffer own = {0}, its = {0};
    reload_write_extract(span_of(reload->source->options), &own);
    for (int i = 0; i < sources_count(&reload->known); i++) {
        const Source *source = sources_at(&reload->known, i);
        reload_write_extract(span_of(source->options), &its);
        if (!span_equal(buffer_span(&its), buffer_span(&own)) &&
            (BUFFER_ITEMS(reload->starts, bool)[i] ||
             strcmp(source->digest.hash, reload->source->digest.hash) == 0))
            its.failed |= dict_add(extracts, span_of(buffer_text(&its))) < 0;
    }
    bool ok = buffer_check(&own, error) && buffer_check(&its, error);
    buffer_destroy(&own);
    buffer_destroy(&its);
    return ok;
}

bool reload_restore_flags(const char *saved_flags, Buffer *text, Request *request, Error *error) {
    *request = (Request){0};
    buffer_add_text(text, saved_flags ? saved_flags : "");
    buffer_add_char(text, '\0');
    return buffer_check(text, error) && request_restore(request, text->data, error);
}

void reload_destroy(Reload *reload) {
    sources_destroy(&reload->known);
    buffer_destroy(&reload->starts);
}
