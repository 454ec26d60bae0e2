#include "ext/audit/result_words.h"

#include "ext/audit/vocabulary.h"
#include "ext/rules/cells.h"

enum { LONGEST_SENTENCE = 80 };

Claim claim_opposite(Claim claim) {
    static const Claim PAIRS[][2] = {
        {CLAIM_X, CLAIM_O}, {CLAIM_FIRST, CLAIM_SECOND}, {CLAIM_SIDE, CLAIM_OPPONENT}};
    for (int i = 0; i < COUNT_OF(PAIRS); i++)
        if (claim == PAIRS[i][0] || claim == PAIRS[i][1])
            return PAIRS[i][claim == PAIRS[i][0]];
    return claim;
}

static bool is_same_name(Span a, Span b) {
    for (;; a = span_after(a, 1), b = span_after(b, 1)) {
        while (a.len && is_space(a.at[0]))
            a = span_after(a, 1);
        while (b.len && is_space(b.at[0]))
            b = span_after(b, 1);
        if (!a.len || !b.len || lower(a.at[0]) != lower(b.at[0]))
            return !a.len && !b.len;
    }
}

static bool is_part_of(Span text, Span name) {
    if (name.len <= text.len)
        return false;
    size_t rest = name.len - text.len;
    return (name.at[text.len] == '/' && span_alike(text, (Span){name.at, text.len})) ||
           (name.at[rest - 1] == '/' && span_alike(text, span_after(name, rest)));
}

unsigned names_matching(Span text, const Span names[2]) {
    if (!text.len)
        return 0;
    unsigned found = span_equal(text, names[0]) + 2U * span_equal(text, names[1]);
    if (!found)
        found = is_same_name(text, names[0]) + 2U * is_same_name(text, names[1]);
    return found ? found : is_part_of(text, names[0]) + 2U * is_part_of(text, names[1]);
}

Mark mark_of_word(Span text, const Options *options) {
    if (!text.len || (text.len == 1 && mark_of_letter(text.at[0]) && !options->has_marks))
        return text.len ? mark_of_letter(text.at[0]) : MARK_NONE;
    int mark = cell_read(text, options);
    if (mark < 0 && options->has_marks)
        mark = cell_read(text, &(Options){0});
    if (mark > 0)
        return (Mark)mark;
    if (span_is_any(text, "b|player x|player_x|playerx|" BLACK "|" CROSSES "|" X_SIGNS))
        return MARK_X;
    return span_is_any(text, "w|player o|player_o|playero|" WHITE "|" NOUGHTS "|" O_SIGNS)
               ? MARK_O
               : MARK_NONE;
}

static Span without_ends(Span text, const char *bytes) {
    while (text.len && span_has(span_of(bytes), text.at[0]))
        text = span_after(text, 1);
    while (text.len && span_has(span_of(bytes), text.at[text.len - 1]))
        text.len--;
    return text;
}

Span without_stops(Span text) {
    while (text.len > 1 && (text.at[text.len - 1] == '.' || text.at[text.len - 1] == '!'))
        text.len--;
    return text;
}

/* Drops one of the `endings`, or else one of the `openings`, with the gap beside it. */
static Span without_words(Span text, const char *endings, const char *openings) {
    for (Span words = span_of(endings); words.len;) {
        Span word = span_take(&words, '|');
        if (text.len > word.len && span_alike(span_after(text, text.len - word.len), word))
            return without_ends((Span){text.at, text.len - word.len}, " _-:");
    }
    for (Span words = span_of(openings); words.len;) {
        Span word = span_take(&words, '|');
        if (text.len > word.len && span_alike((Span){text.at, word.len}, word))
            return without_ends(span_after(text, word.len), " _-:");
    }
    return text;
}

Span result_winner_in(Span text) {
    return without_words(without_stops(text), AFTER_A_WINNER, BEFORE_A_WINNER);
}

static Span loser_in(Span text) {
    return without_words(text, AFTER_A_LOSER, "loser");
}

static bool speaks_of_winning(Span text) {
    return result_winner_in(text).len < text.len || loser_in(text).len < text.len;
}

static Claim claim_for_one_of(Span text, const Span names[2], Claim first) {
    unsigned named = names_matching(text, names);
    return named == 1 ? first : named == 2 ? claim_opposite(first) : CLAIM_UNKNOWN;
}

Claim result_of_name(Span text, const Names *names) {
    if (!names || !text.len)
        return CLAIM_UNKNOWN;
    Claim claim = claim_for_one_of(text, names->players, CLAIM_X);
    return claim != CLAIM_UNKNOWN ? claim : claim_for_one_of(text, names->seats, CLAIM_FIRST);
}

Claim result_of_word(Span text) {
    text = without_stops(text);
    Span winner = text.len > 1 ? result_winner_in(text) : text;
    if (winner.len == 1 && mark_of_letter(winner.at[0]))
        return (Claim)mark_of_letter(winner.at[0]);
    if (span_is_any(text, DRAW_CELLS "|" DRAW))
        return CLAIM_DRAW;
    if (span_is_any(text, "1-0|0-1"))
        return text.at[0] == '1' ? CLAIM_X : CLAIM_O;
    return is_blank(text) || span_is_any(text, NOT_OVER) ? CLAIM_NONE : CLAIM_UNKNOWN;
}

/* "ann X", "ann (X)", "Player O". With no word for winning, "Bot O" may be just a name. */
static Claim win_by_last_letter(Span who, bool has_a_verb, const Names *names) {
    Span bare = without_ends(who, "')");
    Mark mark = bare.len ? mark_of_letter(bare.at[bare.len - 1]) : MARK_NONE;
    if (!mark)
        return CLAIM_UNKNOWN;
    Span rest = {bare.at, bare.len - 1}, name = without_ends(rest, " _-('");
    if (!name.len || span_is_any(name, PLAYER))
        return (Claim)mark;
    /* The letter may only end a word, or a line that names both sides. */
    if (name.len == rest.len || span_has(name, ')'))
        return CLAIM_UNKNOWN;
    Claim named = result_of_name(name, names);
    if (named == CLAIM_X || named == CLAIM_O)
        return named == (Claim)mark ? named : CLAIM_UNKNOWN;
    return has_a_verb || rest.at[rest.len - 1] == '(' ? (Claim)mark : CLAIM_UNKNOWN;
}

/* The win of "ann", "black", "the first player" or "Player O". */
static Claim win_of(Span who, bool has_a_verb, const Names *names) {
    Span bare = without_ends(who, "')");
    bool is_a_letter = bare.len == 1 && mark_of_letter(bare.at[0]);
    Claim named = is_a_letter ? CLAIM_UNKNOWN : result_of_name(who, names);
    if (named != CLAIM_UNKNOWN)
        return named;
    if (span_is_any(who, FIRST_MOVER "|" SECOND_MOVER))
        return span_is_any(who, FIRST_MOVER) ? CLAIM_FIRST : CLAIM_SECOND;
    bool is_a_word = who.len > 2 && !is_digit(who.at[0]) && !is_digit(who.at[1]);
    Mark mark = is_a_word ? mark_of_word(who, &(Options){0}) : MARK_NONE;
    return mark ? (Claim)mark : win_by_last_letter(who, has_a_verb, names);
}

/* "ann wins", "X loses", or only who won. */
static Claim result_of_phrase(Span text, const Names *names) {
    Span winner = result_winner_in(text), loser = loser_in(text);
    Claim claim = win_of(winner, winner.len < text.len, names);
    return claim == CLAIM_UNKNOWN && loser.len < text.len
               ? claim_opposite(win_of(loser, true, names))
               : claim;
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

/* In "X won against O" and "Win against O", what follows is the loser. */
static Claim result_of_clause(Span text, const Names *names) {
    Span against = find_word(text, AGAINST);
    if (!against.at)
        return result_of_phrase(text, names);
    Span before = span_trim(span_between(text.at, against.at)),
         after = span_trim(span_between(against.at + against.len, text.at + text.len));
    if (span_is_any(before, WINS))
        return claim_opposite(result_of_phrase(after, names));
    if (span_is_any(before, DRAW))
        return CLAIM_DRAW;
    return speaks_of_winning(before) ? result_of_phrase(before, names) : CLAIM_UNKNOWN;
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
static Claim result_of_clauses(Span text, const Names *names) {
    Claim found = CLAIM_UNKNOWN;
    for (size_t at = 0, end; at < text.len; at = end + 1) {
        for (end = at; end < text.len && !span_has(span_of(":,!()"), text.at[end]);)
            end++;
        Span clause = without_stops(span_trim((Span){text.at + at, end - at}));
        Claim claim = says_draw(clause)           ? CLAIM_DRAW
                      : speaks_of_winning(clause) ? result_of_clause(clause, names)
                                                  : CLAIM_UNKNOWN;
        if (claim != CLAIM_UNKNOWN && found != CLAIM_UNKNOWN && claim != found)
            return CLAIM_UNKNOWN;
        found = claim == CLAIM_UNKNOWN ? found : claim;
    }
    return found;
}

Claim result_of_sentence(Span text, const Names *names) {
    Claim claim = result_of_clause(without_stops(text), names);
    return claim == CLAIM_UNKNOWN && text.len <= LONGEST_SENTENCE ? result_of_clauses(text, names)
                                                                  : claim;
}
