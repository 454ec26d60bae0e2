#include "pipeline/read/archives.h"

#include <archive.h>
#include <archive_entry.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>

#include "pipeline/read/foreign.h"
#include "pipeline/read/unpacker.h"

enum {
    MOST_MEMBERS = 200000,
    LONGEST_NAME = 1024,
    TAR_MAGIC_AT = 257,
    TAR_BLOCK = 512,
    CHUNK_SIZE = 1 << 16
};

typedef struct {
    Input *input;
    Members *members;
    struct archive *archive;
    bool is_zip, read_failed;
    int64_t packed_size, unpacked, count;
    Error *error;
    char packed[CHUNK_SIZE], content[CHUNK_SIZE];
} Listing;

static bool is_zip(Span start) {
    return span_starts(start, "PK\x03\x04") || span_starts(start, "PK\x05\x06");
}

bool archives_recognize(Span start) {
    return is_zip(start) || (start.len > TAR_MAGIC_AT && !start.at[TAR_MAGIC_AT - 1] &&
                             span_starts(span_after(start, TAR_MAGIC_AT), "ustar"));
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

static bool add_entry(Listing *listing, struct archive_entry *entry) {
    Span name = span_of(archive_entry_pathname(entry));
    Member *member = NULL;
    if (++listing->count > MOST_MEMBERS)
        return fail(listing->error, "the archive has more than 200,000 members, which is the "
                                    "limit; unpack it and load the folder");
    if (!name.len || name.len > LONGEST_NAME)
        return fail(listing->error, "a member's name cannot be read or is over 1,024 bytes, which "
                                    "is the limit; unpack the archive and load the folder");
    if (listing->is_zip && span_is_any(name, "[Content_Types].xml|mimetype"))
        return fail(listing->error, "%s", FOREIGN_WORKBOOK);
    if (archive_entry_is_encrypted(entry))
        return fail(listing->error, "the archive needs a password; unpack it and load the folder");
    if (archive_entry_filetype(entry) == AE_IFREG && !archive_entry_hardlink(entry)) {
        if (!members_add(listing->members, name, &member, listing->error))
            return false;
    } else {
        listing->members->skipped += archive_entry_filetype(entry) != AE_IFDIR;
    }
    return read_content(listing, member);
}

static bool list(Listing *listing) {
    struct archive *archive = listing->archive;
    struct archive_entry *entry;
    if (listing->is_zip) {
        if (input_is_compressed(listing->input))
            return fail(listing->error, "%s", FOREIGN_PACKED_TWICE);
        if (!raw_file_size(input_raw(listing->input), &listing->packed_size, listing->error))
            return false;
        archive_read_support_format_zip_seekable(archive);
        archive_read_set_seek_callback(archive, on_seek);
    } else {
        archive_read_support_format_tar(archive);
    }
    int status = archive_read_open(archive, listing, NULL, on_read, NULL);
    while (status == ARCHIVE_OK || status == ARCHIVE_WARN) {
        status = archive_read_next_header(archive, &entry);
        if ((status == ARCHIVE_OK || status == ARCHIVE_WARN) && !add_entry(listing, entry))
            return false;
    }
    if (status != ARCHIVE_EOF)
        return fail_damaged(listing, archive_error_string(archive));
    /* libarchive takes a tar that is cut between two members for a whole one. */
    if (!listing->is_zip &&
        archive_filter_bytes(archive, 0) - archive_read_header_position(archive) < TAR_BLOCK)
        return fail_damaged(listing, "it has no end mark");
    if (listing->is_zip)
        input_rewind(listing->input);
    return input_skip_to(listing->input, INT64_MAX, listing->error);
}

bool archives_list(Input *input, Members *members, Error *error) {
    Listing *listing = calloc(1, sizeof *listing);
    struct archive *archive = listing ? archive_read_new() : NULL;
    bool ok = archive || fail_memory(error);
    if (archive) {
        /* libarchive gives names in the locale's encoding. */
        locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL), before = uselocale(utf8);
        listing->input = input;
        listing->members = members;
        listing->archive = archive;
        listing->is_zip = is_zip(input_start(input));
        listing->error = error;
        ok = list(listing);
        uselocale(before);
        if (utf8)
            freelocale(utf8);
    }
    archive_read_free(archive);
    free(listing);
    members_sort(members);
    return ok;
}
