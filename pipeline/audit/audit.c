#include "pipeline/audit/audit.h"

#include <inttypes.h>

#include "ext/audit/findings.h"
#include "pipeline/base/text.h"

void audit_init(Audit *audit) {
    *audit = (Audit){.unknowns = unknowns_start()};
}

void audit_destroy(Audit *audit) {
    unknowns_destroy(&audit->unknowns);
}

static Kind kind_of(const Entry *entry, const Verdict *verdict) {
    return (Kind){.shape = entry->shape,
                  .first = (uint8_t)verdict->starter,
                  .o_starts = either_may_start(entry->first) ? verdict->starter == MARK_O
                                                             : entry->first == FIRST_O,
                  .verdict = (uint8_t)verdict->status,
                  .claimed = (uint8_t)verdict->claimed,
                  .result = (uint8_t)verdict->result,
                  .basis = (uint8_t)verdict->basis,
                  .has_id = entry->id.len > 0,
                  .last_move_is_bad = verdict->last_action_is_bad};
}

/* An id is stored as an integer only if that prints the same: not 007, not +7. */
static bool id_is_number(Span id, int64_t *number) {
    if (id.len > 18 || (id.at[0] == '0' && id.len > 1))
        return false;
    int64_t value = 0;
    for (size_t i = 0; i < id.len; i++) {
        if (!is_digit(id.at[i]))
            return false;
        value = value * 10 + (id.at[i] - '0');
    }
    *number = value;
    return true;
}

static char *write_actions(const Verdict *verdict, char *out) {
    const int16_t *end = verdict->actions + verdict->action_count;
    for (const int16_t *next = verdict->actions; next < end; next++) {
        int action = *next;
        if (action >= 10) {
            if (action >= 100)
                *out++ = (char)('0' + action / 100);
            *out++ = (char)('0' + action / 10 % 10);
            action %= 10;
        }
        *out++ = (char)('0' + action);
        *out++ = ' ';
    }
    return out - (end > verdict->actions);
}

/* Counts in what was written past the end of `text`, which has room for it. */
static Slice written(Buffer *text, size_t len) {
    text->len += len;
    return (Slice){(uint32_t)(text->len - len), (uint32_t)len};
}

static Slice copied(Buffer *text, Span from) {
    if (from.len)
        memcpy(text->data + text->len, from.at, from.len);
    return written(text, from.len);
}

/* Neighbours often have the same extra, and then share one copy of it. */
static Slice extra_of(const Judged *previous, Buffer *text, Span extra) {
    return previous && span_equal(extra, buffer_slice(text, previous->extra)) ? previous->extra
                                                                              : copied(text, extra);
}

static Slice moves_of(const Verdict *verdict, Buffer *text) {
    char *end = text->data + text->len;
    return verdict->standard.len ? copied(text, verdict->standard)
                                 : written(text, (size_t)(write_actions(verdict, end) - end));
}

static void add_game(const Entry *entry, const Verdict *verdict, Batch *batch) {
    size_t most = BOARD_TEXT_SIZE + 4 * MOVE_LIST_MAX + entry->id.len + verdict->players[0].len +
                  verdict->players[1].len + entry->extra.len;
    Judged *judged = (Judged *)(void *)buffer_room(&batch->games, sizeof *judged);
    buffer_room(&batch->text, most);
    Buffer text = batch->text; /* a copy can stay in registers */
    judged->line = entry->turns[0].line;
    judged->number = entry->place;
    judged->id = copied(
        &text, entry->id.len && !id_is_number(entry->id, &judged->number) ? entry->id : (Span){0});
    judged->board = written(
        &text,
        verdict->board ? board_write(entry->shape, verdict->board, text.data + text.len) : 0);
    judged->moves = moves_of(verdict, &text);
    judged->players[0] = copied(&text, verdict->players[0]);
    judged->players[1] = copied(&text, verdict->players[1]);
    judged->extra = extra_of(batch->games.len ? judged - 1 : NULL, &text, entry->extra);
    judged->hash = entry->hash;
    judged->kind = kind_of(entry, verdict);
    batch->text.len = text.len;
    batch->games.len += sizeof *judged;
    buffer_prefetch(&batch->games);
    buffer_prefetch(&batch->text);
}

typedef struct {
    Batch *batch;
    const Span *players;
    Mark starter, to_move;
    LoggedMove last;
    int32_t plies;
} MoveLister;

static void add_move(MoveLister *lister, const Turn *turn, Move move) {
    Batch *batch = lister->batch;
    LoggedMove *last = &lister->last;
    Mark mark = move_mover(move, lister->starter, lister->to_move);
    Span name = turn->player;
    bool is_stranger = name.len && !span_equal(name, lister->players[mark - 1]) &&
                       (turn->move_count < 2 || move.seat == SEAT_STRANGER);
    last->line = turn->line;
    last->ply = lister->plies + 1;
    last->action = move.action;
    last->mark = (uint8_t)mark;
    last->accepted = !turn->rejected;
    last->player = is_stranger ? buffer_keep(&batch->text, name) : (Slice){0};
    if (!span_equal(turn->extra, buffer_slice(&batch->text, last->extra)))
        last->extra = buffer_keep(&batch->text, turn->extra);
    buffer_add(&batch->moves, last, sizeof *last);
    if (last->accepted) {
        lister->plies++;
        lister->to_move = mark_other(mark);
    }
}

/* Lists every move and attempt of the batch's last game, those past an illegal step too. */
static void add_logged_moves(const Entry *entry, const Verdict *verdict, Batch *batch) {
    Mark starter = verdict->starter ? verdict->starter : MARK_X;
    MoveLister lister = {
        batch, verdict->players, starter, starter, {.game = BUFFER_COUNT(batch->games, Judged) - 1},
        0};
    int judged = 0;
    for (int i = 0; i < entry->turn_count; i++) {
        const Turn *turn = &entry->turns[i];
        for (int j = 0; j < turn->move_count; j++)
            add_move(&lister, turn, turn->moves[j]);
        /* A row with only a board logs the moves that the referee found in it. */
        for (; judged < verdict->action_count && verdict->action_turns[judged] == i; judged++) {
            bool is_bad = verdict->last_action_is_bad && judged + 1 == verdict->action_count;
            if (!turn->move_count)
                add_move(&lister, turn,
                         (Move){verdict->actions[judged],
                                (uint8_t)(is_bad ? verdict->offender : MARK_NONE), SEAT_UNKNOWN});
        }
    }
}

/* One game on its way into a batch. */
typedef struct {
    Audit *audit;
    const Entry *entry;
    const Verdict *verdict;
    Batch *batch;
    Code error;
} Case;

static bool is_a_rare_start(const Case *game, const GameFinding *found) {
    return found->code == CODE_O_STARTED && game->verdict->code != CODE_O_STARTED;
}

static Finding pack_finding(const Case *game, const GameFinding *found, Buffer *text) {
    const Entry *entry = game->entry;
    const Turn *turn = &entry->turns[found->turn];
    bool is_game = game->verdict->is_game;
    Finding finding = {.line = turn->line,
                       .game = is_game ? game->audit->games - 1 : NO_GAME,
                       .ply = found->ply,
                       .code = found->code};
    Sentence sentence;
    finding_explain(entry, game->verdict, found, &sentence);
    finding.raw = buffer_keep(text, turn->raw);
    if (found->at_fault && is_game)
        finding.player = buffer_keep(text, game->verdict->players[found->at_fault - 1]);
    finding.message.at = (uint32_t)text->len;
    if (is_game && entry->id.len)
        buffer_printf(text, "game %s: ", span_excerpt(entry->id).text);
    else if (is_game)
        buffer_printf(text, "game %" PRId64 ": ", entry->place);
    buffer_add_text(text, sentence.text);
    if (is_a_rare_start(game, found))
        buffer_add_text(text, "; if either side may start, give --first any");
    finding.message.len = (uint32_t)text->len - finding.message.at;
    return finding;
}

static void count_unknown_result(const Case *game, const GameFinding *found) {
    Unknowns *unknowns = &game->audit->unknowns;
    Finding *first = unknowns_count(unknowns, game->entry, game->verdict, game->batch);
    if (first)
        *first = pack_finding(game, found, &unknowns->text);
}

static void add_finding(void *context, const GameFinding *found) {
    Case *game = context;
    if (found->code == CODE_UNKNOWN_RESULT) {
        count_unknown_result(game, found);
        return;
    }
    Finding finding = pack_finding(game, found, &game->batch->text);
    buffer_add(&game->batch->findings, &finding, sizeof finding);

    if (!game->error && found->code < CODE_FIRST_WARNING && !is_a_rare_start(game, found))
        game->error = found->code;
}

static void count_game(Audit *audit, const Entry *entry, const Verdict *verdict) {
    bool has_moves = false, has_board = false;
    for (const Turn *turn = entry->turns; turn < entry->turns + entry->turn_count; turn++) {
        has_moves |= turn->move_count > 0;
        has_board |= turn->before || turn->after;
    }
    audit->games++;
    audit->rows_in_games += entry->turn_count;
    audit->games_with_moves += has_moves;
    audit->games_with_boards += has_board;
    audit->o_started += verdict->starter == MARK_O;
    audit->winners_unchecked += verdict->starter_is_claimed;
    audit->denials_checked += verdict->denied && status_is_result(verdict->status);
}

Code audit_entry(Audit *audit, const Entry *entry, Batch *batch) {
    Verdict verdict;
    Case game = {audit, entry, &verdict, batch, CODE_NONE};
    verdict_reach(entry, &verdict);
    if (verdict.is_game) {
        count_game(audit, entry, &verdict);
        add_game(entry, &verdict, batch);
    } else {
        audit->rows_unreadable += entry->turn_count;
    }
    if (verdict.is_game && (entry->stepwise || verdict.code))
        add_logged_moves(entry, &verdict, batch);
    if (findings_are_none(entry, &verdict))
        return CODE_NONE;
    findings_visit(entry, &verdict, add_finding, &game);
    return verdict.is_game && verdict.basis == BASIS_FORFEIT ? CODE_NONE : game.error;
}

void audit_write_verdicts(const int64_t verdicts[STATUS_COUNT], Buffer *out) {
    static const char *const WORDS[STATUS_COUNT] = {
        "with no moves or board", "won by X", "won by O", "drawn", "unfinished", "illegal"};
    int64_t games = 0;
    for (int i = 0; i < STATUS_COUNT; i++)
        games += verdicts[i];
    buffer_printf(out, "%s game%s", COUNTED(games));
    for (int i = 1, said = 0; i <= STATUS_COUNT; i++)
        if (verdicts[i % STATUS_COUNT])
            buffer_printf(out, "%s %s %s", said++ ? "," : ":",
                          count_text(verdicts[i % STATUS_COUNT]).text, WORDS[i % STATUS_COUNT]);
}

void audit_finish(Audit *audit, const RowCounts *counts, const Reading *reading, Batch *batch) {
    unknowns_report(&audit->unknowns, batch);
    if (!counts->ragged_rows)
        return;
    Finding finding = {
        .line = counts->first_ragged_line, .game = NO_GAME, .code = CODE_RAGGED_ROWS};
    finding.raw = buffer_keep(&batch->text, buffer_span(&counts->first_ragged_raw));
    finding.message.at = (uint32_t)batch->text.len;
    buffer_printf(&batch->text, "this row has %d field%s and %s %d; in all, %s row%s so",
                  counts->first_ragged_width, plural(counts->first_ragged_width),
                  reading->header ? "the header has" : "most have", reading->width,
                  count_text(counts->ragged_rows).text,
                  counts->ragged_rows == 1 ? " differs" : "s differ");
    finding.message.len = (uint32_t)batch->text.len - finding.message.at;
    buffer_add(&batch->findings, &finding, sizeof finding);
}
