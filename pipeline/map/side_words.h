/* What the two sides are called, in headers and in values: alternatives split by "|". */
#ifndef TTT_SIDE_WORDS_H
#define TTT_SIDE_WORDS_H

#define CROSSES "cross|crosses|cruz|cruces|equis|xis|croix|kreuz|kreuze|叉"
#define NOUGHTS                                                                                      \
    "nought|noughts|circle|circles|círculo|círculos|circulo|bola|bolinha|rond|ronds|cercle|kreis|" \
    "kreise|圈"
#define BLACK "black|negro|negras|preto|pretas|noir|noirs|schwarz|黑|黑方|黑棋"
#define WHITE "white|blanco|blancas|branco|brancas|blanc|blancs|weiss|weiß|白|白方|白棋"

#endif
