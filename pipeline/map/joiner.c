#include "pipeline/map/joiner.h"

#include <inttypes.h>
#include <stdlib.h>

#include "ext/rules/game.h"
#include "pipeline/base/hash.h"
#include "pipeline/map/open_game.h"

enum {
    SHORTEST_WAIT = 1 << 12,
    MAX_PARKED = JOINER_MAX_OPEN - SHORTEST_WAIT,
    MAX_HELD_BYTES = 160 << 20,
    BUCKETS = 1 << 15
};

typedef struct {
    OpenGame *front, *back;
    int count;
} Queue;

struct Joiner {
    Row *row;
    EntrySink sink;
    void *context;
    Queue waiting, parked, spare;
    int wait; /* how many games may be in `waiting` */
    size_t held_bytes;
    int64_t places;
    int64_t first_ply; /* of the log's first game */
    OpenGame *current; /* the last row's game, while it is open */
    Game follower;     /* plays along with it, where nothing else shows that it has ended */
    bool follower_ended;
    Step step;
    Buffer turns;
    OpenGame *by_id[BUCKETS];
};

static void push(Queue *queue, OpenGame *game) {
    game->next = NULL;
    *(queue->count++ ? &queue->back->next : &queue->front) = game;
    queue->back = game;
}

static OpenGame *pop(Queue *queue) {
    OpenGame *game = queue->front;
    queue->front = game->next;
    queue->count--;
    return game;
}

Joiner *joiner_new(Row *row, EntrySink sink, void *context, Error *error) {
    Joiner *joiner = calloc(1, sizeof *joiner);
    if (!joiner) {
        fail_memory(error);
        return NULL;
    }
    joiner->row = row;
    joiner->sink = sink;
    joiner->context = context;
    joiner->wait = SHORTEST_WAIT;
    return joiner;
}

void joiner_free(Joiner *joiner) {
    if (!joiner)
        return;
    Queue *queues[] = {&joiner->waiting, &joiner->parked, &joiner->spare};
    for (int i = 0; i < COUNT_OF(queues); i++)
        while (queues[i]->count) {
            OpenGame *game = pop(queues[i]);
            buffer_destroy(&game->packed);
            free(game);
        }
    buffer_destroy(&joiner->turns);
    free(joiner);
}

static OpenGame **link_to(Joiner *joiner, Span id, uint64_t hash) {
    OpenGame **link = &joiner->by_id[hash % BUCKETS];
    while (*link && ((*link)->id_hash != hash ||
                     !span_equal(buffer_slice(&(*link)->packed, (*link)->id), id)))
        link = &(*link)->next_with_hash;
    return link;
}

/* No later row will join the game. */
static void seal(Joiner *joiner, OpenGame *game) {
    if (game->id.len && !game->superseded)
        *link_to(joiner, buffer_slice(&game->packed, game->id), game->id_hash) =
            game->next_with_hash;
    game->superseded = true;
    if (joiner->current == game)
        joiner->current = NULL;
}

static bool has_ended(const Joiner *joiner, const Entry *entry) {
    Game game;
    Fault fault = FAULT_NONE;
    const uint8_t *last_board = NULL;
    game_start(&game, entry->shape, FIRST_ANY);
    for (const Turn *turn = entry->turns; turn < entry->turns + entry->turn_count && !fault;
         turn++) {
        game_play(&game, turn->moves, turn->rejected ? 0 : turn->move_count, &fault);
        last_board = turn->after ? turn->after : last_board;
    }
    if (!game.plies && last_board) {
        board_set(&game.board, entry->shape, last_board);
        game.status = position_judge(&game.board, FIRST_ANY).status;
    }
    return game.status != STATUS_UNFINISHED || (fault && joiner->wait == SHORTEST_WAIT);
}

typedef enum { IF_ENDED, TO_MAKE_ROOM, AT_ANY_RATE } Occasion;

static bool hand_on(Joiner *joiner, OpenGame *game, Entry *entry, Error *error) {
    seal(joiner, game);
    joiner->held_bytes -= game->packed.len;
    game->turn_count = 0;
    return joiner->sink(joiner->context, entry, error);
}

/* Takes the front game off a queue, and hands it on or parks it. */
static bool retire(Joiner *joiner, Queue *queue, Occasion occasion, Error *error) {
    OpenGame *game = queue->front;
    Entry entry;
    if (game->turn_count && !open_game_entry(game, joiner->row, &joiner->turns, &entry, error))
        return false;
    bool open = game->turn_count && occasion != AT_ANY_RATE && !game->superseded &&
                !has_ended(joiner, &entry);
    game->parked = open && occasion == IF_ENDED;
    push(game->parked ? &joiner->parked : &joiner->spare, pop(queue));
    entry.left_open = open;
    return game->parked || !game->turn_count || hand_on(joiner, game, &entry, error);
}

static bool make_room(Joiner *joiner, Error *error) {
    bool ok = true;
    while (ok && joiner->waiting.count > 1 &&
           (joiner->waiting.count > joiner->wait || joiner->held_bytes > MAX_HELD_BYTES))
        ok = retire(joiner, &joiner->waiting, IF_ENDED, error);
    while (ok && joiner->parked.count &&
           (joiner->parked.count > MAX_PARKED || joiner->held_bytes > MAX_HELD_BYTES))
        ok = retire(joiner, &joiner->parked, TO_MAKE_ROOM, error);
    return ok;
}

/* A new game takes this one's id. A parked one goes at once, so that the earlier is stored first.
 */
static bool supersede(Joiner *joiner, OpenGame *game, Error *error) {
    Entry entry;
    seal(joiner, game);
    return !game->parked || (open_game_entry(game, joiner->row, &joiner->turns, &entry, error) &&
                             hand_on(joiner, game, &entry, error));
}

static OpenGame *open_new(Joiner *joiner, Span id, Error *error) {
    OpenGame *game = joiner->spare.count ? pop(&joiner->spare) : calloc(1, sizeof *game);
    if (!game) {
        fail_memory(error);
        return NULL;
    }
    const Step *step = &joiner->step;
    open_game_reset(game, id);
    push(&joiner->waiting, game);
    if (!buffer_check(&game->packed, error))
        return NULL;
    joiner->held_bytes += game->packed.len;
    game->shows_start = step_board_is_fresh(step, joiner->row->reading);
    if (id.len) {
        game->id_hash = hash_of(id);
        *link_to(joiner, id, game->id_hash) = game;
    }
    game_start(&joiner->follower, joiner->row->reading->shape, FIRST_ANY);
    joiner->follower_ended = false;
    return game;
}

static bool starts_anew(const Joiner *joiner, const OpenGame *game) {
    const Step *step = &joiner->step;
    const Reading *reading = joiner->row->reading;
    if (!game->has_move)
        return false;
    bool is_reply = game->move_count == 1 && game->first_mark && step->mark &&
                    step->mark != game->first_mark && game->id.len;
    if (step->has_ply && game->has_ply && step->ply <= game->first_ply && !is_reply)
        return true;
    if (step_board_is_fresh(step, reading)) /* unless it is a second move onto the first's square */
        return !(game->id.len && step->has_ply && step->ply > game->last_ply &&
                 game->turn_count == 1);
    bool no_other_sign =
        !game->id.len && !reading_has(reading, ROLE_PLY) && !reading_has_boards(reading);
    return no_other_sign && joiner->follower_ended && step->move_count;
}

/* Plays on past a bad move, since the program that wrote the log did. */
static void follow(Joiner *joiner, const OpenGame *game, bool had_result) {
    Game *follower = &joiner->follower;
    for (int i = 0; i < joiner->step.move_count && !joiner->step.rejected; i++) {
        Move move = joiner->step.moves[i];
        Fault fault;
        follower->turn = game_mover(follower, move);
        if (!game_play(follower, &move, 1, &fault))
            follower->turn = mark_other(follower->turn);
    }
    bool result_closes = game->result.len && !had_result && game->turn_count > 1;
    joiner->follower_ended |= follower->status != STATUS_UNFINISHED || result_closes;
}

/* A row that cannot be read, and that shows no sign of being a move, spoils no game. */
static bool is_stray(const Joiner *joiner, const OpenGame *game) {
    const Step *step = &joiner->step;
    bool says_nothing = !step->has_ply && !step->has_before && !step->has_after && !step->mark &&
                        !step->movers[0].len &&
                        (!step->move_count || step->moves[0].action == ACTION_UNREADABLE);
    return joiner->row->problem[0] && says_nothing &&
           (!game || (!step->id.len && joiner->follower_ended));
}

static OpenGame *game_of(Joiner *joiner, Span id) {
    OpenGame *game = joiner->current;
    if (!id.len || (game && span_equal(buffer_slice(&game->packed, game->id), id)))
        return game;
    return *link_to(joiner, id, hash_of(id));
}

static void note_interleaving(Joiner *joiner, const OpenGame *game) {
    int64_t wait = SHORTEST_WAIT + 1 + joiner->places - game->place;
    if (game != joiner->current && wait > joiner->wait)
        joiner->wait = wait < JOINER_MAX_OPEN ? (int)wait : JOINER_MAX_OPEN;
}

/* With no marks, names or boards to show it, a row out of place would give moves to the wrong side.
 */
static void check_order(Joiner *joiner, const OpenGame *game) {
    const Step *step = &joiner->step;
    if (!step->has_ply || !game->has_ply || !step->move_count || step->rejected)
        return;
    bool counts_by_one = game->turn_count > 1 &&
                         game->last_ply - game->first_ply == game->turn_count - 1 &&
                         joiner->wait == SHORTEST_WAIT;
    bool shows_side = step->mark || step->movers[0].len || step->has_before || step->has_after;
    if (step->ply < game->last_ply ||
        (step->ply > game->last_ply + 1 && counts_by_one && !shows_side))
        row_refuse(joiner->row,
                   "move number %" PRId64 " comes after %" PRId64
                   "; put each game's rows in order, with none missing",
                   step->ply, game->last_ply);
}

bool joiner_add(Joiner *joiner, Error *error) {
    Step *step = &joiner->step;
    Row *row = joiner->row;
    step_read(step, row);
    OpenGame *game = game_of(joiner, step->id);
    if (is_stray(joiner, game))
        return row_hand_on_alone(row, joiner->sink, joiner->context, error);
    if (game && !starts_anew(joiner, game)) {
        note_interleaving(joiner, game);
        check_order(joiner, game);
    } else {
        if (game && (step->id.len || !game->id.len) && !supersede(joiner, game, error))
            return false;
        game = open_new(joiner, step->id, error);
        if (!game)
            return false;
        game->place = ++joiner->places;
        if (game->place == 1)
            joiner->first_ply = step->ply;
        game->shows_start |= step->has_ply && step->ply <= joiner->first_ply;
    }
    size_t held = game->packed.len;
    bool had_result = game->result.len;
    joiner->current = game;
    if (!open_game_add(game, step, row, error))
        return false;
    joiner->held_bytes += game->packed.len - held;
    if (!game->id.len)
        follow(joiner, game, had_result);
    return make_room(joiner, error);
}

bool joiner_finish(Joiner *joiner, Error *error) {
    bool ok = true;
    while (ok && (joiner->parked.count || joiner->waiting.count))
        ok = retire(joiner, joiner->parked.count ? &joiner->parked : &joiner->waiting, AT_ANY_RATE,
                    error);
    return ok;
}
