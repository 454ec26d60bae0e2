/* The flags that say how to read a log, which load and check share. */
#ifndef TTT_READING_FLAGS_H
#define TTT_READING_FLAGS_H

#include "pipeline/commands/command.h"
#include "pipeline/map/request.h"

extern const Flag READING_FLAGS[];

bool reading_flags_request(const Arguments *arguments, Request *request, Error *error);

#endif
