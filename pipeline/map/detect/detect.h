/* Only audit_opinion, which nothing calls, needs this. */
#ifndef TTT_OPINION_H
#define TTT_OPINION_H

#include "ext/rules/game.h"

typedef struct {
    Status verdict;
    Fault fault;
} Opinion;

#endif
