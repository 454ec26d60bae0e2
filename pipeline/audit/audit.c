#include "pipeline/audit/audit.h"

#include <inttypes.h>

#include "ext/audit/findings.h"
#include "pipeline/base/text.h"

enum { MOST_SPELLINGS_KEPT = 1 << 16, MOST_UNKNOWN_BYTES = 8 << 20, MOST_SPELLINGS_ADVISED = 6 };

/* A spelling of the result that is not understood. Its slices are of `unknown_text`. */
typedef struct {
    Finding first;
    Slice word;
    Slice player; /* one of its first game whose name is much like it */
    bool has_players;
    int64_t verdicts[STATUS_COUNT];
} Unknown;

void audit_init(Audit *audit) {
    *audit = (Audit){.unknown_results = DICT_OF(Unknown)};
}

void audit_destroy(Audit *audit) {
    dict_destroy(&audit->unknown_results);
    buffer_destroy(&audit->unknown_text);
    buffer_destroy(&audit->folded);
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

/* The verdict that most of its games have; STATUS_NONE if none of them is finished. */
static Status usual_verdict(const Unknown *unknown) {
    Status usual = STATUS_NONE;
    for (Status verdict = STATUS_X; verdict <= STATUS_DRAW; verdict++)
        if (unknown->verdicts[verdict] > (usual ? unknown->verdicts[usual] : 0))
            usual = verdict;
    return usual;
}

/* A player may be X in one game and O in the next, so no --result can say who a name is. */
static bool advise_on_name(const Audit *audit, const Unknown *unknown, Buffer *out) {
    const int64_t *verdicts = unknown->verdicts;
    bool has_both_sides =
        verdicts[STATUS_X] * 3 > verdicts[STATUS_O] && verdicts[STATUS_O] * 3 > verdicts[STATUS_X];
    if (!unknown->player.len &&
        !(unknown->has_players && (has_both_sides || !usual_verdict(unknown))))
        return false;
    Span player = buffer_slice(&audit->unknown_text, unknown->player);
    buffer_add_text(
        out,
        player.len
            ? ". If it is a player's name, run ttt alias DB "
            : ". Say what it means with --result, or if it is a player's name, run ttt alias DB ");
    text_add_shell_word(
        out, span_of(span_excerpt(buffer_slice(&audit->unknown_text, unknown->word)).text));
    buffer_add_char(out, ' ');
    text_add_shell_word(out, player.len ? player : span_of("PLAYER"));
    return true;
}

/* Offers each spelling the verdict that it mostly stands beside. Only the user can confirm that. */
static void advise_on_unknown(const Audit *audit, const Unknown *own, Buffer *out) {
    const Dict *all = &audit->unknown_results;
    Status own_verdict = usual_verdict(own);
    Flags flags = {0};
    for (int i = 0; i < all->count; i++) {
        const Unknown *unknown = all->count <= MOST_SPELLINGS_ADVISED ? dict_value(all, i) : own;
        Status verdict = usual_verdict(unknown);
        if (unknown == own || (verdict && own_verdict && unknown->verdicts[verdict] > 1))
            flags_printf(&flags, "result", "%s=%s",
                         span_excerpt(buffer_slice(&audit->unknown_text, unknown->word)).text,
                         status_name(verdict ? verdict : STATUS_X));
        if (all->count > MOST_SPELLINGS_ADVISED)
            break;
    }
    buffer_add_text(out, own_verdict ? ". If the values mean what most of their games show, give"
                                     : ". Say what it means (X, O, D, forfeit or none), as in");
    flags_write_shell(&flags, out);
    flags_destroy(&flags);
}

static void add_unknown_results(Audit *audit, Batch *batch) {
    Buffer *text = &batch->text;
    for (int i = 0; i < audit->unknown_results.count; i++) {
        const Unknown *unknown = dict_value(&audit->unknown_results, i);
        Finding finding = unknown->first;
        finding.raw = buffer_keep(text, buffer_slice(&audit->unknown_text, finding.raw));
        finding.message = buffer_keep(text, buffer_slice(&audit->unknown_text, finding.message));
        buffer_add_text(text, ". It stands beside ");
        audit_write_verdicts(unknown->verdicts, text);
        if (!advise_on_name(audit, unknown, text))
            advise_on_unknown(audit, unknown, text);
        finding.message.len = (uint32_t)text->len - finding.message.at;
        buffer_add(&batch->findings, &finding, sizeof finding);
    }
    dict_clear(&audit->unknown_results);
    audit->unknown_text.len = 0;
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

/* Whether they have two letters in three in common, in any order. */
static bool are_much_alike(Span one, Span other) {
    int letters[UINT8_MAX + 1] = {0};
    size_t common = 0;
    for (size_t i = 0; i < one.len; i++)
        letters[(uint8_t)lower(one.at[i])]++;
    for (size_t i = 0; i < other.len; i++)
        common += letters[(uint8_t)lower(other.at[i])]-- > 0;
    return common > 1 && 3 * common >= 2 * (one.len > other.len ? one.len : other.len);
}

/* A spelling is one finding, which waits until all its games are counted. */
static void count_unknown_result(const Case *game, const GameFinding *found) {
    Audit *audit = game->audit;
    if (audit->unknown_results.count == MOST_SPELLINGS_KEPT ||
        audit->unknown_text.len > MOST_UNKNOWN_BYTES)
        add_unknown_results(audit, game->batch);
    audit->folded.len = 0;
    text_add_folded(&audit->folded, game->entry->claim_text);
    Unknown *unknown = dict_put(&audit->unknown_results, buffer_span(&audit->folded));
    if (!unknown->first.code) {
        unknown->first = pack_finding(game, found, &audit->unknown_text);
        unknown->word = buffer_keep(&audit->unknown_text, game->entry->claim_text);
        const Span *players = game->verdict->players;
        bool is_like_x = are_much_alike(game->entry->claim_text, players[0]);
        unknown->has_players = players[0].len;
        if (is_like_x != are_much_alike(game->entry->claim_text, players[1]))
            unknown->player = buffer_keep(&audit->unknown_text, players[!is_like_x]);
    }
    unknown->verdicts[game->verdict->status]++;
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
    add_unknown_results(audit, batch);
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
