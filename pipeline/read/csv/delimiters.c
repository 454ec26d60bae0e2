/* Finds the delimiters that are worth trying, and tells a table from prose. */
#include "pipeline/read/csv/records.h"
#include "pipeline/read/dialect.h"
#include "pipeline/read/sample.h"

enum { ROWS_SEEN = 100 };

/* In order of preference: the later ones also occur inside boards and move lists. */
static const char DELIMITERS[] = "\t;,|";

typedef struct {
    RecordSource source;
    Records *records;
} TextSource;

static bool next(RecordSource *source, const Record **record, Error *error) {
    return records_next(((TextSource *)source)->records, record, error);
}

/* Rows that are past a limit are left out, to be refused when they are read. */
static Sample sample_of(Span text, char delimiter, int64_t skip) {
    Sample sample = {0};
    Error unused;
    Lines lines = lines_of_text(text);
    TextSource source = {{.next = next}, records_open(&lines, delimiter, skip)};
    sample_take(&sample, &source.source, ROWS_SEEN, &unused);
    records_close(source.records);
    return sample;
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

/* As the last field of "10:01:07,110 X picks 4" has, which no header's has. */
static bool has_a_sentence(const Record *row) {
    for (int i = 0; i < row->count && !span_has(row->raw, '"'); i++)
        if (span_count(row->fields[i].text, ' ') >= 2 && has_word_or_bar(row->fields[i].text))
            return true;
    return false;
}

bool records_are_prose(Span text, char delimiter, int64_t skip) {
    Sample sample = sample_of(text, delimiter, skip);
    int phrases = 0, sentences = 0;
    for (int i = 0; i < sample.count; i++) {
        phrases += has_word_or_bar(sample.rows[i].raw) && span_has(sample.rows[i].raw, ' ');
        sentences += has_a_sentence(&sample.rows[i]);
    }
    bool is_uneven = sample.usual_width == 1 || sample.usual_count * 5 < sample.count * 4;
    bool is_prose = (phrases * 20 > sample.count && is_uneven) ||
                    (sentences * 2 > sample.count && has_a_sentence(sample.rows));
    sample_destroy(&sample);
    return is_prose;
}

static void add_way(Ways *ways, char delimiter) {
    ways_add(ways, ways->items.len ? WAY_LAST_RESORT : WAY_PLAIN, "delimiter",
             dialect_spell_delimiter(&delimiter));
}

void records_list_ways(Span text, int64_t skip, Ways *ways) {
    enum { COUNT = sizeof DELIMITERS - 1 };
    Span rest = text;
    char declared = records_declared_delimiter(lines_split(&rest));
    if (declared) {
        add_way(ways, declared);
        return;
    }
    int scores[COUNT], best = 0;
    for (int i = 0; i < COUNT; i++) {
        Sample sample =
            span_has(text, DELIMITERS[i]) ? sample_of(text, DELIMITERS[i], skip) : (Sample){0};
        scores[i] = 2 * score_of(&sample);
        scores[i] += !scores[i] && DELIMITERS[i] == ','; /* as for a log of one column */
        best = scores[i] > best ? scores[i] : best;
        sample_destroy(&sample);
    }
    for (int score = best; score >= 0; score--)
        for (int i = 0; i < COUNT; i++)
            if (scores[i] == score)
                add_way(ways, DELIMITERS[i]);
    if (best == 1 && span_has(text, ' ') && has_only_short_words(text))
        add_way(ways, ' ');
}
