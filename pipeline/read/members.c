#include "pipeline/read/members.h"

#include <errno.h>
#include <fts.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "pipeline/base/interrupt.h"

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
static bool add(Members *members, Span path, bool is_kept, Member **member, Error *error) {
    Buffer *names = &members->names;
    size_t start = names->len;
    *member = NULL;
    members_write_name(path, names);
    buffer_add_char(names, '\0');
    if (names->failed)
        return fail_memory(error);
    NameKind named = is_kept ? NAMED_LOG : kind_of_path(names->data + start);
    members->skipped += named < NAMED_MAYBE_LOG;
    if (named == NAMED_NO_LOG) {
        names->len = start;
        return true;
    }
    Member *added =
        buffer_push(named < NAMED_MAYBE_LOG ? &members->unread : &members->items, sizeof *added);
    if (!added)
        return fail_memory(error);
    added->name_at = (uint32_t)start;
    *member = named < NAMED_MAYBE_LOG ? NULL : added;
    return true;
}

bool members_add(Members *members, Span path, Member **member, Error *error) {
    return add(members, path, false, member, error);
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

static bool rename_member(Members *members, Member *member, int number, Error *error) {
    Buffer *names = &members->names;
    size_t start = names->len;
    /* With this much room, the old name does not move while it is copied. */
    if (!buffer_room(names, strlen(names->data + member->name_at) + 16))
        return fail_memory(error);
    const char *name = names->data + member->name_at, *slash = strrchr(name, '/');
    const char *ending = strchrnul(slash ? slash : name, '.');
    if (!members->renamed.len)
        buffer_add_text(&members->renamed, name);
    buffer_add_span(names, span_between(name, ending));
    char mark[16];
    snprintf(mark, sizeof mark, " (%d)", number);
    buffer_add_text(names, mark);
    buffer_add(names, ending, strlen(ending) + 1);
    member->name_at = (uint32_t)start;
    return buffer_check(&members->renamed, error);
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
        if (namesakes++ && !rename_member(members, &items[kept - 1], namesakes, error))
            return false;
        namesakes = is_repeated ? namesakes : 0;
    }
    members->skipped += count - kept;
    members->items.len = (size_t)kept * sizeof *items;
    return true;
}

static bool add_entry(Members *members, FTS *walk, FTSENT *entry, size_t top_len,
                      const struct stat *except, Error *error) {
    struct stat status;
    Member *member;
    bool is_hidden = entry->fts_level && members_is_hidden(span_of(entry->fts_name));
    /* A folder that cannot be listed is kept as if it were a log, to be refused by name. */
    if (entry->fts_info == FTS_DNR || entry->fts_info == FTS_ERR)
        return entry->fts_level
                   ? add(members, span_of(entry->fts_path + top_len), true, &member, error)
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
    return members_add(members, span_of(entry->fts_path + top_len), &member, error);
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
