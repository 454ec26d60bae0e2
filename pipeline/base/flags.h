/*
 * Command-line flags as a list. How a log was read, and what to try instead, stay in this form
 * until they are printed or stored.
 */
#ifndef TTT_FLAGS_H
#define TTT_FLAGS_H

#include "pipeline/base/buffer.h"

/* A zeroed list is empty. It owns its text. */
typedef struct {
    Buffer words; /* each flag's name and then its value, with a NUL after each */
} Flags;

/* One flag of a list, named without its dashes. The value is "" if it takes none. */
typedef struct {
    const char *name, *value;
} FlagItem;

void flags_add(Flags *flags, const char *name, Span value);
__attribute__((format(printf, 3, 4))) void flags_printf(Flags *flags, const char *name,
                                                        const char *format, ...);
void flags_add_all(Flags *flags, const Flags *more);
void flags_destroy(Flags *flags);

/* Walks the list: for (FlagItem flag = {0}; flags_next(flags, &flag);). Add nothing meanwhile. */
bool flags_next(const Flags *flags, FlagItem *flag);

/* The value of the last flag with this name, or NULL. */
const char *flags_find(const Flags *flags, const char *name);

bool flags_have(const Flags *flags, FlagItem wanted);

static inline bool flags_equal(const Flags *one, const Flags *other) {
    return span_equal(buffer_span(&one->words), buffer_span(&other->words));
}

/*
 * Adds `newer`, each in the place of any flag that says the same thing: --map x=a in that of
 * --map x=b, and any --pattern in that of them all. Returns whether that changed the list.
 */
bool flags_overrule(Flags *flags, const Flags *newer);

/*
 * Keeps only the flags with one of these names, as in "query|set"; or those that `other` has too.
 */
void flags_keep_named(Flags *flags, const char *names);
void flags_keep_shared(Flags *flags, const Flags *other);

void flags_remove(Flags *flags, const char *name);

/* Ready to paste into a shell. A space goes in front, unless `out` is empty. */
void flags_write_shell(const Flags *flags, Buffer *out);

/* As "name value;", with %XX for each percent sign, semicolon and control code of the value. */
void flags_write_saved(const Flags *flags, Buffer *out);

/* Each adds the flags that a database keeps in that form. `text` may be NULL. */
void flags_read_shell(Flags *flags, const char *text);
void flags_read_saved(Flags *flags, const char *text);

#endif
