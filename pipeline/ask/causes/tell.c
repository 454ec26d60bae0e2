/* Puts causes into words, rows and cards. */
#include "pipeline/ask/causes/models.h"
#include "pipeline/base/text.h"

/* "the line 2 4 6 (3 5 7 in the log)", or "any diagonal". */
static void write_detail(const Model *model, const Detail *detail, const PlayedLog *log, Span plain,
                         Buffer *out) {
    Buffer logged = {0};
    if (model->detail == &A_LINE && !detail->count) {
        buffer_printf(out, "a line along any %.*s", (int)(plain.len - strlen("all s")),
                      plain.at + strlen("all "));
        return;
    }
    buffer_printf(out, "%s%.*s", model->detail == &A_LINE ? "the line " : "", SPAN_ARGS(plain));
    for (int i = 0; i < detail->count; i++) {
        buffer_add(&logged, " ", i > 0);
        roles_write_square(&log->style, detail->shape, detail->squares[i], &logged);
    }
    if (logged.len && !span_equal(buffer_span(&logged), plain))
        buffer_printf(out, " (%s in the log)", buffer_text(&logged));
    buffer_destroy(&logged);
}

static bool find_place(Cause *cause, sqlite3 *db, Buffer *text, Error *error) {
    Buffer place = {0};
    Query game = query_start(db, SQL_GAME_TO_LIST, VALUES(value_int(cause->game)));
    if (query_next(&game))
        cause->line = games_write_place(&game, buffer_slice(text, cause->source), &place);
    cause->place = buffer_keep(text, buffer_span(&place));
    buffer_destroy(&place);
    return query_end(&game, error);
}

bool cause_describe(Cause *cause, const Model *model, const Detail *detail, PlayedLog *log,
                    Buffer *text, Error *error) {
    const Played *example = played_game(log, cause->game);
    Buffer plain = {0}, message = {0};
    if (!example)
        return query_check(&log->games, error);
    if (model->detail->write)
        model->detail->write(log, detail, &plain);
    for (const char *at = model->message; *at; at++)
        if (*at == '@')
            write_detail(model, detail, log, buffer_span(&plain), &message);
        else if (*at == '#')
            buffer_printf(&message, "%s of the %s", count_text(cause->games).text,
                          count_text(cause->of).text);
        else
            buffer_add_char(&message, *at);
    if (model->advise)
        model->advise(log, example, &message);
    cause->detail = buffer_keep(text, buffer_span(&plain));
    cause->message = buffer_keep(text, buffer_span(&message));
    cause->has_squares = detail->count;
    board_set(&cause->board, example->logged.shape, example->logged.cells);
    if (detail->count)
        board_clear(&cause->board, detail->shape);
    for (int i = 0; i < detail->count; i++)
        cause->board.cells[detail->squares[i]] = MARK_X;
    buffer_destroy(&plain);
    buffer_destroy(&message);
    return find_place(cause, log->db, text, error);
}

static void write_folded(const Cause *cause, Buffer *out) {
    buffer_printf(out, "This explains %s finding%s, which --all lists.", COUNTED(cause->findings));
}

static void add_card(const Causes *causes, const Cause *cause, bool is_folded, Table *table) {
    Buffer folded = {0};
    if (is_folded)
        write_folded(cause, &folded);
    table_add_picture(table, &(Picture){cause->board, .square = -1, .best = -1});
    table_add(table, (Value[]){value_int(cause->game),
                               value_span(buffer_slice(&causes->text, cause->message)),
                               value_string(cause->name),
                               value_span(buffer_slice(&causes->text, cause->place)),
                               value_span(buffer_span(&folded))});
    buffer_destroy(&folded);
}

void causes_add_rows(const Causes *causes, bool are_folded, Table *table) {
    const Buffer *text = &causes->text;
    for (int i = 0; i < causes_count(causes); i++) {
        const Cause *cause = causes_at(causes, i);
        if (table->form == &CAUSE_CARDS_FORM)
            add_card(causes, cause, are_folded, table);
        else
            table_add(table, (Value[]){value_span(buffer_slice(text, cause->source)),
                                       value_string(cause->name),
                                       value_span(buffer_slice(text, cause->detail)),
                                       value_int(cause->games), value_int(cause->of),
                                       value_int(cause->line),
                                       value_span(buffer_slice(text, cause->message))});
    }
}

/* The command stands beside the middle row of the squares, or alone. */
static void write_example(const Cause *cause, Span command, Buffer *out) {
    Shape shape = cause->has_squares ? cause->board.shape : (Shape){1, 0, 0};
    for (int row = 0; row < shape.rows; row++) {
        buffer_add_text(out, "   ");
        for (int col = 0; col < shape.cols; col++)
            buffer_add_text(out, cause->board.cells[row * shape.cols + col] ? " *" : " .");
        if (row == shape.rows / 2) {
            buffer_add_text(out, shape.cols ? "     See " : " See ");
            text_add_printable(out, command);
        }
        buffer_add_char(out, '\n');
    }
}

void causes_write(const Causes *causes, bool are_folded, const char *operand, const Flags *flags,
                  Buffer *out) {
    Buffer command = {0};
    for (int i = 0; i < causes_count(causes); i++) {
        const Cause *cause = causes_at(causes, i);
        Span source = buffer_slice(&causes->text, cause->source);
        if (i && span_equal(source, buffer_slice(&causes->text, cause[-1].source))) {
            buffer_add_text(out, "Also, ");
        } else {
            text_add_printable(out, source);
            buffer_add_text(out, ": ");
        }
        text_add_printable(out, buffer_slice(&causes->text, cause->message));
        buffer_add_char(out, '\n');
        command.len = 0;
        buffer_add_text(&command, "ttt show ");
        text_add_shell_word(&command, operand ? span_of(operand) : source);
        buffer_add_char(&command, ' ');
        text_add_shell_word(&command, buffer_slice(&causes->text, cause->place));
        if (flags)
            flags_write_shell(flags, &command);
        write_example(cause, buffer_span(&command), out);
        if (are_folded) {
            buffer_add_text(out, "    ");
            write_folded(cause, out);
            buffer_add_char(out, '\n');
        }
        buffer_add_char(out, '\n');
    }
    buffer_destroy(&command);
}

const TableForm CAUSES_FORM = {.columns = (const Column[]){{"source", TEXT_COLUMN, NEVER_SPARE},
                                                           {"cause", TEXT_COLUMN, NEVER_SPARE},
                                                           {"detail", TEXT_COLUMN, NEVER_SPARE},
                                                           {"games", 0, NEVER_SPARE},
                                                           {"of", 0, NEVER_SPARE},
                                                           {"line", 0, NEVER_SPARE},
                                                           {"message", TEXT_COLUMN, NEVER_SPARE},
                                                           {0}}};

static const Column CARD_COLUMNS[] = {
    {"game_key", 0, NEVER_SPARE},         {"message", TEXT_COLUMN, NEVER_SPARE},
    {"cause", TEXT_COLUMN, NEVER_SPARE},  {"place", TEXT_COLUMN, NEVER_SPARE},
    {"folded", TEXT_COLUMN, NEVER_SPARE}, {0},
};

static const PageColumn CARD[] = {
    {"message", "", "message", 0},
    {"cause", "", "code", 0},
    {"place", "First at ", "detail", 0},
    {"folded", "", "detail", 0},
    {0},
};

const TableForm CAUSE_CARDS_FORM = {CARD_COLUMNS,
                                    .id = "causes",
                                    .title = "The likely bugs",
                                    .more = "causes. <code>ttt causes</code> lists them all.",
                                    .page = CARD,
                                    .layout = LAYOUT_CARDS};
