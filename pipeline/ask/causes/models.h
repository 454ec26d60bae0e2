/* Small models of faulty programs. A new cause is a row of MODELS and one function. */
#ifndef TTT_MODELS_H
#define TTT_MODELS_H

#include "pipeline/ask/causes/causes.h"
#include "pipeline/ask/causes/detail.h"

/* What a game says of a bug: nothing, as it would not show there; or whether it is as logged. */
typedef enum { NOT_SHOWN, CONTRADICTS, FITS } Evidence;

typedef struct {
    /* NULL for a bug that is too vague to name, and only keeps lesser ones from its games. */
    const char *name;
    const DetailKind *detail;
    Evidence (*weigh)(const Played *game, const Detail *detail);
    unsigned codes; /* of the findings that it explains; a game fits only if it has one */
    /* The message, in which @ stands for the detail, and # for "41 of the 43": */
    const char *message;
    void (*advise)(const PlayedLog *log, const Played *example, Buffer *out); /* or NULL */
} Model;

/* Of two that do equally well, the first is named. */
extern const Model MODELS[];
extern const int MODEL_COUNT;

/* In tell.c: fills in what follows from the bug and its first example. The counts are set. */
bool cause_describe(Cause *cause, const Model *model, const Detail *detail, PlayedLog *log,
                    Buffer *text, Error *error);

#endif
