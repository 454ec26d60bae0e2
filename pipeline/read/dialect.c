#include "pipeline/read/dialect.h"

#include "pipeline/read/records.h"
#include "pipeline/read/sample.h"

enum { ROWS_SEEN = 100 };

/* In order of preference: the later ones also occur inside boards and move lists. */
static const char DELIMITERS[] = "\t;,|";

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

bool dialect_rank(Span text, int64_t skip, char ranked[DIALECT_CHOICES + 1], Error *error) {
    Span rest = text;
    Span first = lines_split(&rest);
    memset(ranked, 0, DIALECT_CHOICES + 1);
    ranked[0] = records_declared_delimiter(span_starts(first, "\xef\xbb\xbf") ? span_after(first, 3)
                                                                              : first);
    if (ranked[0])
        return true;
    int scores[DIALECT_CHOICES] = {0};
    for (int i = 0; i < DIALECT_CHOICES; i++) {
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
    return true;
}
