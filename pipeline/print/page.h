/*
 * Writes answers as one HTML page that needs no network and no script. Each function adds to the
 * page, and escapes the text that it is given.
 */
#ifndef TTT_PAGE_H
#define TTT_PAGE_H

#include "pipeline/print/table.h"

/* Near the end of every page that any release wrote. */
#define PAGE_SIGNATURE "<p>Refereed by ttt "

/* Such a link is how a page leads to another file: PAGE_LINK "NAME\">". */
#define PAGE_LINK "<a href=\""

/* `whose` is NULL but on a player's own page. */
void page_start(Buffer *page, const char *title, const char *whose);
void page_end(Buffer *page);

/* A quiet paragraph for each line. */
void page_add_notes(Buffer *page, Span lines);

/* A box in the colour of its `mood`: good, bad or doubt. `links` is HTML. */
void page_add_banner(Buffer *page, const char *mood, const char *heading, Span text,
                     const char *links);

/* `links` has the target and then the text of each, with a NUL after each of those. */
void page_add_links(Buffer *page, Span links);

/* A section's heading may be NULL. Its id gets the number of its `slice`, unless that is 0. */
void page_open_section(Buffer *page, const char *id, int slice, const char *heading);
void page_close_section(Buffer *page);

/* The bar that starts a slice's sections. "#slice-N" leads to it. */
void page_add_slice(Buffer *page, int slice, const char *label);

/* Only the rows of a table in FORMAT_HTML. */
void page_add_rows(Buffer *page, const Table *table);

/* A whole section with its remarks; or nothing, if the table has no rows and no remarks. */
void page_add_table(Buffer *page, const Table *table, int slice);

/* The figures of tables in FORMAT_SVG, side by side. Returns whether there was any to draw. */
bool page_add_figures(Buffer *page, Table *tables, int count);

#endif
