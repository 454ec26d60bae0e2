#include "pipeline/detect/words.h"

#include "pipeline/base/hash.h"
#include "pipeline/map/vocabulary.h"

/*
 * A pattern is terms split by spaces, in any order. A term is alternatives split by "|", and is
 * optional if it starts with "?". A header fits if each of its words takes a term of its own.
 */
// clang-format off
#define LABEL " ?id|username|" NAME
#define FOR_X "x|" CROSSES "|" BLACK "|" FIRST_SEAT
#define FOR_O "o|" NOUGHTS "|" WHITE "|" SECOND_SEAT
#define SEVERAL "players|agents|bots|models|teams|names"

static const struct {
    int meaning, fit;
    const char *pattern;
} PATTERNS[] = {
    {ROLE_GAME, FIT_BEST, GAME " " NUMBER "|key|uuid|uid"},
    {ROLE_GAME, FIT_GOOD, GAME "|match|gid ?" NUMBER "|key|uuid"},
    {ROLE_GAME, FIT_WEAK, "id|uuid|key|编号"},
    {NAME_SERIES, FIT_GOOD, SERIES "|uuid ?" NUMBER "|name|uuid"},
    {ROLE_X, FIT_BEST, "x|" CROSSES " ?" WHO "|players|played|was|is ?" WHO "|who|as|by ?1|2|one|two" LABEL},
    {ROLE_O, FIT_BEST, "o|" NOUGHTS " ?" WHO "|players|played|was|is ?" WHO "|who|as|by ?1|2|one|two" LABEL},
    {ROLE_X, FIT_GOOD, BLACK " ?" WHO "|players" LABEL},
    {ROLE_O, FIT_GOOD, WHITE " ?" WHO "|players" LABEL},
    {ROLE_X, FIT_GOOD, WHO "|p " FIRST_SEAT " ?" WHO "|type" LABEL},
    {ROLE_O, FIT_GOOD, WHO "|p " SECOND_SEAT " ?" WHO "|type" LABEL},
    {ROLE_X, FIT_WEAK, "home|host|first|先手 ?" WHO LABEL},
    {ROLE_O, FIT_WEAK, "away|guest|second|后手 ?" WHO LABEL},
    {ROLE_X, FIT_WEAK, SEVERAL " 1" LABEL},
    {ROLE_O, FIT_WEAK, SEVERAL " 2" LABEL},
    {ROLE_KEEPER, FIT_GOOD, WHO "|me|keeper|owner ?" OWN LABEL},
    {ROLE_OPPONENT, FIT_GOOD, OPPONENT " ?type|" WHO LABEL},
    {ROLE_SIDE, FIT_BEST, OWN " " MARK " ?player"},
    {ROLE_SIDE, FIT_BEST, "played|playing|plays|play as ?i|" OWN "|" WHO},
    {ROLE_SIDE, FIT_GOOD, "i played|play|am|was"},
    {ROLE_SIDE, FIT_GOOD, MARK "|role|plays ?" WHO "|computer"},
    {ROLE_FIRST, FIT_GOOD, STARTS " ?" WHO "|mover|mark|side|symbol|turn|move "
                           "?who|to|quien|quem|qui ?went|goes|moved|plays"},
    {NAME_STARTED, FIT_GOOD, "x|o " STARTS " ?went|goes|moved|moves|plays|played ?is|did|was ?player"},
    {ROLE_SIZE, FIT_GOOD, SIZE " ?" BOARD},
    {ROLE_SIZE, FIT_WEAK, "n|board|grid|width ?board|grid"},
    {ROLE_K, FIT_GOOD, "k|connect|streak ?win|n"},
    {ROLE_K, FIT_GOOD, "win|winning|line length|len|condition|size|count ?to"},
    {ROLE_K, FIT_GOOD, "in row ?a ?k|n"},
    {ROLE_BOARD, FIT_GOOD, BOARD " ?game|current ?board ?" TEXT},
    {NAME_FINAL_BOARD, FIT_GOOD, FINAL " " BOARD " ?game ?board ?" TEXT},
    {NAME_FINAL_BOARD, FIT_GOOD, "final|end|终局"},
    {ROLE_BEFORE, FIT_GOOD, BEFORE " ?" BOARD " ?move ?" TEXT},
    {ROLE_AFTER, FIT_GOOD, AFTER " ?" BOARD " ?move ?" TEXT},
    {ROLE_MOVES, FIT_BEST, MOVES " ?" LIST " ?game|all|played|made"},
    {ROLE_MOVES, FIT_BEST, MOVE " " LIST " ?game"},
    {ROLE_MOVES, FIT_GOOD, HISTORY " ?game"},
    {ROLE_X_MOVES, FIT_GOOD, "x|" CROSSES "|" BLACK " ?" MOVES "|move ?" WHO "|p ?" LIST},
    {ROLE_O_MOVES, FIT_GOOD, "o|" NOUGHTS "|" WHITE " ?" MOVES "|move ?" WHO "|p ?" LIST},
    {ROLE_X_MOVES, FIT_GOOD, "1 " MOVES "|" LIST " ?" WHO "|p ?move|" LIST},
    {ROLE_O_MOVES, FIT_GOOD, "2 " MOVES "|" LIST " ?" WHO "|p ?move|" LIST},
    {ROLE_X_MOVES, FIT_GOOD, "1 " WHO "|p ?move"},
    {ROLE_O_MOVES, FIT_GOOD, "2 " WHO "|p ?move"},
    {ROLE_PLY, FIT_BEST, TURN "|" MOVE " " NUMBER "|count|order"},
    {ROLE_PLY, FIT_GOOD, TURN "|sequence|seq|timestep|t|order|orden|ordem|ordre"},
    {ROLE_PLY, FIT_WEAK, MOVE "|no|n|nr|number|index"},
    {ROLE_PLAYER, FIT_GOOD, WHO "|mover|who|by ?current|move|active" LABEL},
    {ROLE_PLAYER, FIT_WEAK, NAME},
    {ROLE_MARK, FIT_BEST, MARK " ?player|move|current"},
    {ROLE_MARK, FIT_GOOD, PLAYER "|turn|turno|mover|who|by ?current|move|active ?player|to|" NUMBER},
    {ROLE_MOVE, FIT_BEST, MOVE " ?chosen|played|selected|taken|made ?" SQUARE},
    {ROLE_MOVE, FIT_GOOD, SQUARE "|decision|choice ?board|chosen|played|selected ?" NUMBER},
    {ROLE_MOVE, FIT_WEAK, MOVE " index|idx|id"},
    {ROLE_MOVE, FIT_WEAK, "index|idx|field|box|tile|slot|button"},
    {ROLE_ROW, FIT_BEST, ROW " ?" MOVE "|cell|pos|position ?" NUMBER},
    {ROLE_COL, FIT_BEST, COLUMN " ?" MOVE "|cell|pos|position ?" NUMBER},
    {ROLE_ROW, FIT_GOOD, "y ?" MOVE "|cell|pos|position|coord"},
    {ROLE_COL, FIT_GOOD, "x ?" MOVE "|cell|pos|position|coord"},
    {NAME_X_ROW, FIT_GOOD, "x " ROW " ?player|move"},
    {NAME_X_COL, FIT_GOOD, "x " COLUMN " ?player|move"},
    {NAME_O_ROW, FIT_GOOD, "o " ROW " ?player|move"},
    {NAME_O_COL, FIT_GOOD, "o " COLUMN " ?player|move"},
    {NAME_X_MOVE, FIT_GOOD, "x " MOVE " ?player"},
    {NAME_O_MOVE, FIT_GOOD, "o " MOVE " ?player"},
    {NAME_ACCEPTED, FIT_GOOD, VALID " ?is|was ?" MOVE},
    {NAME_ACCEPTED, FIT_WEAK, STATUS " ?" MOVE "|attempt"},
    {NAME_REJECTED, FIT_GOOD, INVALID " ?is|was ?" MOVE},
    {ROLE_RESULT, FIT_BEST, RESULT "|" WINNER " ?" GAME "|match ?final|" OWN
                            " ?name|mark|symbol|player|side|id|color"},
    {ROLE_RESULT, FIT_BEST, "winning player|mark|symbol|side"},
    {ROLE_RESULT, FIT_WEAK, "end|final state|status"},
    {ROLE_RESULT, FIT_GOOD, "won|win|verdict ?who|by"},
    {ROLE_RESULT, FIT_WEAK, RESULT "|" WINNER "|" REWARD "|won|win|class|label|target|status|end ?"
                            GAME "|final|total ?" OWN "|" WHO " ?" NUMBER "|code"},
    {ROLE_RESULT, FIT_WEAK, REWARD "|" RESULT " ?" GAME "|final|total ?" OWN "|" WHO "|p ?" FOR_X "|" FOR_O},
    {NAME_X_RESULT, FIT_GOOD, FOR_X " " WINS " ?" WHO "|p ?is|did"},
    {NAME_O_RESULT, FIT_GOOD, FOR_O " " WINS " ?" WHO "|p ?is|did"},
    {NAME_X_RESULT, FIT_GOOD, FOR_X " " RESULT "|" REWARD " ?" WHO "|p ?for"},
    {NAME_O_RESULT, FIT_GOOD, FOR_O " " RESULT "|" REWARD " ?" WHO "|p ?for"},
    {ROLE_DRAW, FIT_GOOD, DRAW " ?is|was|ended|es|est|是否 ?in|a ?game|match"},
    {ROLE_X_WON, FIT_GOOD, FOR_X " " WINS "|winner ?" WHO "|p ?is|did"},
    {ROLE_O_WON, FIT_GOOD, FOR_O " " WINS "|winner ?" WHO "|p ?is|did"},
    {ROLE_RESULT, FIT_WEAK, FOR_X "|" FOR_O " " WINS "|winner ?" WHO "|p ?is|did"},
    {ROLE_DONE, FIT_BEST, "done|dones|terminated|terminations ?is ?episode"},
    {ROLE_DONE, FIT_GOOD, "terminal|terminals|finished|ended|over ?is ?game|episode"},
    {ROLE_TRUNCATED, FIT_GOOD, "truncated|truncation|truncations ?is ?time ?limit"},
    {NAME_INDEX, FIT_GOOD, "unnamed 0"},
};
// clang-format on

enum { MAX_WORDS = 8, MAX_TERMS = 6, SHORTEST_JOINED = 4 };
enum { LONGEST_HEADER = 64 };

typedef struct {
    Span at[MAX_WORDS];
    int count; /* may pass MAX_WORDS */
} Words;

static bool is_word_byte(char c) {
    return is_letter(c) || is_digit(c) || (signed char)c < 0;
}

static bool starts_word(Span text, size_t i) {
    char before = text.at[i - 1], c = text.at[i];
    bool upper = c != lower(c), was_upper = before != lower(before);
    bool lower_follows =
        i + 1 < text.len && is_letter(text.at[i + 1]) && text.at[i + 1] == lower(text.at[i + 1]);
    return is_digit(c) != is_digit(before) || (upper && (!was_upper || lower_follows));
}

/* Splits at separators, digits and capitals, leaving out a remark in brackets. */
static Words words_of(Span text) {
    Words words = {0};
    for (size_t i = 0; i < text.len;) {
        size_t end = i + 1;
        if (is_opener(text.at[i]) && words.count && i + 2 < text.len && !is_closer(text.at[i + 2]))
            break;
        if (is_word_byte(text.at[i])) {
            while (end < text.len && is_word_byte(text.at[end]) && !starts_word(text, end))
                end++;
            Span word = {text.at + i, end - i};
            if (words.count < MAX_WORDS)
                words.at[words.count] = word;
            words.count += !span_is_any(word, "the|de|da|do|del|du|des");
        }
        i = end;
    }
    return words;
}

typedef struct {
    Span at[MAX_TERMS];
    int count;
    unsigned needed;
} Terms;

/* Gives each word a term that is not `used`. `rest` is what is left of the word before `next`. */
// NOLINTNEXTLINE(misc-no-recursion): at most MAX_TERMS deep
static bool assign(const Words *words, int next, Span rest, const Terms *terms, unsigned used) {
    if (!rest.len && next == words->count)
        return (terms->needed & ~used) == 0;
    bool may_split = rest.len > 0;
    if (!rest.len) {
        rest = words->at[next++];
        may_split = rest.len >= SHORTEST_JOINED; /* "playerx", but not "idx" */
    }
    for (int i = 0; i < terms->count; i++)
        for (Span choices = terms->at[i]; !(used & 1U << i) && choices.len;) {
            Span choice = span_take(&choices, '|');
            bool fits = lower(rest.at[0]) == choice.at[0] && choice.len <= rest.len &&
                        (may_split || choice.len == rest.len) &&
                        span_alike((Span){rest.at, choice.len}, choice);
            if (fits && assign(words, next, span_after(rest, choice.len), terms, used | 1U << i))
                return true;
        }
    return false;
}

static bool fits(const Words *words, const char *pattern) {
    Terms terms = {0};
    for (Span rest = span_of(pattern); rest.len && terms.count < MAX_TERMS; terms.count++) {
        Span term = span_take(&rest, ' ');
        bool optional = term.at[0] == '?';
        terms.at[terms.count] = span_after(term, optional);
        terms.needed |= optional ? 0 : 1U << terms.count;
    }
    return assign(words, 0, (Span){0}, &terms, 0);
}

static Fits fits_of(Span header) {
    Fits found = {{0}};
    Words words = words_of(header.len > LONGEST_HEADER ? (Span){0} : header);
    if (words.count == 1 && header.at[0] != '#' && span_has(header, '#')) /* "Game #" */
        words.at[words.count++] = span_of("number");
    for (int i = 0; words.count && words.count <= MAX_TERMS && i < COUNT_OF(PATTERNS); i++)
        if (PATTERNS[i].fit > found.fit[PATTERNS[i].meaning] && fits(&words, PATTERNS[i].pattern))
            found.fit[PATTERNS[i].meaning] = (uint8_t)PATTERNS[i].fit;
    for (int i = 0; i < words.count && i < MAX_WORDS; i++)
        if (span_is_any(words.at[i], OTHER_WORDS))
            found.fit[NAME_OTHER] = FIT_GOOD;
    return found;
}

bool words_are_known(const Fits *fits) {
    for (int meaning = 0; meaning < NAME_OTHER; meaning++)
        if (fits->fit[meaning])
            return true;
    return false;
}

/* In a dotted name, what only holds the columns adds nothing to them: "moves.row" is a row. */
Fits words_fits(Span header) {
    for (Span rest = header; span_has(rest, '.');) {
        Fits whole = fits_of(rest), holder = fits_of(span_take(&rest, '.'));
        bool holds_moves = holder.fit[ROLE_MOVES] || holder.fit[ROLE_MOVE] || holder.fit[ROLE_PLY];
        bool is_a_thing = words_are_known(&holder) && !holder.fit[ROLE_GAME] &&
                          holder.fit[ROLE_RESULT] < FIT_GOOD;
        if (!holds_moves && (words_are_known(&whole) || is_a_thing || holder.fit[NAME_OTHER]))
            return whole;
        if (holds_moves && span_is(rest, "id"))
            return whole;
        header = rest;
    }
    return fits_of(header);
}

bool words_same(Span a, Span b) {
    size_t matched = 0;
    for (;; a = span_after(a, 1), b = span_after(b, 1), matched++) {
        while (a.len && !is_word_byte(a.at[0]))
            a = span_after(a, 1);
        while (b.len && !is_word_byte(b.at[0]))
            b = span_after(b, 1);
        if (!a.len || !b.len || lower(a.at[0]) != lower(b.at[0]))
            return !a.len && !b.len && matched;
    }
}

static bool has_word(const Words *words, Span word) {
    for (int i = 0; i < words->count && i < MAX_WORDS; i++)
        if (span_alike(words->at[i], word))
            return true;
    return false;
}

bool words_have_any(Span text, const char *choices) {
    Words words = words_of(text);
    for (int i = 0; i < words.count && i < MAX_WORDS; i++)
        if (span_is_any(words.at[i], choices))
            return true;
    return false;
}

bool words_name_mark_of(Span header, Span one, Span other) {
    Words words = words_of(header), ones = words_of(one), others = words_of(other);
    if (!words_have_any(header, MARK "|" MARKS "|role|plays|played|playing|as|is"))
        return false;
    for (int i = 0; i < words.count && i < MAX_WORDS; i++)
        if (has_word(&ones, words.at[i]) && !has_word(&others, words.at[i]))
            return true;
    return false;
}

bool words_differ_by_mark(Span for_x, Span for_o) {
    Words ours = words_of(for_x), theirs = words_of(for_o);
    int marks = 0;
    for (int i = 0; i < ours.count && i < MAX_WORDS && ours.count == theirs.count; i++)
        if (span_is(ours.at[i], "x") && span_is(theirs.at[i], "o"))
            marks++;
        else if (!span_alike(ours.at[i], theirs.at[i]))
            return false;
    return marks == 1;
}

/* top-left is 0, and TM is 1. */
static int64_t compass_place(const Words *words) {
    static const char *const SHORT[] = {
        "tl|nw|ul", "tm|tc|n",  "tr|ne|ur", "ml|cl|w", "mm|mc|cc|c|center|centre|middle",
        "mr|cr|e",  "bl|sw|ll", "bm|bc|s",  "br|se|lr"};
    static const char *const DOWN[] = {"top|upper", "middle|mid|center|centre", "bottom|lower|bot"};
    static const char *const ACROSS[] = {"left", "middle|mid|center|centre", "right"};
    for (int place = 0; place < COUNT_OF(SHORT); place++)
        if (words->count == 1 ? span_is_any(words->at[0], SHORT[place])
                              : span_is_any(words->at[0], DOWN[place / 3]) &&
                                    span_is_any(words->at[1], ACROSS[place % 3]))
            return place;
    return -1;
}

int64_t words_place(Span header, uint64_t *stem) {
    Words words = words_of(header);
    int64_t place = -1, number = 0;
    *stem = 1;
    for (int i = 0; i < words.count && i < MAX_WORDS; i++) {
        Span word = words.at[i];
        if (span_whole(word, &number) && number < 1000)
            place = place < 1000000 ? (place < 0 ? 0 : place * 1000) + number : place;
        else if (word.len > 1 && !span_is_any(word, "st|nd|rd|th"))
            *stem = hash_with(*stem, (Span){(char[]){lower(word.at[0]),
                                                     lower(word.at[word.len - 1]), (char)word.len},
                                            3});
    }
    if (place < 0) {
        place = words.count ? compass_place(&words) : -1;
        *stem = 0;
    }
    return place;
}
