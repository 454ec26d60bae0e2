#include "pipeline/print/paths.h"

#include "pipeline/base/text.h"

#define QUOTE "&#39;"

static bool ends_in(Span text, const char *end) {
    return text.len >= strlen(end) && span_is(span_after(text, text.len - strlen(end)), end);
}

static bool starts_path(Span text) {
    return span_starts(text, "/") || span_starts(text, "../") || span_starts(text, "~/");
}

/* A slash at the very end parts nothing. */
static Span last_parts(Span path, int parts) {
    size_t start = path.len ? path.len - 1 : 0;
    while (start > 0 && !(path.at[start - 1] == '/' && --parts == 0))
        start--;
    return span_after(path, start);
}

void paths_add(Paths *paths, Span name) {
    Buffer spelled = {0};
    text_add_html(&spelled, name);
    dict_add(&paths->names, buffer_span(&spelled));
    if (starts_path(name) && spelled.len > paths->longest)
        paths->longest = spelled.len;
    buffer_destroy(&spelled);
}

void paths_shorten(Paths *paths) {
    Dict endings = DICT_OF(int); /* how many names have each */
    bool is_done = !paths->longest;
    for (int parts = 1; !is_done; parts++) {
        is_done = true;
        dict_clear(&endings);
        for (int i = 0; i < paths->names.count; i++)
            ++*(int *)dict_put(&endings, last_parts(dict_key(&paths->names, i), parts));
        for (int i = 0; i < paths->names.count; i++) {
            Span name = dict_key(&paths->names, i), ending = last_parts(name, parts);
            size_t *shown = dict_value(&paths->names, i);
            if (!*shown && (ending.len + 1 >= name.len || *(int *)dict_put(&endings, ending) == 1))
                *shown = ending.len;
            is_done &= *shown || !starts_path(name);
        }
    }
    dict_destroy(&endings);
}

/* Takes the path off the text, and returns what is shown of it. */
static Span take_path(const Paths *paths, Span *text, bool is_quoted) {
    Span path = {text->at, text->len < paths->longest ? text->len : paths->longest};
    int known = -1;
    while (path.len > 1 && (known = dict_find(&paths->names, path)) < 0)
        path.len--;
    if (known >= 0 && (path.len == text->len || text->at[path.len] != '/')) {
        *text = span_after(*text, path.len);
        return span_after(path, path.len - *(size_t *)dict_value(&paths->names, known));
    }
    for (path.len = 1; path.len < text->len &&
                       !strchr(is_quoted ? "\n<>\"" : " \n<>\"", text->at[path.len]) &&
                       !span_starts(span_after(*text, path.len), QUOTE);)
        path.len++;
    *text = span_after(*text, path.len);
    return span_count(path, '/') > 1 ? last_parts(path, 1) : path;
}

/* A semicolon ends an escaped quote; or else the < of a tag in a name, which is no path. */
static bool ends_between_words(Span html) {
    return !html.len || (strchr(" \n>(=,;", html.at[html.len - 1]) && !ends_in(html, "&lt;"));
}

void paths_hide(const Paths *paths, Span html, Buffer *out) {
    for (const char *start = html.at; html.len;) {
        char first = html.at[0];
        if ((first == '/' || first == '.' || first == '~') && starts_path(html) &&
            ends_between_words(span_between(start, html.at))) {
            buffer_add_span(out,
                            take_path(paths, &html, ends_in(span_between(start, html.at), QUOTE)));
        } else {
            buffer_add_char(out, first);
            html = span_after(html, 1);
        }
    }
}
