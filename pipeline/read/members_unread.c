/* Says which files of a folder or an archive were not read, and what to do about them. */
#include "pipeline/base/text.h"
#include "pipeline/read/members.h"

enum { MOST_NAMED = 5 };

static const char *const ADVICE[NAMED_MAYBE_LOG] = {
    [NAMED_OTHER] = "the ending is not a log's. To read such a file, load it by its own name",
    [NAMED_ARCHIVE] = "an archive among other files is not opened. Load it by its own name",
    [NAMED_WORKBOOK] = "ttt cannot read a workbook. Save each sheet beside it as CSV",
    [NAMED_DATA_FRAME] = "ttt cannot read this format. Export it as CSV, as pandas' to_csv does",
};

/* Whether the first log whose name is not before `start` begins with it. */
static bool has_name_starting(const Members *members, Span start, char next) {
    int low = 0;
    for (int high = members_count(members); low < high;) {
        int middle = low + (high - low) / 2;
        const char *name = members_name(members, middle);
        int order = strncmp(name, start.at, start.len);
        if (order < 0 || (!order && (unsigned char)name[start.len] < (unsigned char)next))
            low = middle + 1;
        else
            high = middle;
    }
    return low < members_count(members) &&
           !strncmp(members_name(members, low), start.at, start.len) &&
           members_name(members, low)[start.len] == next;
}

/* games.csv stands for games.xlsx, and the folder week1 for week1.tar.gz. */
static bool has_stand_in(const Members *members, const char *name) {
    Span stem = span_between(name, strrchr(name, '.'));
    if (stem.len > 4 && span_is(span_after(stem, stem.len - 4), ".tar"))
        stem.len -= 4;
    return has_name_starting(members, stem, '.') || has_name_starting(members, stem, '/');
}

static void explain_kind(const Members *members, NameKind kind, Buffer *notes, Buffer *doubt) {
    size_t start = notes->len;
    int64_t count = 0;
    bool is_doubtful = false;
    for (int i = 0; i < BUFFER_COUNT(members->unread, Member); i++) {
        const char *name = members->names.data + BUFFER_ITEMS(members->unread, Member)[i].name_at;
        if (members_named(name) != kind)
            continue;
        is_doubtful = is_doubtful || (kind != NAMED_OTHER && !has_stand_in(members, name));
        if (count++ < MOST_NAMED) {
            buffer_add_text(notes, count > 1 ? ", " : "did not read ");
            buffer_add_text(notes, span_excerpt(span_of(name)).text);
        }
    }
    if (count > MOST_NAMED)
        buffer_printf(notes, " and %s more", count_text(count - MOST_NAMED).text);
    if (count)
        buffer_printf(notes, ": %s\n", ADVICE[kind]);
    if (is_doubtful && !doubt->len && !notes->failed)
        buffer_printf(doubt, "games may be missing, because the same load %.*s",
                      (int)(notes->len - start - 1), notes->data + start);
}

void members_explain_unread(const Members *members, Buffer *notes, Buffer *doubt) {
    if (members->renamed.len)
        buffer_printf(
            doubt,
            "its archive has different members called %s. All were loaded, the later "
            "ones with a number in the name. If one only corrects another, unload the other",
            span_excerpt(buffer_span(&members->renamed)).text);
    for (int kind = NAMED_DATA_FRAME; kind >= NAMED_OTHER; kind--)
        explain_kind(members, (NameKind)kind, notes, doubt);
}
