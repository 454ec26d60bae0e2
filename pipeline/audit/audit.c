#include "pipeline/audit/audit.h"

#include "pipeline/audit/findings.h"
#include "pipeline/audit/logged_moves.h"
#include "pipeline/base/text.h"

enum { MOST_SPELLINGS_REMEMBERED = 1 << 16 };

void audit_init(Audit *audit) {
    *audit = (Audit){.unknown_results = DICT_OF(char)};
}

void audit_destroy(Audit *audit) {
    dict_destroy(&audit->unknown_results);
    buffer_destroy(&audit->rejections);
}

static Status claimed_status(Claim claim, Mark starter) {
    Mark first = starter ? starter : MARK_X;
    if (claim == CLAIM_FIRST || claim == CLAIM_SECOND)
        return (Status)(claim == CLAIM_FIRST ? first : mark_other(first));
    return claim <= CLAIM_DRAW ? (Status)claim : STATUS_NONE;
}

/* The side that loses by forfeit, if any. */
static Mark forfeiter_of(const Entry *entry, const Verdict *verdict, Status claimed) {
    if (verdict->forfeiter && claimed == (Status)mark_other(verdict->forfeiter))
        return verdict->forfeiter;
    if (entry->claim != CLAIM_FORFEIT || !entry->has_play)
        return MARK_NONE;
    return verdict->forfeiter  ? verdict->forfeiter
           : verdict->offender ? verdict->offender
                               : verdict->to_move;
}

static Kind kind_of(const Entry *entry, const Verdict *verdict) {
    Status claimed = claimed_status(entry->claim, verdict->starter);
    bool o_may_start =
        entry->first == FIRST_O || (entry->first == FIRST_ANY && verdict->starter == MARK_O);
    Kind kind = {.shape = entry->shape,
                 .first = (uint8_t)verdict->starter,
                 .o_starts = o_may_start,
                 .verdict = (uint8_t)verdict->status,
                 .claimed = (uint8_t)claimed,
                 .has_id = entry->id.len > 0,
                 .last_move_is_bad = verdict->last_action_is_bad};
    Mark forfeiter =
        status_is_result(verdict->status) ? MARK_NONE : forfeiter_of(entry, verdict, claimed);
    if (status_is_result(verdict->status)) {
        kind.result = kind.verdict;
        kind.basis = BASIS_BOARD;
    } else if (forfeiter) {
        kind.result = (uint8_t)mark_other(forfeiter);
        kind.basis = BASIS_FORFEIT;
    } else if (claimed && verdict->status != STATUS_ILLEGAL) {
        kind.result = kind.claimed;
        kind.basis = BASIS_CLAIM;
    }
    return kind;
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

static void add_game(const Case *game) {
    const Entry *entry = game->entry;
    const Verdict *verdict = game->verdict;
    size_t most = BOARD_TEXT_SIZE + 4 * MOVE_LIST_MAX + entry->id.len + game->players[0].len +
                  game->players[1].len + entry->extra.len;
    Judged *judged = (Judged *)(void *)buffer_room(&game->batch->games, sizeof *judged);
    if (!judged || !buffer_room(&game->batch->text, most))
        return;
    Buffer text = game->batch->text; /* a copy can stay in registers */
    judged->line = entry->turns[0].line;
    judged->number = entry->place;
    judged->id = copied(
        &text, entry->id.len && !id_is_number(entry->id, &judged->number) ? entry->id : (Span){0});
    judged->board = written(
        &text,
        verdict->board ? board_write(entry->shape, verdict->board, text.data + text.len) : 0);
    judged->moves = moves_of(verdict, &text);
    judged->players[0] = copied(&text, game->players[0]);
    judged->players[1] = copied(&text, game->players[1]);
    judged->extra = extra_of(game->batch->games.len ? judged - 1 : NULL, &text, entry->extra);
    judged->hash = entry->hash;
    judged->kind = game->kind;
    game->batch->text.len = text.len;
    game->batch->games.len += sizeof *judged;
    buffer_prefetch(&game->batch->games);
    buffer_prefetch(&game->batch->text);
}

static bool note_unknown_result(Audit *audit, const Case *game, Error *error) {
    Dict *spellings = &audit->unknown_results;
    Buffer folded = {0};
    if (spellings->count == MOST_SPELLINGS_REMEMBERED || spellings->keys.len > BATCH_TEXT)
        dict_clear(spellings);
    int known = spellings->count;
    bool ok = dict_add(spellings, game->entry->claim_text) >= 0;
    if (ok && spellings->count > known) { /* only then is it worth folding its case */
        text_add_folded(&folded, game->entry->claim_text);
        buffer_add_char(&folded, '\0');
        ok = !folded.failed && dict_add(spellings, buffer_span(&folded)) >= 0;
        if (spellings->count > known + 1)
            findings_add_unknown_result(game);
    }
    buffer_destroy(&folded);
    return ok || fail_memory(error);
}

static bool add_findings(Audit *audit, const Case *game, Error *error) {
    size_t before = game->batch->findings.len;
    findings_of_rejections(game, &audit->rejections);
    findings_of_illegal_step(game);
    findings_of_unreadable_rows(game);
    findings_of_claim(game);
    if (game->entry->claim == CLAIM_UNKNOWN && !note_unknown_result(audit, game, error))
        return false;
    if (!game->kind.result && game->players[0].len && game->players[1].len &&
        game->batch->findings.len == before)
        findings_add_no_result(game);
    return buffer_check(&audit->rejections, error);
}

static void name_players(Case *game) {
    const Entry *entry = game->entry;
    int o_started = game->verdict->starter == MARK_O;
    for (int side = 0; side < 2; side++)
        game->players[side] =
            entry->players[side].len ? entry->players[side] : entry->seats[side ^ o_started];
}

static void count_what_is_logged(Audit *audit, const Entry *entry) {
    bool has_moves = false, has_board = false;
    for (const Turn *turn = entry->turns; turn < entry->turns + entry->turn_count; turn++) {
        has_moves |= turn->move_count > 0;
        has_board |= turn->before || turn->after;
    }
    audit->rows_in_games += entry->turn_count;
    audit->games_with_moves += has_moves;
    audit->games_with_boards += has_board;
}

bool audit_entry(Audit *audit, const Entry *entry, Batch *batch, Error *error) {
    Verdict verdict;
    Case game = {.entry = entry, .game = NO_GAME, .batch = batch};
    if (entry->is_game) {
        verdict_reach(entry, &verdict, &audit->rejections);
        game.verdict = &verdict;
        game.kind = kind_of(entry, &verdict);
        name_players(&game);
    }
    /* A whole game on one unreadable row is no game, unless that move lost it by forfeit. */
    if (!entry->is_game ||
        (!entry->stepwise && entry->turns[0].problem.len && game.kind.basis != BASIS_FORFEIT)) {
        findings_of_unreadable_rows(&game);
        audit->rows_unreadable += entry->turn_count;
        return batch_check(batch, error);
    }
    game.game = audit->games++;
    count_what_is_logged(audit, entry);
    add_game(&game);
    if (entry->stepwise || verdict.code)
        logged_moves_add(&game);
    bool is_plain = game.kind.basis == BASIS_BOARD &&
                    (game.kind.claimed == game.kind.verdict || !entry->claim) && !entry->stepwise;
    return (is_plain || add_findings(audit, &game, error)) && batch_check(batch, error);
}

bool audit_rows(const RowCounts *counts, const Reading *reading, Batch *batch, Error *error) {
    if (counts->ragged_rows)
        findings_add_ragged_rows(batch, counts, reading);
    return batch_check(batch, error);
}
