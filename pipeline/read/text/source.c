#include "pipeline/read/text/source.h"

#include <inttypes.h>
#include <stdlib.h>

#include "pipeline/read/text/pattern.h"

/* One match of a pattern, in a record that is being gathered. */
typedef struct {
    int64_t line;
    uint64_t columns;
    Slice raw;
    int first_value; /* it has one for each of its columns, in order */
} Match;

/* The lines of one kind that are in no record. */
typedef struct {
    int64_t count, first_line;
    Excerpt first;
} LineTally;

/* Where it is in the text. */
typedef struct {
    Lines *lines;
    int next_match; /* of the record, for its next row */
    int end_match;  /* of the game that this is in */
    bool has_matched;
    int64_t blanks;
    LineTally unmatched, like_games, before_start;
} Cursor;

struct PatternSource {
    Pattern patterns[MOST_PATTERNS];
    int count, most_lines;
    Dict column_names;
    uint64_t per_row;       /* the columns that come more than once in some record */
    uint64_t once;          /* those that come just once in most */
    bool records_are_games; /* most have several rows */
    Cursor cursor;
    Buffer matches, values, text;
    Record names, row, lost;
    Field name_fields[PATTERN_MOST_COLUMNS], fields[PATTERN_MOST_COLUMNS];
    Span raw_window[PATTERN_MOST_LINES]; /* the lines to come */
    Span window[PATTERN_MOST_LINES];     /* and as they are matched */
    Buffer shown;
    Capture captures[PATTERN_MOST_BYTES / 3];
};

/* Returns how many lines there are to look at, up to the most that a pattern has; or -1. */
static int fill_raw_window(PatternSource *source, Error *error) {
    Lines *lines = source->cursor.lines;
    Span *window = source->raw_window;
    if ((source->most_lines > 1 && lines->rest.len < RECORD_MAX_BYTES + 3 &&
         !lines_gather(lines, RECORD_MAX_BYTES * 3 / 2, error)) ||
        !lines_peek(lines, window, error))
        return -1;
    if (!window->at || source->most_lines == 1)
        return window->at != NULL;
    int count = 0;
    for (Span rest = lines->rest; rest.len && count < source->most_lines; count++) {
        window[count] = lines_split(&rest);
        if ((size_t)(window[count].at - window->at) + window[count].len > RECORD_MAX_BYTES)
            break;
    }
    return count;
}

static int fill_window(PatternSource *source, Error *error) {
    Buffer *shown = &source->shown;
    int count = fill_raw_window(source, error);
    shown->len = 0;
    for (int i = 0; i < count; i++) {
        Span line = source->window[i] = source->raw_window[i];
        size_t start = shown->len;
        if (!span_has(line, '\x1b') && !span_has(line, '\xa0'))
            continue;
        if (!start)
            buffer_room(shown, RECORD_MAX_BYTES); /* so that it never moves */
        pattern_add_shown(shown, line);
        source->window[i] = span_after(buffer_span(shown), start);
    }
    return count;
}

static void tally_line(LineTally *tally, int64_t number, Span line) {
    if (!tally->count++) {
        tally->first_line = number;
        tally->first = span_excerpt(span_trim(line));
    }
}

static bool looks_like_a_game(const PatternSource *source, Span line) {
    for (int i = 0; i < source->count; i++)
        if (source->patterns[i].columns && pattern_nearly_matches(&source->patterns[i], line))
            return true;
    while (line.len) {
        Span word = {line.at, 0};
        while (word.len < line.len && is_letter(line.at[word.len]))
            word.len++;
        if (word.len > 2 && word.len < 8 &&
            span_is_any(word, "win|wins|won|winner|beat|beats|lost|loses|draw|drew|drawn|tie|tied"))
            return true;
        line = span_after(line, word.len ? word.len : 1);
    }
    return false;
}

static void pass_over_line(PatternSource *source) {
    Cursor *cursor = &source->cursor;
    Span line = source->window[0];
    if (!span_trim(line).len) {
        cursor->blanks++;
    } else {
        tally_line(&cursor->unmatched, cursor->lines->number, line);
        if (looks_like_a_game(source, line))
            tally_line(&cursor->like_games, cursor->lines->number, line);
    }
    lines_consume(cursor->lines, source->raw_window[0], 1);
}

/* A name that is used again joins its parts as lines. */
static bool add_match(PatternSource *source, const Pattern *pattern, Span raw, Error *error) {
    Buffer *text = &source->text;
    Match match = {source->cursor.lines->number, pattern->columns, buffer_keep(text, raw),
                   BUFFER_COUNT(source->values, Slice)};
    for (uint64_t left = pattern->columns; left; left &= left - 1) {
        Slice value = {(uint32_t)text->len, 0};
        for (int i = 0, parts = 0; i < pattern->holes; i++)
            if (source->captures[i].column == __builtin_ctzll(left)) {
                buffer_add_text(text, parts++ ? "\n" : "");
                buffer_add_span(text, source->captures[i].text);
            }
        value.len = (uint32_t)text->len - value.at;
        buffer_add(&source->values, &value, sizeof value);
    }
    buffer_add(&source->matches, &match, sizeof match);
    if (text->len + source->values.len + source->matches.len > (size_t)4 * RECORD_MAX_BYTES)
        return fail_at(error, BUFFER_ITEMS(source->matches, Match)->line,
                       "the record that starts here takes more than 4 MiB, which is the limit; "
                       "the first --pattern must match a line that starts each game");
    return true;
}

static bool has_only_holes(const Pattern *pattern) {
    return !span_trim(buffer_span(&pattern->text)).len;
}

/* Whether it matches the window from the line `at` on. None starts on an empty line. */
static bool matches_at(PatternSource *source, const Pattern *pattern, int at, int lines) {
    const Span *window = source->window + at;
    return at + pattern->lines <= lines && window->len &&
           (pattern->lines > 1 || span_trim(*window).len) &&
           pattern_match(pattern, window, source->captures) >= 0;
}

/*
 * Holes alone match anything, so they leave a line to a pattern with text, unless it is in a board.
 */
static bool must_give_way(PatternSource *source, const Pattern *pattern, int lines) {
    if (!has_only_holes(pattern) || pattern->lines > lines)
        return false;
    Span last = source->raw_window[pattern->lines - 1];
    for (const Pattern *other = source->patterns; other < source->patterns + source->count; other++)
        for (int at = 0; at < pattern->lines && !has_only_holes(other); at++)
            if (matches_at(source, other, at, lines))
                return pattern_board_lines(span_between(source->raw_window->at,
                                                        last.at + last.len)) != pattern->lines;
    return false;
}

/* The first that takes the lines to come, or NULL. */
static const Pattern *find_pattern(PatternSource *source, int lines) {
    for (const Pattern *pattern = source->patterns; pattern < source->patterns + source->count;
         pattern++)
        if (!must_give_way(source, pattern, lines) && matches_at(source, pattern, 0, lines))
            return pattern;
    return NULL;
}

/*
 * Gathers the matches up to the line that starts the next record. There are none at the end. A
 * first pattern with no column may be a rule between games, so none need come before the first.
 */
static bool gather_record(PatternSource *source, Error *error) {
    Cursor *cursor = &source->cursor;
    const Pattern *first = source->patterns;
    source->matches.len = source->values.len = source->text.len = 0;
    cursor->next_match = cursor->end_match = 0;
    for (int count; (count = fill_window(source, error)) != 0;) {
        const Pattern *pattern = count > 0 ? find_pattern(source, count) : NULL;
        if (count < 0)
            return false;
        if (!pattern) {
            pass_over_line(source);
            continue;
        }
        bool starts = pattern == first || (pattern->columns & first->columns);
        if (starts && source->matches.len)
            break;
        Span last = source->raw_window[pattern->lines - 1];
        Span raw = span_between(source->raw_window->at, last.at + last.len);
        cursor->has_matched |= pattern->columns != 0;
        if (!pattern->columns)
            cursor->blanks += pattern->lines;
        else if (!starts && !source->matches.len && first->columns)
            tally_line(&cursor->before_start, cursor->lines->number, source->window[0]);
        else if (!add_match(source, pattern, raw, error))
            return false;
        lines_consume(cursor->lines, raw, pattern->lines);
    }
    return true;
}

/* The columns of the record's matches up to `end`, and those that come again there. */
static uint64_t columns_in(const PatternSource *source, int end, uint64_t *repeated) {
    uint64_t seen = 0;
    *repeated = 0;
    for (int i = 0; i < end; i++) {
        *repeated |= seen & BUFFER_ITEMS(source->matches, Match)[i].columns;
        seen |= BUFFER_ITEMS(source->matches, Match)[i].columns;
    }
    return seen;
}

/*
 * A record is one game's, unless a column that comes once comes again: then a later game has lost
 * its first line. If that column followed the moves, it closed its game, and later moves are lost.
 */
static int find_end_of_game(const PatternSource *source, int first) {
    const Match *matches = BUFFER_ITEMS(source->matches, Match);
    int count = BUFFER_COUNT(source->matches, Match), after_close = 0;
    uint64_t seen = 0, closers = 0;
    for (int i = first; i < count; i++) {
        uint64_t once = matches[i].columns & source->once;
        if (once & seen)
            return after_close && (once & closers) ? after_close : i;
        if (seen & source->per_row)
            closers |= once;
        if (closers && !after_close && !once && (matches[i].columns & source->per_row))
            after_close = i;
        seen |= matches[i].columns;
    }
    return count;
}

/* Sets those of the match's fields that are among `columns`. */
static void set_fields(PatternSource *source, const Match *match, uint64_t columns) {
    const Slice *value = BUFFER_ITEMS(source->values, Slice) + match->first_value;
    for (uint64_t left = match->columns; left; left &= left - 1, value++)
        if (columns >> __builtin_ctzll(left) & 1)
            source->fields[__builtin_ctzll(left)] = field_of(buffer_slice(&source->text, *value));
}

/* A row takes matches until one of its columns comes again. It has the line of its first. */
static void make_row(PatternSource *source) {
    const Match *matches = BUFFER_ITEMS(source->matches, Match);
    int *next = &source->cursor.next_match, count = source->cursor.end_match;
    const Match *first = &matches[*next];
    for (uint64_t left = *next ? source->per_row : UINT64_MAX >> (64 - source->row.count); left;
         left &= left - 1)
        source->fields[__builtin_ctzll(left)] = (Field){0};
    for (int i = 0; !*next && i < count; i++)
        set_fields(source, &matches[i], ~source->per_row);
    source->row.part += !*next && source->records_are_games;
    for (uint64_t filled = 0; *next < count && !(filled & matches[*next].columns); ++*next) {
        set_fields(source, &matches[*next], source->per_row);
        filled |= matches[*next].columns;
    }
    source->row.line = first->line;
    source->row.raw = buffer_slice(&source->text, first->raw);
    source->row.is_ascii = false;
}

static const Record *take_game_with_no_start(PatternSource *source) {
    Cursor *cursor = &source->cursor;
    const Match *first = &BUFFER_ITEMS(source->matches, Match)[cursor->next_match];
    cursor->next_match = cursor->end_match = find_end_of_game(source, cursor->next_match);
    source->row.part += source->records_are_games;
    source->lost = (Record){.line = first->line,
                            .part = source->row.part,
                            .raw = buffer_slice(&source->text, first->raw),
                            .fields = source->fields,
                            .bad_quoting = true,
                            .problem = "no --pattern matched the first line of its game, so it "
                                       "counts for nobody; add a pattern for that line"};
    return &source->lost;
}

bool pattern_source_next(PatternSource *source, const Record **record, Error *error) {
    Cursor *cursor = &source->cursor;
    for (*record = &source->row;; cursor->blanks++) {
        if (cursor->next_match == BUFFER_COUNT(source->matches, Match)) {
            uint64_t repeated;
            if (!gather_record(source, error))
                return false;
            cursor->end_match = find_end_of_game(source, 0);
            columns_in(source, cursor->end_match, &repeated);
            source->per_row |= repeated;
        }
        if (!source->matches.len)
            break;
        if (cursor->next_match == cursor->end_match) {
            *record = take_game_with_no_start(source);
            return true;
        }
        make_row(source);
        if (record_has_text(*record))
            return true;
    }
    *record = NULL;
    if (cursor->has_matched)
        return true;
    if (!cursor->unmatched.count)
        return fail_as(error, ERROR_NO_GAMES,
                       "it has no line with a column in it; check that the log was written, and "
                       "that this is the right file");
    error_set(error, cursor->unmatched.first_line,
              "no line matches a --pattern that has a column. A pattern must match a whole line, "
              "such as this one: '%s'. End it with {} to pass over the rest",
              cursor->unmatched.first.text);
    error->kind = ERROR_NO_GAMES;
    return false;
}

void pattern_source_restart(PatternSource *source, Lines *lines) {
    source->cursor = (Cursor){.lines = lines};
    source->matches.len = 0;
    source->row.part = 0;
}

/*
 * Of the first records: for each column, how often it came, and how many records had it just once.
 */
typedef struct {
    int records, matches[PATTERN_MOST_COLUMNS], singles[PATTERN_MOST_COLUMNS];
} Counts;

/*
 * A column comes once if it does in most records, or is a result and far rarer than the moves. But
 * none does that shares a line with a move, however short the games are.
 */
static uint64_t find_once(const PatternSource *source, const Counts *counts, TopicOf topic_of) {
    uint64_t once = 0, squares = 0;
    int moves = 0;
    for (int column = 0; column < source->names.count; column++)
        if (topic_of(source->name_fields[column].text) == TOPIC_SQUARE) {
            squares |= UINT64_C(1) << column;
            moves = counts->matches[column];
        }
    for (int column = 0; column < source->names.count; column++)
        if ((counts->singles[column] && 2 * counts->singles[column] >= counts->records) ||
            (3 * counts->matches[column] < moves &&
             topic_of(source->name_fields[column].text) == TOPIC_RESULT))
            once |= UINT64_C(1) << column;
    for (int i = 0; i < source->count; i++)
        once &= source->patterns[i].columns & squares ? ~source->patterns[i].columns : UINT64_MAX;
    return once;
}

/* So that a game of one move is read as the others are, wherever it stands. */
static bool study_sample(PatternSource *source, Span sample, TopicOf topic_of, Error *error) {
    enum { RECORDS_SEEN = 200 };
    Lines lines = lines_of_text(sample);
    Counts counts = {0};
    int with_rows = 0;
    uint64_t repeats[RECORDS_SEEN] = {0};
    pattern_source_restart(source, &lines);
    for (; counts.records < RECORDS_SEEN; counts.records++) {
        if (!gather_record(source, error))
            return false;
        int count = BUFFER_COUNT(source->matches, Match);
        if (!count)
            break;
        uint64_t seen = columns_in(source, count, &repeats[counts.records]);
        for (uint64_t left = seen & ~repeats[counts.records]; left; left &= left - 1)
            counts.singles[__builtin_ctzll(left)]++;
        for (int i = 0; i < count; i++)
            for (uint64_t left = BUFFER_ITEMS(source->matches, Match)[i].columns; left;
                 left &= left - 1)
                counts.matches[__builtin_ctzll(left)]++;
    }
    source->once = find_once(source, &counts, topic_of);
    for (int i = 0; i < counts.records; i++) {
        source->per_row |= repeats[i] & ~source->once;
        with_rows += (repeats[i] & ~source->once) != 0;
    }
    source->records_are_games = with_rows && 2 * with_rows >= counts.records;
    pattern_source_restart(source, NULL);
    return true;
}

static bool compile(PatternSource *source, const Dialect *dialect, Error *error) {
    for (int i = 0; i < dialect->pattern_count; i++) {
        Pattern *pattern = &source->patterns[source->count++];
        if (!pattern_compile(pattern, dialect->patterns[i], &source->column_names, error))
            return false;
        source->most_lines =
            pattern->lines > source->most_lines ? pattern->lines : source->most_lines;
    }
    int width = source->column_names.count;
    for (int i = 0; i < width; i++)
        source->name_fields[i] = field_of(dict_key(&source->column_names, i));
    source->names = (Record){.fields = source->name_fields, .count = width};
    source->row = (Record){.fields = source->fields, .count = width};
    return width || fail(error, "no --pattern names a column; write {name} where each stands, as "
                                "in '{x} vs {o}: {result}'");
}

PatternSource *pattern_source_open(const Dialect *dialect, Span sample, TopicOf topic_of,
                                   Error *error) {
    PatternSource *source = memory_new(sizeof *source);
    source->column_names = DICT_OF(char);
    if (compile(source, dialect, error) && study_sample(source, sample, topic_of, error))
        return source;
    pattern_source_close(source);
    return NULL;
}

void pattern_source_close(PatternSource *source) {
    if (!source)
        return;
    for (int i = 0; i < source->count; i++)
        pattern_destroy(&source->patterns[i]);
    dict_destroy(&source->column_names);
    buffer_destroy(&source->matches);
    buffer_destroy(&source->values);
    buffer_destroy(&source->text);
    buffer_destroy(&source->shown);
    free(source);
}

const Record *pattern_source_names(const PatternSource *source) {
    return &source->names;
}

int64_t pattern_source_skipped(const PatternSource *source) {
    const Cursor *cursor = &source->cursor;
    return cursor->blanks + cursor->unmatched.count + cursor->before_start.count;
}

void pattern_source_add_remarks(const PatternSource *source, Buffer *remarks) {
    const LineTally *unmatched = &source->cursor.unmatched, *early = &source->cursor.before_start;
    const LineTally *doubted = early->count ? early : &source->cursor.like_games;
    if (unmatched->count)
        remarks_add(remarks, REMARK_NOTE, 0,
                    "left out %s line%s that no --pattern matches, starting with line %" PRId64
                    ": %s",
                    COUNTED(unmatched->count), unmatched->first_line, unmatched->first.text);
    if (doubted->count)
        remarks_add(remarks, REMARK_DOUBT, doubted->first_line, "%s line%s, starting with '%s', %s",
                    COUNTED(doubted->count), doubted->first.text,
                    early->count
                        ? "came before any that starts a record, and went unchecked. The first "
                          "--pattern must match the first line of each game"
                        : "may be about games, but matched no --pattern and went unchecked. Add a "
                          "pattern for such lines; one with only {} in it passes over them");
}
