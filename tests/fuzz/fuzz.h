/* What the libFuzzer targets share. Each checks properties, so more than a crash can fail it. */
#ifndef TTT_FUZZ_H
#define TTT_FUZZ_H

#include <stdio.h>
#include <stdlib.h>

#include "ext/rules/options.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#define require(condition)                                                                         \
    ((condition)                                                                                   \
         ? (void)0                                                                                 \
         : (fprintf(stderr, "%s:%d: not so: %s\n", __FILE__, __LINE__, #condition), abort()))

/* The first byte chooses options that the rest is read with. */
static inline Span fuzz_split(const uint8_t *data, size_t size, Options *options) {
    static const char *const CHOICES[] = {
        "",
        "first=any",
        "first=O base=1",
        "size=4x4 k=3",
        "size=26x26 k=5 letters=rows",
        "k=4",
        "marks=1/0/-1",
        "marks=xx/oo/ size=1x5 k=2",
    };
    require(options_read(span_of(CHOICES[size ? data[0] % COUNT_OF(CHOICES) : 0]), options, NULL));
    return size ? (Span){(const char *)data + 1, size - 1} : span_of("");
}

#endif
