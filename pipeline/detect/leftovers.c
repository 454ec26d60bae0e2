/* Looks at what a reading leaves unread, by the same rules that chose it. */
#include "pipeline/detect/detect.h"
#include "pipeline/detect/search.h"

#include <inttypes.h>

#include "pipeline/map/row.h"
#include "pipeline/map/vocabulary.h"

/*
 * Whether they are read as that; or else share their ids, or mostly lack the result that is all
 * they have.
 */
static bool rows_seem_to_be_moves(const Survey *survey, const Candidate *taken) {
    const Reading *reading = &taken->reading;
    const Columns *id = &reading->roles[ROLE_GAME];

    return reading_is_stepwise(reading) ||
           ((id->count || survey_has_records(survey)) &&
            survey_count_different(survey, id) * 3 < survey->row_count) ||
           (!reading_has_play(reading) && taken->evidence.claims * 4 < taken->evidence.games &&
            survey_of_role(survey, reading, ROLE_RESULT)->filled * 4 < survey->row_count);
}

/* The first row in which the column is filled and `read`, if there is any, is not; or -1. */
static int first_row_with_only(const Survey *survey, int column, Columns read) {
    for (int row = 0; row < survey->row_count; row++)
        if (!is_blank(survey_text(survey, row, column)) &&
            (!read.count || !survey_text(survey, row, read.first).len))
            return row;
    return -1;
}

/* The role that an unread column seems to have; or ROLE_COUNT. */
static Role role_by_looks(const Survey *survey, const Candidate *taken, int column) {
    const Reading *reading = &taken->reading;
    const Profile *profile = &survey->profiles[column];
    bool has_games =
        !are_positions(&taken->evidence); /* beside a position, a move is only advice */
    if (profile->distinct <= (profile->filled > 1) || !survey_is_free(reading, column))
        return ROLE_COUNT;
    if (has_games && rules_hint(survey, reading, ROLE_MOVES, column))
        return ROLE_MOVES;
    if (has_games && profile->distinct > 2 && profile->rises * 2 < profile->filled &&
        rules_hint(survey, reading, ROLE_MOVE, column) && rows_seem_to_be_moves(survey, taken))
        return ROLE_MOVE;
    return rules_hint(survey, reading, ROLE_BOARD, column) ? ROLE_BOARD : ROLE_COUNT;
}

static bool is_silenced(const Request *request, Role role) {
    for (Role other = 0; other < ROLE_COUNT; other++)
        if (request->map[other] && !*request->map[other] && role_is_of_play(other) &&
            role_is_of_boards(other) == role_is_of_boards(role))
            return true;
    return false;
}

static void explain_column(const Survey *survey, int column, int row, const char *what,
                           Remark *found) {
    found->line = survey->rows[row]->line;
    buffer_printf(&found->cause, "the column %s looks like the %s, but is not read: it holds '%s'",
                  survey_name(survey, column).text, what,
                  span_excerpt(survey_text(survey, row, column)).text);
}

static Flags *suggest_map(const Survey *survey, Role role, int column, Remark *found) {
    Buffer name = {0};
    Flags *flags = remark_suggest(found, NULL);
    reading_write_column(&survey->given, column, &name);
    flags_printf(flags, "map", "%s=%s", role_name(role), buffer_text(&name));
    buffer_destroy(&name);
    return flags;
}

/*
 * The first row that shows the column to be wanted, or -1. Where another has the role, it is wanted
 * only if it takes over, as a renamed key does.
 */
static int row_that_wants(const Survey *survey, const Reading *reading, Role role, int column) {
    Columns read = role == ROLE_BOARD ? boards_of(reading) : moves_of(reading);
    bool may_take_over =
        read.count == 1 && reading_has(reading, role) &&
        survey->profiles[column].filled + survey_profile(survey, read.first)->filled <=
            survey->row_count;
    return !read.count || may_take_over ? first_row_with_only(survey, column, read) : -1;
}

static bool find_play(const Survey *survey, const Candidate *taken, Remark *found) {
    const Reading *reading = &taken->reading;
    for (int column = 0; column < survey->width; column++) {
        Role role = role_by_looks(survey, taken, column);
        int row = role == ROLE_COUNT || is_silenced(survey->request, role)
                      ? -1
                      : row_that_wants(survey, reading, role, column);
        if (row < 0)
            continue;
        explain_column(survey, column, row, role == ROLE_BOARD ? "board" : "moves", found);
        if (reading_has(reading, role))
            buffer_add_text(&found->cause, ". It is filled where the column that is read is empty; "
                                           "a --query with coalesce() can join the two");
        else if (reading_has_play(reading) || reading_has_results(reading))
            buffer_printf(&found->cause, ". If it is not, give --map %s=", role_name(role));
        if (role == ROLE_BOARD && !survey->request->options.has_marks &&
            !reading_has(reading, role))
            buffer_add_text(&found->cause, ". If it has signs of its own, give --marks X/O/BLANK");
        if (!reading_has(reading, role))
            suggest_map(survey, role, column, found);
        return true;
    }
    return false;
}

static bool find_results(const Survey *survey, const Candidate *taken, Remark *found) {
    const Reading *reading = &taken->reading;
    Flags meanings = {0};
    int column = reading_has_results(reading) || survey->request->map[ROLE_RESULT] ||
                         are_positions(&taken->evidence)
                     ? NO_COLUMN
                     : results_find_unread(survey, reading, &meanings);
    if (column == NO_COLUMN)
        return false;
    explain_column(survey, column, first_row_with_only(survey, column, (Columns){0}), "results",
                   found);
    buffer_add_text(&found->cause,
                    reading_has_play(reading) ? ". If it is not, give --map result=" : "");
    flags_add_all(suggest_map(survey, ROLE_RESULT, column, found), &meanings);
    if (taken->evidence.faulty == taken->evidence.games) /* no game could vouch for the column */
        found->kind = REMARK_DOUBT_BY_ERRORS;
    flags_destroy(&meanings);
    return true;
}

/* The results were taken by a usual code, which fewer than four games in five agree with. */
static bool find_misfit(const Survey *survey, const Candidate *taken, Remark *found) {
    const Reading *reading = &taken->reading;
    Reading other;
    bool has_a_code = false;
    for (int i = 0; i < reading->meaning_count; i++)
        has_a_code |= !is_blank(reading->meanings[i].word);
    if (!has_a_code || taken->evidence.claims_right >= 4 * taken->evidence.claims_wrong)
        return false;
    found->kind = REMARK_DOUBT_BY_ERRORS;
    buffer_printf(&found->cause,
                  "the values of %s were taken in their usual sense, and many then disagree with "
                  "the games. If your program means them otherwise, say how with --result",
                  survey_name(survey, reading->roles[ROLE_RESULT].first).text);
    if (codes_find_other(survey, taken, &other))
        reading_add_changes(reading, &other, remark_suggest(found, NULL));
    return true;
}

static bool find_unknown_results(const Survey *survey, const Candidate *taken, Remark *found) {
    const Reading *reading = &taken->reading;
    Flags meanings = {0};
    if (taken->evidence.claims_unknown <= taken->evidence.claims ||
        !reading_has(reading, ROLE_RESULT) || are_positions(&taken->evidence) ||
        (reading_has_play(reading) && !results_suggest_meanings(survey, reading, &meanings)))
        return false;
    buffer_printf(&found->cause,
                  "most values of %s are not understood, so they are neither checked nor counted. "
                  "Say what each means with --result%s",
                  survey_name(survey, reading->roles[ROLE_RESULT].first).text,
                  reading_has_players(reading)
                      ? ""
                      : ", or which columns name the players with --map x and --map o");
    if (meanings.words.len)
        *remark_suggest(found, NULL) = meanings;
    return true;
}

/* With no play to show it, an empty result may be a draw or may be missing. */
static bool find_blank_results(const Survey *survey, const Candidate *taken, Remark *found) {
    const Reading *reading = &taken->reading;
    const Evidence *seen = &taken->evidence;
    int column = reading->roles[ROLE_RESULT].first, row = 0;
    while (row < survey->row_count && !is_blank(survey_text(survey, row, column)))
        row++;
    if (!reading_has(reading, ROLE_RESULT) || reading_has_play(reading) ||
        row == survey->row_count || seen->claimed[STATUS_DRAW] || seen->claims < FEW_VALUES ||
        reading_find_meaning(reading, survey_text(survey, row, column)))
        return false;
    Span blank = survey_text(survey, row, column);
    found->line = survey->rows[row]->line;
    buffer_printf(&found->cause,
                  "%s is sometimes empty, and never says draw. If those games are draws, say so; "
                  "if they have no result, give --result %.*s=none",
                  survey_name(survey, column).text, SPAN_ARGS(blank));
    flags_printf(remark_suggest(found, NULL), "result", "%.*s=D", SPAN_ARGS(blank));
    return true;
}

/* Whether every other row names the same two players as the row above, the other way round. */
static bool find_mirrored_rows(const Survey *survey, const Candidate *taken, Remark *found) {
    const Reading *reading = &taken->reading;
    Columns keeper = rules_choose(survey, reading, ROLE_KEEPER),
            opponent = rules_choose(survey, reading, ROLE_OPPONENT);
    if (!keeper.count || !opponent.count || survey->row_count < FEW_VALUES ||
        reading_is_stepwise(reading))
        return false;
    for (int row = 1; row < survey->row_count; row += 2)
        if (!span_equal(survey_text(survey, row, keeper.first),
                        survey_text(survey, row - 1, opponent.first)) ||
            !span_equal(survey_text(survey, row, opponent.first),
                        survey_text(survey, row - 1, keeper.first)))
            return false;
    buffer_add_text(&found->cause, "each game seems to have two rows, one for each player, and "
                                   "would then count twice. A --query can keep one of each pair");
    return true;
}

/*
 * Players that are only listed, or numbered, are taken as X and O in that order. Marks may deny it.
 */
static bool find_marks(const Survey *survey, const Candidate *taken, Remark *found) {
    const Reading *reading = &taken->reading;
    if (!reading_has(reading, ROLE_X) || survey->request->map[ROLE_X] ||
        survey_of_role(survey, reading, ROLE_X)->name.fit[ROLE_X] == FIT_BEST ||
        reading_has(reading, ROLE_PLAYER))
        return false;
    for (int column = 0; column < survey->width; column++) {
        const Profile *profile = &survey->profiles[column];
        if (!survey_is_free(reading, column) || profile->usual != 2 ||
            !words_have_any(reading_name(reading, column), MARKS))
            continue;
        explain_column(survey, column, first_row_with_only(survey, column, (Columns){0}),
                       "players' marks", found);
        buffer_add_text(&found->cause, ". So the first player may not be X. A --query can put each "
                                       "in the right place, and --map x says that it is");
        return true;
    }
    return false;
}

/* Whether a line has, where the rows below have their play or their result, just such a value. */
static bool looks_like_a_game(const Reading *reading, const Record *row) {
    Columns moves = moves_of(reading), board = boards_of(reading),
            result = reading->roles[ROLE_RESULT];
    Claim claim = result.count == 1 && result.first >= 0 && record_text(row, result.first).len
                      ? form_claim(reading, record_text(row, result.first))
                      : CLAIM_NONE;
    return (moves.count == 1 && form_is_play(row, moves.first, reading)) ||
           (board.count == 1 && form_is_play(row, board.first, reading)) ||
           (claim >= CLAIM_X && claim <= CLAIM_DRAW && row->count == reading->width &&
            !(row == reading->header &&
              words_fits(record_text(row, result.first)).fit[ROLE_RESULT]));
}

static bool find_dropped_line(const Survey *survey, const Candidate *taken, Remark *found) {
    const Reading *reading = &taken->reading;
    const Sample *sample = survey->sample;
    bool header_is_guessed = !reading->source_has_names && !survey->request->header;
    for (const Record *row = sample->rows;
         row < sample_after(sample, sample->count) && row != survey->rows[0]; row++) {
        bool is_guessed = row == reading->header
                              ? header_is_guessed
                              : row->line <= reading->skip && !survey->request->dialect.has_skip;
        if (!is_guessed || !looks_like_a_game(reading, row))
            continue;
        found->line = row->line;
        Flags *flags = remark_suggest(found, NULL);
        if (row != reading->header)
            flags_printf(flags, "skip", "%" PRId64, row->line - 1);
        flags_add(flags, "no-header", (Span){0});
        buffer_printf(&found->cause,
                      "line %" PRId64 " was taken for a %s, but looks like the rows below it",
                      row->line, row == reading->header ? "header" : "title");
        return true;
    }
    return false;
}

/* Rows that carry on the row above; or that share an id, and mostly give no result or no end. */
static bool find_parts_of_games(const Survey *survey, const Candidate *taken, Remark *found) {
    const Reading *reading = &taken->reading;
    const Evidence *seen = &taken->evidence;
    bool lack_ends = reading_has(reading, ROLE_MOVES)
                         ? seen->unfinished * 2 > seen->games
                         : !reading_has_play(reading) && seen->claims * 2 <= seen->games;
    bool share_ids =
        reading->roles[ROLE_GAME].count == 1 && seen->games > 3 &&
        survey_of_role(survey, reading, ROLE_GAME)->changes * 3 < survey->row_count * 2;
    if (seen->continued * 2 > seen->games + 1 || (lack_ends && share_ids))
        buffer_add_text(&found->cause, "its rows seem to be parts of games, and were read as whole "
                                       "ones. A --query can join them");
    return found->cause.len;
}

/* Boards that were read as positions, though some column numbers them within games. */
static bool find_numbered_positions(const Survey *survey, const Candidate *taken, Remark *found) {
    int ids[MOST_IDS];
    bool is_open = are_positions(&taken->evidence) && role_is_open(&taken->reading, ROLE_GAME) &&
                   !survey->request->map[ROLE_BOARD];
    int count = is_open ? ids_find_likely(survey, &taken->reading, SHORTEST_GAME, ids) : 0;
    for (int i = 0; i < count && !found->cause.len; i++) {
        Reading grouped = reading_with(&taken->reading, ROLE_GAME, columns_one(ids[i]));
        Columns ply = rules_choose(survey, &grouped, ROLE_PLY);
        Columns both = {2, (int16_t)ids[i], 0, (int16_t[]){(int16_t)ids[i], ply.first}};
        if (ply.count && survey_count_different(survey, &both) == survey->row_count) {
            buffer_add_text(&found->cause,
                            "its boards were read as positions, but seem to be the steps of games");
            suggest_map(survey, ROLE_GAME, ids[i], found);
        }
    }
    return found->cause.len;
}

static bool find_moves_that_never_end(const Survey *survey, const Candidate *taken, Remark *found) {
    const Reading *reading = &taken->reading;
    const Evidence *seen = &taken->evidence;
    if (reading_has(reading, ROLE_MOVES) && !reading_has_moves(&survey->given) &&
        !reading_has_boards(reading) && !fit_of_moves(survey, reading) && seen->games >= 5 &&
        seen->unfinished * 10 > seen->games * 9)
        buffer_add_text(&found->cause, "hardly any of its games ends, so the fields taken for the "
                                       "moves may be something else, or only some of them");
    return found->cause.len;
}

/*
 * The first that finds something gives the doubt. One that rests on errors gives way to any other.
 */
static const struct {
    bool (*find)(const Survey *survey, const Candidate *taken, Remark *found);
    bool also_as_given;
} CHECKS[] = {
    {find_dropped_line, true},
    {find_play, false},
    {find_mirrored_rows, false},
    {find_results, false},
    {find_misfit, false},
    {find_unknown_results, false},
    {find_blank_results, false},
    {find_marks, false},
    {find_numbered_positions, false},
    {find_parts_of_games, true},
    {find_moves_that_never_end, true},
};

void doubt_leftovers(const Survey *survey, const Candidate *taken, Remark *found) {
    for (int i = 0; survey->row_count && i < COUNT_OF(CHECKS); i++) {
        Remark doubt = {.kind = REMARK_DOUBT, .line = survey->rows[0]->line};
        if ((CHECKS[i].also_as_given || !survey->request->as_given) &&
            CHECKS[i].find(survey, taken, &doubt) &&
            (!found->cause.len || doubt.kind == REMARK_DOUBT)) {
            remark_destroy(found);
            *found = doubt;
        } else {
            remark_destroy(&doubt);
        }
        if (found->cause.len && found->kind == REMARK_DOUBT)
            return;
    }
}
