/* Lines up the cells that a Table holds, as plain text, Markdown or LaTeX, for table.c. */
#ifndef TTT_TABLE_LAYOUT_H
#define TTT_TABLE_LAYOUT_H

#include "pipeline/print/table.h"

/* Fails only for want of memory. */
bool table_layout_print(const Table *table);

#endif
