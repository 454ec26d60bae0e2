#include "pipeline/base/remark.h"

Flags *remark_suggest(Remark *remark, const Flags *flags) {
    Flags *suggestion = buffer_push(&remark->suggestions, sizeof *suggestion);
    if (flags)
        flags_add_all(suggestion, flags);
    return suggestion;
}

void remark_suggest_all(Remark *remark, const Remark *from) {
    remark->is_a_choice |= from->is_a_choice;
    for (int i = 0; i < BUFFER_COUNT(from->suggestions, Flags); i++)
        remark_suggest(remark, &BUFFER_ITEMS(from->suggestions, Flags)[i]);
}

Remark remark_copy(const Remark *remark) {
    Remark copy = {.kind = remark->kind, .line = remark->line};
    if (remark->cause.len)
        buffer_add_span(&copy.cause, buffer_span(&remark->cause));
    remark_suggest_all(&copy, remark);
    return copy;
}

void remark_destroy(Remark *remark) {
    for (int i = 0; i < BUFFER_COUNT(remark->suggestions, Flags); i++)
        flags_destroy(&BUFFER_ITEMS(remark->suggestions, Flags)[i]);
    buffer_destroy(&remark->suggestions);
    buffer_destroy(&remark->cause);
    *remark = (Remark){0};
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

void remarks_add_all(Buffer *remarks, const Buffer *more) {
    for (int i = 0; i < BUFFER_COUNT(*more, Remark); i++)
        *(Remark *)buffer_push(remarks, sizeof(Remark)) =
            remark_copy(&BUFFER_ITEMS(*more, Remark)[i]);
}

void remarks_destroy(Buffer *remarks) {
    for (int i = 0; i < BUFFER_COUNT(*remarks, Remark); i++)
        remark_destroy(&BUFFER_ITEMS(*remarks, Remark)[i]);
    buffer_destroy(remarks);
}
