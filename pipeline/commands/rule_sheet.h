/* ttt rule --from: rulings from a CSV with the columns of the rulings view. */
#ifndef TTT_RULE_SHEET_H
#define TTT_RULE_SHEET_H

#include "pipeline/store/query.h"

/* Inside a write, which the caller drops if this fails. It adds a receipt to `said`. */
bool rule_sheet_apply(sqlite3 *db, const char *database, const char *path, Buffer *said,
                      Error *error);

#endif
