/* ttt show: draws one game, or each account of a game that is in dispute. */
#include <inttypes.h>

#include "pipeline/ask/drawing.h"
#include "pipeline/ask/listing.h"
#include "pipeline/base/text.h"
#include "pipeline/commands/common.h"
#include "pipeline/print/terminal.h"
#include "pipeline/store/rulings.h"

/* The columns of accounts_to_show. Those from ACCOUNTS on are of the game as a whole. */
enum {
    KEY,
    SOURCE,
    LINE,
    GAME,
    EVENT,
    PLAYER_X,
    PLAYER_O,
    MOVES,
    BOARD,
    RULES,
    VERDICT,
    CLAIMED,
    LAST_MOVE_IS_BAD,
    IS_OUT_OF_TURN,
    ACCOUNTS,
    RESULT,
    BASIS,
    REASON,
    COUNTED_KEY,
    COUNTED_SOURCE,
    COUNTED_LINE
};

static const char *text_or(Query *row, int column, const char *otherwise) {
    const char *text = query_string(row, column);
    return text ? text : otherwise;
}

static void write_name(Query *account, Buffer *out) {
    buffer_printf(out, "Game %s", span_excerpt(query_span(account, GAME)).text);
    if (query_string(account, EVENT))
        buffer_printf(out, " of %s", query_string(account, EVENT));
}

static void write_account(Query *account, Buffer *out) {
    buffer_printf(out, "%s:%" PRId64, text_or(account, SOURCE, ""), query_int(account, LINE));
    if (query_string(account, PLAYER_X) || query_string(account, PLAYER_O))
        buffer_printf(out, ": %s (X) against %s (O)", text_or(account, PLAYER_X, "?"),
                      text_or(account, PLAYER_O, "?"));
    buffer_printf(out, "\nVerdict: %s. Claimed: %s.", text_or(account, VERDICT, "none"),
                  text_or(account, CLAIMED, "nothing"));
}

static void write_result(Query *account, bool names_its_place, Buffer *out) {
    buffer_printf(out, " Counts as: %s", text_or(account, RESULT, "no result"));
    if (span_is(query_span(account, BASIS), "conflict")) {
        buffer_add_text(out, ", until a ruling settles it.");
        return;
    }
    if (query_string(account, BASIS))
        buffer_printf(out, ", by %s", query_string(account, BASIS));
    if (query_string(account, REASON))
        buffer_printf(out, " (%s)", query_string(account, REASON));
    if (names_its_place)
        buffer_printf(out, ", under the account at %s:%" PRId64,
                      text_or(account, COUNTED_SOURCE, ""), query_int(account, COUNTED_LINE));
    buffer_add_char(out, '.');
}

/* `number` counts the accounts from 1. */
static void write_heading(Query *account, int number, Buffer *out) {
    int64_t count = query_int(account, ACCOUNTS);
    if (count == 1) {
        write_name(account, out);
        buffer_add_text(out, ", at ");
        write_account(account, out);
        write_result(account, query_int(account, KEY) != query_int(account, COUNTED_KEY), out);
    } else {
        if (number == 1) {
            write_name(account, out);
            buffer_printf(out, " has %s accounts, which differ.", count_text(count).text);
            write_result(account, query_string(account, RESULT), out);
            buffer_add_char(out, '\n');
        }
        buffer_printf(out, "\nAccount %d, at ", number);
        write_account(account, out);
    }
    buffer_add_text(out, "\n\n");
}

static bool print_findings(sqlite3 *db, Span source, int64_t game_key, int64_t finding_key,
                           Error *error) {
    enum { RAW = 8 };
    Query findings =
        query_start(db, SQL_FINDINGS_OF_SUBJECT,
                    VALUES(value_span(source), value_key(game_key), value_key(finding_key)));
    if (query_next(&findings))
        terminal_say(stdout, game_key ? "\n" : "This row made no game. It reads:\n  %.2000s\n\n",
                     text_or(&findings, RAW, ""));
    query_restart(&findings, NO_VALUES);
    return listing_print(&findings, (Listing){.format = FORMAT_TABLE}, &(Summary){0}, error);
}

static bool print_account(sqlite3 *db, Query *account, int number, Error *error) {
    Buffer text = {0};
    write_heading(account, number, &text);
    terminal_print(stdout, buffer_span(&text));
    text.len = 0;
    Drawing drawing = {query_span(account, MOVES), query_span(account, BOARD),
                       query_span(account, RULES), query_int(account, LAST_MOVE_IS_BAD),
                       query_int(account, IS_OUT_OF_TURN)};
    drawing_write(&drawing, terminal_width(stdout), &text);
    bool ok = buffer_check(&text, error);
    if (ok)
        fputs(text.len ? buffer_text(&text) : "The log gives this game no moves and no board.\n",
              stdout);
    buffer_destroy(&text);
    return ok && print_findings(db, query_span(account, SOURCE), query_int(account, KEY), 0, error);
}

static bool print_game(sqlite3 *db, int64_t key, Error *error) {
    Query accounts = query_start(db, SQL_ACCOUNTS_TO_SHOW, VALUES(value_int(key)));
    bool ok = true;
    for (int number = 1; ok && query_next(&accounts); number++)
        ok = print_account(db, &accounts, number, error);
    ok = ok && query_check(&accounts, error);
    query_free(&accounts);
    return ok;
}

static bool print_match(sqlite3 *db, const Matches *found, Error *error) {
    const Match *match = matches_at(found, 0);
    if (!match->game_key)
        return print_findings(db, buffer_slice(&found->text, match->source), 0, match->finding_key,
                              error);
    return print_game(db, matches_count(found) > 1 ? match->counted_key : match->game_key, error);
}

static Exit run(const Arguments *arguments, Error *error) {
    sqlite3 *db = common_open(arguments, error);
    Matches found = {0};
    bool ok = db && rulings_find_accounts(db, common_typed_game(arguments), &found, error) &&
              print_match(db, &found, error);
    matches_destroy(&found);
    database_close(db);
    return exit_of(ok);
}

const Command SHOW = {
    .name = "show",
    .operands = "DB GAME",
    .summary = "draw a game move by move",
    .details = "Draws a game's boards side by side, marking each move, the winning line, the "
               "faulty move, and blunders "
               "on boards of up to 25 squares. It lists the game's findings and, where logs differ "
               "about it, draws each one's account. "
               "GAME is the log's id for the game, or SOURCE:LINE as ttt check prints it.",
    .example = "ttt show cup.db 14",
    .least = 2,
    .most = 2,
    .groups = {GAME_EVENT_FLAGS},
    .takes_logs = true,
    .run = run,
};
