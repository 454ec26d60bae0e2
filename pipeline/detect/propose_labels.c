/* Pins and proposes what labels a game or a move: its id, number, mark, players and starter. */

#include "pipeline/base/dict.h"
#include "pipeline/detect/propose.h"
#include "pipeline/map/claim.h"

enum { MOST_PROBED = 24, GAMES_UNDER_ONE_ID = 5 };

/* The share of rows whose number is one more than that of another row with the same id. */
static double share_counting(const Survey *survey, const Columns *id, int column) {
    Dict numbers = DICT_OF(char);
    int counting = 0, known = 0;
    for (int pass = 0; pass < 2; pass++)
        for (int row = 0; row < survey->row_count; row++) {
            int64_t key[2] = {(int64_t)survey_hash(survey, id, row)};
            if (!span_whole(survey_text(survey, row, column), &key[1]))
                continue;
            key[1] -= pass;
            if (!pass)
                survey->pool->lists.failed |= dict_add(&numbers, KEY_OF(key)) < 0;
            known += pass;
            counting += pass && (key[1] < survey->profiles[column].least ||
                                 dict_find(&numbers, KEY_OF(key)) >= 0);
        }
    dict_destroy(&numbers);
    return known ? (double)counting / known : 0;
}

static bool may_count_moves(const Survey *survey, int column) {
    const Profile *profile = &survey->profiles[column];
    return profile->wholes > 0.5 &&
           (profile->distinct > 2 || (profile->distinct > 1 && survey->row_count <= 3));
}

static bool holds_plies(const Survey *survey, const Reading *reading, int column) {
    const Profile *profile = &survey->profiles[column];
    if (!may_count_moves(survey, column) || profile->rises * 3 >= profile->filled)
        return may_count_moves(survey, column);
    return reading_has(reading, ROLE_GAME) && profile->changes * 3 > survey->row_count &&
           share_counting(survey, &reading->roles[ROLE_GAME], column) > 0.5;
}

void add_ply(const Survey *survey, Reading *reading) {
    double best = 0.97;
    int ply = survey_find(survey, reading, ROLE_PLY, FIT_WEAK, holds_plies);
    for (int column = 0, probed = 0, named = ply;
         named == NO_COLUMN && column < survey->width && probed < MOST_PROBED; column++) {
        const Profile *profile = &survey->profiles[column];
        if (!may_count_moves(survey, column) || !profile_is_nameless(profile) ||
            !survey_is_free(reading, column) || profile->least > 1 ||
            profile->most > 3 * (int64_t)shape_cells(reading->shape) || profile->most < 4)
            continue;
        probed++;
        bool is_in_order = profile->rises * 10 >= profile->filled * 7;
        double share = is_in_order ? 2
                       : reading_has(reading, ROLE_GAME)
                           ? share_counting(survey, &reading->roles[ROLE_GAME], column)
                           : 0;
        ply = share > best ? column : ply;
        best = share > best ? share : best;
    }
    if (role_is_open(survey, reading, ROLE_PLY))
        reading->roles[ROLE_PLY] = columns_one(ply);
}

int likely_ids(const Survey *survey, const Reading *reading, double fewest_rows_a_game,
               int columns[MOST_IDS]) {
    int weights[MOST_IDS + 1], found = 0;
    for (int column = 0; column < survey->width; column++) {
        const Profile *profile = &survey->profiles[column];
        int ids = profile->different;
        if (ids < 2 || profile->filled < survey->row_count || (ids == 2 && profile->changes > 1) ||
            ids * fewest_rows_a_game > survey->row_count ||
            ids * 4 * shape_cells(reading->shape) < survey->row_count ||
            !survey_is_free(reading, column) ||
            !(profile_is_nameless(profile) || profile->name.fit[NAME_SERIES] ||
              profile->name.fit[ROLE_GAME]))
            continue;
        int weight = ids * (ids == profile->changes + 1 ? 8 : 1), to = found;
        for (; to && weights[to - 1] < weight; to--)
            if (to < MOST_IDS) {
                weights[to] = weights[to - 1];
                columns[to] = columns[to - 1];
            }
        if (to < MOST_IDS) {
            weights[to] = weight;
            columns[to] = column;
        }
        found += found < MOST_IDS;
    }
    return found;
}

static bool holds_ids(const Survey *survey, const Reading *reading, int column) {
    const Profile *profile = &survey->profiles[column];
    bool is_stepwise = reading_is_stepwise(reading);
    if (!survey->row_count)
        return true;
    /* "tic-tac-toe" under Game; or a counter that starts again with each run. */
    if (profile->distinct == 1)
        return !span_starts(profile->values[0], "tic") &&
               (is_stepwise || profile->filled < GAMES_UNDER_ONE_ID);
    bool numbers_the_rows = is_stepwise && profile->name.fit[ROLE_GAME] == FIT_WEAK &&
                            profile->different == survey->row_count;
    return profile->filled && !numbers_the_rows &&
           !(profile->lists > 0.5 && profile->wholes < 0.5 && profile->length < 64 &&
             span_has(profile->values[0], ' '));
}

bool holds_anything(const Survey *survey, const Reading *reading, int column) {
    (void)reading;
    return survey->profiles[column].filled;
}

static bool holds_players(const Survey *survey, const Reading *reading, int column) {
    const Profile *profile = &survey->profiles[column];
    bool are_marks =
        profile->marks == 1 && profile->length < 2 && mark_of_letter(profile->values[0].at[0]);
    bool are_coordinates =
        profile->name.fit[ROLE_COL] && profile->most <= BOARD_MAX_SIDE && profile->wholes > 0.5 &&
        survey_find(survey, &survey->given, ROLE_ROW, FIT_GOOD, holds_anything) != NO_COLUMN;
    (void)reading;
    return !are_marks && !are_coordinates && (profile->lists < 0.5 || profile->wholes > 0.5);
}

static bool holds_marks(const Survey *survey, const Reading *reading, int column) {
    const Profile *profile = &survey->profiles[column];
    int marks = 0, played = 0;
    for (int i = 0; i < profile->distinct && i < FEW_VALUES; i++) {
        marks += mark_of_word(profile->values[i], &reading->options) ? profile->counts[i] : 0;
        played += is_unplayed(profile->values[i]) ? 0 : profile->counts[i];
    }
    return marks && profile->distinct <= FEW_VALUES && marks * 100 >= played * 85;
}

/* With no name, marks are known by taking turns, or by both being in each game. */
static bool holds_nameless_marks(const Survey *survey, const Reading *reading, int column) {
    const Profile *profile = &survey->profiles[column];
    bool name_allows =
        profile_is_nameless(profile) || profile->name.fit[ROLE_MOVE] || profile->name.fit[ROLE_PLY];
    const Columns *id = &reading->roles[ROLE_GAME];
    if (!name_allows || !holds_marks(survey, reading, column) ||
        profile->filled * 10 < survey->row_count * 7 ||
        (profile->wholes > 0 && profile->distinct != 2))
        return false;
    if (profile->changes * 10 >= survey->row_count * 7 || id->count != 1)
        return profile->changes * 10 >= survey->row_count * 7;
    int16_t both[] = {id->first, (int16_t)column};
    return profile->wholes == 0 &&
           survey_count_different(survey, &(Columns){2, both[0], 0, both}) * 10 >
               survey_count_different(survey, id) * 17;
}

static bool holds_names(const Survey *survey, const Reading *reading, int column) {
    const Profile *profile = &survey->profiles[column];
    return profile->filled && !is_opener(profile->values[0].at[0]) &&
           !holds_marks(survey, reading, column);
}

/* The value, of true and false, that says an attempt was played; or nothing. */
static Span truth_among(const Profile *profile, int truth) {
    Span found = {0};
    for (int i = 0; i < profile->distinct; i++) {
        if (i == 2 || truth_of(profile->values[i]) < 0)
            return (Span){0};
        found = truth_of(profile->values[i]) == truth ? profile->values[i] : found;
    }
    return found;
}

static bool says_accepted(const Survey *survey, const Reading *reading, int column) {
    const Profile *profile = &survey->profiles[column];
    (void)reading;
    return truth_among(profile, profile->name.fit[NAME_ACCEPTED] > 0).len;
}

static bool holds_starters(const Survey *survey, const Reading *reading, int column) {
    const Profile *profile = &survey->profiles[column];
    int known = 0;
    for (int row = 0; row < survey->row_count; row++) {
        Span text = survey_text(survey, row, column);
        bool is_known = mark_of_word(text, &reading->options);
        for (Role role = ROLE_X; text.len && role <= ROLE_OPPONENT; role++)
            is_known |= reading_has(reading, role) &&
                        span_alike(text, survey_text(survey, row, reading->roles[role].first));
        known += is_known;
    }
    bool is_a_square =
        profile->wholes > 0 && words_same(reading_name(reading, column), span_of("first move"));
    return known && known * 10 >= profile->filled * 9 && !is_a_square;
}

static void pin(const Survey *survey, Reading *reading, Role role, int meaning, int least_fit,
                ValuesFit values_fit) {
    if (role_is_open(survey, reading, role))
        reading->roles[role] =
            columns_one(survey_find(survey, reading, meaning, least_fit, values_fit));
}

/* Where a column gives the mark of player 1 or 2, the first is not always X. */
static void seat_players(const Survey *survey, Reading *reading) {
    const Columns seats[2] = {reading->roles[ROLE_X], reading->roles[ROLE_O]};
    for (int seat = 0; seat < 2; seat++)
        for (int column = 0; column < survey->width; column++) {
            const Profile *marks = &survey->profiles[column];
            if (!survey_is_free(reading, column) || marks->wholes > 0 ||
                !holds_marks(survey, reading, column) ||
                !words_name_mark_of(reading_name(reading, column),
                                    reading_name(reading, seats[seat].first),
                                    reading_name(reading, seats[!seat].first)))
                continue;
            if (marks->distinct == 1 &&
                (int)mark_of_word(marks->values[0], &reading->options) == MARK_X + seat)
                return;
            reading->roles[ROLE_SIDE] = columns_one(column);
            reading->roles[ROLE_KEEPER] = seats[seat];
            reading->roles[ROLE_OPPONENT] = seats[!seat];
            reading->roles[ROLE_X] = reading->roles[ROLE_O] = (Columns){0};
            return;
        }
}

/* Both players or neither. */
static void pin_players(const Survey *survey, Reading *reading) {
    Reading named = *reading;
    pin(survey, &named, ROLE_X, ROLE_X, FIT_WEAK, holds_players);
    pin(survey, &named, ROLE_O, ROLE_O, FIT_WEAK, holds_players);
    if (role_is_open(survey, &named, ROLE_X) || role_is_open(survey, &named, ROLE_O) ||
        reading_has(reading, ROLE_KEEPER))
        return;
    if (role_is_open(survey, reading, ROLE_X) &&
        survey_profile(survey, named.roles[ROLE_X].first)->name.fit[ROLE_X] < FIT_BEST)
        seat_players(survey, &named);
    *reading = named;
}

void pin_labels(const Survey *survey, Reading *reading) {
    if (reading_is_stepwise(reading) && reading->roles[ROLE_GAME].count == 1 &&
        !survey->request->map[ROLE_GAME] &&
        survey_profile(survey, reading->roles[ROLE_GAME].first)->name.fit[ROLE_GAME])
        reading->roles[ROLE_GAME] = (Columns){0}; /* it was pinned for a row a game */
    pin(survey, reading, ROLE_GAME, ROLE_GAME, FIT_WEAK, holds_ids);
    if (reading_is_stepwise(reading)) {
        pin(survey, reading, ROLE_MARK, ROLE_MARK, FIT_GOOD, holds_marks);
        pin(survey, reading, ROLE_MARK, ROLE_MARK, FIT_NONE, holds_nameless_marks);
        pin(survey, reading, ROLE_PLAYER, ROLE_PLAYER, FIT_WEAK, holds_names);
    }
    for (int meaning = NAME_ACCEPTED;
         meaning <= NAME_REJECTED && reading_is_stepwise(reading) && reading_has_moves(reading);
         meaning++) {
        int column = reading->accepted.count || survey->request->accepted
                         ? NO_COLUMN
                         : survey_find(survey, reading, meaning, FIT_GOOD, says_accepted);
        if (column != NO_COLUMN) {
            reading->accepted = columns_one(column);
            reading->accepted_value =
                truth_among(&survey->profiles[column], meaning == NAME_ACCEPTED);
        }
    }
    pin_players(survey, reading);
    pin(survey, reading, ROLE_FIRST, ROLE_FIRST, FIT_GOOD, holds_starters);
}

/*
 * An id that never changes is none. One that starts again in each run or round needs that beside
 * it.
 */
void propose_id(Offers *offers) {
    const Survey *survey = offers->survey;
    const Columns *id = &offers->from->roles[ROLE_GAME];
    const Evidence *evidence = offers->evidence;
    if (id->count != 1 || survey->request->map[ROLE_GAME])
        return;
    Reading reading = reading_with(offers->from, ROLE_GAME, (Columns){0});
    int ids = survey_count_different(survey, id), most = ids + ids / 4, series = NO_COLUMN;
    int64_t cells = shape_cells(reading.shape);
    offers->is_sure =
        survey_profile(survey, id->first)->distinct == 1 &&
        (evidence->games >= GAMES_UNDER_ONE_ID || evidence->rows >= GAMES_UNDER_ONE_ID * cells);
    if (offers->is_sure || (reading_is_stepwise(&reading) && evidence->rows > 2 * cells * ids))
        offer(offers, &reading);
    for (int column = 0; !offers->is_sure && column < survey->width; column++) {
        int16_t both[] = {(int16_t)column, id->first};
        int pairs =
            survey->profiles[column].name.fit[NAME_SERIES] && survey_is_free(offers->from, column)
                ? survey_count_different(survey, &(Columns){2, both[0], 0, both})
                : 0;
        bool is_one_a_game = reading_is_stepwise(&reading) ? pairs * 3 <= survey->row_count
                                                           : pairs * 10 >= survey->row_count * 9;
        series = pairs > most && is_one_a_game ? column : series;
        most = series == column ? pairs : most;
    }
    if (series == NO_COLUMN)
        return;
    reading.roles[ROLE_GAME] =
        columns_list(survey->pool, (int16_t[]){(int16_t)series, id->first}, 2);
    offers->is_sure = true;
    offer(offers, &reading);
}

/* With no header: the column of words that names a different mover on each row. */
void propose_mover(Offers *offers) {
    const Survey *survey = offers->survey;
    const Reading *from = offers->from;
    for (int column = 0;
         !from->header && reading_is_stepwise(from) && !reading_has(from, ROLE_PLAYER) &&
         !reading_has(from, ROLE_MARK) && column < survey->width && column < MOST_PROBED;
         column++) {
        const Profile *profile = &survey->profiles[column];
        Reading reading = reading_with(from, ROLE_PLAYER, columns_one(column));
        if (survey_is_free(from, column) && profile->filled == survey->row_count &&
            profile->squares == 0 && profile->results == 0 &&
            profile->changes * 10 > survey->row_count * 8 && is_letter(profile->values[0].at[0]))
            offer(offers, &reading);
    }
}

/* Moves with no marks do not say who started, and a nameless column of marks may. */
void propose_starter(Offers *offers) {
    const Survey *survey = offers->survey;
    const Reading *from = offers->from;
    for (int column = 0;
         reading_has_moves(from) && !reading_has(from, ROLE_FIRST) &&
         offers->evidence->claims_wrong && column < survey->width && column < MOST_PROBED;
         column++) {
        Reading reading = reading_with(from, ROLE_FIRST, columns_one(column));
        if (survey_is_free(from, column) && profile_is_nameless(&survey->profiles[column]) &&
            holds_marks(survey, from, column))
            offer(offers, &reading);
    }
}
