#include "pipeline/read/json/words.h"

static const char *const WORDS[] = {
    [KEY_GAMES] = "games|matches|episodes|partidas|jogos|parties|partien|spiele|对局",
    [KEY_MOVES] =
        "moves|movelist|movehistory|moveshistory|movelog|movesequence|xmoves|omoves|turns|"
        "plies|jugadas|movimientos|jogadas|movimentos|coups|züge|zuege|步骤|棋谱|走法|着法",
    [KEY_HISTORY] =
        "history|gamehistory|steps|actions|plays|log|gamelog|events|trajectory|sequence|"
        "attempts|transcript|states|historial|historico|historique|verlauf",
    [KEY_SQUARE] = "move|row|col|column|position|pos|cell|square|action|coord|coords|coordinates|"
                   "fila|casilla|linha|ligne|zeile|feld|落子|位置",
    [KEY_BOARD] = "board|gameboard|finalboard|boardstate|state|finalstate|grid|cells|squares|"
                  "tablero|tabuleiro|"
                  "plateau|brett|棋盘",
    [KEY_RESULT] = "winner|result|outcome|ganador|resultado|vencedor|gagnant|résultat|resultat|"
                   "gewinner|sieger|ergebnis|胜者|结果",
    [KEY_PLAYERS] = "players|agents|bots|models|participants|jugadores|jogadores|joueurs|spieler",
    [KEY_SCORES] = "rewards|returns|scores|payoffs|utilities",
};

static const char UNPLAYED_STARTS[] =
    "invalid|illegal|rejected|failed|error|legal|available|possible|candidate|best|winning|winline";

KeyKind json_key_kind(Span key) {
    char letters[32];
    size_t len = 0;
    for (size_t i = 0; i < key.len && len + 1 < sizeof letters; i++)
        if (key.at[i] != '_' && key.at[i] != '-' && key.at[i] != ' ')
            letters[len++] = lower(key.at[i]);
    letters[len] = '\0';
    Span word = {letters, len};
    for (int kind = 0; kind < COUNT_OF(WORDS); kind++)
        if (WORDS[kind] && strstr(WORDS[kind], letters) && span_is_any(word, WORDS[kind]))
            return (KeyKind)kind;
    for (Span starts = span_of(UNPLAYED_STARTS); starts.len;) {
        Span start = span_take(&starts, '|');
        if (len >= start.len && memcmp(letters, start.at, start.len) == 0)
            return KEY_UNPLAYED;
    }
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
    enum { FEWEST_GENERATED = 16 };
    size_t digits = 0, last_digit = 0, capitals = 0;
    for (size_t i = 0; i < key.len; i++) {
        digits += is_digit(key.at[i]);
        last_digit = is_digit(key.at[i]) ? i : last_digit;
        capitals += lower(key.at[i]) != key.at[i];
    }
    if (key.len >= FEWEST_GENERATED && (digits + capitals) * 4 > key.len)
        return FORM_GENERATED;
    if (digits)
        return digits == 1 && is_numbered_seat(key, last_digit) ? FORM_SEAT : FORM_NUMBERED;
    if (span_is_any(key, "x|o|white|black|first|second|playerx|playero|player_x|player_o|x_player|"
                         "o_player|player|opponent|human|computer|home|away"))
        return FORM_SEAT;
    return span_is_any(key, "meta|metadata|_meta|config|settings|info|summary|stats|statistics|"
                            "standings|leaderboard|players|version|schema")
               ? FORM_ABOUT
               : FORM_NAME;
}

KeyPart json_key_part(Span key) {
    return span_is_any(key, "columns|header|headers|fields") ? PART_NAMES
           : span_is_any(key, "data|rows|values")            ? PART_ROWS
           : span_is(key, "index")                           ? PART_INDEX
                                                             : PART_NONE;
}
