#include "pipeline/read/dialect.h"

#include "pipeline/base/file_name.h"
#include "pipeline/read/csv/records.h"
#include "pipeline/read/sample.h"
#include "pipeline/read/text/pattern.h"

enum { ROWS_SEEN = 100 };

/* In order of preference: the later ones also occur inside boards and move lists. */
static const char DELIMITERS[] = "\t;,|";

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

typedef struct {
    RecordSource source;
    Records *records;
} TextSource;

static bool next(RecordSource *source, const Record **record, Error *error) {
    return records_next(((TextSource *)source)->records, record, error);
}

static bool sample_init(Sample *sample, Span text, char delimiter, int64_t skip, int most,
                        Error *error) {
    Lines lines = lines_of_text(text);
    TextSource source = {{.next = next}, records_open(&lines, delimiter, skip)};
    bool ok = source.records && sample_take(sample, &source.source, most, error);
    records_close(source.records);
    return ok;
}

static bool splits_a_list(const Record *row) {
    for (int i = 0; i < row->count; i++) {
        Span text = row->fields[i].text;
        if (span_count(text, '[') != span_count(text, ']') ||
            span_count(text, '(') != span_count(text, ')'))
            return true;
    }
    return false;
}

/* The right delimiter splits every row, into the same number of sound fields. */
static int score_of(const Sample *sample) {
    int score = 0;
    for (int i = 0; i < sample->count; i++) {
        const Record *row = &sample->rows[i];
        if (row->count > 1 && !row->bad_quoting && !splits_a_list(row))
            score += 1 + (row->count == sample->usual_width);
    }
    return score;
}

/* Spaces split only a table of numbers or marks, and are tried last: they also split a list. */
static bool has_only_short_words(Span text) {
    size_t words = 0, long_ones = 0, of_prose = 0;
    for (int i = 0; i < ROWS_SEEN && text.len; i++)
        for (Span line = lines_split(&text); line.len; words++) {
            Span word = span_take(&line, ' ');
            of_prose += span_is_any(word, "the|is|was|and|it|has");
            size_t signs = 0; /* of a board, or of moves as bare digits */
            while (signs < word.len && word.at[signs] &&
                   strchr("0123456789XOxo._-", word.at[signs]))
                signs++;
            long_ones += word.len > (signs == word.len ? 9 : 4) || span_has(word, '|');
        }
    return words >= 6 && long_ones * 10 <= words && of_prose * 8 <= words;
}

/* Two letters in a row that are not marks, or a bar of a drawn board. */
static bool has_word_or_bar(Span line) {
    for (size_t i = 1; i < line.len; i++)
        if (line.at[i] == '|' || (signed char)line.at[i] < 0 ||
            (is_letter(line.at[i - 1]) && is_letter(line.at[i]) &&
             !strchr("xob", lower(line.at[i]))))
            return true;
    return false;
}

bool dialect_is_prose(Span text, char delimiter, int64_t skip, bool *is_prose, Error *error) {
    Sample sample = {0};
    bool ok = sample_init(&sample, text, delimiter, skip, ROWS_SEEN, error);
    int phrases = 0;
    for (int i = 0; i < sample.count; i++)
        phrases += has_word_or_bar(sample.rows[i].raw) && span_has(sample.rows[i].raw, ' ') &&
                   !span_has(sample.rows[i].raw, '\0');
    *is_prose = phrases * 12 > sample.count &&
                (sample.usual_width == 1 || sample.usual_count * 5 < sample.count * 4);
    sample_destroy(&sample);
    return ok;
}

bool dialect_rank(Span text, int64_t skip, char ranked[DIALECT_CHOICES + 1], Error *error) {
    Span rest = text;
    Span first = lines_split(&rest);
    memset(ranked, 0, DIALECT_CHOICES + 1);
    ranked[0] = records_declared_delimiter(first);
    if (ranked[0])
        return true;
    int scores[DIALECT_CHOICES] = {0};
    for (int i = 0; DELIMITERS[i]; i++) {
        Sample sample = {0};
        bool ok = !span_has(text, DELIMITERS[i]) ||
                  sample_init(&sample, text, DELIMITERS[i], skip, ROWS_SEEN, error);
        int score = 2 * score_of(&sample);
        sample_destroy(&sample);
        if (!ok)
            return false;
        if (!score && DELIMITERS[i] == ',') /* a log of one column counts as comma-separated */
            score = 1;
        int place = i;
        for (; place > 0 && scores[place - 1] < score; place--) {
            scores[place] = scores[place - 1];
            ranked[place] = ranked[place - 1];
        }
        scores[place] = score;
        ranked[place] = DELIMITERS[i];
    }
    if (scores[0] == 1 && span_has(text, ' ') && has_only_short_words(text))
        ranked[strlen(DELIMITERS)] = ' ';
    return true;
}
