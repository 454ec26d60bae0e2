/* What the parts of the map stage share while they read one log. */
#ifndef TTT_MAPPING_H
#define TTT_MAPPING_H

#include "pipeline/map/claim.h"
#include "pipeline/map/extra.h"

typedef struct {
    Row row;
    ClaimReader claims;
    Extras extras;
    bool is_trial;                         /* so extras and hashes are not wanted */
    bool has_play, has_moves, has_players; /* of the reading */
    bool has_boards;                       /* before or after each move */
    int64_t places;                        /* the games so far */
    EntrySink sink;
    void *context;
} Mapping;

/* Hands an entry on, unless memory ran out while it was made. */
static inline bool mapping_hand_on(Mapping *mapping, const Entry *entry, Error *error) {
    return mapping->row.ran_out || mapping->claims.scratch.failed
               ? fail_memory(error)
               : mapping->sink(mapping->context, entry, error);
}

#endif
