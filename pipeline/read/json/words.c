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
    [KEY_BOARD] =
        "board|finalboard|boardstate|state|finalstate|grid|cells|squares|tablero|tabuleiro|"
        "plateau|brett|棋盘",
    [KEY_RESULT] = "winner|result|outcome|ganador|resultado|vencedor|gagnant|résultat|resultat|"
                   "gewinner|sieger|ergebnis|胜者|结果",
    [KEY_PLAYERS] = "players|agents|bots|models|participants|jugadores|jogadores|joueurs|spieler",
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
