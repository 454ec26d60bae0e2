/* What the flags have settled, which detection may not change. */
#ifndef TTT_GIVEN_H
#define TTT_GIVEN_H

#include "pipeline/detect/survey.h"

/* Turns the column names in --map and --accepted into the columns of `survey->given`. */
bool given_resolve(Survey *survey, Error *error);

/* Whether a reading keeps to the flags, and to one shape of log. */
bool given_allows(const Survey *survey, const Reading *reading);

/* Fails if the flags gave a role that needs another, and none was found. */
bool given_is_whole(const Reading *reading, Error *error);

#endif
