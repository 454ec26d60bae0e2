/* ttt show: draws one game, or each account of a game that is in dispute. */
#include <inttypes.h>

#include "ext/rules/board_read.h"
#include "pipeline/ask/findings.h"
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
    FIRST,
    OPTIONS,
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

static const char *in_words(Query *account, int column, const char *otherwise) {
    static const char *const WORDS[STATUS_COUNT] = {
        NULL, "a win for X", "a win for O", "a draw", "an unfinished game", "an illegal game"};
    const char *words = WORDS[status_of_name(query_string(account, column))];
    return words ? words : otherwise;
}

static void write_account(Query *account, Buffer *out) {
    buffer_printf(out, "%s:%" PRId64, text_or(account, SOURCE, ""), query_int(account, LINE));
    if (query_string(account, PLAYER_X) || query_string(account, PLAYER_O))
        buffer_printf(out, ": %s (X) against %s (O)", text_or(account, PLAYER_X, "?"),
                      text_or(account, PLAYER_O, "?"));
    if (query_string(account, VERDICT))
        buffer_printf(out, "\nThe play shows %s. ", in_words(account, VERDICT, ""));
    buffer_printf(out, "%sThe log gives %s.", query_string(account, VERDICT) ? "" : "\n",
                  in_words(account, CLAIMED, "no result"));
}

static void write_result(Query *account, bool names_its_place, Buffer *out) {
    Span basis = query_span(account, BASIS);
    buffer_printf(out, " It %s%s%s",
                  query_string(account, RESULT) ? "counts as " : "does not count",
                  in_words(account, RESULT, ""),
                  span_is(basis, "conflict")  ? " until a ruling settles it"
                  : span_is(basis, "ruling")  ? ", by a ruling"
                  : span_is(basis, "forfeit") ? ", by forfeit"
                  : span_is(basis, "claim")   ? ", on the log's word"
                                              : "");
    if (query_string(account, REASON) && !span_is(basis, "conflict"))
        buffer_printf(out, " (%s)", query_string(account, REASON));
    if (names_its_place && !span_is(basis, "conflict"))
        buffer_printf(out, ", as told at %s:%" PRId64, text_or(account, COUNTED_SOURCE, ""),
                      query_int(account, COUNTED_LINE));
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

/* Whether a square has another name in the log than here. */
static bool numbers_otherwise(const LogStyle *style) {
    return style->in_pairs || style->options.base || style->options.cols_first ||
           style->options.from_bottom;
}

/* Plays the move, unless it is bad. */
static Picture picture_of_move(Game *game, Move move, Picture picture, Quality quality,
                               const LogStyle *style) {
    Buffer logged = {0};
    picture.square = move.action;
    picture.mover = game_mover(game, move);
    picture.is_faulty |= game_check(game, move) != FAULT_NONE;
    picture.is_blunder = quality.blunder;
    roles_write_square(style, game->board.shape, move.action, &logged);
    snprintf(picture.captions[0], CAPTION_SIZE,
             numbers_otherwise(style) ? "%d. %c on %d (%s)" : "%d. %c on %d", game->plies + 1,
             picture_letter(&picture, picture.mover), move.action, buffer_text(&logged));
    snprintf(picture.captions[1], CAPTION_SIZE, "%s",
             picture.is_faulty      ? "illegal"
             : quality.blunder      ? "blunder"
             : quality.missed_win   ? "missed win"
             : quality.missed_block ? "missed block"
                                    : "");
    game_play(game, &move, !picture.is_faulty, &(Fault){0});
    board_set(&picture.board, game->board.shape, game->board.cells);
    buffer_destroy(&logged);
    return picture;
}

static void make_pictures(Query *account, const LogStyle *style, Buffer *pictures) {
    GameKind kind = {.last_move_is_bad = query_int(account, LAST_MOVE_IS_BAD)};
    Options *options = &kind.options;
    if (!options_read(query_span(account, RULES), options, NULL) ||
        !options_shape(options, &options->shape, NULL))
        return;
    ScopeGame stored = {.kind = &kind, .moves = query_span(account, MOVES)};
    MoveJudge judge = {0};
    JudgedMove judged[MOVE_LIST_MAX];
    int legal = judging_game(&judge, &stored, judged);
    judging_end(&judge);
    MoveList list;
    Game game;
    Picture blank = {
        .square = -1, .best = -1, .lacks_marks = stored.moves.len && !query_string(account, FIRST)};
    move_list_read(stored.moves, options->shape, options, SPELLING_ACTIONS, &list);
    game_start(&game, options->shape, options->first);
    for (int i = 0; i < list.count; i++) {
        Picture picture = blank;
        picture.is_faulty = kind.last_move_is_bad && i + 1 == list.count;
        if (picture.is_faulty && query_int(account, IS_OUT_OF_TURN))
            list.moves[i].mark = (uint8_t)mark_other(game.turn);
        picture = picture_of_move(&game, list.moves[i], picture,
                                  i < legal ? judged[i].quality : (Quality){0}, style);
        buffer_add(pictures, &picture, sizeof picture);
    }
    snprintf(blank.captions[0], CAPTION_SIZE, "logged board");
    if (board_read(query_span(account, BOARD), options, &blank.board, NULL) &&
        (!list.count || board_added_square(&game.board, blank.board.cells) != BOARD_UNCHANGED))
        buffer_add(pictures, &blank, sizeof blank);
}

static void print_key(Query *account, const LogStyle *style) {
    bool has_moves = query_span(account, MOVES).len;
    puts("[X] the move   *X* a winning line   ?X? a blunder   !X! the faulty move");
    printf("Squares count from 0, row by row.%s\n",
           !has_moves || !numbers_otherwise(style) ? ""
           : style->in_pairs                       ? " In brackets is each move as the log has it."
                                                   : " In brackets, they count as the log does.");
    if (has_moves && !query_string(account, FIRST))
        puts("Nothing shows who started, so A is whoever did, and B the other.");
}

static bool print_account(sqlite3 *db, Query *account, int number, Error *error) {
    Buffer text = {0}, pictures = {0};
    LogStyle style = roles_read_style(query_string(account, OPTIONS));
    write_heading(account, number, &text);
    terminal_print_prose(stdout, buffer_span(&text));
    make_pictures(account, &style, &pictures);
    pictures_print(&pictures, &text);
    if (pictures.len)
        print_key(account, &style);
    else
        puts("The log gives this game no moves and no board.");
    flags_destroy(&style.flags);
    buffer_destroy(&text);
    buffer_destroy(&pictures);
    return findings_print_subject(db, query_span(account, SOURCE), query_int(account, KEY), 0,
                                  error);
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
        return findings_print_subject(db, buffer_slice(&found->text, match->source), 0,
                                      match->finding_key, error);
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
