#include "pipeline/map/claim.h"

#include "pipeline/base/text.h"
#include "pipeline/map/vocabulary.h"

enum { LONGEST_SENTENCE = 80 };

int truth_of(Span text) {
    text = without_point_zero(text);
    if (text.len == 1 && is_digit(text.at[0]))
        return text.at[0] <= '1' ? text.at[0] - '0' : -1;
    if (span_is_any(text, YES))
        return 1;
    return is_blank(text) || span_is_any(text, NO) ? 0 : -1;
}

Claim claim_opposite(Claim claim) {
    static const Claim PAIRS[][2] = {
        {CLAIM_X, CLAIM_O}, {CLAIM_FIRST, CLAIM_SECOND}, {CLAIM_SIDE, CLAIM_OPPONENT}};
    for (int i = 0; i < COUNT_OF(PAIRS); i++)
        if (claim == PAIRS[i][0] || claim == PAIRS[i][1])
            return PAIRS[i][claim == PAIRS[i][0]];
    return claim;
}

void claim_take_statement(const Row *row, Statement *statement) {
    static const uint8_t CLAIMS[] = {
        [ROLE_DRAW] = CLAIM_DRAW, [ROLE_X_WON] = CLAIM_X, [ROLE_O_WON] = CLAIM_O};
    const Reading *reading = row->reading;
    *statement = (Statement){.text = row_text(row, ROLE_RESULT), .side = (Claim)row_side(row)};
    /* A draw column is often only a test for a full board, so a winner outranks it. */
    for (Role role = ROLE_DRAW; role <= ROLE_O_WON; role++) {
        int truth = reading_has(reading, role) ? truth_of(row_text(row, role)) : 0;
        if (!truth)
            continue;
        bool is_clear = truth > 0 && (!statement->flagged || statement->flagged == CLAIM_DRAW);
        statement->flagged = is_clear ? CLAIMS[role] : CLAIM_UNKNOWN;
        if (!is_clear && !statement->text.len)
            statement->text = truth > 0 ? span_of("both won") : row_text(row, role);
    }
}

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

const Meaning *claim_find_meaning(Span text, const Meaning *meanings, int count) {
    for (int i = 0; i < count; i++)
        if (span_alike(text, meanings[i].word))
            return &meanings[i];
    for (int i = 0; i < count; i++)
        if (span_alike(without_stops(text), without_stops(meanings[i].word)) ||
            same_number(text, meanings[i].word))
            return &meanings[i];
    return NULL;
}

static Claim of_pair(Span text, const Span names[2], Claim first) {
    unsigned named = names_matching(text, names);
    return named == 1 ? first : named == 2 ? claim_opposite(first) : CLAIM_UNKNOWN;
}

static Claim of_name(Span text, const Entry *entry) {
    if (!entry || !text.len)
        return CLAIM_UNKNOWN;
    Claim claim = of_pair(text, entry->players, CLAIM_X);
    return claim != CLAIM_UNKNOWN ? claim : of_pair(text, entry->seats, CLAIM_FIRST);
}

/* The winner in "X wins" or "winner: ann". Leaves other text as it is. */
static Span without_win_words(Span text) {
    for (Span words = span_of(AFTER_A_WINNER); words.len;) {
        Span word = span_take(&words, '|');
        if (text.len > word.len && span_alike(span_after(text, text.len - word.len), word))
            return without_ends((Span){text.at, text.len - word.len}, " _-:");
    }
    for (Span words = span_of(BEFORE_A_WINNER); words.len;) {
        Span word = span_take(&words, '|');
        if (text.len > word.len && span_alike((Span){text.at, word.len}, word))
            return without_ends(span_after(text, word.len), " _-:");
    }
    return text;
}

static Claim of_keyword(Span text) {
    Span winner = without_win_words(text);
    if (winner.len == 1 && mark_of_letter(winner.at[0]))
        return (Claim)mark_of_letter(winner.at[0]);
    if (span_is_any(text, DRAW "|" DRAW_CELLS))
        return CLAIM_DRAW;
    if (span_is_any(text, "1-0|0-1"))
        return text.at[0] == '1' ? CLAIM_X : CLAIM_O;
    return is_blank(text) || span_is_any(text, NOT_OVER) ? CLAIM_NONE : CLAIM_UNKNOWN;
}

/* Where the first of the text's words that is among `choices` lies. `at` is NULL if none is. */
static Span find_word(Span text, const char *choices) {
    while (text.len) {
        Span word = span_take(&text, ' ');
        if (word.len && span_is_any(word, choices))
            return word;
    }
    return (Span){0};
}

/* "ann wins", "black wins", "ann X wins", "ann (X)", "Player O". */
static Claim of_winner(Span text, const Entry *entry) {
    Span winner = without_win_words(text);
    Span bare = without_ends(winner, "')");
    Mark mark = bare.len ? mark_of_letter(bare.at[bare.len - 1]) : MARK_NONE;
    Claim named = bare.len == 1 && mark ? CLAIM_UNKNOWN : of_name(winner, entry);
    if (named != CLAIM_UNKNOWN)
        return named;
    Mark word = winner.len > 2 && !is_digit(winner.at[1]) && !is_digit(winner.at[0])
                    ? mark_of_word(winner, &(Options){0})
                    : MARK_NONE;
    if (word || !mark)
        return word ? (Claim)word : CLAIM_UNKNOWN;
    Span rest = {bare.at, bare.len - 1};
    Span name = without_ends(rest, " _-('");
    if (!name.len || span_is_any(name, PLAYER))
        return (Claim)mark;
    /* The letter may only end a word, or a line that names both sides. */
    if (name.len == rest.len || span_has(name, ')'))
        return CLAIM_UNKNOWN;
    named = of_name(name, entry);
    if (named == CLAIM_X || named == CLAIM_O)
        return named == (Claim)mark ? named : CLAIM_UNKNOWN;
    /* With no word for winning and no brackets, "Bot O" may be just a name. */
    return winner.len < text.len || rest.at[rest.len - 1] == '(' ? (Claim)mark : CLAIM_UNKNOWN;
}

/* In "X won against O" and "Win against O", what follows is the loser. */
static Claim of_sentence(Span text, const Entry *entry) {
    Span against = find_word(text, AGAINST);
    if (!against.at)
        return of_winner(text, entry);
    Span before = span_trim(span_between(text.at, against.at)),
         loser = span_trim(span_between(against.at + against.len, text.at + text.len));
    if (span_is_any(before, WINS))
        return claim_opposite(of_winner(loser, entry));
    if (span_is_any(before, DRAW))
        return CLAIM_DRAW;
    return without_win_words(before).len < before.len ? of_winner(before, entry) : CLAIM_UNKNOWN;
}

/* "It is a tie", "game drawn", "match nul"; but not "no draw", nor a win for someone called Tie. */
static bool says_draw(Span clause) {
    Span draw = find_word(clause, DRAW);
    return span_is_any(clause, DRAW "|" DRAW_CELLS)
               ? clause.len > 2
               : draw.at && draw.at + draw.len == clause.at + clause.len &&
                     !find_word(clause, DENIALS "|" WINS "|" WINNER "|" AGAINST).at;
}

/* "Game 4: it is a tie!", "X wins (diagonal)". A bare name is no clause: it may be the loser's. */
static Claim of_clauses(Span text, const Entry *entry) {
    Claim found = CLAIM_UNKNOWN;
    for (size_t at = 0, end; at < text.len; at = end + 1) {
        for (end = at; end < text.len && !span_has(span_of(":,!()"), text.at[end]);)
            end++;
        Span clause = without_stops(span_trim((Span){text.at + at, end - at}));
        Claim claim = says_draw(clause)                            ? CLAIM_DRAW
                      : without_win_words(clause).len < clause.len ? of_sentence(clause, entry)
                                                                   : CLAIM_UNKNOWN;
        if (claim != CLAIM_UNKNOWN && found != CLAIM_UNKNOWN && claim != found)
            return CLAIM_UNKNOWN;
        found = claim == CLAIM_UNKNOWN ? found : claim;
    }
    return found;
}

/* "Player 1", where that is the heading of X's column. */
static Claim of_heading(Span text, const Reading *reading) {
    if (!reading_has(reading, ROLE_X) || !reading_has(reading, ROLE_O) || !text.len)
        return CLAIM_UNKNOWN;
    const Span headings[2] = {reading_name(reading, reading->roles[ROLE_X].first),
                              reading_name(reading, reading->roles[ROLE_O].first)};
    return of_pair(text, headings, CLAIM_X);
}

/* A flag or a lone X, O or D comes before a player's name, and a name before any other word. */
static Claim of_text(ClaimReader *reader, Span text, const Reading *reading, const Entry *entry) {
    size_t head = text.len ? (unsigned char)text.at[0] : 0,
           tail = text.len ? (unsigned char)text.at[text.len - 1] : 0;
    size_t slot = (text.len + head * 3 + tail * 8) % COUNT_OF(reader->known);
    Claim claim = reader->known[slot].claim;
    bool outranks_names = reader->known[slot].outranks_names;
    if (reader->known[slot].len != text.len + 1 ||
        !span_equal(text, (Span){reader->known[slot].text, text.len})) {
        const Meaning *meaning =
            claim_find_meaning(text, reading->request->results, reading->request->result_count);
        meaning =
            meaning ? meaning : claim_find_meaning(text, reading->meanings, reading->meaning_count);
        claim = meaning && meaning->claim != CLAIM_NAME ? meaning->claim
                                                        : of_keyword(without_stops(text));
        outranks_names =
            meaning ? meaning->claim != CLAIM_NAME : text.len <= 1 && claim != CLAIM_UNKNOWN;
        if (text.len <= sizeof reader->known[slot].text) {
            reader->known[slot].len = (uint8_t)(text.len + 1);
            reader->known[slot].claim = (uint8_t)claim;
            reader->known[slot].outranks_names = outranks_names;
            memcpy(reader->known[slot].text, text.len ? text.at : "", text.len);
        }
    }
    Claim named = outranks_names ? CLAIM_UNKNOWN : of_name(without_point_zero(text), entry);
    if (outranks_names || named != CLAIM_UNKNOWN || claim != CLAIM_UNKNOWN)
        return named != CLAIM_UNKNOWN ? named : claim;
    claim = of_sentence(without_stops(text), entry);
    claim =
        claim == CLAIM_UNKNOWN && text.len <= LONGEST_SENTENCE ? of_clauses(text, entry) : claim;
    return claim != CLAIM_UNKNOWN ? claim
                                  : of_heading(without_win_words(without_stops(text)), reading);
}

/* Tries the text again as Python prints bytes, as a name is stored, and with its case folded. */
static Claim of_odd_text(ClaimReader *reader, Span text, const Reading *reading,
                         const Entry *entry) {
    if (text.len > 3 && span_starts(text, "b'") && text.at[text.len - 1] == '\'')
        return of_text(reader, (Span){text.at + 2, text.len - 3}, reading, entry);
    Claim claim = CLAIM_UNKNOWN;
    for (int folded = 0; folded < 2 && claim == CLAIM_UNKNOWN && !text_is_plain(text); folded++) {
        reader->scratch.len = 0;
        (folded ? text_add_folded : text_add_name)(&reader->scratch, text);
        if (reader->scratch.len)
            claim = of_text(reader, buffer_span(&reader->scratch), reading, entry);
    }
    return claim;
}

Claim claim_read(ClaimReader *reader, const Statement *statement, const Reading *reading,
                 const Entry *entry) {
    Claim claim = of_text(reader, statement->text, reading, entry);
    if (claim == CLAIM_UNKNOWN)
        claim = of_odd_text(reader, statement->text, reading, entry);
    if (claim == CLAIM_SIDE || claim == CLAIM_OPPONENT)
        claim = !statement->side      ? CLAIM_UNKNOWN
                : claim == CLAIM_SIDE ? statement->side
                                      : claim_opposite(statement->side);
    return statement->flagged && (claim == CLAIM_NONE || claim == CLAIM_UNKNOWN)
               ? statement->flagged
               : claim;
}
