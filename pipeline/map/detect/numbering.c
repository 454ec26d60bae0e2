/* Lets the rules speak on how squares and marks are spelled, and refuses a reading that cannot be
 * right. */
#include <stdio.h>

#include "pipeline/base/text.h"
#include "pipeline/map/detect/steps.h"

/* Each bit turns one open question the other way. */
enum { FROM_ONE = 1, BOARD_BEFORE = 2, TRANSPOSED = 4, VARIANTS = 8 };

static unsigned open_questions(const Survey *survey) {
    const Reading *reading = survey->reading;
    const Request *request = reading->request;
    if (!reading_has_moves(reading))
        return 0;
    unsigned open = request->has_base ? 0 : FROM_ONE;
    if (reading_has(reading, ROLE_AFTER) && survey_wants(survey, ROLE_BEFORE) &&
        !request->map[ROLE_AFTER] &&
        !survey->profiles[reading->roles[ROLE_AFTER].at[0]].meanings.fit[ROLE_AFTER])
        open |= BOARD_BEFORE;
    bool matters = reading_has_boards(reading) || reading->shape.rows != reading->shape.cols;
    if (!reading_has(reading, ROLE_ROW))
        return open | (matters && !request->has_letters ? TRANSPOSED : 0);
    bool are_coordinates = !request->map[ROLE_ROW] &&
                           survey->profiles[reading->roles[ROLE_ROW].at[0]].meanings.fit[NAME_DOWN];
    return open | (matters && are_coordinates ? TRANSPOSED : 0);
}

static Reading variant_of(const Reading *reading, unsigned variant) {
    Reading changed = *reading;
    if (variant & FROM_ONE)
        changed.options.base = 1;
    if (variant & BOARD_BEFORE) {
        changed.roles[ROLE_BEFORE] = reading->roles[ROLE_AFTER];
        changed.roles[ROLE_AFTER].count = 0;
    }
    if (variant & TRANSPOSED) {
        changed.roles[ROLE_ROW] = reading->roles[ROLE_COL];
        changed.roles[ROLE_COL] = reading->roles[ROLE_ROW];
        changed.options.letters_name_rows = !reading_has(reading, ROLE_ROW);
    }
    return changed;
}

/* A reading that gives other verdicts, and that the sample does not speak against. */
static bool is_rival(const Reading *reading, const Evidence *other, const Evidence *best) {
    bool has_support = best->ended || reading_has_boards(reading);
    if (other->verdicts == best->verdicts || other->stray_moves ||
        (has_support && other->illegal > best->illegal))
        return false;
    return evidence_score(other) == evidence_score(best) ||
           !is_most(best->ended, best->games - best->illegal);
}

static bool choose_variant(Survey *survey, Evidence *chosen, Buffer *rivals, Error *error) {
    unsigned open = open_questions(survey), best = 0;
    Evidence evidence[VARIANTS] = {{0}};
    for (unsigned variant = 0; variant < VARIANTS; variant++) {
        if (variant & ~open)
            continue;
        Reading reading = variant_of(survey->reading, variant);
        if (!trial_run(survey, &reading, &evidence[variant], error))
            return false;
        int gain = evidence_score(&evidence[variant]) - evidence_score(&evidence[best]);
        if (gain > 0 || (!gain && evidence[variant].stray_moves == 0 && evidence[best].stray_moves))
            best = variant;
    }
    for (unsigned variant = 0; variant < VARIANTS; variant++)
        if (!(variant & ~open) && is_rival(survey->reading, &evidence[variant], &evidence[best])) {
            Reading rival = variant_of(survey->reading, variant);
            trial_write_flags(&rival, rivals);
        }
    const Evidence *other_base = &evidence[best ^ FROM_ONE];
    *chosen = evidence[best];
    *survey->reading = variant_of(survey->reading, best);
    survey->reading->base_is_a_guess =
        open & FROM_ONE && other_base->verdicts == chosen->verdicts && !other_base->stray_moves;
    return true;
}

/* Sets `reading` to one whose --accepted explains most bad moves. Leaves it alone if none does. */
static bool find_accepted(const Survey *survey, const Evidence *plain, Reading *reading,
                          Error *error) {
    int best_score = evidence_score(plain);
    for (int column = 0; column < survey->width; column++) {
        const Profile *profile = &survey->profiles[column];
        for (int i = 0; profile->distinct <= FEW_VALUES && i <= profile->distinct; i++) {
            int count =
                survey->row_count - profile->filled; /* the last value tried is the empty one */
            if (i < profile->distinct)
                count = profile->value_counts[i];
            if (count * 3 < survey->row_count || count == survey->row_count ||
                !survey_is_free(survey, column))
                continue;
            Reading tried = *survey->reading;
            Evidence evidence;
            tried.accepted_column = column;
            tried.accepted_value = i < profile->distinct ? profile->values[i] : (Span){0};
            if (!trial_run_bases(survey, &tried, &evidence, error))
                return false;
            bool explains = (evidence.bad_squares + evidence.unreadable) * 4 <=
                                plain->bad_squares + plain->unreadable &&
                            evidence.ended >= plain->ended;
            if (explains && evidence_score(&evidence) > best_score) {
                best_score = evidence_score(&evidence);
                *reading = tried;
            }
        }
    }
    return true;
}

static bool check_attempts(Survey *survey, const Evidence *evidence, Error *error) {
    const Reading *reading = survey->reading;
    const Request *request = reading->request;
    int failed = evidence->bad_squares + evidence->unreadable;
    if (!reading->stepwise || request->accepted || !failed || failed * 20 < evidence->games)
        return true;
    Reading better = *reading;
    if (!find_accepted(survey, evidence, &better, error))
        return false;
    if (better.accepted_column == NO_COLUMN)
        return true;
    Buffer flag = {0}, *hint = &survey->detection->accepted_hint;
    reading_write_column(&better, better.accepted_column, &flag);
    buffer_printf(&flag, "=%.*s", SPAN_ARGS(better.accepted_value));
    buffer_add_text(hint, "--accepted ");
    text_add_shell_word(hint, buffer_span(&flag));
    hint->failed |= flag.failed;
    /* Rows that hold no square at all are placeholders, so the columns were not read as meant. */
    bool placeholders =
        evidence->off_board * 2 > failed && !request->map[ROLE_MOVE] && !request->map[ROLE_ROW];
    flag.len = 0;
    if (!placeholders) {
        buffer_destroy(&flag);
        return true;
    }
    buffer_printf(&flag,
                  "some rows hold no square on the board, and %s marks just those, as in a log "
                  "with a row an attempt. If they were refused attempts, load it with:",
                  survey_name(survey, better.accepted_column).text);
    trial_write_flags(&better, &flag);
    buffer_add_text(&flag, "\nIf they were played, give --accepted none");
    return trial_refuse(&flag, error);
}

/* The smallest square board that holds the moves, and the k under which most games end. */
static bool guess_shape(const Survey *survey, Reading *guess, bool *fits, Error *error) {
    Evidence evidence = {.stray_moves = 1};
    uint8_t side = 3, best_k = 3;
    while (side < BOARD_MAX_SIDE && evidence.stray_moves * 50 > evidence.moves) {
        side++;
        guess->shape = (Shape){side, side, side};
        if (!trial_run_bases(survey, guess, &evidence, error))
            return false;
    }
    for (int k = 3, best_score = INT32_MIN; k <= side; k++) {
        guess->shape.k = (uint8_t)k;
        if (!trial_run(survey, guess, &evidence, error))
            return false;
        best_k = evidence_score(&evidence) > best_score ? (uint8_t)k : best_k;
        best_score =
            evidence_score(&evidence) > best_score ? evidence_score(&evidence) : best_score;
    }
    guess->options.shape =
        (Shape){side, side, guess->options.shape.k ? guess->options.shape.k : best_k};
    guess->shape = guess->options.shape;
    if (!trial_run(survey, guess, &evidence, error))
        return false;
    *fits = evidence.ended * 3 > evidence.games && evidence.illegal * 4 <= evidence.games;
    return true;
}

static bool check_size(const Survey *survey, const Evidence *evidence, Error *error) {
    const Reading *reading = survey->reading;
    if (reading->options.shape.rows || reading_has_boards(reading) ||
        !is_most(evidence->stray_games, evidence->games))
        return true;
    Reading guess = *reading;
    bool fits = false;
    if (!guess_shape(survey, &guess, &fits, error))
        return false;
    if (!(fits && evidence->stray_moves > 1) &&
        (evidence->stray_moves < 4 || evidence->stray_moves * 4 < evidence->moves))
        return true;
    Buffer message = {0};
    buffer_add_text(&message, "many games have moves off the 3x3 board. Give the board's --size, "
                              "even if it is 3x3, and --k for the marks in a row that win");
    buffer_add_text(&message, fits ? ". The first games fit these flags:"
                                   : ". A row and a column need something between them, as in 1,1");
    if (fits)
        trial_write_flags(&guess, &message);
    return trial_refuse(&message, error);
}

static bool check_marks(const Survey *survey, const Evidence *evidence, Error *error) {
    static const char *const OTHERS[] = {"1/0/-1", "0/1/-1", "1/0/2", "0/1/2",  "1/0/",
                                         "0/1/",   "-1/1/0", "2/1/0", "1/2/-1", "X/0/.",
                                         "X/0/-",  "X/0/_",  "X/0/"};
    if (survey->reading->options.has_marks || !reading_has_boards(survey->reading) ||
        (evidence->illegal + evidence->unreadable) * 2 <= evidence->games)
        return true;
    Buffer message = {0};
    buffer_add_text(&message, "most of its boards are impossible as read, and legal under other "
                              "marks. Say which spellings are X, O and blank:");
    size_t bare = message.len;
    for (int i = 0; i < COUNT_OF(OTHERS); i++) {
        Reading other = *survey->reading;
        Evidence tried;
        options_set(&other.options, span_of("marks"), span_of(OTHERS[i]), NULL);
        if (!trial_run_bases(survey, &other, &tried, error)) {
            buffer_destroy(&message);
            return false;
        }
        if ((tried.illegal + tried.unreadable) * 2 < tried.games)
            trial_write_flags(&other, &message);
    }
    if (message.len > bare || message.failed)
        return trial_refuse(&message, error);
    buffer_destroy(&message);
    return true;
}

bool numbering_settle(Survey *survey, Error *error) {
    Evidence evidence;
    Buffer rivals = {0}, message = {0};
    if (!reading_has_play(survey->reading))
        return true;
    bool ok = choose_variant(survey, &evidence, &rivals, error) && buffer_check(&rivals, error) &&
              check_attempts(survey, &evidence, error) && check_size(survey, &evidence, error) &&
              check_marks(survey, &evidence, error);
    if (ok && rivals.len) {
        buffer_add_text(&message, "more than one reading fits, and they give different verdicts. "
                                  "Load it with the flags of the right one:");
        trial_write_flags(survey->reading, &message);
        buffer_add_span(&message, buffer_span(&rivals));
        ok = trial_refuse(&message, error);
    }
    buffer_destroy(&rivals);
    return ok;
}
