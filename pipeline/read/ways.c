#include "pipeline/read/ways.h"

Way *ways_add(Ways *ways, WayKind kind, const char *flag, Span value) {
    Way *way = buffer_push(&ways->items, sizeof *way);
    *way = (Way){.kind = kind, .parts = 1, .extends = NO_WAY};
    if (flag)
        flags_add(&way->flags, flag, value);
    return way;
}

void ways_destroy(Ways *ways) {
    for (int i = 0; i < ways_count(ways); i++)
        flags_destroy(&ways_at(ways, i)->flags);
    buffer_destroy(&ways->items);
}
