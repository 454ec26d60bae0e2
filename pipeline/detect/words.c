#include "pipeline/detect/words.h"

#include "pipeline/base/hash.h"
#include "pipeline/map/side_words.h"

/*
 * A pattern is terms split by spaces, in any order. A term is alternatives split by "|", and is
 * optional if it starts with "?". A header fits if each of its words takes a term of its own.
 */
// clang-format off
#define NUMBER "id|number|num|no|nr|n|index|idx|numero|número|numéro|nummer|编号|序号|号"
#define GAME "game|episode|partie|partida|juego|jogo|jeu|spiel|对局|游戏|棋局|局"
#define WHO "player|bot|agent|model|user|engine|strategy|team|ai|policy|" \
            "jugador|jogador|joueur|spieler|玩家|选手|棋手"
#define LABEL "?name|id|username|nombre|nome|nom"
#define BOARD "board|state|position|grid|cells|observation|obs|fen|tablero|estado|tabuleiro|" \
              "plateau|grille|état|etat|brett|spielbrett|spielfeld|stellung|棋盘|局面"
#define TEXT "?state|string|str|text|repr|config|configuration|状态"
#define LIST "history|sequence|seq|list|order|log|record|string|secuencia|historial|lista|" \
             "sequência|sequencia|liste|historique|folge|序列|记录"
#define MOVES "moves|actions|plays|positions|squares|plies|" \
              "jugadas|movimientos|jogadas|movimentos|lances|coups|züge|zuege|spielzüge|棋谱|走法|着法"
#define MOVE "move|action|play|jugada|movimiento|acción|accion|jogada|movimento|lance|coup|zug|落子|动作"
#define SQUARE "square|cell|position|pos|location|spot|coords|coordinates|" \
               "casilla|posición|posicion|casa|posição|posicao|case|feld|位置|坐标"
#define TURN "ply|step|turn|turno|paso|passo|tour|étape|schritt|回合|步数|步|手数"
#define MARK "mark|marker|symbol|piece|token|sign|letter|side|color|colour|" \
             "símbolo|simbolo|ficha|marca|peça|cor|symbole|couleur|pion|zeichen|farbe|符号|棋子|颜色"
#define ROW "row|r|fila|linha|ligne|zeile|reihe|行"
#define COLUMN "col|column|c|columna|coluna|colonne|spalte|列"
#define WON "won|win|wins|winner|victory|gana|gano|ganó|vence|venceu|ganhou|gagne|sieg|gewinnt|胜|获胜"
#define SEAT "?1|2|one|two"
#define DRAW "draw|draws|tie|ties|drawn|tied|empate|empates|nul|égalité|unentschieden|remis|平局"
#define OWN "my|own|our|self|human|user|mi|meu|mon|mein|我方"

static const struct {
    int meaning, fit;
    const char *pattern;
} SYNONYMS[] = {
    {ROLE_GAME, FIT_BEST, GAME " " NUMBER "|key|uuid|uid"},
    {ROLE_GAME, FIT_GOOD, GAME "|match|gid ?" NUMBER "|key|uuid"},
    {ROLE_GAME, FIT_WEAK, "id|uuid|编号"},
    {NAME_SERIES, FIT_GOOD, "run|session|round|series|match|tournament|batch|experiment|epoch|"
                            "ronda|rodada|manche|runde|轮次 ?" NUMBER "|name|uuid"},
    {NAME_SERIES, FIT_GOOD, "uuid"},
    {ROLE_X, FIT_BEST, "x|" CROSSES " ?" WHO "|players|played ?" WHO "|who|as|by " LABEL " " SEAT},
    {ROLE_O, FIT_BEST, "o|" NOUGHTS " ?" WHO "|players|played ?" WHO "|who|as|by " LABEL " " SEAT},
    {ROLE_X, FIT_GOOD, BLACK " ?" WHO "|players " LABEL},
    {ROLE_O, FIT_GOOD, WHITE " ?" WHO "|players " LABEL},
    {ROLE_X, FIT_GOOD, WHO "|p 1|one|a|first ?" WHO "|type " LABEL},
    {ROLE_O, FIT_GOOD, WHO "|p 2|two|b|second ?" WHO "|type " LABEL},
    {ROLE_X, FIT_WEAK, "home|host|first|先手 ?" WHO " " LABEL},
    {ROLE_O, FIT_WEAK, "away|guest|second|后手 ?" WHO " " LABEL},
    {ROLE_KEEPER, FIT_GOOD, WHO "|me " LABEL " ?" OWN},
    {ROLE_OPPONENT, FIT_GOOD, "opponent|rival|oponente|adversário|adversaire|gegner|对手 " LABEL},
    {ROLE_SIDE, FIT_BEST, OWN " " MARK " ?player"},
    {ROLE_SIDE, FIT_BEST, "played|playing|plays|play as ?i|" OWN},
    {ROLE_SIDE, FIT_GOOD, MARK "|role ?" WHO "|computer"},
    {ROLE_FIRST, FIT_GOOD, "first|starter|starting|starts|started|start|opener|primero|empieza|"
                           "inicia|primeiro|começa|premier|commence|beginner|beginnt|erster|先手 "
                           "?" WHO "|mover|mark|side|symbol|turn|move ?who|to|quien|quem|qui "
                           "?went|goes|moved|plays"},
    {ROLE_BOARD, FIT_GOOD, BOARD " ?game|current ?board " TEXT},
    {NAME_FINAL_BOARD, FIT_GOOD, "final|end|last|terminal|ending|endgame|finale|最终 " BOARD
                                 " ?game ?board " TEXT},
    {NAME_FINAL_BOARD, FIT_WEAK, "final|end|终局"},
    {ROLE_BEFORE, FIT_GOOD, "before|pre|prev|previous|old|prior|antes|anterior|avant|vorher|vor "
                            "?" BOARD " ?move " TEXT},
    {ROLE_AFTER, FIT_GOOD, "after|post|next|new|resulting|después|despues|depois|après|apres|"
                           "nachher|nach ?" BOARD " ?move " TEXT},
    {ROLE_MOVES, FIT_BEST, MOVES " ?" LIST " ?game|all|played|made"},
    {ROLE_MOVES, FIT_BEST, MOVE " " LIST " ?game"},
    {ROLE_MOVES, FIT_GOOD, "history|sequence|transcript|trajectory|notation|pgn|record|replay|"
                           "secuencia|historial|histórico|historique|verlauf ?game"},
    {ROLE_X_MOVES, FIT_GOOD, "x|1|" CROSSES "|" BLACK " ?" MOVES "|move ?" WHO "|p ?" LIST},
    {ROLE_O_MOVES, FIT_GOOD, "o|2|" NOUGHTS "|" WHITE " ?" MOVES "|move ?" WHO "|p ?" LIST},
    {ROLE_PLY, FIT_BEST, TURN "|" MOVE " " NUMBER "|count|order"},
    {ROLE_PLY, FIT_GOOD, TURN "|sequence|seq|timestep|t|order|orden|ordem|ordre"},
    {ROLE_PLY, FIT_WEAK, MOVE "|no|n|nr|number|index"},
    {ROLE_PLAYER, FIT_GOOD, WHO "|mover|who|by " LABEL " ?current|move|active"},
    {ROLE_PLAYER, FIT_WEAK, "name|nombre|nome|nom"},
    {ROLE_MARK, FIT_BEST, MARK " ?player|move|current"},
    {ROLE_MARK, FIT_GOOD, "player|jugador|jogador|joueur|spieler|玩家|turn|turno|mover|who|by "
                          "?current|move|active ?player|to|" NUMBER},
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
    {NAME_ACCEPTED, FIT_GOOD, "valid|legal|accepted|ok|válido|valido|válida|valida|valide|gültig|"
                              "有效|合法 ?is|was ?" MOVE},
    {NAME_ACCEPTED, FIT_WEAK, "status|outcome|validity|estado|statut|状态 ?" MOVE "|attempt"},
    {NAME_REJECTED, FIT_GOOD, "invalid|illegal|rejected|refused ?is|was ?" MOVE},
    {ROLE_RESULT, FIT_BEST, "result|winner|outcome|victor|resultado|ganador|vencedor|ganhador|"
                            "résultat|resultat|gagnant|vainqueur|ergebnis|gewinner|sieger|"
                            "结果|胜者|获胜者|赢家|胜方 ?" GAME "|match ?final|" OWN
                            " ?name|mark|symbol|player|side|id|color"},
    {ROLE_RESULT, FIT_BEST, "winning player|mark|symbol|side"},
    {ROLE_RESULT, FIT_GOOD, "won|win|verdict ?who|by"},
    {ROLE_RESULT, FIT_WEAK, "class|label|target|status|score ?game"},
    {ROLE_DRAW, FIT_GOOD, DRAW " ?is|was|ended|es|est|是否 ?in|a ?game|match"},
    {ROLE_X_WON, FIT_GOOD, "x|1|" CROSSES "|" BLACK " " WON " ?" WHO "|p ?is|did"},
    {ROLE_O_WON, FIT_GOOD, "o|2|" NOUGHTS "|" WHITE " " WON " ?" WHO "|p ?is|did"},
    {NAME_INDEX, FIT_GOOD, "unnamed 0"},
};

static const char OTHER_WORDS[] =
    "time|timestamp|date|duration|seconds|ms|latency|elapsed|count|total|length|size|score|reward|"
    "value|rating|elo|depth|seed|best|optimal|suggested|legal|available|possible|invalid|line|"
    "loser|next|first|last|opening|initial|done|terminal|retry|retries|tokens|temperature|meilleur|"
    "mejor|melhor|perdedor|perdant|verlierer|fecha|datum|dauer|duración|duração|durée|时间";
// clang-format on

enum { MAX_WORDS = 8, MAX_TERMS = 6, SHORTEST_JOINED = 4 };
enum { LONGEST_HEADER = 64, REMEMBERED_HEADERS = 512 };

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

static Fits match_patterns(Span header) {
    Fits found = {{0}};
    Words words = words_of(header);
    if (words.count == 1 && header.at[0] != '#' && span_has(header, '#')) /* "Game #" */
        words.at[words.count++] = span_of("number");
    for (int i = 0; words.count && words.count <= MAX_TERMS && i < COUNT_OF(SYNONYMS); i++)
        if (SYNONYMS[i].fit > found.fit[SYNONYMS[i].meaning] && fits(&words, SYNONYMS[i].pattern))
            found.fit[SYNONYMS[i].meaning] = (uint8_t)SYNONYMS[i].fit;
    for (int i = 0; i < words.count && i < MAX_WORDS; i++)
        if (span_is_any(words.at[i], OTHER_WORDS))
            found.fit[NAME_OTHER] = FIT_GOOD;
    return found;
}

/* Remembers its answers, since the files of a folder bring the same headers again and again. */
static Fits fits_of(Span header) {
    static _Thread_local struct Remembered {
        size_t len;
        char header[LONGEST_HEADER];
        Fits fits;
    } remembered[REMEMBERED_HEADERS];
    if (!header.len || header.len > LONGEST_HEADER)
        return (Fits){{0}};
    struct Remembered *slot = &remembered[hash_of(header) % REMEMBERED_HEADERS];
    if (!span_equal(header, (Span){slot->header, slot->len})) {
        *slot = (struct Remembered){.len = header.len, .fits = match_patterns(header)};
        memcpy(slot->header, header.at, header.len);
    }
    return slot->fits;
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
        bool is_a_thing =
            words_are_known(&holder) && !holder.fit[ROLE_GAME] && !holder.fit[ROLE_RESULT];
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
    if (!words_have_any(header, MARK "|role|plays|played|playing|as|is"))
        return false;
    for (int i = 0; i < words.count && i < MAX_WORDS; i++)
        if (has_word(&ones, words.at[i]) && !has_word(&others, words.at[i]))
            return true;
    return false;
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
