/* The flags that say how logs are read. */
#include "pipeline/commands/open_logs.h"
#include "pipeline/flow/import.h"

const Flag READING_FLAGS[] = {
    {"map", "ROLE=COLUMNS",
     "say what a column holds, as in --map x=white. COLUMNS is a header name, @3 for the third "
     "field, @-1 for the last, A..B for a run, A+B for several, or nothing for none. Roles in any "
     "log: game (its id), x and o (the players), first (who started), result, size (4 or 4x5), k, "
     "and the true-or-false draw, x_won and o_won. In one player's own log: keeper (that player), "
     "opponent, and side (the keeper's mark). With a row for each game: moves, x_moves, o_moves, "
     "board (the last), boards (one after each move). With a row for each move: move, or row and "
     "col; mark, player, ply (its number), the boards before, after and reply (after the "
     "opponent's answer), board (the game's last), and the true-or-false done and truncated. For a "
     "player's name, A+B joins the columns "
     "with a slash",
     0},
    {"result", "WORD=MEANING",
     "say what a word in the result column means, as in --result tie=D. MEANING is the winner: X, "
     "O, first or second (to move), side (the mark in the role side, or else the row's mover), "
     "opponent, or name (the word is a player's name). Or it is D (a draw), not-X or not-O (that "
     "side did not win), forfeit, none (no "
     "result) or unknown",
     0},
    {"accepted", "COLUMN=VALUE",
     "rows with another value there are rejected attempts; none says that all were played", 0},
    {"first", "X|O|any",
     "who may start. By default X does, unless the log shows that O did. With any, moves that have "
     "no marks take their starter from the logged result",
     0},
    {"size", "ROWSxCOLS", "the board, up to 26x26 (default 3x3)", 0},
    {"k", "N", "how many in a row win; needed unless it is 3x3", 0},
    {"marks", "X/O/BLANK", "how cells are spelled, as in 1/0/-1; BLANK may be the word number", 0},
    {"base", "0|1", "what the first square, row or column is called", 0},
    {"letters", "cols|rows|go", "what the letter in b2 names (default cols); go is cols with no I",
     0},
    {"digits", "action|pair", "whether 12 is square 12, or row 1 and column 2 (default action)", 0},
    {"order", "rows|cols",
     "which comes first in a pair, and along which the squares are numbered (default rows)", 0},
    {"origin", "top|bottom", "where the first row is (default top)", 0},
    {"planes", "first|last",
     "whether a board of 0s and 1s goes plane by plane (the default) or square by square", 0},
    {"view", "fixed|mover", "mover says that on each board, X's sign stands for whoever is to move",
     0},
    {"spelling", "KIND",
     "actions, pairs or digits: whether 1,2 is two squares (actions) or a row and a column "
     "(pairs), and whether 40 is squares 4 and 0 (digits)",
     0},
    {"as-given", NULL, "detect no roles or options: read just what the flags say", 0},
    {"delimiter", "C", "the character between fields, or tab", 0},
    {"records", "PATH", "the keys that lead to the games in JSON, as in data.games; * is any key",
     0},
    {"pattern", "TEXT",
     "read lines of text, as in '{x} vs {o}: {result}'. {name} is a column, {} is passed over, and "
     "\\n spans lines. The first pattern starts a record, and others add to it",
     0},
    {"query", "SQL",
     "read the rows of this SELECT. A file is the table log, which also has _file, _line and "
     "_fields; a database has its own tables",
     0},
    {"set", "COLUMN=VALUE",
     "give every row one more column, to slice by or to map, as in --set me=dev --map keeper=me",
     0},
    {"encoding", "NAME", "the text encoding, such as utf-16 or windows-1252", 0},
    {"header", NULL, "the first row names the columns", 0},
    {"no-header", NULL, "the first row is data", 0},
    {"skip", "N", "drop N lines, blank ones too, before reading", 0},
    {0},
};

const Flag SHARING_FLAGS[] = {{"shared-ids", NULL,
                               "count a game once when several logs hold it: an id names the same "
                               "game in every log that is loaded with this flag",
                               0},
                              {0}};

bool open_logs_read_flags(const Arguments *arguments, Flags *flags, Error *error) {
    const Given *given = BUFFER_ITEMS(arguments->given, Given);
    Request request;
    for (int i = 0; i < BUFFER_COUNT(arguments->given, Given); i++)
        for (const Flag *flag = READING_FLAGS; flag->name; flag++)
            if (given[i].flag == flag)
                flags_add(flags, flag->name, span_of(given[i].value));
    return import_make_request(flags, &request, error);
}
