#include "pipeline/base/flags.h"

#include <stdarg.h>
#include <stdlib.h>

#include "pipeline/base/text.h"

void flags_add(Flags *flags, const char *name, Span value) {
    flags_printf(flags, name, "%.*s", (int)value.len, value.len ? value.at : "");
}

void flags_printf(Flags *flags, const char *name, const char *format, ...) {
    buffer_add(&flags->words, name, strlen(name) + 1);
    va_list args;
    va_start(args, format);
    buffer_vprintf(&flags->words, format, args);
    va_end(args);
    buffer_add_char(&flags->words, '\0');
}

void flags_add_all(Flags *flags, const Flags *more) {
    buffer_add_span(&flags->words, buffer_span(&more->words));
}

void flags_destroy(Flags *flags) {
    buffer_destroy(&flags->words);
}

bool flags_next(const Flags *flags, FlagItem *flag) {
    const char *next = flag->name ? strchr(flag->value, '\0') + 1 : flags->words.data;
    if (!flags->words.len || next == flags->words.data + flags->words.len)
        return false;
    *flag = (FlagItem){next, strchr(next, '\0') + 1};
    return true;
}

const char *flags_find(const Flags *flags, const char *name) {
    const char *value = NULL;
    for (FlagItem flag = {0}; flags_next(flags, &flag);)
        value = strcmp(flag.name, name) == 0 ? flag.value : value;
    return value;
}

static void add_item(Flags *flags, FlagItem flag) {
    flags_add(flags, flag.name, span_of(flag.value));
}

static void replace(Flags *flags, Flags others) {
    flags_destroy(flags);
    *flags = others;
}

/* The role, column or word that a flag is about, where it may be given for several. */
static Span subject_of(FlagItem flag) {
    const char *equals = strcmp(flag.name, "result") == 0             ? strrchr(flag.value, '=')
                         : span_is_any(span_of(flag.name), "map|set") ? strchr(flag.value, '=')
                                                                      : NULL;
    return span_trim(span_between(flag.value, equals ? equals : flag.value));
}

static bool say_the_same_thing(FlagItem one, FlagItem other) {
    if (strcmp(one.name, other.name) == 0)
        return span_alike(subject_of(one), subject_of(other));
    return span_is_any(span_of(one.name), "header|no-header") &&
           span_is_any(span_of(other.name), "header|no-header");
}

/* Counts the flags that say the same thing as `like`, and adds them to `out` unless it is NULL. */
static int find_alike(const Flags *flags, FlagItem like, Flags *out) {
    int count = 0;
    for (FlagItem flag = {0}; flags_next(flags, &flag);)
        if (say_the_same_thing(flag, like) && ++count && out)
            add_item(out, flag);
    return count;
}

/* Flags that say the same thing end up together, where the first of them stood. */
static Flags overruled(const Flags *older, const Flags *newer) {
    Flags out = {0};
    for (int i = 0; i < 2; i++)
        for (FlagItem flag = {0}; flags_next(i ? newer : older, &flag);)
            if (!find_alike(&out, flag, NULL) && !find_alike(newer, flag, &out))
                find_alike(older, flag, &out);
    return out;
}

bool flags_overrule(Flags *flags, const Flags *newer) {
    if (!flags->words.len || !newer->words.len) {
        flags_add_all(flags, newer);
        return newer->words.len;
    }
    Flags before = overruled(flags, &(Flags){0}), after = overruled(flags, newer);
    bool has_changed = !flags_equal(&before, &after);
    flags_destroy(&before);
    if (has_changed)
        replace(flags, after);
    else
        flags_destroy(&after);
    return has_changed;
}

void flags_keep_named(Flags *flags, const char *names) {
    Flags kept = {0};
    for (FlagItem flag = {0}; flags_next(flags, &flag);)
        if (span_is_any(span_of(flag.name), names))
            add_item(&kept, flag);
    replace(flags, kept);
}

void flags_remove(Flags *flags, const char *name) {
    Flags kept = {0};
    for (FlagItem flag = {0}; flags_next(flags, &flag);)
        if (strcmp(flag.name, name) != 0)
            add_item(&kept, flag);
    replace(flags, kept);
}

void flags_keep_shared(Flags *flags, const Flags *other) {
    Flags kept = {0};
    for (FlagItem flag = {0}; flags_next(flags, &flag);) {
        Flags ours = {0}, theirs = {0};
        find_alike(flags, flag, &ours);
        find_alike(other, flag, &theirs);
        if (flags_equal(&ours, &theirs))
            add_item(&kept, flag);
        flags_destroy(&ours);
        flags_destroy(&theirs);
    }
    replace(flags, kept);
}

bool flags_have(const Flags *flags, FlagItem wanted) {
    for (FlagItem flag = {0}; flags_next(flags, &flag);)
        if (strcmp(flag.name, wanted.name) == 0 && strcmp(flag.value, wanted.value) == 0)
            return true;
    return false;
}

void flags_write_shell(const Flags *flags, Buffer *out) {
    for (FlagItem flag = {0}; flags_next(flags, &flag);) {
        buffer_printf(out, "%s--%s%s", out->len ? " " : "", flag.name, *flag.value ? " " : "");
        if (*flag.value)
            text_add_shell_word(out, span_of(flag.value));
    }
}

void flags_write_saved(const Flags *flags, Buffer *out) {
    for (FlagItem flag = {0}; flags_next(flags, &flag);) {
        buffer_printf(out, "%s ", flag.name);
        for (const unsigned char *c = (const unsigned char *)flag.value; *c; c++)
            if (*c < ' ' || *c == 0x7f || *c == '%' || *c == ';')
                buffer_printf(out, "%%%02X", *c);
            else
                buffer_add_char(out, (char)*c);
        buffer_add_char(out, ';');
    }
}

/* Takes the next word off the text, without the quotes that text_add_shell_word gave it. */
static void take_shell_word(const char **text, Buffer *word) {
    const char *at = *text + strspn(*text, " ");
    word->len = 0;
    for (bool in_quotes = false; *at && (in_quotes || *at != ' '); at++) {
        if (*at == '\'')
            in_quotes = !in_quotes;
        else if (*at == '\\' && !in_quotes && at[1])
            buffer_add_char(word, *++at);
        else
            buffer_add_char(word, *at);
    }
    *text = at;
}

void flags_read_shell(Flags *flags, const char *text) {
    Buffer name = {0}, value = {0};
    while (text && *text) {
        take_shell_word(&text, &name);
        value.len = 0;
        if (!span_is_any(buffer_span(&name), "--header|--no-header|--as-given"))
            take_shell_word(&text, &value);
        if (name.len > 2)
            flags_add(flags, buffer_text(&name) + 2, buffer_span(&value));
    }
    buffer_destroy(&name);
    buffer_destroy(&value);
}

void flags_read_saved(Flags *flags, const char *text) {
    while (text && *text) {
        Span value = {text, strcspn(text, ";\x1e")}; /* format 1 ended each with 0x1e */
        text += value.len + (text[value.len] != '\0');
        buffer_add_span(&flags->words, span_take(&value, ' '));
        buffer_add_char(&flags->words, '\0');
        for (size_t i = 0; i < value.len; i++) {
            char c = value.at[i];
            if (c == '%' && i + 2 < value.len) {
                c = (char)strtol((char[]){value.at[i + 1], value.at[i + 2], '\0'}, NULL, 16);
                i += 2;
            }
            buffer_add(&flags->words, &c, c != '\0');
        }
        buffer_add_char(&flags->words, '\0');
    }
}
