/*
 * Joins the rows of a log with a row a move into games. It keeps only the last few games open, and
 * notices afterwards if that split one, so that the log can be read again with more.
 */
#include "pipeline/map/steps.h"

#include <stdlib.h>

#include "ext/rules/game.h"
#include "pipeline/base/dict.h"
#include "pipeline/base/hash.h"
#include "pipeline/base/spill.h"

enum { MAX_HELD_BYTES = 160 << 20, FIRST_CHECK = 256 };

/* What a closed game may lack. */
enum { LACKS_START = 1, LACKS_MOVES = 2, LACKS = 3 };

typedef struct {
    uint64_t id, lacks;
} GameNote;

struct Joiner {
    Mapping *mapping;
    int most_open;
    bool looks_for_splits, has_partial_games;
    Buffer ring;       /* of OpenGame, by place */
    int64_t closed;    /* the place of the last game that was handed on */
    OpenGame *current; /* the last row's game */
    Dict places;       /* of the newest game with each id; it may be closed */
    size_t held_bytes;
    int64_t lowest_ply;
    Game follower; /* plays along with a game that has no id, to see when it ends */
    bool follower_ended, follower_has_claim;
    Lateness lateness;
    int64_t next_check;
    Buffer turns;
    Step step;
    Spill notes;
};

Joiner *joiner_new(Mapping *mapping, int most_open) {
    Joiner *joiner = memory_new(sizeof *joiner);
    joiner->mapping = mapping;
    joiner->looks_for_splits = most_open && reading_has(mapping->row.reading, ROLE_GAME);
    joiner->most_open = joiner->looks_for_splits ? most_open : 1;
    joiner->places = DICT_OF(int64_t);
    joiner->lowest_ply = 1;
    joiner->notes.item_size = sizeof(GameNote);
    joiner->next_check = FIRST_CHECK;
    return joiner;
}

void joiner_free(Joiner *joiner) {
    if (!joiner)
        return;
    for (int i = 0; i < BUFFER_COUNT(joiner->ring, OpenGame); i++)
        open_game_destroy(&BUFFER_ITEMS(joiner->ring, OpenGame)[i]);
    buffer_destroy(&joiner->ring);
    buffer_destroy(&joiner->turns);
    dict_destroy(&joiner->places);
    spill_destroy(&joiner->notes);
    free(joiner);
}

Lateness joiner_lateness(const Joiner *joiner) {
    return joiner->lateness;
}

static OpenGame *game_at(const Joiner *joiner, int64_t place) {
    return &BUFFER_ITEMS(joiner->ring, OpenGame)[(place - 1) % joiner->most_open];
}

/* `shared` has what the games with this id lack, and above those bits whether there was one. */
static bool compare_note(void *context, const void *item, void *shared, Error *error) {
    Joiner *joiner = context;
    uint8_t *lacks = shared;
    bool is_first = !*lacks;
    *lacks |= (uint8_t)(((const GameNote *)item)->lacks | (LACKS + 1));
    if (is_first || !(*lacks & LACKS))
        return true;
    joiner->lateness = *lacks & LACKS_MOVES ? LATE_ROWS_WITH_NO_MOVE : LATE_MOVES;
    return fail(error, "the rows of one game lie far apart; sort the log by game");
}

/* Two games with one id are two games only if each is seen to start, and has moves. */
static bool check_for_splits(Joiner *joiner, Error *error) {
    joiner->next_check *= 4;
    return !joiner->has_partial_games ||
           spill_match(&joiner->notes, sizeof(uint8_t), compare_note, joiner, error);
}

static bool close_oldest(Joiner *joiner, Error *error) {
    OpenGame *game = game_at(joiner, ++joiner->closed);
    joiner->held_bytes -= game->text.len + game->rows.len;
    if (game == joiner->current)
        joiner->current = NULL;
    if (joiner->looks_for_splits && game->id.len) {
        bool starts =
            game->has_ply ? game->lowest_ply <= joiner->lowest_ply : game->has_fresh_board;
        GameNote note = {hash_of(buffer_slice(&game->text, game->id)) + (uint64_t)game->part,
                         !game->has_move ? LACKS_MOVES
                         : starts        ? 0
                                         : LACKS_START};
        joiner->has_partial_games |= note.lacks;
        if (!spill_add(&joiner->notes, &note, error) ||
            (joiner->closed == joiner->next_check && !check_for_splits(joiner, error)))
            return false;
    }
    bool ok = open_game_close(game, joiner->mapping, &joiner->turns, error);
    open_game_reset(game);
    return ok;
}

static void remember(Joiner *joiner, Span id, int64_t place) {
    if (id.len)
        *(int64_t *)dict_put(&joiner->places, id) = place;
}

static OpenGame *open_new(Joiner *joiner, Error *error) {
    Mapping *mapping = joiner->mapping;
    while (mapping->places - joiner->closed >= joiner->most_open ||
           joiner->held_bytes > MAX_HELD_BYTES)
        if (!close_oldest(joiner, error))
            return NULL;
    if (mapping->places < joiner->most_open)
        buffer_push(&joiner->ring, sizeof(OpenGame));
    if (joiner->places.count > 2 * joiner->most_open + 1024) { /* forget the closed ones */
        dict_clear(&joiner->places);
        for (int64_t place = joiner->closed + 1; place <= mapping->places; place++)
            remember(joiner,
                     buffer_slice(&game_at(joiner, place)->text, game_at(joiner, place)->id),
                     place);
    }
    if (joiner->looks_for_splits)
        remember(joiner, joiner->step.id, mapping->places + 1);
    OpenGame *game = game_at(joiner, ++mapping->places);
    game->place = mapping->places;
    game->part = mapping->row.record->part;
    game->shape = mapping->row.shape;
    if (!joiner->step.id.len)
        game_start(&joiner->follower, mapping->row.shape, FIRST_ANY);
    joiner->follower_ended = joiner->follower_has_claim = false;
    return game;
}

static OpenGame *game_of(Joiner *joiner, Span id) {
    OpenGame *game = joiner->current;
    if (id.len && !(game && span_equal(buffer_slice(&game->text, game->id), id))) {
        int number = dict_find(&joiner->places, id);
        int64_t place = number < 0 ? 0 : *(int64_t *)dict_value(&joiner->places, number);
        game = place > joiner->closed ? game_at(joiner, place) : NULL;
    }
    return game && game->part == joiner->mapping->row.record->part ? game : NULL;
}

/* Where a number counts a move by each side, the second move has the first's number. */
static bool is_first_reply(const OpenGame *game, const Step *step) {
    if (game->move_count != 1 || step->ply != game->lowest_ply)
        return false;
    if (game->first_mark || step->mark)
        return game->first_mark && step->mark && step->mark != game->first_mark;
    return step->movers[0].len &&
           !span_equal(step->movers[0], buffer_slice(&game->text, game->first_mover));
}

static bool starts_anew(const Joiner *joiner, const OpenGame *game, bool is_fresh) {
    const Step *step = &joiner->step;
    bool are_numbered = step->has_ply && game->has_ply;
    if (!game->id.len && !shape_equal(game->shape, joiner->mapping->row.shape))
        return true;
    if (!game->has_move)
        return false;
    if (game->part > 0 && joiner->mapping->row.reading->source_has_names)
        return false; /* the record that holds the moves is the game */
    for (int side = 0; !game->id.len && side < 2; side++)
        if (step->players[side].len && game->players[side].len &&
            !span_equal(step->players[side], buffer_slice(&game->text, game->players[side])))
            return true;
    /* Under an id, a lower number than any so far is a row out of order. */
    if (are_numbered &&
        (game->id.len ? step->ply == game->lowest_ply : step->ply <= game->lowest_ply))
        return !is_first_reply(game, step);
    if (is_fresh) /* unless it is a second move onto the first's square */
        return !(game->id.len && are_numbered) ||
               (step->ply > game->highest_ply && game->row_count > 1);
    bool no_other_sign = !game->id.len && !game->has_ply && !joiner->mapping->has_boards;
    return no_other_sign && joiner->follower_ended &&
           (step->move_count || (step->players[0].len && !step->statement.text.len));
}

/* Plays on past a bad move, since the program that wrote the log did. */
static void follow(Joiner *joiner, const OpenGame *game) {
    Game *follower = &joiner->follower;
    Mapping *mapping = joiner->mapping;
    for (int i = 0; i < joiner->step.move_count && !joiner->step.rejected; i++) {
        Move move = joiner->step.moves[i];
        Fault fault;
        follower->turn = game_mover(follower, move);
        if (!game_play(follower, &move, 1, &fault))
            follower->turn = mark_other(follower->turn);
    }
    const Statement *statement = &joiner->step.statement;
    Claim claim = statement->flagged || !is_blank(statement->text)
                      ? claim_read(&mapping->claims, statement, &mapping->row, NULL)
                      : CLAIM_NONE;
    bool has_claim = claim && !(claim & CLAIM_NOT);
    bool result_closes = has_claim && !joiner->follower_has_claim && game->row_count > 1;
    joiner->follower_has_claim |= has_claim;
    joiner->follower_ended |= follower->status != STATUS_UNFINISHED || result_closes;
}

/* A row that cannot be read, and that shows no sign of being a move, spoils no game. */
static bool is_stray(const Joiner *joiner, const OpenGame *game) {
    const Step *step = &joiner->step;
    if (!joiner->mapping->row.problem[0])
        return false;
    bool says_nothing = !step->has_ply && !step->has_before && !step->has_after && !step->mark &&
                        !step->movers[0].len &&
                        (!step->move_count || step->moves[0].action == ACTION_UNREADABLE);
    return says_nothing && (!game || (!step->id.len && (joiner->follower_ended || game->id.len)));
}

bool joiner_add(Joiner *joiner, Error *error) {
    Step *step = &joiner->step;
    Mapping *mapping = joiner->mapping;
    step_read(step, mapping);
    OpenGame *game = game_of(joiner, step->id);
    if (is_stray(joiner, game))
        return row_hand_on_alone(&mapping->row, mapping->sink, mapping->context, error);
    bool is_fresh = mapping->has_boards && step_board_is_fresh(step, mapping);
    if ((!game || starts_anew(joiner, game, is_fresh)) && !(game = open_new(joiner, error)))
        return false;
    if (!shape_equal(game->shape, mapping->row.shape)) {
        row_refuse(&mapping->row,
                   "its board's size or k differs from that on the game's first row; correct one");
        step->move_count = step->rejected = step->has_before = step->has_after = step->has_final =
            false;
    }
    size_t held = game->text.len + game->rows.len;

    joiner->current = game;
    joiner->lowest_ply =
        step->has_ply && step->ply < joiner->lowest_ply ? step->ply : joiner->lowest_ply;
    game->has_fresh_board |= is_fresh;
    if (!open_game_add(game, step, mapping, error))
        return false;
    joiner->held_bytes += game->text.len + game->rows.len - held;
    if (!game->id.len)
        follow(joiner, game);
    return true;
}

bool joiner_finish(Joiner *joiner, Error *error) {
    joiner->looks_for_splits &= joiner->closed > 0;
    while (joiner->closed < joiner->mapping->places)
        if (!close_oldest(joiner, error))
            return false;
    return check_for_splits(joiner, error);
}
