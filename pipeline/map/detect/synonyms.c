#include "pipeline/map/detect/synonyms.h"

#include "pipeline/base/hash.h"

/*
 * A pattern is terms split by spaces, in any order. A term is alternatives split by "|", and is
 * optional if it starts with "?". A header fits if each of its words takes a term of its own.
 */
#define NUMBER "id|number|num|no|nr|n|index|idx"
#define WHO "player|bot|agent|model|user|engine|strategy|team|ai|policy"
#define LABEL "?name|id|username"
#define BOARD "board|state|position|grid|cells|observation|obs|fen|tabuleiro|tablero|brett|plateau"
#define TEXT "?state|string|str|text|repr|config|configuration"
#define LIST "history|sequence|seq|list|order|log|record|string"
#define MOVES "moves|actions|plays|positions|squares|plies"
#define MOVE "move|action|play"
#define COLUMN "col|column"

static const struct {
    int meaning, fit;
    const char *pattern;
} SYNONYMS[] = {
    {ROLE_GAME, FIT_BEST, "game|episode|partie|partida|spiel " NUMBER "|key|uuid|uid"},
    {ROLE_GAME, FIT_GOOD, "game|episode|match|gid|partie|partida|spiel|jogo ?" NUMBER "|key|uuid"},
    {ROLE_GAME, FIT_WEAK, "id|uuid"},
    {ROLE_X, FIT_BEST, "x|cross|crosses ?" WHO " ?" WHO " " LABEL},
    {ROLE_O, FIT_BEST, "o|nought|noughts|circle ?" WHO " ?" WHO " " LABEL},
    {ROLE_X, FIT_GOOD, WHO "|p 1|one|a|first " LABEL},
    {ROLE_O, FIT_GOOD, WHO "|p 2|two|b|second " LABEL},
    {ROLE_X, FIT_WEAK, "home|first ?" WHO " " LABEL},
    {ROLE_O, FIT_WEAK, "away|second ?" WHO " " LABEL},
    {NAME_SEAT_MARK, FIT_GOOD, WHO "|p|white|home|first ?1|one|a symbol|mark|side|piece|token"},
    {ROLE_FIRST, FIT_GOOD,
     "first|starter|starting|starts|started|start|opener ?player|mover|mark|side|symbol|turn|move "
     "?who|to ?went|goes|moved|plays"},
    {ROLE_BOARD, FIT_GOOD, BOARD " ?game|current ?board " TEXT},
    {NAME_FINAL_BOARD, FIT_GOOD,
     "final|end|last|terminal|ending|endgame " BOARD " ?game ?board " TEXT},
    {ROLE_BEFORE, FIT_GOOD, "before|pre|prev|previous|old|prior ?" BOARD " ?move " TEXT},
    {ROLE_AFTER, FIT_GOOD, "after|post|next|new|resulting ?" BOARD " ?move " TEXT},
    {ROLE_MOVES, FIT_BEST, MOVES " ?" LIST " ?game|all|played|made"},
    {ROLE_MOVES, FIT_BEST, MOVE " " LIST " ?game"},
    {ROLE_MOVES, FIT_GOOD,
     "history|sequence|transcript|trajectory|notation|pgn|record|replay ?game"},
    {ROLE_X_MOVES, FIT_GOOD, "x|1 ?" MOVES "|move ?" WHO "|p ?" LIST},
    {ROLE_O_MOVES, FIT_GOOD, "o|2 ?" MOVES "|move ?" WHO "|p ?" LIST},
    {ROLE_PLY, FIT_BEST, "ply|step|turn|move " NUMBER "|count|order"},
    {ROLE_PLY, FIT_GOOD, "ply|step|turn|sequence|seq|timestep|t"},
    {ROLE_PLY, FIT_WEAK, "move"},
    {ROLE_PLAYER, FIT_GOOD, WHO "|mover|who " LABEL " ?current|move|active"},
    {ROLE_PLAYER, FIT_WEAK, "name"},
    {ROLE_MARK, FIT_BEST,
     "mark|marker|symbol|piece|token|sign|letter|side|color|colour ?player|move|current"},
    {ROLE_MARK, FIT_GOOD, "player|turn|mover|who ?current|move|active ?player|to|" NUMBER},
    {ROLE_MOVE, FIT_BEST,
     MOVE " ?chosen|played|selected|taken|made ?square|cell|position|pos|coords"},
    {ROLE_MOVE, FIT_GOOD,
     "square|cell|position|pos|location|spot|coords|coordinates|decision|choice "
     "?board|chosen|played|selected ?" NUMBER},
    {ROLE_MOVE, FIT_WEAK, MOVE " index|idx|id"},
    {ROLE_ROW, FIT_GOOD, "row|r ?" MOVE "|cell|pos|position ?" NUMBER},
    {ROLE_COL, FIT_GOOD, COLUMN "|c ?" MOVE "|cell|pos|position ?" NUMBER},
    {NAME_ACROSS, FIT_GOOD, "x ?" MOVE "|cell|pos|position|coord"},
    {NAME_DOWN, FIT_GOOD, "y ?" MOVE "|cell|pos|position|coord"},
    {NAME_X_ROW, FIT_GOOD, "x row ?player|move"},
    {NAME_X_COL, FIT_GOOD, "x " COLUMN " ?player|move"},
    {NAME_O_ROW, FIT_GOOD, "o row ?player|move"},
    {NAME_O_COL, FIT_GOOD, "o " COLUMN " ?player|move"},
    {NAME_X_MOVE, FIT_GOOD, "x " MOVE " ?player"},
    {NAME_O_MOVE, FIT_GOOD, "o " MOVE " ?player"},
    {ROLE_RESULT, FIT_BEST,
     "result|winner|outcome|victor|resultado|resultat|ergebnis|gewinner|ganador|vencedor|gagnant "
     "?game|match ?final ?name|mark|symbol|player|side|id"},
    {ROLE_RESULT, FIT_BEST, "winning player|mark|symbol|side"},
    {ROLE_RESULT, FIT_GOOD, "won|win|verdict ?who|by"},
    {ROLE_RESULT, FIT_WEAK, "class|label|target|status|score ?game"},
    {NAME_COLOUR, FIT_GOOD, "black|white ?" WHO " " LABEL},
    {NAME_INDEX, FIT_GOOD, "unnamed 0"},
};

enum { MAX_WORDS = 8, MAX_TERMS = 6, SHORTEST_JOINED = 4 };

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
            words.count += !span_is(word, "the");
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
            bool fits = choice.len <= rest.len && (may_split || choice.len == rest.len) &&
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

Meanings synonyms_of(Span header) {
    Meanings meanings = {{0}};
    if (header.len > 64)
        return meanings;
    Words words = words_of(header);
    if (words.count == 1 && span_has(span_after(header, 1), '#')) /* "Game #" */
        words.at[words.count++] = span_of("number");
    for (int i = 0; words.count && words.count <= MAX_TERMS && i < COUNT_OF(SYNONYMS); i++)
        if (SYNONYMS[i].fit > meanings.fit[SYNONYMS[i].meaning] &&
            fits(&words, SYNONYMS[i].pattern))
            meanings.fit[SYNONYMS[i].meaning] = (uint8_t)SYNONYMS[i].fit;
    return meanings;
}

bool synonyms_same_words(Span a, Span b) {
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

int64_t synonyms_place(Span header, uint64_t *stem) {
    Words words = words_of(header);
    int64_t place = -1, number = 0;
    *stem = 1;
    for (int i = 0; i < words.count && i < MAX_WORDS; i++) {
        Span word = words.at[i];
        if (span_whole(word, &number) && number < 1000)
            place = place < 1000000 ? (place < 0 ? 0 : place * 1000) + number : place;
        else if (word.len > 1)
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
