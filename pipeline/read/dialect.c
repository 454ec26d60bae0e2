#include "pipeline/read/dialect.h"

#include "pipeline/base/file_name.h"
#include "pipeline/read/text/pattern.h"

static bool set_delimiter(Dialect *dialect, const char *value, Error *error) {
    if (span_is_any(span_of(value), "tab|\\t"))
        value = "\t";
    dialect->delimiter = value[0];
    return (strlen(value) == 1 && (signed char)value[0] > 0 && !strchr("\"\r\n", value[0])) ||
           fail(error, "--delimiter must be one character, such as ';', or the word tab, not '%s'",
                value);
}

static bool set_encoding(Dialect *dialect, const char *value, Error *error) {
    dialect->encoding = value;
    return *value || fail(error, "--encoding needs a name, such as utf-8 or windows-1252");
}

static bool set_skip(Dialect *dialect, const char *value, Error *error) {
    dialect->has_skip = true;
    return (span_whole(span_of(value), &dialect->skip) && dialect->skip >= 0) ||
           fail(error, "--skip must be a number of lines, not '%s'", value);
}

static bool set_records(Dialect *dialect, const char *value, Error *error) {
    dialect->records = value;
    return *value ||
           fail(error, "--records needs the keys that lead to the games, such as data.games");
}

static bool set_query(Dialect *dialect, const char *value, Error *error) {
    dialect->query = value;
    return (*value && utf8_valid_length(span_of(value)) == strlen(value)) ||
           fail(error, "--query needs a SELECT in UTF-8, such as 'SELECT * FROM log'");
}

static bool set_constant(Dialect *dialect, const char *value, Error *error) {
    Span rest = span_of(value), name = span_trim(span_take(&rest, '='));
    if (!strchr(value, '=') || !name.len || name.at[0] == '@' || span_has(name, '+') ||
        utf8_valid_length(span_of(value)) != strlen(value))
        return fail(error, "--set needs COLUMN=VALUE in UTF-8, as in --set week=3, and a name with "
                           "no + in it and no @ in front");
    int i = 0;
    while (i < dialect->constant_count && !span_alike(dialect->constants[i].name, name))
        i++;
    if (i == MOST_CONSTANTS)
        return fail(error, "--set is given for more than %d columns, which is the limit", i);
    dialect->constants[i] = (Constant){name, span_trim(rest)};
    dialect->constant_count += i == dialect->constant_count;
    return true;
}

static bool add_pattern(Dialect *dialect, const char *value, Error *error) {
    Pattern pattern;
    Dict names = DICT_OF(char);
    if (dialect->pattern_count == MOST_PATTERNS)
        return fail(error, "--pattern is given more than %d times, which is the limit",
                    MOST_PATTERNS);
    dialect->patterns[dialect->pattern_count++] = value;
    bool ok = pattern_compile(&pattern, value, &names, error);
    pattern_destroy(&pattern);
    dict_destroy(&names);
    return ok;
}

typedef bool (*Setter)(Dialect *dialect, const char *value, Error *error);

static Setter setter_of(const char *flag) {
    static const struct {
        const char *flag;
        Setter set;
    } SETTERS[] = {{"delimiter", set_delimiter}, {"encoding", set_encoding}, {"skip", set_skip},
                   {"records", set_records},     {"query", set_query},       {"set", set_constant},
                   {"pattern", add_pattern}};
    for (int i = 0; i < COUNT_OF(SETTERS); i++)
        if (strcmp(flag, SETTERS[i].flag) == 0)
            return SETTERS[i].set;
    return NULL;
}

bool dialect_has_flag(const char *flag) {
    return setter_of(flag);
}

bool dialect_set(Dialect *dialect, const char *flag, const char *value, Error *error) {
    Setter set = setter_of(flag);
    return set && set(dialect, value, error);
}

void dialect_take_flags(Dialect *dialect, const Flags *flags) {
    Error unused;
    for (FlagItem flag = {0}; flags_next(flags, &flag);)
        dialect_set(dialect, flag.name, flag.value, &unused);
}

Span dialect_spell_delimiter(const char *delimiter) {
    return *delimiter == '\t' ? span_of("tab") : (Span){delimiter, 1};
}
