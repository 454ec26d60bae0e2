/*
 * The words in which results are told, in English, Spanish, Portuguese, French, German and Chinese.
 * Each list is alternatives split by "|". Case does not matter.
 */
#ifndef TTT_RESULT_VOCABULARY_H
#define TTT_RESULT_VOCABULARY_H

// clang-format off
/* The two sides. */
#define CROSSES "cross|crosses|cruz|cruces|equis|xis|croix|kreuz|kreuze|叉"
#define NOUGHTS "nought|noughts|circle|circles|círculo|círculos|circulo|bola|bolinha|rond|ronds|" \
                "cercle|kreis|kreise|圈"
#define BLACK "black|negro|negras|preto|pretas|noir|noirs|schwarz|黑|黑方|黑棋"
#define WHITE "white|blanco|blancas|branco|brancas|blanc|blancs|weiss|weiß|白|白方|白棋"
#define X_SIGNS "x|×|✕|✖|✗|❌|✖️|cross|black|●|⚫"
#define O_SIGNS "o|○|◯|⭕|⚪|circle|nought|white|w"
#define PLAYER "player|jugador|jogador|joueur|spieler|玩家"
#define FIRST_MOVER "first|1st|first player|first_player|starter"
#define SECOND_MOVER "second|2nd|second player|second_player"

/* Results. */
#define WINNER "winner|victor|ganador|vencedor|ganhador|gagnant|vainqueur|gewinner|sieger|" \
               "胜者|获胜者|赢家|胜方"
#define WINS "victory|wins|won|win|gana|ganó|gano|ganado|gané|victoria|venceu|vence|ganhou|ganha|" \
             "vitória|vitoria|gagné|gagne|victoire|gewonnen|gewinnt|siegt|sieg|获胜|胜利|胜|赢"
#define LOSSES "loss|lose|lost|loses|defeat|derrota|perdido|perdí|défaite|defaite|perdu|" \
               "niederlage|verloren|负|输"
#define DRAW "draw|draws|drew|tie|ties|drawn|tied|stalemate|empate|empates|tablas|velha|nul|" \
             "nulle|égalité|egalite|unentschieden|remis|gleichstand|平局|和棋|平|和"
/* These mean a draw only as a whole cell. */
#define DRAW_CELLS "d|cat|cats game|cat's game|draw game|tie game|none-draw|" \
                   "1/2-1/2|1/2|0.5-0.5|1⁄2-1⁄2|½-½"
#define NOT_OVER "*|ongoing|unfinished|in progress|in_progress|pending|incomplete|playing|" \
                 "continue|running|en curso|em andamento|en cours|läuft|进行中"
/* What may stand after a winner, and before one. Of two that overlap, the longer comes first. */
#define AFTER_A_WINNER "is the winner|has won|winner|ha ganado|a gagné|hat gewonnen|" WINS
#define BEFORE_A_WINNER "winner is|won by|win for|victoria de|vitória de|vitória do|" \
                        "victoire des|victoire du|victoire de|" WINNER "|" WINS
#define AGAINST "against|versus|vs|vs.|over|contra|contre|gegen"
#define DENIALS "no|not|nicht|kein|pas|não|nao"
#define AFTER_A_LOSER "has lost|" LOSSES
// clang-format on

#endif
