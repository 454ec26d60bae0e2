#include "pipeline/base/spill.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

#include "pipeline/base/temp_file.h"

enum { ITEMS_IN_MEMORY = 1 << 17 };

static size_t count_parts(const Spill *spill) {
    return spill->has_one_part ? 1 : SPILL_PARTS;
}

static size_t chunk_size(const Spill *spill) {
    return ITEMS_IN_MEMORY / count_parts(spill) * spill->item_size;
}

static bool write_chunk(Spill *spill, Buffer *items, Buffer *offsets, Error *error) {
    if (!spill->file)
        spill->file = temp_file_open(error) + 1;
    if (!spill->file)
        return false;
    errno = ENOSPC; /* the cause of a short write */
    if (write(spill->file - 1, items->data, items->len) != (ssize_t)items->len)
        return temp_file_fail(error);
    buffer_add(offsets, &spill->file_size, sizeof spill->file_size);
    spill->file_size += (int64_t)items->len;
    items->len = 0;
    return buffer_check(offsets, error);
}

bool spill_add(Spill *spill, uint64_t hash, const void *item, Error *error) {
    if (!spill->parts && !(spill->parts = calloc(count_parts(spill), sizeof *spill->parts)))
        return fail_memory(error);
    int part = (int)(hash >> 56);
    Buffer *items = &spill->parts[part].items;
    buffer_add(items, item, spill->item_size);
    buffer_prefetch(items);
    if (items->len == chunk_size(spill))
        return write_chunk(spill, items, &spill->parts[part].offsets, error);
    return buffer_check(items, error);
}

static bool visit_items(const Spill *spill, Span items, SpillVisit visit, void *context,
                        Error *error) {
    for (size_t at = 0; at < items.len; at += spill->item_size)
        if (!visit(context, items.at + at, error))
            return false;
    return true;
}

bool spill_visit(Spill *spill, int part, SpillVisit visit, void *context, Error *error) {
    if (!spill->parts)
        return true;
    Buffer offsets = spill->parts[part].offsets;
    size_t size = chunk_size(spill);
    char *chunk = offsets.len ? malloc(size) : NULL;
    bool ok = chunk || !offsets.len || fail_memory(error);
    for (int i = 0; ok && chunk && i < BUFFER_COUNT(offsets, int64_t); i++) {
        ok = pread(spill->file - 1, chunk, size, BUFFER_ITEMS(offsets, int64_t)[i]) ==
                 (ssize_t)size ||
             temp_file_fail(error);
        ok = ok && visit_items(spill, (Span){chunk, size}, visit, context, error);
    }
    free(chunk);
    return ok && visit_items(spill, buffer_span(&spill->parts[part].items), visit, context, error);
}

void spill_destroy(Spill *spill) {
    if (spill->file)
        close(spill->file - 1);
    for (size_t part = 0; spill->parts && part < count_parts(spill); part++) {
        buffer_destroy(&spill->parts[part].items);
        buffer_destroy(&spill->parts[part].offsets);
    }
    free(spill->parts);
    *spill = (Spill){.item_size = spill->item_size, .has_one_part = spill->has_one_part};
}
