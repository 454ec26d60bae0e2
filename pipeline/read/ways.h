/*
 * The ways in which a log's bytes may become rows: a delimiter, a place in JSON, a table or a join.
 * Each format lists its own, and none knows which holds the games: detection judges that.
 */
#ifndef TTT_WAYS_H
#define TTT_WAYS_H

#include "pipeline/base/remark.h"

/* What the name of a key, a column or a table is about. The words are detection's. */
typedef enum {
    TOPIC_NONE,
    TOPIC_GAME,
    TOPIC_MOVES,
    TOPIC_HISTORY, /* of moves, or of games */
    TOPIC_SQUARE,
    TOPIC_BOARD,
    TOPIC_RESULT,
    TOPIC_OUTCOME, /* wins, drew */
    TOPIC_REWARD,
    TOPIC_PLAYER, /* or a player's mark or seat */
    TOPIC_NAME,
    TOPIC_PRIVATE, /* a password, an address */
    TOPIC_OTHER,   /* known not to be the play: the best move, the winning line */
} Topic;

typedef Topic (*TopicOf)(Span name);

static inline bool topic_is_play(Topic topic) {
    return topic == TOPIC_MOVES || topic == TOPIC_BOARD;
}

typedef enum {
    WAY_PLAIN,
    WAY_LAST_RESORT, /* is tried only once the best has been refused */
    WAY_ASIDE,       /* is never taken unasked, but may show that games were left out */
    WAY_UNION,       /* takes several others together, and is only suggested */
} WayKind;

enum { NO_WAY = -1, MOST_PARTS = 64 };

typedef struct {
    Flags flags;
    WayKind kind;
    uint64_t parts; /* a bit for each part of the log that it reads; rivals have none in common */
    uint64_t shape; /* a hash of its columns' names, or 0 */
    int extends;    /* NO_WAY; or the way whose rows, if they are moves, it joins to their games */
    bool names_play;
    bool is_table;      /* in JSON, the object at its place is a table by columns */
    bool keeps_lists;   /* in JSON, no list of objects becomes a row for each */
    bool may_miss_some; /* it leaves out parts of the log that the listing did not look into */

    /* For messages: */
    Excerpt name;
    int64_t line;
    int64_t rows;         /* of a table of a database; else 0 */
    uint64_t names_taken; /* the parts from which it takes only names */
} Way;

/* Of ways that hold the same games, the earlier is the better. A zeroed list is empty. */
typedef struct {
    Buffer items;
    int likeliest; /* the one to take, or to explain, if none holds games */
} Ways;

static inline int ways_count(const Ways *ways) {
    return BUFFER_COUNT(ways->items, Way);
}

static inline Way *ways_at(const Ways *ways, int number) {
    return &BUFFER_ITEMS(ways->items, Way)[number];
}

/* Adds a way with this one flag, or with none for NULL. It moves when another is added. */
Way *ways_add(Ways *ways, WayKind kind, const char *flag, Span value);
void ways_destroy(Ways *ways);

#endif
