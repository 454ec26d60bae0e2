#include "pipeline/ask/player_files.h"

#include <utf8proc.h>

#include "pipeline/base/text.h"

enum { LONGEST_STEM = 100 };

static bool is_letter_mark_or_digit(int32_t code) {
    utf8proc_category_t category = utf8proc_category(code);
    return category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_ND;
}

static void write_stem(Span name, Buffer *stem) {
    while (name.len && stem->len < LONGEST_STEM) {
        int32_t code = -1;
        ssize_t size = utf8proc_iterate((const uint8_t *)name.at, (ssize_t)name.len, &code);
        Span character = {name.at, size > 0 ? (size_t)size : 1};
        bool is_safe = size > 0 && (is_letter_mark_or_digit(code) || (code == '-' && stem->len));
        buffer_add_span(stem, is_safe ? character : span_of("_"));
        name = span_after(name, character.len);
    }
}

/* The index's, and those that Windows takes for devices. */
static bool is_reserved(Span stem) {
    return span_is_any(stem, "index|con|prn|aux|nul") ||
           (stem.len == 4 && is_digit(stem.at[3]) && span_is_any((Span){stem.at, 3}, "com|lpt"));
}

bool player_files_add(PlayerFiles *files, int player, Span name, Error *error) {
    Buffer stem = {0}, folded = {0};
    int *wanted = NULL;
    write_stem(name, &stem);
    do {
        if (wanted)
            buffer_printf(&stem, "-%d", *wanted);
        folded.len = 0;
        text_add_folded(&folded, buffer_span(&stem));
        wanted =
            stem.failed || folded.failed ? NULL : dict_put(&files->stems, buffer_span(&folded));
        if (wanted)
            *wanted += !*wanted && is_reserved(buffer_span(&stem)) ? 2 : 1;
    } while (wanted && *wanted > 1);
    buffer_add_text(&stem, ".html");
    int *owner = wanted && !stem.failed ? dict_put(&files->files, buffer_span(&stem)) : NULL;
    if (owner)
        *owner = player;
    buffer_destroy(&stem);
    buffer_destroy(&folded);
    return owner || fail_memory(error);
}

void player_files_destroy(PlayerFiles *files) {
    dict_destroy(&files->files);
    dict_destroy(&files->stems);
}
