#include "ext/rules/cells.h"

enum { LETTER = 1, DASH = 2, ZERO = 4, ONE = 8, TWO = 16, MINUS_ONE = 32 };
enum { NUMBER = ZERO | ONE | TWO | MINUS_ONE };

typedef struct {
    int mark; /* -1 if unknown */
    unsigned spelling;
} Cell;

static const Cell UNKNOWN = {-1, 0};

static Cell cell_of_char(char c) {
    switch (lower(c)) {
    case 'x':
        return (Cell){MARK_X, LETTER};
    case 'o':
        return (Cell){MARK_O, LETTER};
    case 'b':
        return (Cell){MARK_NONE, LETTER};
    case '-':
        return (Cell){MARK_NONE, DASH};
    case '.':
    case ' ':
    case '_':
        return (Cell){MARK_NONE, 0};
    case '0':
        return (Cell){MARK_NONE, ZERO};
    case '1':
        return (Cell){MARK_X, ONE};
    case '2':
        return (Cell){MARK_O, TWO};
    default:
        return UNKNOWN;
    }
}

/* A number with one digit before its point: "001" is three cells, and "1.0" is one. */
static bool small_number(Span token, int64_t *value) {
    size_t digit = token.len && (token.at[0] == '-' || token.at[0] == '+');
    return (token.len <= digit + 1 || !is_digit(token.at[digit + 1])) && span_whole(token, value);
}

static bool numbers_are_blank(const Options *options) {
    return strcmp(options->marks[MARK_NONE], OPTIONS_ANY_NUMBER) == 0;
}

static Cell cell_of_marks(Span token, const Options *options) {
    int64_t value = 0, wanted = 0;
    bool number = small_number(token, &value);
    for (int mark = 0; mark < 3; mark++) {
        Span spelling = span_of(options->marks[mark]);
        if (span_alike(token, spelling) ||
            (number && span_whole(spelling, &wanted) && wanted == value))
            return (Cell){mark, 0};
    }
    bool is_square = number || (token.len == 2 && is_digit(token.at[0]) && is_digit(token.at[1]));
    if (is_square && numbers_are_blank(options))
        return (Cell){MARK_NONE, 0};
    return !token.len || span_is(token, " ") || span_is_null(token) ? (Cell){MARK_NONE, 0}
                                                                    : UNKNOWN;
}

static Span without_quotes(Span token) {
    size_t prefix = token.len >= 3 && token.at[0] == 'b';
    if (token.len >= prefix + 2 && is_quote(token.at[prefix]) &&
        token.at[token.len - 1] == token.at[prefix])
        return (Span){token.at + prefix + 1, token.len - prefix - 2};
    return token;
}

static Cell cell_of_token(Span token, const Options *options) {
    token = without_quotes(token);
    if (options->has_marks)
        return cell_of_marks(token, options);
    if (token.len == 1)
        return cell_of_char(token.at[0]);
    if (!token.len || span_is_null(token))
        return (Cell){MARK_NONE, 0};
    int64_t value = 0;
    if (!small_number(token, &value) || value < -1 || value > 2)
        return UNKNOWN;
    return value < 0 ? (Cell){MARK_O, MINUS_ONE} : cell_of_char((char)('0' + value));
}

int cell_read(Span token, const Options *options) {
    return cell_of_token(token, options).mark;
}

static bool push(Cells *cells, Cell cell) {
    if (cell.mark < 0 || cells->count == BOARD_MAX_CELLS)
        return false;
    cells->cells[cells->count++] = (uint8_t)cell.mark;
    cells->spellings |= cell.spelling;
    return true;
}

bool cells_add(Cells *cells, Span token) {
    return push(cells, cell_of_token(token, cells->options));
}

/* The cell that starts the run, and the bytes that it takes. */
static Cell first_cell(Span run, const Options *options, size_t *len) {
    *len = 1;
    if (!options->has_marks) {
        if (!span_starts(run, "-1"))
            return cell_of_char(run.at[0]);
        *len = 2;
        return (Cell){MARK_O, MINUS_ONE};
    }
    bool is_blank = run.at[0] == ' ' || (is_digit(run.at[0]) && numbers_are_blank(options));
    Cell cell = is_blank ? (Cell){MARK_NONE, 0} : UNKNOWN;
    for (int mark = 0; mark < 3; mark++) {
        size_t mark_len = strlen(options->marks[mark]);
        if (mark_len >= *len && span_starts(run, options->marks[mark])) {
            cell = (Cell){mark, 0};
            *len = mark_len;
        }
    }
    return cell;
}

bool cells_add_run(Cells *cells, Span run, Why *why) {
    while (run.len) {
        size_t len = 0;
        Cell cell = first_cell(run, cells->options, &len);
        if (cell.mark < 0) {
            while (len < run.len && ((unsigned char)run.at[len] & 0xc0) == 0x80)
                len++;
            return why &&
                   why_not(why, "'%s' is not a known mark", span_excerpt((Span){run.at, len}).text);
        }
        if (!push(cells, cell))
            return why_not(why, "it has more cells than the largest board, 26x26");
        run = span_after(run, len);
    }
    return true;
}

bool cells_agree(const Cells *cells, Why *why) {
    unsigned seen = cells->spellings;
    if ((seen & LETTER) && (seen & ZERO))
        return why_not(
            why, "it mixes letters with 0, which could be an O or a blank; set marks to say which");
    if ((seen & LETTER) && (seen & NUMBER))
        return why_not(why, "it mixes letters with numbers; set marks to say what each means");
    if ((seen & TWO) && (seen & MINUS_ONE))
        return why_not(why,
                       "it holds both -1 and 2, and only one can be O; set marks to say which");
    if ((seen & DASH) && (seen & NUMBER))
        return why_not(why, "'-' is a blank only among letters; set marks to use it with numbers");
    return true;
}
