/* Tells the readers what a name is about, by the words that detection knows in headers. */
#include <pthread.h>

#include "pipeline/flow/log_parts.h"
#include "pipeline/map/vocabulary.h"

enum { LONGEST_NAME = 64, SIDE = TOPIC_OTHER + 1 /* a player, if the name says nothing else */ };

/* A word has the topic of the first row that has it, or that has it without a plural's s. */
// clang-format off
static const struct {
    int topic;
    const char *words;
} WORDS[] = {
    {TOPIC_HISTORY, HISTORY "|log|list|steps|actions|plays|events|attempts|states|boards|positions"},
    {TOPIC_BOARD, "squares"},
    {TOPIC_MOVES, MOVES "|turns|步骤"},
    {TOPIC_SQUARE, MOVE "|" SQUARE "|" ROW "|" COLUMN "|coord"},
    {TOPIC_BOARD, BOARD},
    {TOPIC_RESULT, RESULT "|" WINNER},
    {TOPIC_OUTCOME, WINS "|" LOSSES "|" DRAW},
    {TOPIC_REWARD, REWARD "|utilities"},
    {TOPIC_GAME, GAME "|" SERIES "|matches|partien|spiele|room"},
    {TOPIC_PLAYER, WHO "|" MARK "|" OPPONENT "|participant|jugadores|jogadores|people|person|"
                   "account|profile|member|student|seat|role"},
    {SIDE, "x|o|p|" BLACK "|" WHITE "|" PERSON "|" PROGRAM "|first|second|home|away"},
    {TOPIC_NAME, NAME "|username|nickname|nick|login|handle"},
    {TOPIC_PRIVATE, "password|passwd|pwd|email|mail|phone|address|salt"},
    {TOPIC_OTHER, OTHER_WORDS "|" INVALID "|failed|error|candidate|winning"},
};
// clang-format on

static Dict topics; /* of char */

static void learn_words(void) {
    topics = DICT_OF(char);
    for (int i = COUNT_OF(WORDS); i--;)
        for (Span rest = span_of(WORDS[i].words); rest.len;)
            *(char *)dict_put(&topics, span_take(&rest, '|')) = (char)WORDS[i].topic;
}

static int look_up(Span word) {
    int number = dict_find(&topics, word);
    if (number < 0 && word.len > 3 && word.at[word.len - 1] == 's')
        number = dict_find(&topics, (Span){word.at, word.len - 1});
    return number < 0 ? TOPIC_NONE : *(char *)dict_value(&topics, number);
}

/* The last word says what a thing is, but for move_history, best_move and the like. */
static int combine(int before, int word) {
    bool is_play = before == TOPIC_MOVES || before == TOPIC_SQUARE;
    if (!word || (before && (word == SIDE || (word == TOPIC_NAME && before == TOPIC_RESULT))))
        return before;
    if (word == TOPIC_HISTORY && (is_play || before == TOPIC_PLAYER))
        return is_play ? TOPIC_MOVES : before;
    return before == TOPIC_OTHER && word >= TOPIC_MOVES && word <= TOPIC_SQUARE ? before : word;
}

/* Two words may be written as one, as in gameboard. */
static int add_word(int topic, Span word) {
    enum { SHORTEST_PART = 4 };
    int whole = look_up(word);
    for (size_t len = SHORTEST_PART; !whole && len < word.len; len++) {
        int first = look_up((Span){word.at, len}), second = look_up(span_after(word, len));
        if (first && second && first != TOPIC_REWARD)
            return combine(combine(topic, first), second);
    }
    return combine(topic, whole);
}

Topic log_topic_of(Span name) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, learn_words);
    char word[LONGEST_NAME];
    size_t len = 0;
    int topic = TOPIC_NONE;
    for (size_t i = 0; name.len <= LONGEST_NAME && i <= name.len; i++) {
        char c = (char)(i < name.len ? name.at[i] : ' ');
        bool is_in_word = is_letter(c) || (signed char)c < 0;
        if (len && (!is_in_word || (lower(c) != c && lower(name.at[i - 1]) == name.at[i - 1]))) {
            topic = add_word(topic, (Span){word, len});
            len = 0;
        }
        if (is_in_word)
            word[len++] = lower(c);
    }
    return topic == SIDE ? TOPIC_PLAYER : (Topic)topic;
}
