#include "pipeline/ask/inquiry.h"

#include <math.h>

#include "pipeline/ask/repetition.h"
#include "pipeline/base/text.h"
#include "pipeline/store/aliases.h"

enum { MOST_SLICE_REMARKS = 60, MOST_BOARDS_NAMED = 8 };

/* Whether this is needed and not yet there. It then counts as there. */
static bool takes_up(Study *study, unsigned needs, unsigned part) {
    bool is_due = (needs & part) == part && (study->has & part) != part;
    study->has |= is_due ? part : 0;
    return is_due;
}

bool study_work_out(Study *study, unsigned needs, const RatingChoices *choices, Error *error) {
    const League *league = &study->scope.league;
    bool may_repeat = (needs & NEEDS_FIT) == NEEDS_FIT && (study->has & NEEDS_FIT) != NEEDS_FIT;
    if (takes_up(study, needs, NEEDS_SHARES) && !may_repeat &&
        !repetition_sample(&study->scope, &may_repeat, error))
        return false;
    if (takes_up(study, needs | (may_repeat ? NEEDS_MEETINGS : 0), NEEDS_MEETINGS) &&
        !scope_tally(&study->scope, error))
        return false;
    if (may_repeat && !study->shares.len) {
        if (!repetition_find(&study->scope, &study->shares, error))
            return false;
        if (study->shares.len)
            repetition_by_player(league, &study->shares, &study->player_shares);
    }
    return (!takes_up(study, needs, NEEDS_STANDINGS) ||
            ranking_of(league, &study->standings, error)) &&
           (!takes_up(study, needs, NEEDS_FIT) ||
            rating_fit(league, BUFFER_ITEMS(study->shares, double), choices,
                       (needs & NEEDS_COVARIANCE) == NEEDS_COVARIANCE, &study->fit, error));
}

void study_destroy(Study *study) {
    buffer_destroy(&study->scope.league.meetings);
    buffer_destroy(&study->standings);
    buffer_destroy(&study->shares);
    buffer_destroy(&study->player_shares);
    rating_fit_destroy(&study->fit);
}

bool inquiry_find_player(const Inquiry *inquiry, const char *typed, int *player, Error *error) {
    const League *league = &inquiry->scope.league;
    Buffer cleaned = {0}, resolved = {0};
    text_add_name(&cleaned, span_of(typed));
    const char *name = buffer_text(&cleaned);
    bool ok = (*name || fail(error, "a player's name cannot be blank")) &&
              aliases_resolve(inquiry->scope.db, name, &resolved, error);
    *player = dict_find(&league->players, buffer_span(&resolved));
    if (ok && *player < 0)
        ok = fail(error, "no game has a player named '%s'; ttt standings lists the names", name);
    else if (ok && league_is_bye(league, *player))
        ok = fail(error, "'%s' stands for a bye, and is no player; ttt standings lists the names",
                  name);
    buffer_destroy(&cleaned);
    buffer_destroy(&resolved);
    return ok;
}

static bool read_choices(Inquiry *inquiry, Error *error) {
    const char *anchor = flags_find(inquiry->flags, "anchor"),
               *level = flags_find(inquiry->flags, "anchor-rating"),
               *prior = flags_find(inquiry->flags, "prior");
    RatingChoices *choices = &inquiry->choices;
    *choices = (RatingChoices){!flags_find(inquiry->flags, "no-first-move"), .anchor = NO_ANCHOR};
    if (level && !(number_of(span_of(level), &choices->level) && fabs(choices->level) <= 1e6))
        return fail(
            error, "--anchor-rating must be a number within a million of 0, such as 1500, not '%s'",
            level);
    if (prior && !(number_of(span_of(prior), &choices->prior) &&
                   (choices->prior == 0 || (choices->prior >= 0.01 && choices->prior <= 1e6))))
        return fail(error,
                    "--prior must be a number of games from 0.01 to a million, such as 1, not '%s'",
                    prior);
    return !anchor || inquiry_find_player(inquiry, anchor, &choices->anchor, error);
}

bool inquiry_init(Inquiry *inquiry, sqlite3 *db, const Flags *flags, unsigned counts,
                  Error *error) {
    const char *player = flags_find(flags, "player");
    *inquiry = (Inquiry){flags, .study = &inquiry->whole};
    if (!selection_init(&inquiry->selection, db, flags, counts, error))
        return false;
    inquiry->scope = inquiry->whole.scope = inquiry->selection.whole;
    return read_choices(inquiry, error) &&
           (!player || inquiry_find_player(inquiry, player, &inquiry->scope.player, error));
}

void inquiry_destroy(Inquiry *inquiry) {
    study_destroy(&inquiry->whole);
    selection_destroy(&inquiry->selection);
    judging_end(&inquiry->judge);
}

bool inquiry_visit_slices(Inquiry *inquiry, int most, SliceVisit visit, void *context,
                          Error *error) {
    const Selection *selection = &inquiry->selection;
    if (!selection->by.len)
        return visit(inquiry, context, error);
    Scope whole = inquiry->scope;
    Buffer text = {0}, label = {0}, curve = {0};
    int axis = selection_axis(selection);
    bool ok = true;
    for (int i = 0; ok && i < selection->slices.count && i < most; i++) {
        Study study = {.scope = selection->whole};
        text.len = label.len = curve.len = 0;
        selection_slice(selection, i, &study.scope, &text);
        Span values = buffer_span(&text);
        selection_write_label(selection, values, NO_AXIS, &label);
        selection_write_label(selection, values, axis, &curve);
        inquiry->slice =
            (TableSlice){values, {buffer_text(&label), label.len}, buffer_span(&curve), 0};
        if (axis == NO_AXIS || !number_of(selection_value(values, axis), &inquiry->slice.x))
            inquiry->slice.x = NAN;
        inquiry->study = &study;
        inquiry->scope = study.scope;
        inquiry->scope.player = whole.player;
        ok = visit(inquiry, context, error);
        study_destroy(&study);
    }
    inquiry->scope = whole;
    inquiry->study = &inquiry->whole;
    inquiry->slice = (TableSlice){0};
    buffer_destroy(&text);
    buffer_destroy(&label);
    buffer_destroy(&curve);
    return ok;
}

static void count_board(void *games, const ScopeGame *game) {
    if (game->kind->shape[0])
        ++*(int64_t *)dict_put(games, span_of(game->kind->shape));
}

bool inquiry_write_boards(const Inquiry *inquiry, Buffer *out, Error *error) {
    Dict games = DICT_OF(int64_t);
    bool ok = !inquiry->scope.has_many_shapes ||
              scope_scan(&inquiry->scope, SCAN_TURNS, count_board, &games, error);
    for (int i = 0; games.count > 1 && i < games.count && i < MOST_BOARDS_NAMED; i++)
        buffer_printf(out, "%s %s game%s on %s", i ? "," : "These figures mix board sizes:",
                      COUNTED(*(const int64_t *)dict_value(&games, i)), dict_key(&games, i).at);
    if (games.count > 1)
        buffer_printf(out, "%s. To see each apart, give --by shape.\n",
                      games.count > MOST_BOARDS_NAMED ? ", and more" : "");
    dict_destroy(&games);
    return ok;
}

void inquiry_write_prior(const Inquiry *inquiry, Buffer *out) {
    double prior = inquiry->choices.prior;
    if (prior > 0)
        buffer_printf(out,
                      "With --prior %g, each player also has %g drawn game%s against an average "
                      "one, which pulls the ratings together.\n",
                      prior, prior, prior == 1 ? "" : "s");
}

typedef struct {
    Table *table;
    unsigned needs;
    Answer answer;
    void *state;
    int64_t remarks; /* on single slices */
} Answering;

/* Puts the slice's label before each remark from `start` on. */
static void label_remarks(Answering *answering, size_t start) {
    Table *table = answering->table;
    Buffer lines = {0};
    buffer_add(&lines, table->remarks.data + start, table->remarks.len - start);
    table->remarks.len = start;
    for (Span rest = buffer_span(&lines); rest.len;) {
        Span line = span_take(&rest, '\n');
        if (answering->remarks++ < MOST_SLICE_REMARKS)
            table_remark(table, "%.*s: %.*s", SPAN_ARGS(table->slice.label), SPAN_ARGS(line));
    }
    buffer_destroy(&lines);
}

static bool answer_slice(Inquiry *inquiry, void *context, Error *error) {
    Answering *answering = context;
    Table *table = answering->table;
    size_t start = table->remarks.len;
    table->slice = inquiry->slice;
    bool ok = (inquiry->keeps_slice || !(answering->needs & MIXES_BOARDS) ||
               inquiry_write_boards(inquiry, &table->remarks, error)) &&
              study_work_out(inquiry->study, answering->needs, &inquiry->choices, error) &&
              answering->answer(inquiry, table, answering->state, error);
    if (!inquiry->keeps_slice && table->slice.label.len && table->remarks.len > start)
        label_remarks(answering, start);
    return ok;
}

static void name_axis(const Selection *selection, Figure *figure) {
    int axis = selection_axis(selection);
    if (axis == NO_AXIS)
        return;
    buffer_add_span(&figure->axis, buffer_span(&selection_by(selection, axis)->name));
    if (selection_grouping(selection, axis)->width > 0)
        buffer_printf(&figure->axis, ", in bins of %.15g",
                      selection_grouping(selection, axis)->width);
}

bool inquiry_answer(Inquiry *inquiry, Table *table, unsigned needs, Answer answer, void *state,
                    Error *error) {
    const Selection *selection = &inquiry->selection;
    const LogColumns *columns = &selection->filter.columns;
    Answering answering = {table, needs, answer, state, 0};
    for (int i = 0; table->format == FORMAT_SVG && i < COUNT_OF(table->figures); i++)
        if (!table->figures[i].axis.len)
            name_axis(selection, &table->figures[i]);
    if (inquiry->keeps_slice)
        return answer_slice(inquiry, &answering, error);
    for (int i = 0; i < selection_by_count(selection); i++)
        table_add_leading_column(table, buffer_text(&selection_by(selection, i)->name));
    for (int i = 0; i < log_columns_count(columns); i++)
        if (log_columns_at(columns, i)->varies && selection->counts & COUNTS_GAMES)
            table_remark(table, "A game counts under the last value that '%s' has in it.",
                         span_excerpt(buffer_span(&log_columns_at(columns, i)->name)).text);
    bool ok = table_begin(table, error) &&
              inquiry_visit_slices(inquiry, MOST_SLICES, answer_slice, &answering, error);
    if (answering.remarks > MOST_SLICE_REMARKS)
        table_remark(table, "Left out: %s more remark%s; --where shows those of one slice.",
                     COUNTED(answering.remarks - MOST_SLICE_REMARKS));
    return ok;
}
