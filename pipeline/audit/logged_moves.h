/* Lists every move and attempt that a game's rows log, those past an illegal step too. */
#ifndef TTT_LOGGED_MOVES_H
#define TTT_LOGGED_MOVES_H

#include "pipeline/audit/findings.h"

/* Adds a LoggedMove for each to the batch, whose last game is this one. */
void logged_moves_add(const Case *game);

#endif
