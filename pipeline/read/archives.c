#include "pipeline/read/archives.h"

#include <archive.h>
#include <archive_entry.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>

#include "pipeline/base/dict.h"
#include "pipeline/read/unpacker.h"

enum {
    MOST_MEMBERS = 200000,
    LONGEST_NAME = 1024,
    TAR_MAGIC_AT = 257,
    TAR_BLOCK = 512,
    LONGEST_CHAIN = 8, /* of links to links */
    UNLINKED = -1,     /* the size of a link until its target is found */
    CHUNK_SIZE = 1 << 16
};

static const char WORKBOOK[] = "it is a workbook, not CSV; open it and save the sheet as CSV",
                  PACKED_TWICE[] = "it is compressed twice; unpack it once and load the result",
                  PICTURE[] = "it is a picture, and not text; check that this is the log";

/* A member that is a symbolic link, which may point to one that comes later. */
typedef struct {
    int member;
    Slice target; /* from the top of the archive */
} Link;

typedef struct {
    Input *input;
    Members *members;
    struct archive *archive;
    bool is_zip, read_failed;
    int64_t packed_size, unpacked, count;
    int64_t last_end; /* of the last member's data, in a tar */
    Dict numbers;     /* of int: the last member of each name */
    Buffer links, link_text, name;
    Error *error;
    char packed[CHUNK_SIZE], content[CHUNK_SIZE];
} Listing;

static bool is_zip(Span start) {
    return span_starts(start, "PK\x03\x04") || span_starts(start, "PK\x05\x06");
}

/* An old tar, or one that starts with a label, has no magic number but has the checksum. */
static bool is_tar(Span start) {
    enum { SUM_AT = 148, SUM_SIZE = 8 };
    char written[SUM_SIZE + 1] = "";
    long sum = SUM_SIZE * (long)' ';
    if (start.len > TAR_MAGIC_AT && !start.at[TAR_MAGIC_AT - 1] &&
        span_starts(span_after(start, TAR_MAGIC_AT), "ustar"))
        return true;
    if (start.len < TAR_BLOCK || !span_has(start, '\0'))
        return false;
    for (int i = 0; i < TAR_BLOCK; i++)
        sum += i < SUM_AT || i >= SUM_AT + SUM_SIZE ? (unsigned char)start.at[i] : 0;
    memcpy(written, start.at + SUM_AT, SUM_SIZE);
    return strtol(written, NULL, 8) == sum;
}

bool archives_recognize(Span start) {
    return is_zip(start) || is_tar(start);
}

/* A tar archive is read through our own decompression, which checks gzip's CRC. */
static la_ssize_t on_read(struct archive *archive, void *context, const void **bytes) {
    (void)archive;
    Listing *listing = context;
    size_t got = 0;
    *bytes = listing->packed;
    listing->read_failed |=
        !(listing->is_zip
              ? raw_file_read(input_raw(listing->input), listing->packed, CHUNK_SIZE / 16, &got,
                              listing->error)
              : input_read(listing->input, listing->packed, CHUNK_SIZE, &got, listing->error));
    return listing->read_failed ? -1 : (la_ssize_t)got;
}

static la_int64_t on_seek(struct archive *archive, void *context, la_int64_t offset, int whence) {
    (void)archive;
    Listing *listing = context;
    RawFile *raw = input_raw(listing->input);
    int64_t at = raw->at;
    at = offset + (whence == SEEK_END ? listing->packed_size : whence == SEEK_CUR ? at : 0);
    if (at >= 0)
        raw->at = at;
    return at < 0 ? ARCHIVE_FATAL : at;
}

static bool fail_damaged(const Listing *listing, const char *cause) {
    if (cause && strstr(cause, "Unsupported ZIP compression"))
        return fail(listing->error,
                    "a member is packed by a method that ttt cannot undo, such as the Deflate64 "
                    "that Windows uses for large files (%s); unpack it and load the folder",
                    cause);
    return !listing->read_failed &&
           fail(listing->error,
                "the archive is cut off or corrupt (%s), so nothing of it was stored; copy it "
                "again%s",
                cause ? cause : "bad data",
                listing->is_zip ? ". If it is a workbook, open it and save the sheet as CSV" : "");
}

/* A member that is no log is read too, so that damage anywhere is found. */
static bool read_content(Listing *listing, Member *member) {
    Spool *spool = &listing->members->spool;
    int64_t start = spool->size;
    for (la_ssize_t count;
         (count = archive_read_data(listing->archive, listing->content, CHUNK_SIZE));) {
        if (count < 0)
            return fail_damaged(listing, archive_error_string(listing->archive));
        listing->unpacked += count;
        if (!unpacker_check_ratio(listing->unpacked,
                                  listing->is_zip ? listing->packed_size
                                                  : input_raw(listing->input)->at,
                                  listing->error) ||
            (member && !spool_add(spool, (Span){listing->content, (size_t)count}, listing->error)))
            return false;
    }
    if (member) {
        member->start = start;
        member->size = spool->size - start;
    }
    return true;
}

/* Where a link leads, from the top. One that leads out of the archive gets no name at all. */
static Span resolve_link(Listing *listing, Span from, Span target) {
    Buffer *name = &listing->name;
    name->len = 0;
    members_write_name(from, name);
    bool is_outside = span_starts(target, "/");
    for (Span part = span_of(".."); !is_outside; part = span_take(&target, '/')) {
        if (span_is(part, "..")) {
            const char *slash = name->len ? memrchr(name->data, '/', name->len) : NULL;
            is_outside = !name->len;
            name->len = slash ? (size_t)(slash - name->data) : 0;
        } else if (part.len && !span_is(part, ".")) {
            buffer_add_text(name, name->len ? "/" : "");
            buffer_add_span(name, part);
        }
        if (!target.len)
            break;
    }
    return is_outside ? span_of("") : buffer_span(name);
}

/* Gives a member the content of the last one with this name, if there is such and it has any. */
static void copy_member(Listing *listing, Member *member, Span target) {
    int found = dict_find(&listing->numbers, target);
    const Member *original =
        found < 0 ? NULL
                  : members_at(listing->members, *(int *)dict_value(&listing->numbers, found));
    member->start = original ? original->start : 0;
    member->size = original ? original->size : UNLINKED;
}

static bool add_member(Listing *listing, struct archive_entry *entry, Span name) {
    const char *hard = archive_entry_hardlink(entry), *soft = archive_entry_symlink(entry);
    int number = members_count(listing->members);
    Member *member = members_add(listing->members, name);
    if (!read_content(listing, member))
        return false;
    if (!member)
        return true;
    if (soft) {
        Link link = {number,
                     buffer_keep(&listing->link_text, resolve_link(listing, name, span_of(soft)))};
        buffer_add(&listing->links, &link, sizeof link);
        member->size = UNLINKED;
    } else if (hard && !member->size) {
        listing->name.len = 0;
        members_write_name(span_of(hard), &listing->name);
        copy_member(listing, member, buffer_span(&listing->name));
    }
    *(int *)dict_put(&listing->numbers, span_of(members_name(listing->members, number))) = number;
    return true;
}

/* A link with no ending, such as "latest", may lead to a folder, and is then skipped. */
static bool follow_links(Listing *listing) {
    Members *members = listing->members;
    Member *items = BUFFER_ITEMS(members->items, Member);
    int count = members_count(members), kept = 0;
    for (int round = 0; round < LONGEST_CHAIN; round++)
        for (int i = 0; i < BUFFER_COUNT(listing->links, Link); i++) {
            Link link = BUFFER_ITEMS(listing->links, Link)[i];
            copy_member(listing, &items[link.member],
                        buffer_slice(&listing->link_text, link.target));
        }
    for (int i = 0; i < count; i++)
        if (items[i].size != UNLINKED)
            items[kept++] = items[i];
        else if (members_named(members_name(members, i)) >= NAMED_LOG)
            return fail(listing->error,
                        "%s is a link to something that is not a log in the archive; unpack it and "
                        "load the folder, or pack the files themselves, as tar -h does",
                        span_excerpt(span_of(members_name(members, i))).text);
    members->skipped += count - kept;
    members->items.len = (size_t)kept * sizeof *items;
    return true;
}

/* libarchive reads only the last of several zips that were joined. */
static bool starts_the_zip(const Listing *listing, struct archive_entry *entry) {
    enum { HEADER_SIZE = 30, LENGTHS_AT = 26 };
    Span start = input_start(listing->input);
    const unsigned char *lengths = (const unsigned char *)start.at + LENGTHS_AT;
    return start.len < HEADER_SIZE || archive_entry_symlink(entry) ||
           archive_filter_bytes(listing->archive, 0) <=
               HEADER_SIZE + (lengths[0] | lengths[1] << 8) + (lengths[2] | lengths[3] << 8);
}

static bool add_entry(Listing *listing, struct archive_entry *entry) {
    Span name = span_of(archive_entry_pathname(entry));
    if (listing->is_zip && !listing->count && !starts_the_zip(listing, entry))
        return fail(listing->error, "its list of members leaves out its start, as when zip files "
                                    "are joined; load each zip by itself, or mend it with zip -FF");
    if (++listing->count > MOST_MEMBERS)
        return fail(listing->error, "the archive has more than 200,000 members, which is the "
                                    "limit; unpack it and load the folder");
    if (!name.len || name.len > LONGEST_NAME)
        return fail(listing->error, "a member's name cannot be read or is over 1,024 bytes, which "
                                    "is the limit; unpack the archive and load the folder");
    if (listing->is_zip && span_is_any(name, "[Content_Types].xml|mimetype"))
        return fail(listing->error, "%s", WORKBOOK);
    if (archive_entry_is_encrypted(entry))
        return fail(listing->error, "the archive needs a password; unpack it and load the folder");
    if (archive_entry_filetype(entry) == AE_IFREG || archive_entry_hardlink(entry) ||
        archive_entry_symlink(entry))
        return add_member(listing, entry, name);
    listing->members->skipped += archive_entry_filetype(entry) != AE_IFDIR;
    return read_content(listing, NULL);
}

static bool list(Listing *listing) {
    struct archive *archive = listing->archive;
    struct archive_entry *entry;
    if (listing->is_zip) {
        if (input_is_compressed(listing->input))
            return fail(listing->error, "%s", PACKED_TWICE);
        if (!raw_file_size(input_raw(listing->input), &listing->packed_size, listing->error))
            return false;
        archive_read_support_format_zip_seekable(archive);
        archive_read_set_seek_callback(archive, on_seek);
    } else {
        archive_read_support_format_tar(archive);
        archive_read_set_format_option(archive, "tar", "read_concatenated_archives", "1");
    }
    int status = archive_read_open(archive, listing, NULL, on_read, NULL);
    while (status == ARCHIVE_OK || status == ARCHIVE_WARN) {
        status = archive_read_next_header(archive, &entry);
        if ((status == ARCHIVE_OK || status == ARCHIVE_WARN) && !add_entry(listing, entry))
            return false;
        if (status != ARCHIVE_EOF)
            listing->last_end = archive_filter_bytes(archive, 0);
    }
    if (status != ARCHIVE_EOF)
        return fail_damaged(listing, archive_error_string(archive));
    /* libarchive takes a tar that is cut between two members for a whole one. */
    if (!listing->is_zip && archive_filter_bytes(archive, 0) - listing->last_end < TAR_BLOCK)
        return fail_damaged(listing, "it has no end mark");
    if (listing->is_zip)
        input_rewind(listing->input);
    return input_skip_to(listing->input, INT64_MAX, listing->error) && follow_links(listing);
}

bool archives_list(Input *input, Members *members, Error *error) {
    /* libarchive gives names in the locale's encoding. */
    locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL), before = uselocale(utf8);
    Listing *listing = memory_new(sizeof *listing);
    listing->input = input;
    listing->members = members;
    listing->archive = memory_needed(archive_read_new());
    listing->is_zip = is_zip(input_start(input));
    listing->error = error;
    listing->numbers = DICT_OF(int);
    bool ok = list(listing);
    dict_destroy(&listing->numbers);
    buffer_destroy(&listing->links);
    buffer_destroy(&listing->link_text);
    buffer_destroy(&listing->name);
    archive_read_free(listing->archive);
    free(listing);
    uselocale(before);
    if (utf8)
        freelocale(utf8);
    return ok && members_sort(members, error);
}

static const struct {
    const char *magic, *advice;
} FORMATS[] = {
    {"\xd0\xcf\x11\xe0", WORKBOOK},
    {"PAR1\x15", "it is a Parquet file, not CSV; export it as CSV first"},
    {"ARROW1", "it is an Arrow or Feather file, not CSV; export it as CSV first"},
    {"\x80\x04\x95", "it is a Python pickle, not CSV; export it as CSV first"},
    {"\x80\x05\x95", "it is a Python pickle, not CSV; export it as CSV first"},
    {"\x93NUMPY", "it is a NumPy array, not CSV; export it as CSV first"},
    {"7z\xbc\xaf\x27\x1c",
     "it is a 7z archive, which ttt cannot open; unpack it and load the folder"},
    {"Rar!\x1a\x07", "it is a RAR archive, which ttt cannot open; unpack it and load the folder"},
    {"\x04\x22\x4d\x18", "it is compressed with LZ4, which ttt cannot undo; unpack it first"},
    {"\x89PNG", PICTURE},
    {"\xff\xd8\xff", PICTURE},
    {"GIF87a", PICTURE},
    {"GIF89a", PICTURE},
    {"%PDF-", "it is a PDF document, not CSV; export the table as CSV first"},
};

bool archives_refuse_foreign(Span start, Error *error) {
    for (int i = 0; i < COUNT_OF(FORMATS); i++)
        if (span_starts(start, FORMATS[i].magic))
            return fail(error, "%s", FORMATS[i].advice);
    if (archives_recognize(start))
        return fail(error,
                    "it is an archive or a workbook among other logs; load it by its own name");
    return !unpacker_codec_of(start) || fail(error, "%s", PACKED_TWICE);
}
