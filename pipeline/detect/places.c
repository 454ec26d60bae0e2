/*
 * Finds the columns that may hold the moves: a list, a list for each side, a column a move, or a
 * move a row. It goes by names and types alone, and keeps only the places that are surest.
 */
#include "pipeline/detect/search.h"

#include "pipeline/map/row.h"
#include "pipeline/map/vocabulary.h"

enum { MOST_OF_A_KIND = 8, MOST_NEIGHBOURS = 2, ROWS_PROBED = 32 };

static void add(Places *places, Role role, Columns columns, Columns partner, Sureness sure) {
    /* A flag may have named one of a pair, and then only its partner is wanted. */
    Role given = reading_first_role(places->from, role_gives_moves);
    if (given != ROLE_COUNT && given != role && !(partner.count && given == role + 1))
        return;
    if (!columns.count || (role != ROLE_MOVES && role != ROLE_MOVE && !partner.count) ||
        sure < places->best)
        return;
    places->count = sure > places->best ? 0 : places->count;
    places->best = sure;
    if (places->count < MOST_PLACES)
        places->places[places->count++] = (Place){role, columns, partner};
}

/* Two lists that no row has both of are one, whose key was renamed. */
static void join_renamed_lists(Places *places) {
    int one = places->places[0].columns.first, other = places->places[1].columns.first;
    int16_t both[] = {(int16_t)(one < other ? one : other), (int16_t)(one < other ? other : one)};
    for (int row = 0; places->count == 2 && row < places->survey->row_count; row++)
        if (!is_unplayed(survey_text(places->survey, row, both[0])) &&
            !is_unplayed(survey_text(places->survey, row, both[1])))
            return;
    if (places->count == 2) {
        places->count = 1;
        places->places[0].columns = columns_list(places->survey->lists, both, 2);
    }
}

static void find_lists(Places *places, bool has_positions) {
    const Survey *survey = places->survey;
    Matches lists = rules_match(survey, places->from, ROLE_MOVES);
    for (const Match *list = lists.at; list < lists.at + lists.count; list++) {
        const Profile *profile = &survey->profiles[list->column];
        /* A list that grows or stays from row to row may stand beside a move a row. */
        places->has_whole_games |= list->sure == BY_NAME && profile->extends * 2 <= profile->filled;
        add(places, ROLE_MOVES, columns_one(list->column), (Columns){0},
            list->sure == BY_FORM && has_positions ? TRY_IT : list->sure);
    }
    join_renamed_lists(places);
    add(places, ROLE_X_MOVES, rules_choose(survey, places->from, ROLE_X_MOVES),
        rules_choose(survey, places->from, ROLE_O_MOVES), BY_NAME);
}

static bool holds_squares_or_nothing(const Survey *survey, const Reading *reading,
                                     const Profile *profile) {
    (void)survey, (void)reading;
    return profile->filled <= 1 || profile->shares[FORM_SQUARE] >= 0.5;
}

/* Whether most rows hold mostly different values in these columns, up to any padding at the end. */
static bool look_like_games(const Survey *survey, const Columns *columns) {
    int lead = 0;
    for (int row = 0; row < survey->row_count; row += survey->row_count / ROWS_PROBED + 1) {
        int count = columns->count, repeats = 0;
        Span padding = survey_text(survey, row, columns_at(columns, count - 1));
        while (count > 1 &&
               span_equal(survey_text(survey, row, columns_at(columns, count - 2)), padding))
            count--;
        for (int i = 1; i < count; i++) {
            int earlier = 0;
            while (earlier < i &&
                   !span_equal(survey_text(survey, row, columns_at(columns, i)),
                               survey_text(survey, row, columns_at(columns, earlier))))
                earlier++;
            repeats += earlier < i;
        }
        lead += count < 3 ? 0 : repeats * 4 <= count ? 1 : -1;
    }
    return lead > 0;
}

/* Whether most values have the form, in those of the columns that every game would fill. */
static bool start_with(const Survey *survey, const Columns *columns, Form form) {
    for (int i = 0; i < columns->count && i < SHORTEST_GAME; i++)
        if (survey_profile(survey, columns_at(columns, i))->shares[form] < 0.7)
            return false;
    return true;
}

/* Later moves are played in fewer games, and an id counts up. */
static bool may_be_a_game(const Survey *survey, const Columns *columns) {
    const Profile *first = survey_profile(survey, columns->first);
    for (int i = 1; i < columns->count; i++)
        if (survey_profile(survey, columns_at(columns, i))->filled >
            survey_profile(survey, columns_at(columns, i - 1))->filled + survey->row_count / 8 + 1)
            return false;
    return first->filled && !(profile_counts_up(first) && first->most > columns->count) &&
           look_like_games(survey, columns);
}

/* Columns named move1, move2 and so on. */
static void find_series(Places *places, Sureness sure) {
    const Survey *survey = places->survey;
    const Reading *from = places->from;
    for (int column = 0, probed = 0; column < survey->width && probed < 2 * MOST_OF_A_KIND;
         column++) {
        const Profile *profile = &survey->profiles[column];
        if (profile->place < 0 || !holds_squares(survey, from, profile))
            continue;
        probed++;
        Columns series = survey_series(survey, from, column, holds_squares_or_nothing);
        if (series.count < 3 || !look_like_games(survey, &series))
            continue;
        bool is_plain = words_have_any(reading_name(from, column), MOVE) ||
                        start_with(survey, &series, FORM_ON_BOARD);
        bool is_sure = is_plain && series.count >= SHORTEST_GAME && !profile->name.fit[NAME_OTHER];
        add(places, ROLE_MOVES, series, (Columns){0}, is_sure ? sure : TRY_IT);
    }
}

/* The run may have an id before the moves, and a count or a result after them. */
static void add_parts_of_run(Places *places, Columns whole, Sureness sure) {
    int longest = 0;
    for (int trimmed = 0; trimmed <= 2 * MOST_NEIGHBOURS; trimmed++)
        for (int front = 0; front <= trimmed && front <= MOST_NEIGHBOURS; front++) {
            Columns run = columns_run(whole.first + front, whole.count - trimmed);
            /* No run is cut short of a whole game, which would hide its last moves. */
            bool is_cut_short = run.count < longest && run.count < shape_cells(places->from->shape);
            if (run.count < SHORTEST_GAME || is_cut_short || !may_be_a_game(places->survey, &run))
                continue;
            longest = longest ? longest : run.count;
            bool is_sure =
                run.count > SHORTEST_GAME + 1 && start_with(places->survey, &run, FORM_ON_BOARD);
            add(places, ROLE_MOVES, run, (Columns){0}, is_sure ? sure : TRY_IT);
        }
}

/* A column a move: a numbered series, or else the first run of columns that hold squares. */
static void find_move_columns(Places *places, Sureness sure) {
    const Survey *survey = places->survey;
    int before = places->count;
    find_series(places, sure);
    for (int column = 0; column < survey->width && places->count == before; column++) {
        int first = column;
        while (column < survey->width && column - first < BOARD_MAX_CELLS &&
               holds_squares_or_nothing(survey, places->from, &survey->profiles[column]) &&
               survey_is_free(places->from, column) &&
               !survey->profiles[column].name.fit[NAME_OTHER])
            column++;
        add_parts_of_run(places, columns_run(first, column - first), sure);
    }
}

typedef struct {
    int rows, shorter, with_gaps,
        with_two_after; /* of those probed; the last end in two non-moves */
} Lengths;

static int end_of_row(const Survey *survey, int row) {
    int end = survey->rows[row]->count;
    while (end && !survey_text(survey, row, end - 1).len)
        end--;
    return end;
}

static Lengths measure_rows(const Survey *survey, int first) {
    Lengths lengths = {0};
    int step = survey->row_count / ROWS_PROBED + 1, longest = 0;
    for (int row = 0; row < survey->row_count; row += step)
        longest = end_of_row(survey, row) > longest ? end_of_row(survey, row) : longest;
    for (int row = 0; row < survey->row_count; row += step) {
        int end = end_of_row(survey, row), gap = first;
        while (gap < end && !is_unplayed(survey_text(survey, row, gap)))
            gap++;
        unsigned last_but_one = end > 1 ? forms_of(survey_text(survey, row, end - 2),
                                                   &survey->given, false, &(Spelling){0})
                                        : 0;
        lengths.rows++;
        lengths.shorter += end < longest && end > first + 3;
        lengths.with_gaps += gap < end - 1;
        lengths.with_two_after += !(last_but_one >> FORM_SQUARE & 1);
    }
    return lengths;
}

/* Rows of different lengths: a field a move, and then the result and perhaps something more. */
static bool find_moves_to_the_end(Places *places) {
    const Survey *survey = places->survey;
    const Profile *last = survey_profile(survey, LAST_FIELD);
    Columns front = columns_run(0, SHORTEST_GAME - 1);
    while (front.first + SHORTEST_GAME < survey->width &&
           (!start_with(survey, &front, FORM_SQUARE) ||
            profile_counts_up(&survey->profiles[front.first])))
        front.first++;
    if (front.first + SHORTEST_GAME >= survey->width || places->from->source_has_names ||
        reading_has_boards(places->from))
        return false;
    Lengths lengths = measure_rows(survey, front.first);
    int16_t until = lengths.with_two_after * 2 > lengths.rows ? -3 : -2;
    bool ends_in_a_move = until == -2 && profile_is(last, FORM_SQUARE) && last->type != TYPE_CODE &&
                          last->type != TYPE_RESULT;
    if (lengths.shorter * 8 <= lengths.rows || lengths.with_gaps * 8 > lengths.rows ||
        ends_in_a_move || !look_like_games(survey, &front))
        return false;
    Sureness sure = start_with(survey, &front, FORM_ON_BOARD) ? BY_FORM : TRY_IT;
    for (int extra = 0; extra <= (survey->profiles[front.first].most > 0);
         extra++) /* a number before them may be no move */
        add(places, ROLE_MOVES, (Columns){1, (int16_t)(front.first + extra), until, NULL},
            (Columns){0}, sure);
    return true;
}

void places_find_games(Places *places, bool has_positions) {
    find_lists(places, has_positions);
    if (!find_moves_to_the_end(places))
        find_move_columns(places, has_positions ? TRY_IT : BY_FORM);
}

static Columns pair_of(const Places *places, int x_name, int o_name) {
    Columns x = rules_choose(places->survey, places->from, x_name),
            o = rules_choose(places->survey, places->from, o_name);
    return x.count && o.count
               ? columns_list(places->survey->lists, (int16_t[]){x.first, o.first}, 2)
               : (Columns){0};
}

/* If each row has an id or a result of its own, it is a game, and its square only its opening. */
static bool rows_are_games(const Places *places) {
    const Survey *survey = places->survey;
    const Profile *id = survey_of_role(survey, places->from, ROLE_GAME),
                  *result = survey_of_role(survey, places->from, ROLE_RESULT);
    if (id->name.fit[ROLE_GAME] >= FIT_GOOD)
        return id->as_ids * 10 > survey->row_count * 9;
    return result->filled * 4 > survey->row_count * 3 &&
           result->changes * 5 > survey->row_count * 2;
}

/* Whether these hold a game's squares: they differ within each run of rows that share an id. */
static Sureness sureness_by_form(const Places *places, Columns columns) {
    const Survey *survey = places->survey;
    int ids[MOST_IDS], different = survey_count_different(survey, &columns);
    if (survey->row_count < ROWS_PROBED || different < CLASSIC_CELLS - 1 ||
        different > 2 * shape_cells(places->from->shape) || places->best == BY_NAME ||
        reading_has_boards(places->from) ||
        !ids_find_likely(survey, places->from, SHORTEST_GAME - 1, ids))
        return TRY_IT;
    Reading grouped = reading_with(places->from, ROLE_GAME, columns_one(ids[0]));
    Columns ply = rules_choose(survey, &grouped, ROLE_PLY);
    if (columns_have(&columns, ply.count ? ply.first : NO_COLUMN)) /* move numbers differ too */
        return TRY_IT;
    int16_t all[] = {(int16_t)ids[0], columns.first,
                     (int16_t)columns_at(&columns, columns.count - 1)};
    return survey_count_different(survey, &(Columns){3, all[0], 0, all}) * 100 >=
                   survey->row_count * 84
               ? BY_FORM
               : TRY_IT;
}

/* With no names, a row and a column are two columns of small numbers, one after the other. */
static void find_unnamed_pairs(Places *places) {
    const Survey *survey = places->survey;
    for (int16_t column = 0, found = 0, last = NO_COLUMN;
         column < survey->width && found < 2 * MOST_OF_A_KIND; column++) {
        const Profile *profile = &survey->profiles[column];
        if (!survey_is_free(places->from, column) || !profile_is_nameless(profile) ||
            profile->most > BOARD_MAX_SIDE || !varies_as_moves_do(survey, places->from, profile) ||
            !holds_coordinates(survey, places->from, profile))
            continue;
        if (found++)
            add(places, ROLE_ROW, columns_one(last), columns_one(column),
                sureness_by_form(places,
                                 columns_list(survey->lists, (int16_t[]){last, column}, 2)));
        last = column;
    }
}

void places_find_steps(Places *places) {
    const Survey *survey = places->survey;
    const Reading *from = places->from;
    Sureness named = rows_are_games(places) || places->has_whole_games ? TRY_IT : BY_NAME;
    add(places, ROLE_MOVE, pair_of(places, NAME_X_MOVE, NAME_O_MOVE), (Columns){0}, named);
    add(places, ROLE_ROW, pair_of(places, NAME_X_ROW, NAME_O_ROW),
        pair_of(places, NAME_X_COL, NAME_O_COL), named);
    add(places, ROLE_ROW, rules_choose(survey, from, ROLE_ROW),
        rules_choose(survey, from, ROLE_COL), named);
    if (from->roles[ROLE_ROW].count == 1 && role_is_open(from, ROLE_COL))
        add(places, ROLE_ROW, from->roles[ROLE_ROW], columns_one(from->roles[ROLE_ROW].first + 1),
            TRY_IT);
    Matches moves = rules_match(survey, from, ROLE_MOVE);
    for (const Match *move = moves.at; move < moves.at + moves.count; move++) {
        Columns column = columns_one(move->column);
        bool goes_by_form =
            !move->fit && profile_is(&survey->profiles[move->column], FORM_ON_BOARD);
        add(places, ROLE_MOVE, column, (Columns){0},
            move->sure == BY_NAME ? named
            : goes_by_form        ? sureness_by_form(places, column)
                                  : TRY_IT);
    }
    find_unnamed_pairs(places);
}
