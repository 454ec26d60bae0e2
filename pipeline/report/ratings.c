#include "pipeline/report/ratings.h"

#include <math.h>
#include <stdlib.h>

#include "pipeline/base/text.h"
#include "pipeline/report/pools.h"
#include "pipeline/report/repetition.h"

static const double ELO_SCALE = 400 / M_LN10, Z_95 = 1.959963984540054;

const Column RATING_COLUMN_LIST[RATING_COLUMNS] = {
    {"player", TEXT_COLUMN}, {"rating", 1}, {"low", 1}, {"high", 1}, {"games", 0}, {"pool", 0},
    {"note", TEXT_COLUMN},
};

/* The players who have a counted game, numbered afresh, and their pairings. */
typedef struct {
    Rating *rows;
    int count;
    Buffer pairings;
    int pools[RATINGS_MAX_PLAYERS], pool_sizes[RATINGS_MAX_PLAYERS];
    double estimates[RATINGS_MAX_PLAYERS + 1], errors[RATINGS_MAX_PLAYERS + 1];
} Field;

static bool gather(const League *league, Buffer *rows, Field *field, Error *error) {
    int *numbers = calloc((size_t)league->players.count + 1, sizeof *numbers); /* plus one */
    for (int i = 0; numbers && i < league_meeting_count(league) && !rows->failed; i++) {
        const Meeting *meeting = &league_meetings(league)[i];
        for (int side = 0; side < 2 && meeting_games(meeting); side++) {
            int *number = &numbers[meeting->players[side]];
            if (!*number && !buffer_push(rows, sizeof(Rating)))
                break;
            *number = *number ? *number : BUFFER_COUNT(*rows, Rating);
            Rating *row = &BUFFER_ITEMS(*rows, Rating)[*number - 1];
            row->player = meeting->players[side];
            row->games += meeting_games(meeting);
            row->wins += meeting->wins[side];
            row->losses += meeting->wins[!side];
        }
        Pairing pairing = {numbers[meeting->players[0]] - 1,
                           numbers[meeting->players[1]] - 1,
                           (meeting->first == MARK_X) - (meeting->first == MARK_O),
                           meeting->wins[0],
                           meeting->wins[1],
                           meeting->draws};
        buffer_add(&field->pairings, &pairing, meeting_games(meeting) ? sizeof pairing : 0);
    }
    bool ok = (numbers || fail_memory(error)) && buffer_check(rows, error) &&
              buffer_check(&field->pairings, error);
    free(numbers);
    field->rows = BUFFER_ITEMS(*rows, Rating);
    field->count = BUFFER_COUNT(*rows, Rating);
    return ok && (field->count <= RATINGS_MAX_PLAYERS ||
                  fail(error,
                       "one rating fit takes at most 2,000 players, and there are %s; narrow it "
                       "with --where, or use ttt standings",
                       count_text(field->count).text));
}

/* Games between pools all went one way, so they say nothing of the gaps within a pool. */
static bool split_into_pools(Field *field, Error *error) {
    Pairing *pairings = BUFFER_ITEMS(field->pairings, Pairing);
    int count = BUFFER_COUNT(field->pairings, Pairing), kept = 0;
    if (!pools_find(pairings, count, field->count, field->pools, error))
        return false;
    for (int i = 0; i < count; i++)
        if (field->pools[pairings[i].a] == field->pools[pairings[i].b])
            pairings[kept++] = pairings[i];
    field->pairings.len = (size_t)kept * sizeof *pairings;
    for (int i = 0; i < field->count; i++)
        field->pool_sizes[field->pools[i]]++;
    return true;
}

static bool find_anchor(const Scope *scope, const Field *field, const char *name, int *anchor,
                        Error *error) {
    Query alias =
        query_start(scope->db, SQL_ALIAS_TARGETS, VALUES(value_null(), value_string(name)));
    int player = query_next(&alias) ? dict_find(&scope->league.players, query_span(&alias, 1)) : -1;
    if (!query_end(&alias, error))
        return false;
    for (*anchor = 0; *anchor < field->count; ++*anchor)
        if (field->rows[*anchor].player == player)
            return field->pool_sizes[field->pools[*anchor]] > 1 ||
                   fail(
                       error,
                       "--anchor: '%s' has no finite rating to measure from; choose another player",
                       name);
    return fail(error,
                "--anchor: no counted game has a player named '%s'; ttt standings lists the names",
                name);
}

static const char *note_for(const Field *field, const Rating *row, bool is_anchor) {
    if (!row->is_rated)
        return row->wins == row->games ? "won every game, so no finite rating fits"
               : row->losses == row->games
                   ? "lost every game, so no finite rating fits"
                   : "every pairing went all one way, so no finite rating fits";
    if (!is_anchor && row->high - row->low < 0.01)
        return "its games within the pool were all drawn, so the interval shows no spread";
    return field->count > 1 && field->pool_sizes[1] > 1 ? "comparable only within its pool" : NULL;
}

static int best_first(const void *one, const void *other) {
    const Rating *a = one, *b = other;
    int a_group = a->wins == a->games ? 0 : a->pool, b_group = b->wins == b->games ? 0 : b->pool;
    if (a_group != b_group)
        return a_group - b_group;
    return fabs(a->rating - b->rating) < 1e-6 ? a->player - b->player
           : a->rating > b->rating            ? -1
                                              : 1;
}

static void fill_rows(Field *field, int anchor) {
    for (int i = 0; i < field->count; i++) {
        Rating *row = &field->rows[i];
        row->pool = field->pools[i] + 1;
        row->is_rated = field->pool_sizes[field->pools[i]] > 1;
        row->rating = ELO_SCALE * field->estimates[i];
        row->low = row->rating - ELO_SCALE * Z_95 * field->errors[i];
        row->high = row->rating + ELO_SCALE * Z_95 * field->errors[i];
        row->note = note_for(field, row, i == anchor);
    }
    qsort(field->rows, (size_t)field->count, sizeof *field->rows, best_first);
}

static void write_notes(const Field *field, bool asked, bool fitted, Buffer *out) {
    double term = ELO_SCALE * field->estimates[field->count],
           margin = ELO_SCALE * Z_95 * field->errors[field->count];
    if (fitted)
        buffer_printf(out, "First-move term: %.2f (95%% interval %.2f to %.2f).\n", term,
                      term - margin, term + margin);
    else if (asked)
        buffer_add_text(out, "The first-move term is left out: these games do not say who moved "
                             "first, or give it no finite value.\n");
    if (field->count > 1 && field->pool_sizes[1])
        buffer_add_text(out, "The players fall into pools that never met, or whose games against "
                             "each other all went one way. Ratings compare only within a pool.\n");
}

static bool fit_field(const Scope *scope, Field *field, bool with_first_move, const char *anchor,
                      Buffer *notes, Error *error) {
    if (!split_into_pools(field, error))
        return false;
    Model model = {field->count,
                   field->pools,
                   BUFFER_ITEMS(field->pairings, Pairing),
                   BUFFER_COUNT(field->pairings, Pairing),
                   false,
                   -1,
                   field->estimates,
                   field->errors};
    if ((anchor && !find_anchor(scope, field, anchor, &model.anchor, error)) ||
        (with_first_move &&
         !pools_can_fit_advantage(model.pairings, model.pairing_count, model.players,
                                  &model.with_advantage, error)) ||
        !bradley_terry_fit(&model, error))
        return false;
    fill_rows(field, model.anchor);
    write_notes(field, with_first_move, model.with_advantage, notes);
    return repetition_write_warnings(scope, notes, error);
}

bool ratings_of(const Scope *scope, bool with_first_move, const char *anchor, Ratings *ratings,
                Error *error) {
    Field *field = calloc(1, sizeof *field);
    if (!field)
        return fail_memory(error);
    bool ok = gather(&scope->league, &ratings->rows, field, error);
    if (ok && !field->count)
        buffer_add_text(
            &ratings->notes,
            "No game has a result and two different named players, so there is nobody to rate.\n");
    else if (ok)
        ok = fit_field(scope, field, with_first_move, anchor, &ratings->notes, error);
    buffer_destroy(&field->pairings);
    free(field);
    return ok && buffer_check(&ratings->notes, error);
}

void ratings_destroy(Ratings *ratings) {
    buffer_destroy(&ratings->rows);
    buffer_destroy(&ratings->notes);
}

void ratings_values(const League *league, const Rating *row, Value values[RATING_COLUMNS]) {
    const double figures[] = {row->rating, row->low, row->high};
    values[0] = value_span(dict_key(&league->players, row->player));
    for (int i = 0; i < COUNT_OF(figures); i++)
        values[i + 1] = row->is_rated ? value_real(round(figures[i] * 1000) / 1000) : value_null();
    values[4] = value_int(row->games);
    values[5] = value_int(row->pool);
    values[6] = value_string(row->note);
}
