#include "pipeline/report/html/report.h"

#include "ext/tttext.h"
#include "pipeline/base/text.h"
#include "pipeline/report/html/sections.h"

void section_set_text(Page *page, Node parent, const char *name, Span text) {
    enum { LONGEST = 300 };
    if (text.len)
        page_printf(page, parent, name, "%.*s%s", (int)(text.len > LONGEST ? LONGEST : text.len),
                    text.at, text.len > LONGEST ? "..." : "");
}

void section_note_cap(Page *page, Node parent, int64_t shown, int64_t total) {
    if (shown < total)
        page_printf(page, parent, "left_out", "%s of %s", count_text(total - shown).text,
                    count_text(total).text);
}

bool report_write(const Scope *scope, const ReportChoices *choices, Buffer *out, Error *error) {
    Page page = {0};
    Summary summary = {0};
    page_set(&page, PAGE_ROOT, "title", span_of(choices->title));
    page_set(&page, PAGE_ROOT, "style", span_of(REPORT_CSS));
    page_set(&page, PAGE_ROOT, "version", span_of(TTTEXT_VERSION));
    for (int i = 0; i < scope->where_count; i++)
        section_set_text(&page, PAGE_ROOT, "where", span_of(scope->wheres[i]));
    bool ok = summary_add_scope(&summary, scope, error) &&
              section_verdict(&page, scope, &summary, error) &&
              section_standings(&page, scope, &summary, error) &&
              section_ratings(&page, scope, choices->with_first_move, choices->anchor, error) &&
              section_accuracy(&page, scope, error) && section_openings(&page, scope, error) &&
              section_findings(&page, scope, &summary, error) &&
              page_render(&page, REPORT_HTML, out, error);
    page_destroy(&page);
    return ok;
}
