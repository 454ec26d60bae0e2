/* The words that are known in headers and cells, beyond those of results, and in the same form. */
#ifndef TTT_VOCABULARY_H
#define TTT_VOCABULARY_H

#include "ext/audit/vocabulary.h"

// clang-format off
#define BLANK_SIGNS "|.|-|_|·|⬜|e|empty|blank"

/* Who plays. */
#define WHO PLAYER "|bot|agent|model|user|engine|strategy|team|ai|llm|policy|选手|棋手"
#define PERSON "you|human|player|user|me|my"
#define PROGRAM "ai|computer|cpu|bot|agent|machine|model|llm"
#define OWN "my|own|our|self|human|user|mi|meu|mon|mein|我方"
#define OPPONENT "opponent|opp|against|rival|oponente|adversário|adversaire|gegner|对手"
#define NAME "name|nombre|nome|nom"
#define FIRST_SEAT "1|one|a|first|1st"
#define SECOND_SEAT "2|two|b|second|2nd"
#define STARTS "first|starter|starting|starts|started|start|opener|began|begins|primero|empieza|" \
               "inicia|primeiro|começa|premier|commence|beginner|beginnt|erster|先手"

/* Results. */
#define RESULT "result|outcome|resultado|résultat|resultat|ergebnis|结果"
#define REWARD "reward|rewards|return|returns|payoff|payoffs|score|scores|points|utility"
#define NOBODY "nobody|no one|no winner|neither|nadie|ninguno|ninguém|ninguem|nenhum|personne|" \
               "aucun|keiner|niemand|无"
#define HALVES "0.5|0,5|.5|0.50|0,50|5e-1|5e-01|5.0e-01|5.000000000000000000e-01"
#define YES "true|t|yes|y|sí|si|sim|oui|ja|是|verdadero|verdadeiro|vrai|wahr"
#define NO "false|f|no|n|não|nao|non|nein|否|falso|faux|falsch"

/* The parts of a game. */
#define GAME "game|episode|partie|partida|juego|jogo|jeu|spiel|对局|游戏|棋局|局"
#define SERIES "run|session|round|series|match|tournament|batch|experiment|epoch|" \
               "ronda|rodada|manche|runde|轮次"
#define NUMBER "id|number|num|no|nr|n|index|idx|numero|número|numéro|nummer|编号|序号|号"
#define BOARD "board|state|position|grid|cells|observation|obs|fen|tablero|estado|tabuleiro|" \
              "plateau|grille|état|etat|brett|spielbrett|spielfeld|stellung|棋盘|局面"
#define TEXT "state|string|str|text|repr|config|configuration|状态"
#define FINAL "final|end|last|terminal|ending|endgame|finale|最终"
#define BEFORE "before|pre|prev|previous|old|prior|antes|anterior|avant|vorher|vor"
#define AFTER "after|post|next|new|resulting|después|despues|depois|après|apres|nachher|nach"
#define SIZE "size|dimension|dimensions|dim|shape|tamaño|tamanho|taille|größe|groesse|大小"
#define LIST "history|sequence|seq|list|order|log|record|string|secuencia|historial|lista|" \
             "sequência|sequencia|liste|historique|folge|序列|记录"
#define HISTORY "history|sequence|transcript|trajectory|notation|pgn|record|replay|" \
                "secuencia|historial|histórico|historique|verlauf"
#define MOVES "moves|actions|plays|positions|squares|plies|jugadas|movimientos|jogadas|" \
              "movimentos|lances|coups|züge|zuege|spielzüge|棋谱|走法|着法"
#define MOVE "move|action|play|jugada|movimiento|acción|accion|jogada|movimento|lance|coup|zug|" \
             "落子|动作"
#define SQUARE "square|cell|position|pos|location|spot|coords|coordinates|" \
               "casilla|posición|posicion|casa|posição|posicao|case|feld|位置|坐标"
#define TURN "ply|step|turn|turno|paso|passo|tour|étape|schritt|回合|步数|步|手数"
#define MARK "mark|marker|symbol|piece|token|sign|letter|side|color|colour|símbolo|simbolo|" \
             "ficha|marca|peça|cor|symbole|couleur|pion|zeichen|farbe|符号|棋子|颜色"
#define MARKS "marks|symbols|sides|colors|colours|pieces|roles"
#define ROW "row|r|fila|linha|ligne|zeile|reihe|行"
#define COLUMN "col|column|c|columna|coluna|colonne|spalte|列"
#define VALID "valid|legal|accepted|ok|válido|valido|válida|valida|valide|gültig|有效|合法"
#define INVALID "invalid|illegal|rejected|refused"
#define STATUS "status|outcome|validity|estado|statut|状态"

/* A header with one of these is about something else, unless all its words fit a role. */
#define OTHER_WORDS "time|timestamp|date|duration|seconds|ms|latency|elapsed|count|total|length|" \
    "size|score|reward|rating|elo|depth|seed|best|optimal|suggested|legal|available|" \
    "possible|invalid|line|loser|next|first|last|opening|initial|done|terminal|retry|retries|" \
    "tokens|temperature|meilleur|mejor|melhor|perdedor|perdant|verlierer|fecha|datum|dauer|" \
    "duración|duração|durée|时间"
// clang-format on

#endif
