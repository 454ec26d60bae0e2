/* The commands that print the answer to one question. */
#include "pipeline/commands/questions.h"

#include "pipeline/ask/findings.h"
#include "pipeline/print/terminal.h"

const Flag WHERE_FLAGS[] = {
    {"where", "COLUMN=VALUE",
     "keep only games with this value in source, event, shape or any column of the log. "
     "It also takes !=, the numeric <, <=, > and >=, and ~ with a glob. Repeat it for more values "
     "or more columns",
     0},
    {0},
};

const Flag SLICING_FLAGS[] = {
    {"by", "COLUMN[:WIDTH]",
     "give the results once for each value of this column, or for each bin of this width, as in "
     "step:1000; may be repeated",
     0},
    {"distinct", NULL, "count only once a game that one pair repeats move for move", 0},
    {0},
};

static const Flag COLUMN_FLAGS[] = {
    {"columns", "A,B,...", "print only these columns, in this order", 0}, {0}};

static const Flag FIGURE_FLAGS[] = {
    {"format", "table|csv|json|markdown|latex|svg",
     "how to print the rows (default table). svg draws the estimates with their intervals, as "
     "curves if --by is numeric",
     0},
    {0},
};

const Flag ANCHOR_FLAGS[] = {
    {"anchor", "PLAYER", "rate relative to this player, not to the mean", 0},
    {"anchor-rating", "R", "the rating of the anchor, or else of the mean (default 0)", 0},
    {0},
};

const Flag FIT_FLAGS[] = {
    {"prior", "N",
     "add N drawn games between each player and an average one, so that all get a finite rating",
     0},
    {"no-first-move", NULL, "leave out the term for moving first", 0},
    {0},
};

Exit questions_run(const Arguments *arguments, unsigned counts, Inquire inquire,
                   const void *context, Error *error) {
    Format format = FORMAT_TABLE;
    sqlite3 *db = table_read_format(arguments_flag(arguments, "format"), &format, error)
                      ? common_open(arguments, error)
                      : NULL;
    if (!db)
        return EXIT_NOT_DONE;
    Inquiry inquiry;
    bool ok = inquiry_init(&inquiry, db, &arguments->flags, counts, error);
    inquiry.names = arguments->operands + arguments->logs;
    inquiry.name_count = arguments->count - arguments->logs;
    ok = ok && inquire(&inquiry, format, context, error);
    inquiry_destroy(&inquiry);
    database_close(db);
    return ok && inquiry.gate_failed ? EXIT_FOUND : exit_of(ok);
}

/* What may make the whole table wrong stands above it. */
static bool print_answer(Inquiry *inquiry, Format format, const void *context, Error *error) {
    const Question *question = context;
    Table table = table_start(&question->form, format);
    Buffer doubts = {0};
    table.wanted = flags_find(inquiry->flags, "columns");
    bool ok = findings_write_doubts(inquiry, true, &doubts, error);
    buffer_add(&doubts, "\n", doubts.len && format == FORMAT_TABLE);
    terminal_print_prose(table_remarks_stream(format), buffer_span(&doubts));
    ok = ok && question->ask(inquiry, &table, error);
    if (ok)
        table_print(&table);
    table_destroy(&table);
    buffer_destroy(&doubts);
    return ok &&
           (!inquiry->undecided || inquiry->gate_failed || fail(error, "%s", inquiry->undecided));
}

static Exit run(const Arguments *arguments, Error *error) {
    const Question *question =
        arguments_flag(arguments, "cross") ? &ASK_CROSSTABLE : arguments->command->question;
    return questions_run(arguments, question->counts, print_answer, question, error);
}

static const Flag GAMES_FLAGS[] = {{"player", "NAME", "only this player's games", 0}, {0}};

const Command GAMES = {
    .name = "games",
    .operands = "DB",
    .summary = "list the games",
    .details = "Lists the games in the order of their logs. game is the name that ttt show and ttt "
               "rule take: the log's id if no other game has it, and otherwise SOURCE:LINE.",
    .example = "ttt games cup.db --player sloppy --where round=1",
    .least = 1,
    .most = 1,
    .groups = {GAMES_FLAGS, WHERE_FLAGS, SLICING_FLAGS, FORMAT_FLAGS, COLUMN_FLAGS},
    .takes_logs = true,
    .run = run,
    .question = &ASK_GAMES,
};

static const Flag STANDINGS_FLAGS[] = {
    {"cross", NULL,
     "print the crosstable: the points that each row's player took from the player in each place",
     0},
    {0}};

const Command STANDINGS = {
    .name = "standings",
    .operands = "DB",
    .summary = "rank the players",
    .details = "Ranks the players on the games that have a result and two different named players, "
               "after rulings and aliases. A win is 1 point and a draw a half. "
               "Ties break by points among the tied if all of them have met, then "
               "Sonneborn-Berger, then wins. BYE is no player. score is the share of the points, "
               "and score_low and score_high bound its 95% interval.",
    .example = "ttt standings cup.db --where round=1",
    .least = 1,
    .most = 1,
    .groups = {STANDINGS_FLAGS, WHERE_FLAGS, SLICING_FLAGS, FIGURE_FLAGS, COLUMN_FLAGS},
    .takes_logs = true,
    .run = run,
    .question = &ASK_STANDINGS,
};

const Command RATINGS = {
    .name = "ratings",
    .operands = "DB",
    .summary = "rate the players, with 95% intervals",
    .details = "Fits Bradley-Terry ratings on the Elo scale, centred on 0, with a draw as half a "
               "win and one term for moving first. low and high bound a 95% interval. "
               "Ratings compare only within a pool, and a note says why a player has none.",
    .example = "ttt ratings cup.db --anchor random",
    .least = 1,
    .most = 1,
    .groups = {ANCHOR_FLAGS, FIT_FLAGS, WHERE_FLAGS, SLICING_FLAGS, FIGURE_FLAGS, COLUMN_FLAGS},
    .takes_logs = true,
    .run = run,
    .question = &ASK_RATINGS,
};

static const Flag COMPARE_FLAGS[] = {
    {"between", "COLUMN=ONE,OTHER", "compare the one player under two values of this column", 0},
    {"require", "better|not-worse",
     "better exits 1 unless A is shown to be stronger, so with few games a stronger A may fail. "
     "not-worse exits 1 if A is shown to be weaker, so with few games a weaker A may pass. Both "
     "exit 2 if strength cannot be told from moving first",
     0},
    {0}};

const Command COMPARE = {
    .name = "compare",
    .operands = "DB [A [B]]",
    .summary = "say whether one player is stronger than another",
    .details =
        "Gives A's wins, draws and losses against B, and A's rating less B's in the fit that "
        "ttt ratings makes, with its 95% interval and two-sided p. With one name it compares "
        "that player with each other one, and with none, all pairs. If one never lost to the "
        "other, p may "
        "come from an exact test. If the same one always started, there is no p.",
    .example = "ttt compare cup.db careful steady",
    .least = 1,
    .most = 3,
    .groups = {COMPARE_FLAGS, FIT_FLAGS, WHERE_FLAGS, SLICING_FLAGS, FORMAT_FLAGS, COLUMN_FLAGS},
    .takes_logs = true,
    .run = run,
    .question = &ASK_COMPARE,
};

static const Flag ACCURACY_FLAGS[] = {
    {"mean", "COLUMN",
     "add mean_COLUMN: the mean of this column of the log, such as tokens, over each player's "
     "moves, or its games if each has one value; may be repeated",
     0},
    {0},
};

const Command ACCURACY = {
    .name = "accuracy",
    .operands = "DB",
    .summary = "count each player's blunders and misses",
    .details = "Judges every legal move, and lists the players with the fewest blunders a move "
               "first. A blunder makes the mover's result worse under perfect play, and is known "
               "on boards of up to 25 squares. illegal_rate is the share of all tries that were "
               "illegal or refused. Columns that end in _low and _high bound a 95% interval. A "
               "count is empty, not 0, where the log has no moves to judge. Sides with no name "
               "count as (unnamed X) and (unnamed O). --by mark gives a row as X and a row as O.",
    .example = "ttt accuracy cup.db --format csv",
    .least = 1,
    .most = 1,
    .groups = {ACCURACY_FLAGS, WHERE_FLAGS, SLICING_FLAGS, FIGURE_FLAGS, COLUMN_FLAGS},
    .takes_logs = true,
    .run = run,
    .question = &ASK_ACCURACY,
};

static const Flag MISTAKES_FLAGS[] = {
    {"player", "NAME", "only this player's moves", 0},
    {"all", NULL, "on a terminal, draw more than 12 positions", 0},
    {0},
};

const Command MISTAKES = {
    .name = "mistakes",
    .operands = "DB",
    .summary = "list the positions with the most blunders",
    .details = "Counts the blunders made in each position, on boards of up to 25 squares, with "
               "rotations and reflections taken "
               "together. board is the position before the move, mover the side to move, action "
               "its commonest blunder, and "
               "best a best move; squares count from 0. On a terminal it draws them.",
    .example = "ttt mistakes cup.db --player sloppy",
    .least = 1,
    .most = 1,
    .groups = {MISTAKES_FLAGS, WHERE_FLAGS, SLICING_FLAGS, FORMAT_FLAGS, COLUMN_FLAGS},
    .takes_logs = true,
    .run = run,
    .question = &ASK_MISTAKES,
};
