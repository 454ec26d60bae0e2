/*
 * Pins and proposes the columns that give the result, and what their spellings mean. A meaning
 * comes from the log's own signs and words, and never from agreement with the verdicts.
 */
#include "ext/rules/cells.h"
#include "pipeline/detect/propose.h"
#include "pipeline/map/claim.h"

enum { MOST_PROBED = 64 };

static const char WINS[] = "win|won|wins|w|victory|victoria|ganado|gané|vitória|vitoria|victoire|"
                           "gagné|sieg|gewonnen|胜|赢";
static const char LOSSES[] = "loss|lose|lost|loses|l|defeat|derrota|perdido|perdí|défaite|defaite|"
                             "perdu|niederlage|verloren|负|输";
static const char NOBODY[] = "nobody|no one|no winner|neither|nadie|ninguno|ninguém|ninguem|"
                             "nenhum|personne|aucun|keiner|niemand|无";
static const char *const PARTIES[2] = {"you|human|player|user|me|my",
                                       "ai|computer|cpu|bot|agent|machine"};
#define SEAT(n)                                                                                    \
    "player " n "|player" n "|player_" n "|p" n "|player " n " wins|player" n " wins|player " n    \
    " won|jugador " n "|jogador " n "|joueur " n "|spieler " n "|玩家" n
static const char *const SEATS[2] = {SEAT("1"), SEAT("2")};

/*
 * The rows whose value in the column is one of that row's players. `only` narrows it to one value.
 */
static int rows_naming_a_player(const Survey *survey, const Reading *reading, int column,
                                const Span *only) {
    static const Role ROLES[] = {ROLE_X, ROLE_O, ROLE_KEEPER, ROLE_OPPONENT, ROLE_PLAYER};
    int count = 0;
    for (int row = 0; row < survey->row_count; row++) {
        Span text = without_point_zero(survey_text(survey, row, column));
        bool names = false;
        for (int i = 0; text.len && (!only || span_alike(text, without_point_zero(*only))) &&
                        i < COUNT_OF(ROLES);
             i++)
            for (int back = 0;
                 reading_has(reading, ROLES[i]) && back <= (row && ROLES[i] == ROLE_PLAYER); back++)
                names |= span_alike(text, without_point_zero(survey_text(
                                              survey, row - back, reading->roles[ROLES[i]].first)));
        count += names;
    }
    return count;
}

static double understood(const Survey *survey, const Reading *reading, int column) {
    const Profile *profile = survey_profile(survey, column);
    int played = profile->filled;
    for (int i = 0; i < profile->distinct && i < FEW_VALUES; i++)
        played -= is_unplayed(profile->values[i]) ? profile->counts[i] : 0;
    return profile->results * (double)played + rows_naming_a_player(survey, reading, column, NULL);
}

static bool holds_flags(const Survey *survey, const Reading *reading, int column) {
    const Profile *profile = &survey->profiles[column];
    (void)reading;
    for (int i = 0; i < profile->distinct; i++)
        if (i == FEW_VALUES || truth_of(profile->values[i]) < 0)
            return false;
    return profile->filled;
}

/* Whether the column says something in a row where the reading's result does not. */
static bool fills_gaps(const Survey *survey, const Reading *reading, int column, bool is_a_flag) {
    for (int row = 0; row < survey->row_count; row++) {
        Span text = survey_text(survey, row, column),
             result = survey_text(survey, row, reading->roles[ROLE_RESULT].first);
        if (is_a_flag ? truth_of(text) > 0 && survey_claim_of(reading, result) != CLAIM_DRAW
                      : !result.len && text.len)
            return true;
    }
    return false;
}

static void pin_result_column(const Survey *survey, Reading *reading) {
    int16_t found[2] = {NO_COLUMN};
    double best = -1;
    for (int column = 0; column < survey->width; column++) {
        const Profile *profile = &survey->profiles[column];
        int fit = profile->name.fit[ROLE_RESULT];
        double known =
            fit && survey_is_free(reading, column) ? understood(survey, reading, column) : -1;
        if ((known >= 0 && fit == FIT_BEST) || known * 2 > profile->filled) {
            found[0] = (int16_t)(4 * known + fit > best ? column : found[0]);
            best = found[0] == column ? 4 * known + fit : best;
        }
    }
    reading->roles[ROLE_RESULT] = columns_one(found[0]);
    for (found[1] = 0; found[0] != NO_COLUMN && found[1] < survey->width; found[1]++)
        if (survey->profiles[found[1]].name.fit[ROLE_RESULT] >= FIT_GOOD &&
            survey_is_free(reading, found[1]) && understood(survey, reading, found[1]) > 0 &&
            fills_gaps(survey, reading, found[1], false)) {
            reading->roles[ROLE_RESULT] = columns_list(survey->pool, found, 2);
            return;
        }
}

void pin_results(const Survey *survey, Reading *reading) {
    if (role_is_open(survey, reading, ROLE_RESULT))
        pin_result_column(survey, reading);
    int x = survey_find(survey, reading, ROLE_X_WON, FIT_GOOD, holds_flags),
        o = survey_find(survey, reading, ROLE_O_WON, FIT_GOOD, holds_flags);
    if (x != NO_COLUMN && o != NO_COLUMN && role_is_open(survey, reading, ROLE_RESULT) &&
        role_is_open(survey, reading, ROLE_X_WON) && role_is_open(survey, reading, ROLE_O_WON)) {
        reading->roles[ROLE_X_WON] = columns_one(x);
        reading->roles[ROLE_O_WON] = columns_one(o);
    }
    int draw = survey_find(survey, reading, ROLE_DRAW, FIT_GOOD, holds_flags);
    if (draw != NO_COLUMN && role_is_open(survey, reading, ROLE_DRAW) &&
        reading_has_results(reading) &&
        (!reading_has(reading, ROLE_RESULT) || survey->profiles[draw].distinct < 2 ||
         fills_gaps(survey, reading, draw, true)))
        reading->roles[ROLE_DRAW] = columns_one(draw);
}

/* A column with no name for it: surely the result if it holds words that only results have. */
void propose_result(Offers *offers) {
    const Survey *survey = offers->survey;
    const Reading *from = offers->from;
    int last = reading_is_open_ended(from) ? LAST_FIELD : survey->width - 1;
    while (last > 0 && !survey->profiles[last].filled)
        last--;
    for (int column = last < 0 ? last : 0;
         !reading_has_results(from) && !survey->request->map[ROLE_RESULT] &&
         column < survey->width && column < MOST_PROBED;
         column++) {
        const Profile *profile = survey_profile(survey, column);
        bool is_a_label = profile->name.fit[ROLE_RESULT] == FIT_GOOD ||
                          span_is_any(reading_name(from, column), "class|label|target");
        bool has_verdicts =
            profile->results > 0.9 && profile->marks < 0.5 && !profile->name.fit[NAME_OTHER];
        if (!survey_is_free(from, column) || profile->length == 0 ||
            !(is_a_label || has_verdicts || profile_is_nameless(profile)))
            continue;
        bool is_known =
            profile->results > 0.9 || understood(survey, from, column) > 0.9 * profile->filled;
        bool only_marks = profile->marks == 1 && profile->length < 2;
        bool takes_turns = profile->changes * 10 > survey->row_count * 9 && survey->row_count > 8;
        bool is_a_code =
            reading_has_play(from) &&
            (is_a_label
                 ? profile->distinct <= 4
                 : !from->header && (column == last || profile->results > profile->marks) &&
                       (profile->squares < 0.5 || (profile->wholes > 0 && profile->most <= 2)) &&
                       profile->distinct <= 6 && profile->distinct < profile->filled &&
                       !only_marks);
        if (is_known ? only_marks && (takes_turns || (from->header && !reading_has_play(from)))
                     : !is_a_code)
            continue;
        Reading reading = reading_with(from, ROLE_RESULT, columns_one(column));
        if (!is_known && offers->readings.len)
            continue;
        offer(offers, &reading);
        offers->is_sure |= !is_known || !only_marks || !reading_has_play(from) ||
                           (!from->header && column == last && !reading_is_stepwise(from) &&
                            offers->evidence->ended + offers->evidence->final_boards >
                                offers->evidence->unfinished + offers->evidence->positions);
    }
}

static bool holds_sides(const Survey *survey, const Reading *reading, int column) {
    (void)reading;
    return survey->profiles[column].marks == 1;
}

static bool holds_names(const Survey *survey, const Reading *reading, int column) {
    return survey->profiles[column].filled && !holds_sides(survey, reading, column);
}

/* Win and loss need the mark of whoever they are told for. */
static bool find_side(const Survey *survey, Reading *reading, const Profile *results,
                      bool has_losses) {
    if (!role_is_open(survey, reading, ROLE_SIDE))
        return reading_has(reading, ROLE_SIDE);
    int side = survey_find(survey, reading, ROLE_SIDE, FIT_GOOD, holds_sides);
    /* Told for the mover, a loss is on the loser's own rows, and not only on a game's last. */
    if (side == NO_COLUMN && reading_has(reading, ROLE_MARK) &&
        (!has_losses || results->filled * 2 > survey->row_count) &&
        results->changes * 5 > survey->row_count)
        side = reading->roles[ROLE_MARK].first;
    reading->roles[ROLE_SIDE] = columns_one(side);
    int keeper = survey_find(survey, reading, ROLE_KEEPER, FIT_GOOD, holds_names),
        opponent = survey_find(survey, reading, ROLE_OPPONENT, FIT_GOOD, holds_names);
    if (side != NO_COLUMN && keeper != NO_COLUMN && opponent != NO_COLUMN &&
        !reading_is_stepwise(reading) && !reading_has_any(reading, ROLE_X, ROLE_OPPONENT)) {
        reading->roles[ROLE_KEEPER] = columns_one(keeper);
        reading->roles[ROLE_OPPONENT] = columns_one(opponent);
    }
    return side != NO_COLUMN;
}

/* Whether the log's boards or marks are written with this sign. */
static bool uses_sign(const Survey *survey, const Reading *reading, Span sign) {
    Columns board = boards_of(reading);
    const Profile *marks = survey_profile(
        survey, reading_has(reading, ROLE_MARK) ? reading->roles[ROLE_MARK].first : NO_COLUMN);
    for (int i = 0; i < marks->distinct && i < FEW_VALUES; i++)
        if (span_alike(without_point_zero(marks->values[i]), sign))
            return true;
    for (int row = 0; row < survey->row_count && row < MOST_PROBED; row++)
        for (int i = 0; i < board.count; i++) {
            Span text = survey_text(survey, row, columns_at(&board, i));
            if (text.len && memmem(text.at, text.len, sign.at, sign.len))
                return true;
        }
    return false;
}

/* 0 for a text that speaks of the person, 1 for one that speaks of the program, else -1. */
static int party_of(Span text) {
    bool is_program = words_have_any(text, PARTIES[1]);
    return is_program == words_have_any(text, PARTIES[0]) ? -1 : is_program;
}

/* "Human wins", "You lose" or "Computer", beside a column such as "human_symbol". */
static Claim claim_for_a_party(Span word, const Reading *reading) {
    int party = party_of(word),
        keeper = party_of(reading_name(reading, reading->roles[ROLE_SIDE].first));
    bool loses = words_have_any(word, LOSSES);
    if (party < 0 || keeper < 0 ||
        !(loses || words_have_any(word, WINS) || span_is_any(word, PARTIES[party])))
        return CLAIM_UNKNOWN;
    return (party == keeper) != loses ? CLAIM_SIDE : CLAIM_OPPONENT;
}

/* What the values that no flag or word explains may all be. */
typedef struct {
    bool are_signs, are_1_2_0, has_sides, has_wins, has_losses, has_two;
} Spellings;

static Spellings spellings_of(const Offers *offers, const Profile *profile) {
    const Survey *survey = offers->survey;
    const Reading *reading = offers->from;
    /* The label of a position may be its value, but that of a finished board is its result. */
    bool boards_are_final = offers->evidence->final_boards * 10 > offers->evidence->games * 9;
    bool is_named = profile->name.fit[ROLE_RESULT] >= FIT_GOOD || survey->request->map[ROLE_RESULT];
    Spellings found = {.are_signs = is_named || !reading->header || boards_are_final,
                       .are_1_2_0 = is_named};
    int marks = 0;
    for (int i = 0; i < profile->distinct; i++) {
        Span word = without_point_zero(profile->values[i]);
        Claim claim = survey_claim_of(reading, word);
        found.has_sides |= (claim == CLAIM_X || claim == CLAIM_O) && !is_digit(word.at[0]);
        found.has_wins |= span_is_any(word, WINS) ||
                          (party_of(word) >= 0 && !reading_is_stepwise(reading) &&
                           !span_is_any(word, SEATS[0]) && !span_is_any(word, SEATS[1]));
        found.has_losses |= span_is_any(word, LOSSES);
        if (claim != CLAIM_UNKNOWN)
            continue;
        int mark = cell_read(word, &reading->options);
        found.are_signs &=
            mark >= 0 && (uses_sign(survey, reading, word) || (!mark && span_is(word, "0")));
        found.are_1_2_0 &= span_is_any(word, "0|1|2");
        found.has_two |= span_is(word, "2");
        marks += mark > 0;
    }
    /* A column of only 1 and 0 may as well say whether one side won. */
    found.are_signs &= marks == 2 || (marks && survey->row_count < 5);
    found.are_1_2_0 &=
        found.has_two && !found.has_sides &&
        (!reading->options.has_marks || cell_read(span_of("2"), &reading->options) < 0);
    return found;
}

static Claim meaning_of(Span word, const Reading *reading, Spellings spellings) {
    bool has_side = reading_has(reading, ROLE_SIDE);
    int mark = cell_read(word, spellings.are_signs ? &reading->options : &(Options){0});
    if (spellings.are_signs || spellings.are_1_2_0)
        return mark ? (Claim)mark : CLAIM_DRAW;
    for (int seat = 0; seat < 2; seat++)
        if (span_is_any(word, SEATS[seat]))
            return (Claim)((reading_has(reading, ROLE_KEEPER) ? CLAIM_SIDE : CLAIM_X) + seat);
    if (has_side && (span_is_any(word, WINS) || span_is_any(word, LOSSES)))
        return span_is_any(word, WINS) ? CLAIM_SIDE : CLAIM_OPPONENT;
    if (has_side && party_of(word) >= 0)
        return claim_for_a_party(word, reading);
    if (span_is_any(word, NOBODY)) /* beside a move, nobody has won yet */
        return reading_is_stepwise(reading) ? CLAIM_NONE : CLAIM_DRAW;
    return spellings.has_sides && span_is_any(word, "t|=") ? CLAIM_DRAW : CLAIM_UNKNOWN;
}

void propose_meanings(Offers *offers) {
    const Survey *survey = offers->survey;
    Reading reading = *offers->from;
    int column = reading.roles[ROLE_RESULT].first;
    const Profile *profile = survey_profile(survey, column);
    if (!reading_has(&reading, ROLE_RESULT))
        return;
    int naming = rows_naming_a_player(survey, &reading, column, NULL);
    bool may_be_codes = profile->wholes >= 0.5 && profile->distinct <= 3 && profile->most <= 2;
    bool are_names = may_be_codes ? naming * 10 > profile->filled * 7
                                  : naming * 2 > profile->filled || profile->most > 2;
    Spellings spellings = profile->distinct <= FEW_VALUES && !are_names
                              ? spellings_of(offers, profile)
                              : (Spellings){0};
    if ((spellings.has_wins || spellings.has_losses) && !spellings.has_sides)
        find_side(survey, &reading, profile, spellings.has_losses);
    for (int i = 0; i < profile->distinct && i < FEW_VALUES; i++) {
        Span word = without_point_zero(profile->values[i]);
        Claim usual = survey_claim_of(offers->from, word),
              claim = usual == CLAIM_UNKNOWN && !are_names ? meaning_of(word, &reading, spellings)
                                                           : usual;
        bool is_also_a_name = naming && rows_naming_a_player(survey, &reading, column, &word);
        bool is_flagged =
            claim_find_meaning(word, survey->request->results, survey->request->result_count);
        if (is_also_a_name && !spellings.has_sides && word.len == 1 && usual != CLAIM_UNKNOWN)
            claim = CLAIM_NAME;
        bool only_resembles_one = is_also_a_name && !are_names &&
                                  (profile->wholes > 0.5 ||
                                   (spellings.has_sides && usual != CLAIM_UNKNOWN && word.len > 1));
        if (!is_flagged && (claim != usual || only_resembles_one))
            reading.meanings[reading.meaning_count++] = (Meaning){word, claim};
    }
    offer(offers, &reading);
    offers->is_sure = true;
}

/* A column that names two different results within most games is none. */
void propose_no_result(Offers *offers) {
    Reading reading = *offers->from;
    if (offers->evidence->claims_differ * 2 <= offers->evidence->games ||
        offers->survey->request->map[ROLE_RESULT])
        return;
    for (Role role = reading_has(&reading, ROLE_KEEPER) ? ROLE_RESULT : ROLE_SIDE;
         role <= ROLE_O_WON; role++)
        reading.roles[role] = offers->survey->given.roles[role];
    reading.meaning_count = 0;
    offer(offers, &reading);
    offers->is_sure = true;
}
