#include "pipeline/read/json/words.h"

static const char *const WORDS[] = {
    [KEY_GAMES] = "|games|matches|episodes|partidas|jogos|parties|partien|spiele|对局|",
    [KEY_MOVES] =
        "|moves|movelist|movehistory|moveshistory|movelog|movesequence|xmoves|omoves|turns|"
        "plies|jugadas|movimientos|jogadas|movimentos|coups|züge|zuege|步骤|棋谱|走法|着法|",
    [KEY_HISTORY] =
        "|history|gamehistory|steps|actions|plays|log|gamelog|events|trajectory|sequence|"
        "attempts|transcript|states|historial|historico|historique|verlauf|",
    [KEY_SQUARE] = "|move|row|col|column|position|pos|cell|square|action|coord|coords|coordinates|"
                   "fila|casilla|linha|ligne|zeile|feld|落子|位置|",
    [KEY_BOARD] = "|board|gameboard|finalboard|boardstate|state|finalstate|grid|cells|squares|"
                  "tablero|tabuleiro|"
                  "plateau|brett|棋盘|",
    [KEY_RESULT] = "|winner|result|outcome|ganador|resultado|vencedor|gagnant|résultat|resultat|"
                   "gewinner|sieger|ergebnis|胜者|结果|",
    [KEY_PLAYERS] = "|players|agents|bots|models|participants|jugadores|jogadores|joueurs|spieler|",
    [KEY_SCORES] = "|rewards|returns|scores|payoffs|utilities|",
};

/* A key in lower case, with no gaps and a bar at each end, to be looked for in a list of words. */
typedef struct {
    char text[34];
} Word;

static Word word_of(Span key) {
    Word word = {"|"};
    size_t len = 1;
    for (size_t i = 0; i < key.len && len + 2 < sizeof word.text; i++)
        if (key.at[i] != '_' && key.at[i] != '-' && key.at[i] != ' ' && key.at[i] != '|' &&
            key.at[i])
            word.text[len++] = lower(key.at[i]);
    word.text[len] = '|';
    return word;
}

/* Bars are the commonest byte of a list, so the search is quicker without the first. */
static bool is_among(const Word *word, const char *words) {
    for (const char *at = words; (at = strstr(at + 1, word->text + 1));)
        if (at[-1] == '|')
            return true;
    return false;
}

KeyKind json_key_kind(Span key) {
    static const char *const UNPLAYED_STARTS[] = {"invalid",   "illegal", "rejected",  "failed",
                                                  "error",     "legal",   "available", "possible",
                                                  "candidate", "best",    "winning",   "winline"};
    Word word = word_of(key);
    for (int kind = 0; kind < COUNT_OF(WORDS); kind++)
        if (WORDS[kind] && is_among(&word, WORDS[kind]))
            return (KeyKind)kind;
    for (int i = 0; i < COUNT_OF(UNPLAYED_STARTS); i++)
        if (word.text[1] == UNPLAYED_STARTS[i][0] &&
            span_starts(span_of(word.text + 1), UNPLAYED_STARTS[i]))
            return KEY_UNPLAYED;
    return KEY_UNKNOWN;
}

/* One digit from 0 to 2, straight after a word for a player or for its moves. */
static bool is_numbered_seat(Span key, size_t digit) {
    size_t end = digit - (digit && !is_letter(key.at[digit - 1])), start = end;
    while (start && is_letter(key.at[start - 1]))
        start--;
    return key.at[digit] <= '2' &&
           span_is_any((Span){key.at + start, end - start},
                       "p|player|agent|bot|model|llm|ai|team|side|seat|user|moves|jugador|spieler");
}

KeyForm json_key_form(Span key) {
    size_t digits = 0, last_digit = 0, capitals = 0;
    for (size_t i = 0; i < key.len; i++) {
        digits += is_digit(key.at[i]);
        last_digit = is_digit(key.at[i]) ? i : last_digit;
        capitals += lower(key.at[i]) != key.at[i];
    }
    if (key.len >= JSON_SHORTEST_GENERATED && (digits + capitals) * 4 > key.len)
        return FORM_GENERATED;
    if (digits)
        return digits == 1 && is_numbered_seat(key, last_digit) ? FORM_SEAT : FORM_NUMBERED;
    Word word = word_of(key);
    if (is_among(&word, "|x|o|white|black|first|second|playerx|playero|xplayer|oplayer|player|"
                        "opponent|human|computer|home|away|"))
        return FORM_SEAT;
    return is_among(&word, "|meta|metadata|config|settings|info|summary|stats|statistics|standings|"
                           "leaderboard|players|version|schema|")
               ? FORM_ABOUT
               : FORM_NAME;
}

KeyPart json_key_part(Span key) {
    Word word = word_of(key);
    return is_among(&word, "|columns|header|headers|fields|") ? PART_NAMES
           : is_among(&word, "|data|rows|values|")            ? PART_ROWS
           : is_among(&word, "|index|")                       ? PART_INDEX
                                                              : PART_NONE;
}
