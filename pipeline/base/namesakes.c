#include "pipeline/base/namesakes.h"

#include <inttypes.h>

#include "pipeline/base/text.h"

static uint64_t group_of_key(const Namesakes *namesakes, Span key) {
    int number = namesakes ? dict_find(namesakes, key) : -1;
    return number < 0 ? 0 : *(const uint64_t *)dict_value(namesakes, number);
}

uint64_t namesakes_group(const Namesakes *namesakes, Span name, Buffer *key) {
    key->len = 0;
    text_add_name_key(key, name);
    return group_of_key(namesakes, buffer_span(key));
}

void namesakes_write(const Namesakes *namesakes, const Dict *keys, Buffer *out) {
    for (int i = 0; i < keys->count; i++)
        buffer_printf(out, "%" PRIx64 " %s\n", group_of_key(namesakes, dict_key(keys, i)),
                      dict_key(keys, i).at);
}

void namesakes_read_keys(const char *lines, Dict *keys) {
    for (Span rest = span_of(lines); rest.len;) {
        Span line = span_take(&rest, '\n');
        span_take(&line, ' ');
        dict_add(keys, line);
    }
}

bool namesakes_are_as_in(const Namesakes *namesakes, const char *lines) {
    Dict keys = DICT_OF(char);
    Buffer now = {0};
    namesakes_read_keys(lines, &keys);
    namesakes_write(namesakes, &keys, &now);
    bool are_same = span_equal(buffer_span(&now), span_of(lines));
    dict_destroy(&keys);
    buffer_destroy(&now);
    return are_same;
}
