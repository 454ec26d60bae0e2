#include "pipeline/detect/trial.h"

#include <math.h>

#include "pipeline/base/hash.h"
#include "pipeline/base/interrupt.h"
#include "pipeline/map/mapper.h"

typedef struct {
    Evidence *evidence;
    /* Of the game before: */
    uint64_t id, moves, board;
    int marks;
} Trial;

/* Looks past a fault too. Returns a hash of all moves but the last, and sets one of all. */
static uint64_t weigh_moves(const Entry *entry, Evidence *evidence, uint64_t *all) {
    uint8_t taken[BOARD_MAX_CELLS];
    int cells = shape_cells(entry->shape), free_squares = cells;
    int64_t off_board = evidence->off_board_moves;
    uint64_t all_but_last = 0;
    double chance = 1;
    memset(taken, 0, (size_t)cells);
    *all = 0;
    for (const Turn *turn = entry->turns; turn < entry->turns + entry->turn_count; turn++) {
        evidence->rejected_moves += turn->rejected;
        for (const Move *move = turn->moves;
             !turn->rejected && move < turn->moves + turn->move_count; move++) {
            all_but_last = *all;
            *all = *all * 1021 + (uint64_t)(move->action + 3);
            if (move->action < 0)
                evidence->off_board_moves += move->action == ACTION_OFF_BOARD;
            else if (taken[move->action])
                evidence->repeated_moves++;
            else
                chance *= (double)free_squares-- / cells;
            if (move->action >= 0)
                taken[move->action] = 1;
        }
    }
    evidence->bits_of_free_squares -= log2(chance);
    evidence->off_board_games += evidence->off_board_moves > off_board;
    return all_but_last;
}

static int count_marks(const uint8_t *cells, Shape shape) {
    int marks = 0;
    for (int square = 0; cells && square < shape_cells(shape); square++)
        marks += cells[square] != MARK_NONE;
    return marks;
}

static void weigh_steps(const Entry *entry, const Verdict *verdict, bool has_moves,
                        Evidence *evidence) {
    for (int i = 0; i < entry->turn_count; i++) {
        const Turn *turn = &entry->turns[i];
        evidence->unreadable_rows += turn->problem.len > 0;
        bool is_judged = !verdict->code || i < verdict->turn;
        int boards = (turn->after != NULL) + (count_marks(turn->before, entry->shape) > 0);
        evidence->marked_moves += is_judged && entry->stepwise && !turn->rejected &&
                                  turn->move_count && (turn->moves->mark || turn->moves->seat);
        evidence->lone_moves +=
            turn->move_count == 1 && !turn->rejected && i + 1 < entry->turn_count;
        evidence->boards_of_moves += is_judged && has_moves ? boards : 0;
        evidence->boards_astray += !is_judged && i > verdict->turn && boards &&
                                   (verdict->code == CODE_BOARD_MISMATCH || !has_moves);
    }
    evidence->boards_one_on += has_moves || !verdict->action_count ? 0 : verdict->action_count - 1;
    evidence->faulty += verdict->status == STATUS_ILLEGAL;
    evidence->unfinished += verdict->status == STATUS_UNFINISHED;
    evidence->ended += status_is_result(verdict->status);
}

static void weigh_claim(const Entry *entry, const Verdict *verdict, Evidence *evidence) {
    bool is_checked = (verdict->claimed || verdict->denied) && status_is_result(verdict->status);
    bool is_wrong = verdict_denies_claim(verdict);
    evidence->claims += verdict->claimed || verdict->denied;
    evidence->claims_unknown += entry->claim == CLAIM_UNKNOWN;
    evidence->claimed[verdict->claimed]++;
    evidence->claims_right += is_checked && !is_wrong;
    evidence->claims_wrong += is_wrong;
    evidence->claims_swapped +=
        is_checked &&
        (verdict->status == STATUS_DRAW ? !is_wrong : is_wrong && verdict->claimed != STATUS_DRAW);
    evidence->errors += is_wrong || (verdict->code && verdict->basis != BASIS_FORFEIT);
    evidence->digest = evidence->digest * 31 + verdict->status + 8 * (uint64_t)verdict->claimed;
    for (int side = 0; side < 2; side++)
        evidence->digest = hash_with(evidence->digest, verdict->players[side]);
}

static bool weigh_entry(void *context, const Entry *entry, Error *error) {
    Trial *trial = context;
    Evidence *evidence = trial->evidence;
    Verdict verdict;
    evidence->rows += entry->turn_count;
    verdict_reach(entry, &verdict);
    if (!verdict.is_game) {
        evidence->unreadable_rows += entry->turn_count;
        evidence->errors++;
        evidence->faulty += entry->is_game;
        if (entry->is_game)
            weigh_moves(entry, evidence, &(uint64_t){0});
        return true;
    }
    uint64_t id = entry->id.len ? hash_of(entry->id) : (uint64_t)entry->part, moves = 0,
             earlier_moves = weigh_moves(entry, evidence, &moves);
    int marks = count_marks(entry->turns->after, entry->shape);
    uint64_t board =
        hash_of((Span){(const char *)entry->turns->after, (size_t)shape_cells(entry->shape)});
    evidence->games++;
    evidence->verdicts[verdict.status]++;
    evidence->o_started += verdict.starter == MARK_O;
    if (entry->stepwise || moves) {
        weigh_steps(entry, &verdict, moves, evidence);
    } else {
        evidence->final_boards += status_is_result(verdict.status);
        evidence->positions += verdict.status == STATUS_UNFINISHED && marks;
        evidence->impossible_boards += verdict.status == STATUS_ILLEGAL;
    }
    bool has_same_id = id && id == trial->id;
    if (!entry->stepwise)
        evidence->continued +=
            moves ? (earlier_moves && earlier_moves == trial->moves) ||
                        (has_same_id && moves == trial->moves)
                  : has_same_id && (marks == trial->marks + 1 || (marks && board == trial->board));
    *trial = (Trial){evidence, id, moves, board, marks};
    weigh_claim(entry, &verdict, evidence);
    return evidence->games % 16384 || interrupt_check(error);
}

static Reading with_shown_starter(const Reading *reading) {
    Reading shown = *reading;
    shown.options.first = shown.options.first == FIRST_X ? FIRST_SHOWN : shown.options.first;
    return shown;
}

bool trial_run(RecordSource *source, const Reading *reading, Evidence *evidence, Error *error) {
    Reading shown = with_shown_starter(reading);
    for (int most_open = JOINER_MAX_OPEN;; most_open = MAP_REGROUP) {
        Trial trial = {.evidence = evidence};
        RowCounts counts = {0};
        *evidence = (Evidence){0};
        bool ok = source->restart(source, error) &&
                  map_records(source,
                              &(MapPlan){&shown, weigh_entry, &trial, most_open, .is_trial = true},
                              &counts, error);
        buffer_destroy(&counts.first_ragged_raw);
        if (ok || !counts.lateness || most_open == MAP_REGROUP)
            return ok;
    }
}

typedef struct {
    RecordSource source;
    const Record *next, *end;
} Replay;

static bool replay_next(RecordSource *source, const Record **record, Error *error) {
    Replay *replay = (Replay *)source;
    (void)error;
    *record = replay->next < replay->end ? replay->next++ : NULL;
    return true;
}

/* A sample is within every limit, so nothing fails. */
void trial_visit(const Survey *survey, const Reading *reading, EntrySink sink, void *context) {
    const Sample *sample = survey->sample;
    Replay replay = {{.next = replay_next}, sample->rows, sample_after(sample, sample->count)};
    Reading shown = with_shown_starter(reading);
    RowCounts counts;
    Error error;
    map_records(&replay.source,
                &(MapPlan){&shown, sink, context, JOINER_MAX_OPEN, .is_trial = true}, &counts,
                &error);
    buffer_destroy(&counts.first_ragged_raw);
}

Evidence trial_on_sample(const Survey *survey, const Reading *reading) {
    Evidence evidence = {0};
    trial_visit(survey, reading, weigh_entry, &(Trial){.evidence = &evidence});
    return evidence;
}
