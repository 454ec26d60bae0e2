#include "pipeline/read/members.h"

#include <errno.h>
#include <fts.h>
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
    if (span_is_any(ending, "zip|tar|tgz"))
        return NAMED_ARCHIVE;
    if (span_is_any(stem, "readme|license|licence|notice|copying"))
        return NAMED_OTHER;
    bool may_be_log = !ending.len || is_digit(ending.at[0]) ||
                      span_is_any(ending, "txt|log|dat|data|psv|db|sqlite|sqlite3");
    return may_be_log ? NAMED_MAYBE_LOG : NAMED_OTHER;
}

bool members_add(Members *members, Span path, Member **member, Error *error) {
    Buffer *names = &members->names;
    size_t start = names->len;
    bool is_hidden = false;
    *member = NULL;
    while (path.len) {
        Span part = span_take(&path, '/');
        if (!part.len || span_is_any(part, ".|.."))
            continue;
        is_hidden |= members_is_hidden(part);
        buffer_add_text(names, names->len > start ? "/" : "");
        buffer_add_span(names, part);
    }
    buffer_add_char(names, '\0');
    if (names->failed)
        return fail_memory(error);
    NameKind named = is_hidden ? NAMED_OTHER : members_named(names->data + start);
    if (named == NAMED_ARCHIVE && !members->archive.len)
        buffer_add_text(&members->archive, names->data + start);
    if (named < NAMED_MAYBE_LOG) {
        names->len = start;
        members->skipped++;
        return buffer_check(&members->archive, error);
    }
    if (!(*member = buffer_push(&members->items, sizeof **member)))
        return fail_memory(error);
    (*member)->name_at = (uint32_t)start;
    return true;
}

static int by_name(const void *one, const void *other, void *names) {
    uint32_t a = ((const Member *)one)->name_at, b = ((const Member *)other)->name_at;
    int order = strcmp((char *)names + a, (char *)names + b);
    return order ? order : (a > b) - (a < b);
}

void members_sort(Members *members) {
    Member *items = BUFFER_ITEMS(members->items, Member);
    int count = members_count(members), kept = 0;
    if (count)
        qsort_r(items, (size_t)count, sizeof *items, by_name, members->names.data);
    for (int i = 0; i < count; i++)
        if (i + 1 == count || strcmp(members_name(members, i), members_name(members, i + 1)) != 0)
            items[kept++] = items[i];
    members->skipped += count - kept;
    members->items.len = (size_t)kept * sizeof *items;
}

static bool add_entry(Members *members, FTS *walk, FTSENT *entry, size_t top_len,
                      const struct stat *except, Error *error) {
    struct stat status;
    Member *member;
    if (entry->fts_info == FTS_DNR || entry->fts_info == FTS_ERR)
        return fail(error, "cannot list %s: %s; check its permissions", entry->fts_path,
                    strerror(entry->fts_errno));
    if (!entry->fts_level || entry->fts_info == FTS_DP)
        return true;
    bool is_hidden = members_is_hidden(span_of(entry->fts_name));
    if (entry->fts_info == FTS_D && !is_hidden)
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
    members_sort(members);
    return ok;
}

void members_destroy(Members *members) {
    buffer_destroy(&members->items);
    buffer_destroy(&members->names);
    buffer_destroy(&members->archive);
    spool_destroy(&members->spool);
}
