/*
 * Every word that is known in a header or a cell, in English, Spanish, Portuguese, French, German
 * and Chinese. Each list is alternatives split by "|". Case does not matter.
 */
#ifndef TTT_VOCABULARY_H
#define TTT_VOCABULARY_H

// clang-format off
/* The two sides. */
#define CROSSES "cross|crosses|cruz|cruces|equis|xis|croix|kreuz|kreuze|叉"
#define NOUGHTS "nought|noughts|circle|circles|círculo|círculos|circulo|bola|bolinha|rond|ronds|" \
                "cercle|kreis|kreise|圈"
#define BLACK "black|negro|negras|preto|pretas|noir|noirs|schwarz|黑|黑方|黑棋"
#define WHITE "white|blanco|blancas|branco|brancas|blanc|blancs|weiss|weiß|白|白方|白棋"
#define X_SIGNS "x|×|✕|✖|✗|❌|✖️|cross|black|●|⚫"
#define O_SIGNS "o|○|◯|⭕|⚪|circle|nought|white|w"
#define BLANK_SIGNS "|.|-|_|·|⬜|e|empty|blank"

/* Who plays. */
#define PLAYER "player|jugador|jogador|joueur|spieler|玩家"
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
#define WINNER "winner|victor|ganador|vencedor|ganhador|gagnant|vainqueur|gewinner|sieger|" \
               "胜者|获胜者|赢家|胜方"
#define REWARD "reward|rewards|return|returns|payoff|payoffs|score|scores|points|utility"
#define WINS "victory|wins|won|win|gana|ganó|gano|ganado|gané|victoria|venceu|vence|ganhou|ganha|" \
             "vitória|vitoria|gagné|gagne|victoire|gewonnen|gewinnt|siegt|sieg|获胜|胜利|胜|赢"
#define LOSSES "loss|lose|lost|loses|defeat|derrota|perdido|perdí|défaite|defaite|perdu|" \
               "niederlage|verloren|负|输"
#define DRAW "draw|draws|drew|tie|ties|drawn|tied|stalemate|empate|empates|tablas|velha|nul|" \
             "nulle|égalité|egalite|unentschieden|remis|gleichstand|平局|和棋|平|和"
/* These mean a draw only as a whole cell. */
#define DRAW_CELLS "d|cat|cats game|cat's game|draw game|tie game|none-draw|" \
                   "1/2-1/2|1/2|0.5-0.5|1⁄2-1⁄2"
#define NOBODY "nobody|no one|no winner|neither|nadie|ninguno|ninguém|ninguem|nenhum|personne|" \
               "aucun|keiner|niemand|无"
#define NOT_OVER "*|ongoing|unfinished|in progress|in_progress|pending|incomplete|playing|" \
                 "continue|running|en curso|em andamento|en cours|läuft|进行中"
/* What may stand after a winner, and before one. Of two that overlap, the longer comes first. */
#define AFTER_A_WINNER "is the winner|has won|winner|ha ganado|a gagné|hat gewonnen|" WINS
#define BEFORE_A_WINNER "winner is|won by|win for|victoria de|vitória de|vitória do|" \
                        "victoire des|victoire du|victoire de|" WINNER "|" WINS
#define AGAINST "against|versus|vs|vs.|over|contra|contre|gegen"
#define DENIALS "no|not|nicht|kein|pas|não|nao"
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
