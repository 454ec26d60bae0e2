#include "pipeline/detect/rule.h"

#include <math.h>

/* Odds of about a hundred to one. */
static const double MARGIN = 7;

/* Two columns of sound games differ by chance, and by more the longer the log is. */
static const double SHARE_OF_CHANCE = 0.25;

static bool is_play(Role role) {
    return role_is_of_games(role) || (role >= ROLE_MOVE && role <= ROLE_REPLY);
}

/* Whether they have the same roles, and one role for moves or boards in columns that lie apart. */
static bool use_other_columns(const Reading *one, const Reading *other) {
    bool apart = false;
    for (Role role = 0; role < ROLE_COUNT; role++) {
        const Columns *ours = &one->roles[role], *theirs = &other->roles[role];
        if (!is_play(role))
            continue;
        if (!ours->count != !theirs->count)
            return false;
        apart |=
            ours->count && !columns_have(ours, theirs->first) && !columns_have(theirs, ours->first);
    }
    return apart;
}

bool rule_is_near(const Candidate *best, const Candidate *other) {
    bool are_twins = use_other_columns(&best->reading, &other->reading) &&
                     fabs(best->name_bits - other->name_bits) < 1;
    return other->bits - best->bits <
           MARGIN + (are_twins ? SHARE_OF_CHANCE * fabs(best->bits - best->name_bits) : 0);
}

/* A reading that only leaves columns unread does not contradict one that reads them. */
static bool reads_less(const Reading *part, const Reading *whole) {
    if (!reading_has_play(part) && reading_has_play(whole))
        return true;
    for (Role role = 0; role < ROLE_COUNT; role++)
        if (reading_has(part, role) && !columns_equal(&part->roles[role], &whole->roles[role]))
            return false;
    return options_equal(&part->options, &whole->options) &&
           (!part->accepted.count || columns_equal(&part->accepted, &whole->accepted));
}

static void move_up(Candidate *candidates, int from, int to) {
    Candidate moved = candidates[from];
    memmove(candidates + to + 1, candidates + to, (size_t)(from - to) * sizeof moved);
    candidates[to] = moved;
}

void rule_sort(Candidate *candidates, int count) {
    for (int from = 1, to; from < count; from++) {
        for (to = from; to && candidates[to - 1].bits > candidates[from].bits + 1e-6;)
            to--;
        if (to < from)
            move_up(candidates, from, to);
    }
}

int rule_find_rivals(Candidate *candidates, int count) {
    const Candidate *best = candidates;
    int rivals = 0;
    rule_sort(candidates, count);
    for (int i = 1; i < count; i++) {
        const Candidate *other = &candidates[i];
        bool is_rival = rule_is_near(best, other) && !reads_less(&best->reading, &other->reading);
        for (const Candidate *twin = candidates; twin < candidates + count; twin++)
            is_rival &= twin->evidence.digest != best->evidence.digest ||
                        !reads_less(&other->reading, &twin->reading);
        for (int known = 0; known <= rivals; known++)
            is_rival &= other->evidence.digest != candidates[known].evidence.digest;
        if (is_rival)
            move_up(candidates, i, ++rivals);
    }
    return rivals;
}
