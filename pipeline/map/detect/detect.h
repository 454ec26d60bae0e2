/*
 * Chooses how to read a log, from its flags and a sample. It returns the same plain Reading that
 * flags alone would build, or fails with the rival readings or the reason.
 */
#ifndef TTT_DETECT_H
#define TTT_DETECT_H

#include "ext/rules/game.h"
#include "pipeline/map/entry.h"
#include "pipeline/map/reading.h"
#include "pipeline/read/sample.h"

/* What the rules make of a game. It is evidence for how squares and marks are spelled, never
 * results. */
typedef struct {
    Status verdict;
    Fault fault;
} Opinion;

/* The caller lends detection its referee, so that no second one is written here. */
typedef Opinion (*Referee)(const Entry *entry);

typedef struct {
    Reading reading;
    Buffer notices;       /* lines for the user */
    Buffer accepted_hint; /* an --accepted flag that would explain many bad moves */
    const Sample *sample;
} Detection;

/* The request and the encoding's name must outlive the detection. Destroy it even if this fails. */
bool detect(Detection *detection, const Sample *sample, const Record *names, const Request *request,
            Referee referee, Error *error);
void detection_destroy(Detection *detection);

#endif
