#include "pipeline/ask/caveats.h"

#include "pipeline/base/quoted.h"
#include "pipeline/base/text.h"

enum { MOST_SHAPES_NAMED = 8 };

/* Takes words off a log's flags, up to a --map of one of the roles. Its value is left in `map`. */
static bool take_map(Span *flags, const char *roles, Buffer *map) {
    for (bool follows_flag = false; quoted_take_shell_word(flags, map);) {
        Span word = buffer_span(map);
        if (follows_flag && span_is_any(span_take(&word, '='), roles))
            return true;
        follows_flag = span_is(buffer_span(map), "--map");
    }
    return false;
}

static bool has_joined(Span map, Span column) {
    for (span_take(&map, '+'); map.len;)
        if (span_equal(span_take(&map, '+'), column))
            return true;
    return false;
}

/* Repeats the log's own --map of its players, with the column joined on. */
static void write_advice(Span flags, Span column, Buffer *out) {
    Buffer map = {0};
    const char *roles = take_map(&(Span){flags.at, flags.len}, "player", &map) ? "player" : "x|o";
    if (!take_map(&flags, roles, &map)) {
        buffer_add_text(out, "ttt accuracy counts each move under its own value.");
    } else if (has_joined(buffer_span(&map), column)) {
        buffer_add_text(
            out, "Each player's name already includes its own value, so do not slice by it.");
    } else {
        buffer_add_text(out, "To count each player under its own value, read the log with");
        do {
            buffer_printf(&map, "+%.*s", SPAN_ARGS(column));
            buffer_add_text(out, " --map ");
            text_add_shell_word(out, buffer_span(&map));
        } while (take_map(&flags, roles, &map));
    }
    out->failed |= map.failed;
    buffer_destroy(&map);
}

static bool write_varying(sqlite3 *db, Span column, Buffer *out, Error *error) {
    enum { FLAGS, VARIES_WITHIN_A_SIDE };
    Query log = query_start(db, SQL_FIRST_LOG_WHERE_VARYING, VALUES(value_span(column)));
    if (query_next(&log) && !query_int(&log, VARIES_WITHIN_A_SIDE)) {
        buffer_printf(out,
                      "Warning: '%s' differs between a game's two players, and here both are "
                      "credited with its last value. ",
                      span_excerpt(column).text);
        write_advice(query_span(&log, FLAGS), column, out);
    } else {
        buffer_printf(out,
                      "Warning: '%s' changes from move to move, so a whole game goes by its last "
                      "value, whichever player's that is.",
                      span_excerpt(column).text);
    }
    buffer_add_char(out, '\n');
    return query_end(&log, error);
}

bool caveats_write_varying(const Selection *selection, Buffer *out, Error *error) {
    if (!(selection->slicing->counts & COUNTS_GAMES))
        return true;
    for (int i = 0; i < filter_column_count(&selection->filter); i++) {
        const FilterColumn *column = filter_column(&selection->filter, i);
        if (column->varies && column->is_logged &&
            !write_varying(selection->whole.db, buffer_span(&column->name), out, error))
            return false;
    }
    for (int i = 0; i < selection_by_count(selection); i++)
        if (selection_grouping(selection, i)->accounts_differ &&
            selection_by(selection, i)->is_logged)
            buffer_printf(out,
                          "Warning: the logs of one game differ in '%s'. Such a game counts under "
                          "each value, for both players.\n",
                          span_excerpt(buffer_span(&selection_by(selection, i)->name)).text);
    return buffer_check(out, error);
}

typedef struct {
    Dict games; /* from each shape, to an int64_t */
    bool failed;
} ShapeCount;

static void count_shape(void *context, const ScopeGame *game) {
    ShapeCount *shapes = context;
    if (!game->shape.len)
        return;
    int64_t *count = dict_put(&shapes->games, game->shape);
    shapes->failed |= !count;
    if (count)
        ++*count;
}

bool caveats_write_shapes(const Scope *scope, Buffer *out, Error *error) {
    ShapeCount shapes = {DICT_OF(int64_t), false};
    bool ok =
        !scope->has_many_shapes || (scope_scan(scope, SCAN_TURNS, count_shape, &shapes, error) &&
                                    (!shapes.failed || fail_memory(error)));
    int count = shapes.games.count;
    for (int i = 0; count > 1 && i < count && i < MOST_SHAPES_NAMED; i++)
        buffer_printf(out, "%s %s game%s on %s", i ? "," : "These figures mix board sizes:",
                      COUNTED(*(const int64_t *)dict_value(&shapes.games, i)),
                      dict_key(&shapes.games, i).at);
    if (count > 1)
        buffer_printf(out, "%s. To see each apart, give --by shape.\n",
                      count > MOST_SHAPES_NAMED ? ", and more" : "");
    dict_destroy(&shapes.games);
    return ok;
}

typedef enum { ILLEGAL, VOID, DISPUTED, DUPLICATE, NO_RESULT, UNNAMED, SELF_PLAY, CAUSES } Cause;

static Cause why_no_result(const GameKind *kind) {
    return kind->by_ruling                   ? VOID
           : kind->is_disputed               ? DISPUTED
           : kind->is_duplicate              ? DUPLICATE
           : kind->verdict == STATUS_ILLEGAL ? ILLEGAL
                                             : NO_RESULT;
}

/* The first cause that fits is counted, so that a fault is not lost among games of self-play. */
static void count_cause(void *context, const ScopeGame *game) {
    int64_t *games = context;
    if (!game->kind->result)
        games[why_no_result(game->kind)]++;
    else if (game->players[0] < 0 || game->players[1] < 0)
        games[UNNAMED]++;
    else if (game->players[0] == game->players[1])
        games[SELF_PLAY]++;
}

bool caveats_write_left_out(const Scope *scope, Buffer *out, Error *error) {
    static const char *const WORDS[CAUSES] = {
        "illegal",        "ruled void",          "in dispute",  "logged twice",
        "with no result", "with a name missing", "of self-play"};
    int64_t counted = 0, all = scope_game_count(scope), games[CAUSES] = {0};
    for (int i = 0; i < league_meeting_count(&scope->league); i++)
        counted += meeting_games(&league_meetings(&scope->league)[i]);
    if (all == counted)
        return true;
    if (!scope_scan(scope, SCAN_GAMES, count_cause, games, error))
        return false;
    buffer_printf(out, "%s game%s counted, %s left out", COUNTED(counted),
                  count_text(all - counted).text);
    for (int cause = 0, written = 0; cause < CAUSES; cause++)
        if (games[cause])
            buffer_printf(out, "%s %s %s", written++ ? "," : ":", count_text(games[cause]).text,
                          WORDS[cause]);
    buffer_add_text(out, ".\n");
    if (!scope->league.players.count)
        buffer_add_text(out, "No game names its players; load the log again with --map x=COLUMN "
                             "--map o=COLUMN or, if one player kept it, with --set keeper=NAME.\n");
    return true;
}
