/* ttt show: draws one game. */
#include <inttypes.h>

#include "pipeline/base/text.h"
#include "pipeline/commands/common.h"
#include "pipeline/report/drawing.h"
#include "pipeline/report/listing.h"
#include "pipeline/report/terminal.h"
#include "pipeline/store/rulings.h"

enum {
    GAME,
    PLAYER_X,
    PLAYER_O,
    FIRST,
    MOVES,
    BOARD,
    RULES,
    VERDICT,
    CLAIMED,
    RESULT,
    BASIS,
    LAST_MOVE_IS_BAD,
    REASON,
    TURN_FAULT
};

static const char *or_else(const char *text, const char *otherwise) {
    return text ? text : otherwise;
}

static void write_heading(Query *game, const Subject *subject, Buffer *out) {
    buffer_printf(out, "Game %s, at %s:%" PRId64, span_excerpt(query_span(game, GAME)).text,
                  buffer_text(&subject->source), subject->line);
    if (query_string(game, PLAYER_X) || query_string(game, PLAYER_O))
        buffer_printf(out, ": %s (X) against %s (O)", or_else(query_string(game, PLAYER_X), "?"),
                      or_else(query_string(game, PLAYER_O), "?"));
    buffer_printf(out, "\nVerdict: %s. Claimed: %s. Counts as: %s",
                  or_else(query_string(game, VERDICT), "none"),
                  or_else(query_string(game, CLAIMED), "nothing"),
                  or_else(query_string(game, RESULT), "no result"));
    if (span_is(query_span(game, BASIS), "other_account"))
        buffer_add_text(out, ", since another log's account of this game is the one that counts");
    else if (span_is(query_span(game, BASIS), "conflict"))
        buffer_add_text(out, ", since its accounts conflict");
    else if (query_string(game, BASIS))
        buffer_printf(out, ", by %s", query_string(game, BASIS));
    if (query_string(game, REASON))
        buffer_printf(out, " (%s)", query_string(game, REASON));
    buffer_add_text(out, ".\n\n");
}

static bool print_game(sqlite3 *db, const Subject *subject, Error *error) {
    Query game = query_start(db, SQL_SHOW_GAME, VALUES(value_int(subject->game_key)));
    Buffer text = {0};
    if (query_next(&game)) {
        write_heading(&game, subject, &text);
        terminal_print(stdout, buffer_span(&text));
        text.len = 0;
        Drawing drawing = {query_span(&game, MOVES), query_span(&game, BOARD),
                           query_span(&game, RULES), query_int(&game, LAST_MOVE_IS_BAD),
                           query_string(&game, TURN_FAULT)};
        drawing_write(&drawing, terminal_width(stdout), &text);
        fputs(text.len ? buffer_text(&text) : "The log gives this game no moves and no board.\n",
              stdout);
    }
    bool ok = query_end(&game, error) && buffer_check(&text, error);
    buffer_destroy(&text);
    return ok;
}

static bool print_findings(sqlite3 *db, const Subject *subject, Error *error) {
    enum { RAW = 8 };
    Query findings =
        query_start(db, SQL_SHOW_FINDINGS,
                    VALUES(value_span(buffer_span(&subject->source)), value_key(subject->game_key),
                           value_key(subject->finding_key)));
    if (query_next(&findings))
        terminal_say(stdout,
                     subject->game_key ? "\n" : "This row made no game. It reads:\n  %.2000s\n\n",
                     or_else(query_string(&findings, RAW), ""));
    query_restart(&findings, NO_VALUES);
    return listing_print(&findings, FORMAT_TABLE, 0, &(Summary){0}, error);
}

static Exit run(const Arguments *arguments, Error *error) {
    sqlite3 *db = common_open(arguments, error);
    Subject subject = {0};
    bool ok =
        db &&
        rulings_find_subject(db, arguments->operands[0], arguments->operands[1], &subject, error) &&
        print_game(db, &subject, error) && print_findings(db, &subject, error);
    buffer_destroy(&subject.source);
    database_close(db);
    return exit_of(ok);
}

const Command SHOW = {
    .name = "show",
    .operands = "DB GAME",
    .summary = "draw a game move by move",
    .details = "Draws a game's boards side by side, marking each move, the winning line, blunders "
               "and the faulty move, and lists its findings. "
               "GAME is the log's id for the game, or SOURCE:LINE as ttt check prints it.",
    .example = "ttt show cup.db 14",
    .least = 2,
    .most = 2,
    .takes_logs = true,
    .run = run,
};
