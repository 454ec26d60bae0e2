#include "pipeline/detect/leftovers.h"

#include <inttypes.h>

#include "pipeline/detect/meanings.h"
#include "pipeline/detect/offers.h"
#include "pipeline/detect/signs.h"
#include "pipeline/map/row.h"
#include "pipeline/map/vocabulary.h"

enum { FEWEST_MOVES = 5, LONGEST_CELL = 4 };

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

static bool starts_a_series(const Survey *survey, int column, int length, size_t longest_value) {
    const Profile *first = &survey->profiles[column];
    for (int i = 0; i < length; i++)
        if (column + i >= survey->width || first[i].place < 0 || first[i].stem != first->stem ||
            first[i].values[0].len > longest_value)
            return false;
    return true;
}

/* The role that an unread column seems to have; or ROLE_COUNT. */
static Role role_by_looks(const Survey *survey, const Candidate *taken, int column) {
    const Reading *reading = &taken->reading;
    const Profile *profile = &survey->profiles[column];
    const uint8_t *fit = profile->name.fit;
    bool is_long =
        profile->length >= CLASSIC_CELLS - 1 && profile->distinct > (profile->filled > 1);
    bool is_nameless = profile_is_nameless(profile),
         has_positions = are_positions(&taken->evidence);
    bool is_a_list = fit[ROLE_MOVES] || fit[ROLE_X_MOVES] == FIT_GOOD
                         ? is_long && !profile_is(profile, FORM_WHOLE) &&
                               (fit[ROLE_MOVES] || profile_is(profile, FORM_MOVES))
                         : is_nameless && profile_is(profile, FORM_GAME) &&
                               !profile_is(profile, FORM_WHOLE) &&
                               !profile_is(profile, FORM_SORTED);
    bool may_be_squares =
        fit[ROLE_MOVE] >= FIT_GOOD || fit[ROLE_ROW] ||
        (is_nameless && !reading_has_boards(reading) && profile->shares[FORM_SQUARE] > 0.8);
    bool is_named_board =
        fit[ROLE_BOARD] || fit[NAME_FINAL_BOARD] || fit[ROLE_BEFORE] || fit[ROLE_AFTER];
    bool is_a_move_a_column = starts_a_series(survey, column, FEWEST_MOVES, INT32_MAX) &&
                              words_have_any(reading_name(reading, column), MOVE) &&
                              !fit[NAME_OTHER];
    if ((is_a_list || is_a_move_a_column) && !has_positions)
        return ROLE_MOVES;
    if (may_be_squares && !has_positions && profile->distinct > 2 &&
        profile->rises * 2 < profile->filled && rows_seem_to_be_moves(survey, taken))
        return ROLE_MOVE;
    if (is_named_board
            ? is_long &&
                  (profile->distinct > FEW_VALUES || profile->distinct * 2 > profile->filled) &&
                  (!reading_has_play(reading) || profile->shares[FORM_BOARD] > 0.1 ||
                   signs_count(survey, &(Columns){.count = 1, .first = (int16_t)column}))
            : !reading_has_play(reading) && profile->usual <= 3 &&
                  starts_a_series(survey, column, CLASSIC_CELLS, LONGEST_CELL))
        return ROLE_BOARD;
    return ROLE_COUNT;
}

static Reading with_play_in(const Reading *reading, Role role, int column) {
    Reading mended = *reading;
    for (Role other = ROLE_BOARDS; role != ROLE_BOARD && other <= ROLE_REPLY; other++)
        if (role_gives_moves(other) || role_is_of_games(other) != role_is_of_games(role))
            mended.roles[other] = (Columns){0};
    mended.accepted = role == ROLE_MOVES ? (Columns){0} : mended.accepted;
    mended.roles[role] = columns_one(column);
    return mended;
}

static bool is_silenced(const Request *request, Role role) {
    for (Role other = 0; other < ROLE_COUNT; other++)
        if (request->map[other] && !*request->map[other] && role_is_of_play(other) &&
            role_is_of_boards(other) == role_is_of_boards(role))
            return true;
    return false;
}

static void explain_column(const Survey *survey, int column, int row, const char *what,
                           Leftover *found) {
    found->line = survey->rows[row]->line;
    buffer_printf(&found->cause, "the column %s looks like the %s, but is not read: it holds '%s'",
                  survey_name(survey, column).text, what,
                  span_excerpt(survey_text(survey, row, column)).text);
}

static bool find_play(const Survey *survey, const Candidate *taken, Leftover *found) {
    for (int column = 0; column < survey->width; column++) {
        Role role = survey->profiles[column].filled && survey_is_free(&taken->reading, column)
                        ? role_by_looks(survey, taken, column)
                        : ROLE_COUNT;
        if (role == ROLE_COUNT || is_silenced(survey->request, role))
            continue;
        Columns read = role == ROLE_BOARD ? boards_of(&taken->reading) : moves_of(&taken->reading);
        /*
         * Where a column has the role, another counts only if it takes over, as a renamed key does.
         */
        bool takes_over = role == ROLE_BOARD ? reading_has(&taken->reading, ROLE_BOARD)
                                             : reading_has(&taken->reading, role);
        int row = read.count > 1 || (read.count && !takes_over)
                      ? -1
                      : first_row_with_only(survey, column, read);
        if (row < 0 || (read.count && survey->profiles[column].filled +
                                              survey_profile(survey, read.first)->filled >
                                          survey->row_count))
            continue;
        explain_column(survey, column, row, role == ROLE_BOARD ? "board" : "moves", found);
        buffer_printf(&found->cause,
                      read.count ? ". It is filled where the column that is read is empty; a "
                                   "--query with coalesce() can join the two"
                                 : ". If it is not, give --map %s=",
                      role_name(role));
        found->mended = with_play_in(&taken->reading, role, column);
        return true;
    }
    return false;
}

static bool find_results(const Survey *survey, const Candidate *taken, Leftover *found) {
    const Reading *reading = &taken->reading;
    const Evidence *seen = &taken->evidence;
    bool code_fails = reading->meaning_count && !reading->meanings_are_learned &&
                      seen->claims_wrong > 1 && seen->claims_wrong * 2 >= seen->claims_right;
    if (reading_has(reading, ROLE_RESULT) && (seen->claims * 2 < seen->games || code_fails)) {
        Reading bare = *reading;
        bare.meaning_count = 0;
        Meanings meanings = meanings_find(survey, &bare);
        if (!code_fails && (meanings.is_clear || !meanings.is_related))
            return false;
        found->mended = meanings.likeliest;
        buffer_printf(&found->cause,
                      code_fails ? "the values of %s were taken in their usual sense, and many "
                                   "then disagree with the games"
                                 : "the results in %s are not checked, since no meaning of them "
                                   "agrees with nearly all the games",
                      survey_name(survey, reading->roles[ROLE_RESULT].first).text);
        return true;
    }
    if (reading_has_results(reading) || survey->request->map[ROLE_RESULT] ||
        are_positions(&taken->evidence))
        return false;
    for (int column = 0; column < survey->width; column++)
        if (survey_is_free(reading, column) &&
            looks_like_results(survey, reading, column, &found->mended)) {
            explain_column(survey, column, first_row_with_only(survey, column, (Columns){0}),
                           "results", found);
            buffer_add_text(&found->cause, ". If it is not, give --map result=");
            return true;
        }
    return false;
}

/*
 * Players that are only listed, or numbered, are taken as X and O in that order. Marks may deny it.
 */
static bool find_marks(const Survey *survey, const Reading *reading, Leftover *found) {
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
    Claim claim = result.count == 1 && result.first >= 0
                      ? form_claim(reading, record_text(row, result.first))
                      : CLAIM_NONE;
    return (moves.count == 1 && form_is_play(row, moves.first, reading)) ||
           (board.count == 1 && form_is_play(row, board.first, reading)) ||
           (row->count == reading->width && claim >= CLAIM_X && claim <= CLAIM_DRAW);
}

static bool find_dropped_line(const Survey *survey, const Reading *reading, Leftover *found) {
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
        found->mended.skip = row->line - 1;
        found->mended.header = NULL;
        buffer_printf(&found->cause,
                      "line %" PRId64 " was taken for a %s, but looks like the rows below it",
                      row->line, row == reading->header ? "header" : "title");
        return true;
    }
    return false;
}

/* Rows that carry on the row above; or that share an id, and mostly give no result or no end. */
static bool rows_are_parts_of_games(const Survey *survey, const Candidate *taken) {
    const Reading *reading = &taken->reading;
    const Evidence *seen = &taken->evidence;
    bool lack_ends = reading_has(reading, ROLE_MOVES)
                         ? seen->unfinished * 2 > seen->games
                         : !reading_has_play(reading) && seen->claims * 2 <= seen->games;
    return seen->continued * 2 > seen->games + 1 ||
           (lack_ends && reading->roles[ROLE_GAME].count == 1 && seen->games > 3 &&
            survey_of_role(survey, reading, ROLE_GAME)->changes * 3 < survey->row_count * 2);
}

static bool unnamed_moves_never_end(const Survey *survey, const Candidate *taken) {
    const Reading *reading = &taken->reading;
    return reading_has(reading, ROLE_MOVES) && !reading_has_moves(&survey->given) &&
           !reading_has_boards(reading) && !fit_of_moves(survey, reading) &&
           taken->evidence.games >= 5 &&
           taken->evidence.unfinished * 10 > taken->evidence.games * 9;
}

void leftovers_find(const Survey *survey, const Candidate *taken, Leftover *found) {
    found->cause.len = 0;
    found->mended = taken->reading;
    if (!survey->row_count)
        return;
    found->line = survey->rows[0]->line;
    if (find_dropped_line(survey, &taken->reading, found) ||
        (!survey->request->as_given &&
         (find_play(survey, taken, found) || find_results(survey, taken, found) ||
          find_marks(survey, &taken->reading, found))))
        return;
    found->mended = taken->reading;
    if (rows_are_parts_of_games(survey, taken))
        buffer_add_text(&found->cause, "its rows seem to be parts of games, and were read as whole "
                                       "ones. A --query can join them");
    else if (unnamed_moves_never_end(survey, taken))
        buffer_add_text(&found->cause, "hardly any of its games ends, so the fields taken for the "
                                       "moves may be something else, or only some of them");
}
