#include "pipeline/read/ways.h"

Way *ways_add(Ways *ways, WayKind kind, const char *flag, Span value) {
    Way *way = buffer_push(&ways->items, sizeof *way);
    *way = (Way){.kind = kind, .parts = 1, .extends = NO_WAY};
    if (flag)
        flags_add(&way->flags, flag, value);
    return way;
}

void ways_destroy(Ways *ways) {
    for (int i = 0; i < ways_count(ways); i++)
        flags_destroy(&ways_at(ways, i)->flags);
    buffer_destroy(&ways->items);
}

Remark *remarks_add(Buffer *remarks, RemarkKind kind, int64_t line, const char *format, ...) {
    Remark *remark = buffer_push(remarks, sizeof *remark);
    *remark = (Remark){.kind = kind, .line = line};
    va_list args;
    va_start(args, format);
    buffer_vprintf(&remark->cause, format, args);
    va_end(args);
    return remark;
}

void remarks_destroy(Buffer *remarks) {
    for (int i = 0; i < BUFFER_COUNT(*remarks, Remark); i++) {
        Remark *remark = &BUFFER_ITEMS(*remarks, Remark)[i];
        for (int j = 0; j < BUFFER_COUNT(remark->suggestions, Flags); j++)
            flags_destroy(&BUFFER_ITEMS(remark->suggestions, Flags)[j]);
        buffer_destroy(&remark->suggestions);
        buffer_destroy(&remark->cause);
    }
    buffer_destroy(remarks);
}

Flags *remark_suggest(Remark *remark, const Flags *flags) {
    Flags *suggestion = buffer_push(&remark->suggestions, sizeof *suggestion);
    if (flags)
        flags_add_all(suggestion, flags);
    return suggestion;
}
