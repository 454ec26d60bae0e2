/* Whatever reads as a board has a standard form that reads back the same, and can be judged. */
#include "ext/rules/board_read.h"
#include "ext/rules/position.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Options options;
    Board board, again, least;
    Why why = {{0}};
    char text[BOARD_TEXT_SIZE];
    if (!board_read(fuzz_split(data, size, &options), &options, &board, &why)) {
        require(why.text[0]);
        return 0;
    }
    require(board_read((Span){text, board_write(board.shape, board.cells, text)}, &(Options){0},
                       &again, NULL));
    require(shape_equal(board.shape, again.shape) &&
            board_added_square(&board, again.cells) == BOARD_UNCHANGED);
    board_canonical(&board, &least);
    require(position_judge(&board, options.first).status ==
            position_judge(&least, options.first).status);
    return 0;
}
