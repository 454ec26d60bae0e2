#include "ext/rules/planes.h"

#include "ext/rules/cells.h"

enum { MOST_LEVELS = 4 };

bool planes_to_board(const Planes *planes, bool are_last, const Options *options, Board *board,
                     Why *why) {
    static const char *const SIGNS[] = {"0", "1", "2"};
    int cells = shape_cells(board->shape), depth = planes->count / cells, marks[3];
    int to_next_plane = are_last ? 1 : cells, third_set = 0, third_is_the_rest = 0;
    for (int sign = 0; sign < 3; sign++)
        if ((marks[sign] = cell_read(span_of(SIGNS[sign]), options)) < 0)
            return why_not(why, "for planes, marks must be 1, 2 and 0 in some order");
    for (int square = 0; square < cells; square++) {
        const bool *at = &planes->is_set[are_last ? square * depth : square];
        int sign = at[0] + 2 * at[to_next_plane];
        if (sign == 3)
            return why_not(why, "square %d is set in two planes", square);
        board->cells[square] = (uint8_t)marks[sign];
        bool third = depth == 3 && at[to_next_plane + to_next_plane];
        third_set += third;
        third_is_the_rest += third == !sign;
    }
    return !third_set || third_set == cells || third_is_the_rest == cells ||
           why_not(why, "its third plane is neither the other squares nor all alike");
}

/* Takes the values, and the length of the first list at each level. Returns the levels, or 0. */
static int scan_planes(Span text, Planes *planes, int lengths[MOST_LEVELS]) {
    int level = 0, levels = 0;
    bool is_closed[MOST_LEVELS] = {0};
    for (size_t at = 0, end; at < text.len; at = end) {
        char c = text.at[at];
        for (end = at + 1; is_digit(c) && end < text.len && strchr(".0", text.at[end]);)
            end++;
        if ((c == '[' || is_digit(c)) && level && !is_closed[level - 1])
            lengths[level - 1]++;
        if (c == '[' && level < MOST_LEVELS)
            levels = ++level > levels ? level : levels;
        else if (c == ']' && level)
            is_closed[--level] = true;
        else if ((c == '0' || c == '1') && level == levels &&
                 planes->count < COUNT_OF(planes->is_set) &&
                 (end == at + 1 || text.at[at + 1] == '.'))
            planes->is_set[planes->count++] = c == '1';
        else if (c != ',' && !is_space(c))
            return 0;
    }
    return level ? 0 : levels;
}

/* Whether the lists nest as these planes would, with the planes outermost or innermost. */
static bool nest_as_planes(const int *lengths, int levels, Shape shape, int depth, bool are_last) {
    const int *board = lengths + !are_last;
    if (levels == 1)
        return true;
    return lengths[are_last ? levels - 1 : 0] == depth &&
           (levels == 2 ? board[0] == shape_cells(shape)
                        : levels == 3 && board[0] == shape.rows && board[1] == shape.cols);
}

bool planes_read(Span text, const Options *options, Board *board) {
    Planes planes;
    int lengths[MOST_LEVELS] = {0};
    planes.count = 0;
    int levels = span_has(text, '[') ? scan_planes(text, &planes, lengths) : 0;
    int batch = levels > 1 && lengths[0] == 1; /* a batch of one board */
    Options sized = *options;
    /* If only one order makes a board, it is taken whatever the option says. */
    for (int way = 0; levels && way < 2; way++) {
        bool are_last = options->planes_last != way;
        if (!options->shape.rows && levels - batch == 3 && lengths[batch + 1] <= BOARD_MAX_SIDE)
            sized.shape.rows = sized.shape.cols = (uint8_t)lengths[batch + 1];
        if (options_shape(&sized, &board->shape, NULL) && planes_fit(planes.count, board->shape) &&
            nest_as_planes(lengths + batch, levels - batch, board->shape,
                           planes.count / shape_cells(board->shape), are_last) &&
            planes_to_board(&planes, are_last, options, board, NULL))
            return true;
    }
    return false;
}
