#include "pipeline/map/claim.h"

#include "pipeline/base/text.h"

static const char DRAWS[] =
    "draw|tie|d|its a tie|its a draw|drawn|tied|stalemate|cat|cats game|cat's game|draw "
    "game|tie game|game drawn|game tied|it's a draw|it's a tie|"
    "a draw|a tie|1/2-1/2|1/2|0.5-0.5|1\xe2\x81\x84"
    "2-1\xe2\x81\x84"
    "2";
static const char NO_RESULTS[] =
    "*|ongoing|unfinished|in progress|in_progress|pending|incomplete|playing";
static const char *const WIN_AFTER[] = {"is the winner", "has won", "victory", "winner",
                                        "wins",          "won",     "win"};
static const char *const WIN_BEFORE[] = {"winner is", "winner", "won by", "win for", "win"};

static Span without_ends(Span text, const char *bytes) {
    while (text.len && span_has(span_of(bytes), text.at[0]))
        text = span_after(text, 1);
    while (text.len && span_has(span_of(bytes), text.at[text.len - 1]))
        text.len--;
    return text;
}

static Span without_stops(Span text) {
    while (text.len > 1 && (text.at[text.len - 1] == '.' || text.at[text.len - 1] == '!'))
        text.len--;
    return text;
}

/* 1.0 is 1, and 0,5 is 0.50. */
static bool same_number(Span a, Span b) {
    int64_t x = 0, y = 0;
    if (span_whole(a, &x))
        return span_whole(b, &y) && x == y;
    static const char HALVES[] = "0.5|0,5|.5|0.50|0,50|5e-1|5e-01|5.0e-01|5.000000000000000000e-01";
    return span_is_any(a, HALVES) && span_is_any(b, HALVES);
}

static Claim of_flags(Span text, const Request *request) {
    for (int i = 0; i < request->result_count; i++)
        if (span_alike(text, request->results[i].word))
            return request->results[i].claim;
    for (int i = 0; i < request->result_count; i++) {
        Span word = request->results[i].word;
        if (span_alike(without_stops(text), without_stops(word)) || same_number(text, word))
            return request->results[i].claim;
    }
    return CLAIM_UNKNOWN;
}

static Claim of_pair(Span text, const Span names[2], Claim first) {
    bool one = span_equal(text, names[0]), other = span_equal(text, names[1]);
    if (!one && !other) {
        one = span_alike(text, names[0]);
        other = span_alike(text, names[1]);
    }
    return one == other ? CLAIM_UNKNOWN : (Claim)(first + other);
}

static Claim of_name(Span text, const Entry *entry) {
    if (!entry || !text.len)
        return CLAIM_UNKNOWN;
    Claim claim = of_pair(text, entry->players, CLAIM_X);
    return claim != CLAIM_UNKNOWN ? claim : of_pair(text, entry->seats, CLAIM_FIRST);
}

static Claim of_keyword(Span text) {
    if (text.len == 1 && mark_of_letter(text.at[0]))
        return (Claim)mark_of_letter(text.at[0]);
    if (span_is_any(text, DRAWS))
        return CLAIM_DRAW;
    if (span_is_any(text, "1-0|0-1"))
        return text.at[0] == '1' ? CLAIM_X : CLAIM_O;
    return span_is_null(text) || span_is_any(text, NO_RESULTS) ? CLAIM_NONE : CLAIM_UNKNOWN;
}

/* The winner in "X wins" or "winner: ann". Leaves other text as it is. */
static Span without_win_words(Span text) {
    for (int i = 0; i < COUNT_OF(WIN_AFTER); i++) {
        size_t len = strlen(WIN_AFTER[i]);
        if (text.len > len && span_is(span_after(text, text.len - len), WIN_AFTER[i]))
            return without_ends((Span){text.at, text.len - len}, " _-:");
    }
    for (int i = 0; i < COUNT_OF(WIN_BEFORE); i++)
        if (span_starts(text, WIN_BEFORE[i]))
            return without_ends(span_after(text, strlen(WIN_BEFORE[i])), " _-:");
    return text;
}

/* "ann wins", "X wins", "ann X wins", "ann (X)", "Player O". */
static Claim of_sentence(Span text, const Entry *entry) {
    Span winner = without_win_words(text);
    Span bare = without_ends(winner, "')");
    Mark mark = bare.len ? mark_of_letter(bare.at[bare.len - 1]) : MARK_NONE;
    Claim named = bare.len == 1 && mark ? CLAIM_UNKNOWN : of_name(winner, entry);
    if (named != CLAIM_UNKNOWN || !mark)
        return named;
    Span rest = {bare.at, bare.len - 1};
    Span name = without_ends(rest, " _-('");
    if (!name.len || span_is(name, "player"))
        return (Claim)mark;
    if (name.len == rest.len) /* the letter only ends a word */
        return CLAIM_UNKNOWN;
    named = of_name(name, entry);
    if (named == CLAIM_X || named == CLAIM_O)
        return named == (Claim)mark ? named : CLAIM_UNKNOWN;
    return winner.len < text.len ? (Claim)mark : CLAIM_UNKNOWN;
}

/* "Player 1", where that is the heading of X's column. */
static Claim of_heading(Span text, const Reading *reading) {
    if (!reading_has(reading, ROLE_X) || !reading_has(reading, ROLE_O) || !text.len)
        return CLAIM_UNKNOWN;
    const Span headings[2] = {reading_name(reading, reading->roles[ROLE_X].at[0]),
                              reading_name(reading, reading->roles[ROLE_O].at[0])};
    return of_pair(text, headings, CLAIM_X);
}

static Claim of_text(Span text, const Reading *reading, const Entry *entry) {
    Claim claim = of_flags(text, reading->request);
    if (claim == CLAIM_UNKNOWN && reading->results_are_names)
        claim = of_name(text, entry);
    if (claim == CLAIM_UNKNOWN)
        claim = of_keyword(without_stops(text));
    if (claim == CLAIM_UNKNOWN && !is_digit(text.at[0]))
        claim = of_name(text, entry);
    int64_t number = 0;
    if (claim != CLAIM_UNKNOWN || span_whole(text, &number))
        return claim;
    claim = of_sentence(without_stops(text), entry);
    return claim != CLAIM_UNKNOWN ? claim
                                  : of_heading(without_win_words(without_stops(text)), reading);
}

Claim claim_read_words(Span text, const Reading *reading, const Entry *entry, Buffer *scratch) {
    if (!text.len) {
        Claim claim = of_flags(text, reading->request);
        return claim == CLAIM_UNKNOWN ? CLAIM_NONE : claim;
    }
    Claim claim = of_text(text, reading, entry);
    if (claim == CLAIM_UNKNOWN && text.len > 3 && span_starts(text, "b'") &&
        text.at[text.len - 1] == '\'')
        return of_text((Span){text.at + 2, text.len - 3}, reading, entry);
    if (claim != CLAIM_UNKNOWN || text_is_plain(text))
        return claim;
    for (int folded = 0; folded < 2 && claim == CLAIM_UNKNOWN; folded++) {
        scratch->len = 0;
        (folded ? text_add_folded : text_add_name)(scratch, text);
        if (scratch->len)
            claim = of_text(buffer_span(scratch), reading, entry);
    }
    return claim;
}
