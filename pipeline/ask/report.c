#include "pipeline/ask/report.h"

#include "pipeline/ask/findings.h"
#include "pipeline/base/text.h"
#include "pipeline/print/page.h"

/* Each point of a curve of ratings has a fit of its own, whose work grows as the cube of the
 * players. */
enum {
    MOST_ROWS = 200,
    MOST_OF_A_KIND = 12,
    MOST_SLICES_SHOWN = 24,
    MOST_STEPS = 1000,
    MOST_FITTED = 100
};

/*
 * The sections, in order. The first two lists come again for each slice. Mistakes follow accuracy.
 */
static const Question *const OF_EVERYONE[] = {
    &ASK_STANDINGS, &ASK_RATINGS, &ASK_CROSSTABLE, &ASK_ACCURACY, &ASK_MISTAKES,
    &ASK_OPENINGS,  NULL};
static const Question *const OF_A_PLAYER[] = {&ASK_PLACE,    &ASK_OPPONENTS, &ASK_SIDES,
                                              &ASK_ACCURACY, &ASK_MISTAKES,  NULL};
static const Question *const OF_THE_LOGS[] = {&ASK_LOGS, &ASK_RULINGS, NULL};
static const Question *const OF_CURVES[] = {&ASK_STANDINGS, &ASK_RATINGS, &ASK_ACCURACY};

typedef struct {
    Buffer page;
    int slices;         /* so far */
    Buffer slice_links; /* as page_add_links takes them */
    Table curves[COUNT_OF(OF_CURVES)];
    bool has_rating_curves;
} Writing;

bool report_start(Report *report, Inquiry *inquiry, const char *title, Error *error) {
    const Selection *selection = &inquiry->selection;
    const Dict *players = &inquiry->scope.league.players;
    *report = (Report){inquiry, title, .paths = NO_PATHS};
    inquiry->keeps_slice = true;
    paths_add(&report->paths, span_of(title));
    for (int i = 0; i < players->count; i++)
        paths_add(&report->paths, dict_key(players, i));
    for (int i = 0; i < selection->slices.count; i++)
        for (Span values = dict_key(&selection->slices, i); values.len;)
            paths_add(&report->paths, span_take(&values, '\0'));
    Query logs = query_start(inquiry->scope.db, SQL_LOG_NAMES, NO_VALUES);
    while (query_next(&logs))
        paths_add(&report->paths, query_span(&logs, 0));
    paths_shorten(&report->paths);
    Table ratings = table_start(&ASK_RATINGS.form, FORMAT_HTML); /* this refuses a bad --anchor */
    bool ok = query_end(&logs, error) && ASK_RATINGS.ask(inquiry, &ratings, error);
    table_destroy(&ratings);
    return ok;
}

void report_destroy(Report *report) {
    dict_destroy(&report->paths.names);
    buffer_destroy(&report->links);
}

/* A slice by a column such as mark has moves, and no whole game. */
static bool add_answers(Inquiry *inquiry, const Question *const *questions, Writing *writing,
                        int slice, Error *error) {
    bool ok = true;
    for (; ok && *questions; questions++) {
        Table table = table_start(&(*questions)->form, FORMAT_HTML);
        table.most = MOST_ROWS;
        if (!((*questions)->counts & COUNTS_GAMES) || scope_game_count(&inquiry->study->scope))
            ok = (*questions)->ask(inquiry, &table, error);
        page_add_table(&writing->page, &table, slice);
        table_destroy(&table);
    }
    return ok;
}

static bool add_slice(Inquiry *inquiry, void *context, Error *error) {
    Writing *writing = context;
    Mistakes blunders = NO_MISTAKES;
    Buffer boards = {0};
    const char *label = inquiry->slice.label.len ? inquiry->slice.label.at : "All games";
    int slice = writing->slices++;
    buffer_printf(&writing->slice_links, "#slice-%d%c%s%c", slice, '\0', label, '\0');
    if (inquiry->selection.by.len && selection_axis(&inquiry->selection) == NO_AXIS)
        page_add_slice(&writing->page, slice, label);
    bool ok = inquiry_write_boards(inquiry, &boards, error);
    page_add_notes(&writing->page, buffer_span(&boards));
    inquiry->blunders = &blunders;
    ok = ok &&
         add_answers(inquiry, inquiry->scope.player == EVERY_PLAYER ? OF_EVERYONE : OF_A_PLAYER,
                     writing, slice, error);
    inquiry->blunders = NULL;
    buffer_destroy(&boards);
    return mistakes_finish(&blunders, error) && ok;
}

/* The links to the slices stand before them all. */
static bool add_slices(Inquiry *inquiry, Writing *writing, Error *error) {
    Buffer before = writing->page, note = {0};
    int more = inquiry->selection.slices.count - MOST_SLICES_SHOWN;
    writing->page = (Buffer){0};
    bool ok = add_slice(inquiry, writing, error) &&
              inquiry_visit_slices(inquiry, MOST_SLICES_SHOWN, add_slice, writing, error);
    page_add_links(&before, buffer_span(&writing->slice_links));
    if (more > 0)
        buffer_printf(&note, "Left out: %s more; --where picks others.", count_text(more).text);
    page_add_notes(&before, buffer_span(&note));
    buffer_add_span(&before, buffer_span(&writing->page));
    buffer_destroy(&writing->page);
    buffer_destroy(&note);
    writing->page = before;
    page_add_slice(&writing->page, writing->slices, "Findings, in all games");
    return ok;
}

static bool add_step(Inquiry *inquiry, void *context, Error *error) {
    Writing *writing = context;
    bool ok = !writing->has_rating_curves ||
              study_work_out(inquiry->study, NEEDS_FIT, &inquiry->choices, error);
    for (int i = 0; ok && i < COUNT_OF(OF_CURVES); i++)
        if (OF_CURVES[i] != &ASK_RATINGS || writing->has_rating_curves)
            ok = OF_CURVES[i]->ask(inquiry, &writing->curves[i], error);
    return ok;
}

static bool add_curves(Inquiry *inquiry, Writing *writing, Error *error) {
    const Selection *selection = &inquiry->selection;
    Buffer text = {0};
    writing->has_rating_curves = rating_fit_count(&inquiry->whole.fit) <= MOST_FITTED;
    for (int i = 0; i < COUNT_OF(OF_CURVES); i++)
        writing->curves[i] = table_start(&OF_CURVES[i]->form, FORMAT_SVG);
    bool ok = inquiry_visit_slices(inquiry, MOST_STEPS, add_step, writing, error);
    buffer_printf(&text, "By %s",
                  buffer_text(&selection_by(selection, selection_axis(selection))->name));
    page_open_section(&writing->page, "curves", 0, buffer_text(&text));
    text.len = 0;
    if (!page_add_figures(&writing->page, writing->curves, COUNT_OF(OF_CURVES)))
        buffer_add_text(&text, "There are no results or moves to draw.\n");
    if (!writing->has_rating_curves)
        buffer_add_text(
            &text,
            "Left out: ratings, as there are over 100 players. ttt ratings --by gives them.\n");
    else if (inquiry->whole.fit.rated_pools && inquiry->choices.anchor == NO_ANCHOR)
        buffer_add_text(&text,
                        "At each point, ratings are measured from the mean of the players there. "
                        "--anchor PLAYER measures them from one who does not change.\n");
    if (selection->slices.count > MOST_STEPS)
        buffer_printf(
            &text, "Left out: the last %s of %s values. --by COLUMN:WIDTH groups them into bins.\n",
            count_text(selection->slices.count - MOST_STEPS).text,
            count_text(selection->slices.count).text);
    buffer_add_text(&text, "The rest of this page takes all the games together.");
    page_add_notes(&writing->page, buffer_span(&text));
    page_close_section(&writing->page);
    for (int i = 0; i < COUNT_OF(OF_CURVES); i++)
        table_destroy(&writing->curves[i]);
    buffer_destroy(&text);
    return ok;
}

static bool add_heading(const Report *report, Buffer *page, Error *error) {
    Inquiry *inquiry = report->inquiry;
    Buffer text = {0};
    page_start(page, report->title, inquiry_name(inquiry, inquiry->scope.player).text.at);
    bool ok = findings_write_doubts(inquiry, false, &text, error);
    if (text.len)
        page_add_banner(page, "doubt", "A log may have been misread", buffer_span(&text), "");
    text.len = 0;
    for (FlagItem flag = {0}; flags_next(inquiry->flags, &flag);)
        if (strcmp(flag.name, "where") == 0)
            buffer_printf(&text, "Only games where %s\n", flag.value);
    if (flags_find(inquiry->flags, "distinct"))
        buffer_add_text(&text, "A game that one pair repeats move for move counts once.\n");
    inquiry_write_prior(inquiry, &text);
    page_add_notes(page, buffer_span(&text));
    buffer_destroy(&text);
    return ok;
}

static void add_verdict(const Summary *summary, Buffer *page) {
    static const TableForm TALLY = {TILE_COLUMNS, .layout = LAYOUT_TILES};
    int64_t errors = summary_errors(summary);
    bool is_unchecked = summary_checked_nothing(summary);
    Buffer heading = {0}, text = {0};
    if (errors)
        buffer_printf(&heading, "%s error%s to settle", COUNTED(errors));
    else
        buffer_add_text(&heading, is_unchecked ? "Nothing was checked" : "No unsettled errors");
    buffer_printf(&heading, " in %s game%s", COUNTED(summary->games));
    buffer_add_text(&text,
                    is_unchecked ? "; no moves or boards were read, so nothing was checked" : "");
    summary_write_asides(summary, &text);
    summary_write_starters(summary, &text);
    buffer_add_text(&text, text.len ? "." : "  ");
    page_open_section(page, "verdict", 0, NULL);
    page_add_banner(
        page,
        errors         ? "bad"
        : is_unchecked ? "doubt"
                       : "good",
        buffer_text(&heading), span_after(buffer_span(&text), strlen("; ")),
        errors ? "<a href=\"#findings\">The games to settle</a> <a href=\"#standings\">The "
                 "standings</a> <a href=\"#logs\">What was checked</a>"
               : "<a href=\"#logs\">What was checked</a>");
    Table tally = table_start(&TALLY, FORMAT_HTML);
    for (int i = 1; i <= STATUS_COUNT; i++)
        if (summary->verdicts[i % STATUS_COUNT])
            table_add(
                &tally,
                (Value[]){value_string(summary_verdict_in_words((Status)(i % STATUS_COUNT))),
                          value_string(count_text(summary->verdicts[i % STATUS_COUNT]).text)});
    page_add_rows(page, &tally);
    page_close_section(page);
    table_destroy(&tally);
    buffer_destroy(&heading);
    buffer_destroy(&text);
}

static bool add_results(const Report *report, Writing *writing, Error *error) {
    Inquiry *inquiry = report->inquiry;
    bool has_curves = selection_axis(&inquiry->selection) != NO_AXIS;
    if (has_curves && !add_curves(inquiry, writing, error))
        return false;
    if (report->links.len) {
        page_open_section(&writing->page, "players", 0, "Each player's page");
        page_add_links(&writing->page, buffer_span(&report->links));
        page_close_section(&writing->page);
    }
    return inquiry->selection.by.len && !has_curves ? add_slices(inquiry, writing, error)
                                                    : add_slice(inquiry, writing, error);
}

bool report_write(Report *report, Buffer *out, Error *error) {
    Inquiry *inquiry = report->inquiry;
    Writing writing = {0};
    bool is_whole = inquiry->scope.player == EVERY_PLAYER,
         lists_all = flags_find(inquiry->flags, "all");
    Table errors = table_start(&ERRORS_FORM, FORMAT_HTML),
          others = table_start(&WARNINGS_FORM, FORMAT_HTML),
          bugs = table_start(&CAUSE_CARDS_FORM, FORMAT_HTML);
    Causes causes = {0};
    Listing listing = {&errors, &others, .lists_attempts = lists_all,
                       .most_of_a_kind = lists_all ? 0 : MOST_OF_A_KIND,
                       .causes = lists_all ? NULL : &causes};
    bool ok = add_heading(report, &writing.page, error) &&
              (!is_whole ||
               causes_find(&causes, inquiry->scope.db, ALL_SOURCES, &inquiry->selection, error)) &&
              findings_list(inquiry, &listing, error) &&
              (!is_whole || summary_add_selection(&listing.summary, &inquiry->selection, error));
    if (is_whole) {
        add_verdict(&listing.summary, &writing.page);
        bugs.most = MOST_ROWS;
        causes_add_rows(&causes, !lists_all, &bugs);
        page_add_table(&writing.page, &bugs, 0);
        page_add_table(&writing.page, &errors, 0);
    }
    ok = ok && add_results(report, &writing, error);
    if (!is_whole) /* a player's page opens with their results */
        page_add_table(&writing.page, &errors, 0);
    page_add_table(&writing.page, &others, 0);
    ok = ok && (!is_whole || add_answers(inquiry, OF_THE_LOGS, &writing, 0, error));
    page_end(&writing.page);
    paths_hide(&report->paths, buffer_span(&writing.page), out);
    table_destroy(&errors);
    table_destroy(&others);
    table_destroy(&bugs);
    causes_destroy(&causes);
    buffer_destroy(&writing.page);
    buffer_destroy(&writing.slice_links);
    return ok;
}
