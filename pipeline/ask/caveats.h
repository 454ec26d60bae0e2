/* What a reader must know about the games behind a table. Each adds whole lines, or nothing. */
#ifndef TTT_CAVEATS_H
#define TTT_CAVEATS_H

#include "pipeline/ask/selection.h"

/*
 * A warning for each column that whole games were picked by, although it differs within a game or
 * between its accounts. If each player has its own value, it names the --map that keeps them apart.
 */
bool caveats_write_varying(const Selection *selection, Buffer *out, Error *error);

/* Names the boards, if the games in scope are on more than one. */
bool caveats_write_shapes(const Scope *scope, Buffer *out, Error *error);

/* Counts the games that the standings leave out, by cause. The scope must have its meetings. */
bool caveats_write_left_out(const Scope *scope, Buffer *out, Error *error);

#endif
