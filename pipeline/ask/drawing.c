#include "pipeline/ask/drawing.h"

#include <stdio.h>

#include "ext/rules/board_read.h"
#include "ext/rules/move_list.h"
#include "pipeline/base/text.h"
#include "pipeline/print/terminal.h"

enum { CELL_WIDTH = 3, GAP = 3, CAPTIONS = 2, CAPTION_SIZE = 32, NARROWEST = 12 };

typedef struct {
    Board board;
    int square; /* of the move, or -1 */
    Mark mover;
    bool is_faulty, is_blunder;
    int best; /* a square to point out, or -1 */
    char captions[CAPTIONS][CAPTION_SIZE];
} Frame;

static Frame frame_of_move(Game *game, Move move, bool is_faulty, Quality quality) {
    Frame frame = {.square = move.action,
                   .best = -1,
                   .mover = game_mover(game, move),
                   .is_faulty = is_faulty || game_check(game, move)};
    Fault fault;
    snprintf(frame.captions[0], CAPTION_SIZE, "%d. %c on %d", game->plies + 1,
             mark_letter(frame.mover), move.action);
    snprintf(frame.captions[1], CAPTION_SIZE, "%s",
             frame.is_faulty        ? "illegal"
             : quality.blunder      ? "blunder"
             : quality.missed_win   ? "missed win"
             : quality.missed_block ? "missed block"
                                    : "");
    frame.is_blunder = quality.blunder;
    game_play(game, &move, !frame.is_faulty, &fault);
    board_set(&frame.board, game->board.shape, game->board.cells);
    return frame;
}

static void make_frames(const Drawing *drawing, Buffer *frames) {
    Options options;
    Shape shape;
    MoveList list;
    Game game;
    if (!options_read(drawing->rules, &options, NULL) || !options_shape(&options, &shape, NULL))
        return;
    options.shape = shape;
    game_start(&game, shape, options.first);
    move_list_read(drawing->moves, shape, &options, SPELLING_ACTIONS, &list);
    MoveJudge judge = {0};
    JudgedMove judged[MOVE_LIST_MAX];
    int legal =
        judging_moves(&judge, &options, list.moves, list.count - drawing->last_move_is_bad, judged);
    frames->failed |= !judging_end(&judge, NULL);
    for (int i = 0; i < list.count; i++) {
        bool is_faulty = drawing->last_move_is_bad && i + 1 == list.count;
        if (is_faulty && drawing->bad_move_is_out_of_turn)
            list.moves[i].mark = (uint8_t)mark_other(game.turn);
        Frame frame = frame_of_move(&game, list.moves[i], is_faulty,
                                    i < legal ? judged[i].quality : (Quality){0});
        buffer_add(frames, &frame, sizeof frame);
    }
    Frame logged = {.square = -1, .best = -1, .captions = {"logged board"}};
    if (board_read(drawing->board, &options, &logged.board, NULL) &&
        (!list.count || board_added_square(&game.board, logged.board.cells) != BOARD_UNCHANGED))
        buffer_add(frames, &logged, sizeof logged);
}

static void write_cell(const Frame *frame, int square, Buffer *out) {
    Mark mark = frame->board.cells[square];
    bool wins = mark && referee_makes_line(&frame->board, square, mark);
    const char *brackets = wins ? "**" : "  ";
    Colour colour = wins ? COLOUR_GREEN : mark ? COLOUR_PLAIN : COLOUR_DIM;
    if (square == frame->square) {
        mark = frame->mover;
        brackets = frame->is_faulty ? "!!" : frame->is_blunder ? "??" : "[]";
        colour = frame->is_faulty    ? COLOUR_RED
                 : frame->is_blunder ? COLOUR_YELLOW
                 : wins              ? COLOUR_GREEN
                                     : COLOUR_BOLD;
    }
    if (square == frame->best) {
        brackets = "()";
        colour = COLOUR_GREEN;
    }
    buffer_printf(out, "%s%c%c%c%s", terminal_colour(colour), brackets[0], mark_letter(mark),
                  brackets[1], terminal_colour(COLOUR_PLAIN));
}

static int width_of(const Frame *frame) {
    int width = CELL_WIDTH * frame->board.shape.cols;
    for (int i = 0; i < CAPTIONS; i++)
        width = (int)strlen(frame->captions[i]) > width ? (int)strlen(frame->captions[i]) : width;
    return (width > NARROWEST ? width : NARROWEST) + GAP;
}

/* A board with fewer rows than the others has blank lines under it. */
static void write_band(const Frame *frames, int count, int frame_width, Buffer *out) {
    int rows = 0;
    for (int i = 0; i < count; i++)
        rows = frames[i].board.shape.rows > rows ? frames[i].board.shape.rows : rows;
    for (int row = -1; row <= rows; row++) {
        for (const Frame *frame = frames; frame < frames + count; frame++) {
            Shape shape = frame->board.shape;
            int cols = row >= 0 && row < shape.rows ? shape.cols : 0;
            for (int col = 0; col < cols; col++)
                write_cell(frame, row * cols + col, out);
            buffer_printf(out, "%-*s", frame_width - CELL_WIDTH * cols,
                          row < 0 || row == rows ? frame->captions[row >= 0] : "");
        }
        while (out->len && out->data[out->len - 1] == ' ')
            out->len--;
        buffer_add_char(out, '\n');
    }
    if (out->len > 1 && out->data[out->len - 2] != '\n')
        buffer_add_char(out, '\n');
}

/* Destroys the frames. */
static void write_frames(Buffer *made, int width, const char *key, Buffer *out) {
    const Frame *frames = BUFFER_ITEMS(*made, Frame);
    int count = BUFFER_COUNT(*made, Frame);
    if (count) {
        int frame_width = width_of(frames);
        for (int i = 1; i < count; i++)
            frame_width = width_of(&frames[i]) > frame_width ? width_of(&frames[i]) : frame_width;
        int across = width + GAP > frame_width ? (width + GAP) / frame_width : 1;
        for (int first = 0; first < count; first += across)
            write_band(frames + first, count - first < across ? count - first : across, frame_width,
                       out);
        buffer_add_text(out, key);
    }
    out->failed |= made->failed;
    buffer_destroy(made);
}

void drawing_write(const Drawing *drawing, int width, Buffer *out) {
    Buffer frames = {0};
    make_frames(drawing, &frames);
    write_frames(&frames, width,
                 "[X] the move   *X* a winning line   ?X? a blunder   !X! the faulty move\n"
                 "Squares count from 0, row by row.\n",
                 out);
}

void drawing_write_mistakes(Mistakes *mistakes, MoveJudge *judge, int most, int width,
                            Buffer *out) {
    Buffer frames = {0};
    Mistake mistake;
    for (int drawn = 0; drawn < most && mistakes_next(mistakes, judge, &mistake); drawn++) {
        Frame frame = {.square = mistake.action,
                       .mover = mistake.mover,
                       .is_blunder = true,
                       .best = mistake.best};
        Shape shape = mistake.board.shape;
        board_set(&frame.board, shape, mistake.board.cells);
        int used =
            snprintf(frame.captions[0], CAPTION_SIZE, "%.13s blunder%s", COUNTED(mistake.count));
        if (!shape_is_classic(shape))
            snprintf(frame.captions[0] + used, CAPTION_SIZE - (size_t)used, ", k = %d", shape.k);
        snprintf(frame.captions[1], CAPTION_SIZE, "%c on %d; best %d", mark_letter(mistake.mover),
                 mistake.action, mistake.best);
        buffer_add(&frames, &frame, sizeof frame);
    }
    write_frames(&frames, width, "", out);
}
