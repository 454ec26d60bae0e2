/* Options that read are in range, and safe to read a board with. */
#include "ext/rules/board_read.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Span board_text = {(const char *)data, size};
    Span text = span_take(&board_text, '\n');
    Options options;
    Board board;
    Why why = {{0}};
    if (!options_read(text, &options, &why)) {
        require(why.text[0]);
        return 0;
    }
    require(options.shape.rows <= BOARD_MAX_SIDE && options.shape.cols <= BOARD_MAX_SIDE &&
            options.shape.k <= BOARD_MAX_SIDE);
    if (board_read(board_text, &options, &board, NULL))
        require(!options.shape.rows || shape_cells(board.shape) == shape_cells(options.shape));
    return 0;
}
