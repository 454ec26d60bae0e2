/*
 * Whatever moves are legal lead to a board that the referee finds reachable, with the same status.
 */
#include "ext/rules/move_list.h"
#include "ext/rules/solver.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Options options;
    Shape shape;
    MoveList list;
    Game game;
    Fault fault;
    Why why;
    Span text = fuzz_split(data, size, &options);
    require(options_shape(&options, &shape, NULL));
    require(move_read(text, shape, &options, NULL).action < shape_cells(shape));
    move_list_read(text, shape, &options, (Spelling)(size ? data[0] >> 6 : 0), &list);
    game_start(&game, shape, options.first);
    int played = game_play(&game, list.moves, list.count, &fault);
    require(fault ? played < list.count : played == list.count);
    if (fault)
        fault_explain(&game, list.moves[played], fault, options.base, &why);
    require(position_judge(&game.board, first_of(game.starter)).status == game.status);
    return 0;
}
