#include "pipeline/read/csv/records.h"

/* Compilers turn this type's operators into the processor's vector code. */
typedef signed char Block __attribute__((vector_size(16)));

/* A bit for each byte that is the delimiter, a quote, a control code or beyond ASCII. */
static inline unsigned find_special(const char *at, char delimiter) {
    Block block;
    memcpy(&block, at, sizeof block);
    Block special = (block == (signed char)delimiter) | (block == '"') | (block < ' ');
#ifdef __SSE2__
    typedef char Bytes __attribute__((vector_size(16)));
    return (unsigned)__builtin_ia32_pmovmskb128((Bytes)special);
#else
    unsigned bits = 0;
    for (unsigned i = 0; i < sizeof block; i++)
        bits |= (special[i] & 1u) << i;
    return bits;
#endif
}

static inline bool ends_a_field(char c, char delimiter) {
    return c == delimiter || c == '\n' || c == '\r';
}

bool plain_row_split(Span text, char delimiter, Record *record, Field fields[RECORD_MAX_FIELDS]) {
    const char *start = text.at;
    int count = 0;
    bool is_ascii = true, in_quotes = false;
    /* One byte more must follow, to tell CR from CRLF. */
    for (size_t at = 0; at + sizeof(Block) < text.len; at += sizeof(Block))
        for (unsigned bits = find_special(text.at + at, delimiter); bits; bits &= bits - 1) {
            const char *special = text.at + at + __builtin_ctz(bits);
            if (!ends_a_field(*special, delimiter)) {
                if (*special == '"' &&
                    (in_quotes ? !ends_a_field(special[1], delimiter) : special != start))
                    return false;
                in_quotes ^= *special == '"';
                is_ascii &= (signed char)*special > 0;
                continue;
            }
            if (in_quotes && *special == delimiter)
                continue;
            if (in_quotes || count == RECORD_MAX_FIELDS)
                return false;
            bool is_quoted = *start == '"';
            fields[count++] = field_of(span_between(start + is_quoted, special - is_quoted));
            start = special + 1;
            if (*special != delimiter) {
                record->raw = span_between(text.at, special);
                record->count = count;
                record->is_ascii = is_ascii;
                return true;
            }
        }
    return false;
}
