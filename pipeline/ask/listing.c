#include "pipeline/ask/listing.h"

#include <inttypes.h>

#include "pipeline/base/text.h"
#include "pipeline/print/terminal.h"

enum { SOURCE, LINE, GAME_KEY, PLY, PLAYER, CODE, SEVERITY, MESSAGE, RAW, IS_SETTLED, COUNTED_KEY };

static const Column COLUMNS[] = {
    {"source", TEXT_COLUMN},   {"line", 0},
    {"game_key", 0},           {"ply", 0},
    {"player", TEXT_COLUMN},   {"code", TEXT_COLUMN},
    {"severity", TEXT_COLUMN}, {"message", TEXT_COLUMN},
    {"raw", TEXT_COLUMN},
};

static void print_line(Query *finding, Code code, Buffer *line) {
    bool settled = query_int(finding, IS_SETTLED);
    Colour colour = settled ? COLOUR_DIM : code < CODE_FIRST_WARNING ? COLOUR_RED : COLOUR_YELLOW;
    const char *plain = terminal_colour(COLOUR_PLAIN);
    line->len = 0;
    buffer_add_text(line, terminal_colour(COLOUR_BOLD));
    text_add_printable(line, query_span(finding, SOURCE));
    buffer_printf(line, ":%" PRId64 ":%s %s%s:%s ", query_int(finding, LINE), plain,
                  terminal_colour(colour), code_severity(code), plain);
    text_add_printable(line, query_span(finding, MESSAGE));
    buffer_printf(line, "%s %s[%s]%s\n", settled ? " (settled by a ruling)" : "",
                  terminal_colour(COLOUR_DIM), query_string(finding, CODE), plain);
    fputs(buffer_text(line), stdout);
}

static bool is_in_scope(Query *finding, Code code, const Scope *scope) {
    Span source = query_span(finding, SOURCE);
    if (code == CODE_DOUBTFUL_READING) /* it is about all the games of its log */
        return filter_fits_source(scope->filter, source);
    return scope_has_game(scope, query_int(finding, COUNTED_KEY), source);
}

bool listing_print(Query *findings, Listing listing, Summary *summary, Error *error) {
    Format format = listing.format;
    Table table = format == FORMAT_TABLE ? (Table){0}
                                         : table_start(stdout, format, COLUMNS, COUNT_OF(COLUMNS));
    Buffer line = {0};
    while (query_next(findings)) {
        Code code = code_of_name(query_span(findings, CODE));
        int64_t *counts = query_int(findings, IS_SETTLED) ? summary->settled : summary->open;
        if (listing.only && !is_in_scope(findings, code, listing.only))
            continue;
        if (++counts[code] > listing.most_of_a_kind && listing.most_of_a_kind)
            continue;
        if (format == FORMAT_TABLE)
            print_line(findings, code, &line);
        else
            table_add_row_of(&table, findings);
    }
    bool ok = (format == FORMAT_TABLE || table_finish(&table, error)) && buffer_check(&line, error);
    buffer_destroy(&line);
    return query_end(findings, error) && ok;
}
