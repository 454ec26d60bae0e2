/* What a load has to tell its user. It stays in this form until it is printed or stored. */
#ifndef TTT_REMARK_H
#define TTT_REMARK_H

#include "pipeline/base/flags.h"

typedef enum {
    REMARK_NOTE,
    REMARK_DOUBT,
    REMARK_DOUBT_BY_ERRORS, /* which falls if a bug in the user's program explains them */
    REMARK_REFUSAL,
} RemarkKind;

/* A zeroed one has nothing to say. A list of them is a Buffer. */
typedef struct {
    RemarkKind kind;
    int64_t line;       /* or 0 */
    Buffer cause;       /* in plain words */
    Buffer suggestions; /* of Flags to add, the best first. None has been tried yet */
    bool is_a_choice;   /* one of them is right, and only the user can tell which */
} Remark;

/* Adds a suggestion, which starts as a copy of `flags` unless that is NULL. */
Flags *remark_suggest(Remark *remark, const Flags *flags);
void remark_suggest_all(Remark *remark, const Remark *from);

Remark remark_copy(const Remark *remark);
void remark_destroy(Remark *remark);

/* It moves when another is added. */
__attribute__((format(printf, 4, 5))) Remark *remarks_add(Buffer *remarks, RemarkKind kind,
                                                          int64_t line, const char *format, ...);
void remarks_add_all(Buffer *remarks, const Buffer *more);
void remarks_destroy(Buffer *remarks);

#endif
