#include "pipeline/read/members.h"

#include <errno.h>
#include <fts.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "pipeline/base/interrupt.h"
#include "pipeline/base/text.h"

enum { MOST_NAMED = 5 };

static Span take_ending(Span *name) {
    const char *dot = name->len ? memrchr(name->at, '.', name->len) : NULL;
    Span ending = dot ? span_between(dot + 1, name->at + name->len) : span_of("");
    name->len -= dot ? ending.len + 1 : 0;
    return ending;
}

/* The Spark job has the same rule. */
NameKind members_named(const char *path) {
    const char *slash = strrchr(path, '/');
    Span stem = span_of(slash ? slash + 1 : path), ending = take_ending(&stem);
    if (span_is_any(ending, "gz|zst|xz|bz2"))
        ending = take_ending(&stem);
    if (span_is(ending, "json"))
        return NAMED_JSON;
    if (span_is_any(ending, "csv|tsv|jsonl|ndjson"))
        return NAMED_LOG;
    if (span_is_any(ending, "zip|tar|tgz|tbz2|txz|7z|rar"))
        return NAMED_ARCHIVE;
    if (span_is_any(ending, "xlsx|xlsm|xls|ods|numbers"))
        return NAMED_WORKBOOK;
    if (span_is_any(ending, "parquet|feather|arrow|orc|avro|pkl|pickle"))
        return NAMED_DATA_FRAME;
    if (span_is_any(stem, "readme|license|licence|notice|copying") || span_starts(stem, "~$") ||
        span_is_any(ending, "db-wal|db-shm|sqlite-wal|sqlite-shm|sqlite3-wal|sqlite3-shm"))
        return NAMED_NO_LOG;
    bool may_be_log = !ending.len || is_digit(ending.at[0]) ||
                      span_is_any(ending, "txt|log|dat|data|psv|db|sqlite|sqlite3");
    return may_be_log ? NAMED_MAYBE_LOG : NAMED_OTHER;
}

void members_write_name(Span path, Buffer *out) {
    for (size_t start = out->len; path.len;) {
        Span part = span_take(&path, '/');
        if (!part.len || span_is_any(part, ".|.."))
            continue;
        buffer_add_text(out, out->len > start ? "/" : "");
        buffer_add_span(out, part);
    }
}

static NameKind kind_of_path(const char *path) {
    for (Span rest = span_of(path); rest.len;)
        if (members_is_hidden(span_take(&rest, '/')))
            return NAMED_NO_LOG;
    return members_named(path);
}

/* With `is_kept`, its name does not matter. */
static Member *add(Members *members, Span path, bool is_kept) {
    Buffer *names = &members->names;
    size_t start = names->len;
    members_write_name(path, names);
    buffer_add_char(names, '\0');
    NameKind named = is_kept ? NAMED_LOG : kind_of_path(names->data + start);
    members->skipped += named < NAMED_MAYBE_LOG;
    if (named == NAMED_NO_LOG) {
        names->len = start;
        return NULL;
    }
    Member *added =
        buffer_push(named < NAMED_MAYBE_LOG ? &members->unread : &members->items, sizeof *added);
    added->name_at = (uint32_t)start;
    return named < NAMED_MAYBE_LOG ? NULL : added;
}

Member *members_add(Members *members, Span path) {
    return add(members, path, false);
}

static int by_name(const void *one, const void *other, void *names) {
    uint32_t a = ((const Member *)one)->name_at, b = ((const Member *)other)->name_at;
    int order = strcmp((char *)names + a, (char *)names + b);
    return order ? order : (a > b) - (a < b);
}

static void sort(Members *members, Buffer *list) {
    if (list->len)
        qsort_r(list->data, list->len / sizeof(Member), sizeof(Member), by_name,
                members->names.data);
}

static bool starts_alike(const Spool *spool, const Member *earlier, const Member *later,
                         bool *is_start, Error *error) {
    char one[1 << 12], other[sizeof one];
    *is_start = earlier->size <= later->size;
    for (int64_t at = 0; *is_start && at < earlier->size; at += (int64_t)sizeof one) {
        size_t size =
            earlier->size - at < (int64_t)sizeof one ? (size_t)(earlier->size - at) : sizeof one;
        if (!spool_read(spool, earlier->start + at, one, size, error) ||
            !spool_read(spool, later->start + at, other, size, error))
            return false;
        *is_start = memcmp(one, other, size) == 0;
    }
    return true;
}

static void rename_member(Members *members, Member *member, int number) {
    Buffer *names = &members->names;
    size_t start = names->len;
    /* With this much room, the old name does not move while it is copied. */
    buffer_room(names, strlen(names->data + member->name_at) + 32);
    const char *name = names->data + member->name_at, *slash = strrchr(name, '/');
    const char *ending = strchrnul(slash ? slash : name, '.');
    if (!members->renamed.len)
        buffer_add_text(&members->renamed, name);
    buffer_add_span(names, span_between(name, ending));
    buffer_printf(names, " (%d)", number);
    buffer_add(names, ending, strlen(ending) + 1);
    member->name_at = (uint32_t)start;
}

bool members_sort(Members *members, Error *error) {
    Member *items = BUFFER_ITEMS(members->items, Member);
    int count = members_count(members), kept = 0, namesakes = 0;
    sort(members, &members->items);
    sort(members, &members->unread);
    for (int i = 0; i < count; i++) {
        bool has_grown = false,
             is_repeated =
                 i + 1 < count && !strcmp(members_name(members, i), members_name(members, i + 1));
        if (is_repeated &&
            !starts_alike(&members->spool, &items[i], &items[i + 1], &has_grown, error))
            return false;
        if (has_grown)
            continue;
        items[kept++] = items[i];
        if (namesakes++)
            rename_member(members, &items[kept - 1], namesakes);
        namesakes = is_repeated ? namesakes : 0;
    }
    members->skipped += count - kept;
    members->items.len = (size_t)kept * sizeof *items;
    return true;
}

static bool add_entry(Members *members, FTS *walk, FTSENT *entry, size_t top_len,
                      const struct stat *except, Error *error) {
    struct stat status;
    bool is_hidden = entry->fts_level && members_is_hidden(span_of(entry->fts_name));
    /* A folder that cannot be listed is kept as if it were a log, to be refused by name. */
    if (entry->fts_info == FTS_DNR || entry->fts_info == FTS_ERR)
        return entry->fts_level ? add(members, span_of(entry->fts_path + top_len), true) != NULL
                                : fail(error, "cannot list it: %s; check its permissions",
                                       strerror(entry->fts_errno));
    if (!entry->fts_level || entry->fts_info == FTS_DP || (entry->fts_info == FTS_D && !is_hidden))
        return true;
    /* A file that cannot be looked at is kept, to be refused by name. */
    bool is_known = stat(entry->fts_path, &status) == 0;
    if (is_known && status.st_ino == except->st_ino && status.st_dev == except->st_dev)
        return true;
    if (is_hidden || (is_known && !S_ISREG(status.st_mode))) {
        fts_set(walk, entry, FTS_SKIP);
        members->skipped++;
        return true;
    }
    members_add(members, span_of(entry->fts_path + top_len));
    return true;
}

bool members_of_folder(Members *members, const char *folder, const char *except, Error *error) {
    struct stat excepted = {0};
    stat(except, &excepted);
    FTS *walk = fts_open((char *[]){(char *)folder, NULL},
                         FTS_PHYSICAL | FTS_COMFOLLOW | FTS_NOCHDIR | FTS_NOSTAT, NULL);
    bool ok = walk || fail(error, "cannot list it: %s", strerror(errno));
    for (FTSENT *entry; ok && (entry = fts_read(walk));)
        ok = interrupt_check(error) &&
             add_entry(members, walk, entry, strlen(folder), &excepted, error);
    ok = ok && (!errno || fail(error, "cannot list it: %s", strerror(errno)));
    if (walk)
        fts_close(walk);
    return ok && members_sort(members, error);
}

void members_destroy(Members *members) {
    buffer_destroy(&members->items);
    buffer_destroy(&members->names);
    buffer_destroy(&members->unread);
    buffer_destroy(&members->renamed);
    spool_destroy(&members->spool);
}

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
    if (is_doubtful && !doubt->len)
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
