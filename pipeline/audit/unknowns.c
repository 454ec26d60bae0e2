#include "pipeline/audit/unknowns.h"

#include "pipeline/audit/audit.h"
#include "pipeline/base/text.h"

enum { MOST_SPELLINGS_KEPT = 1 << 16, MOST_BYTES = 8 << 20, MOST_SPELLINGS_ADVISED = 6 };

/* A spelling of the result that is not understood. Its slices are of `text`. */
typedef struct {
    Finding first;
    Slice word;
    Slice player; /* one of its first game whose name is much like it */
    bool has_players;
    int64_t verdicts[STATUS_COUNT];
} Unknown;

/* The verdict that most of its games have; STATUS_NONE if none of them is finished. */
static Status usual_verdict(const Unknown *unknown) {
    Status usual = STATUS_NONE;
    for (Status verdict = STATUS_X; verdict <= STATUS_DRAW; verdict++)
        if (unknown->verdicts[verdict] > (usual ? unknown->verdicts[usual] : 0))
            usual = verdict;
    return usual;
}

/* A player may be X in one game and O in the next, so no --result can say who a name is. */
static bool advise_on_name(const Unknowns *unknowns, const Unknown *unknown, Buffer *out) {
    const int64_t *verdicts = unknown->verdicts;
    bool has_both_sides =
        verdicts[STATUS_X] * 3 > verdicts[STATUS_O] && verdicts[STATUS_O] * 3 > verdicts[STATUS_X];
    bool has_no_play = !usual_verdict(unknown) && !verdicts[STATUS_UNFINISHED];
    if (!unknown->player.len && !(unknown->has_players && (has_both_sides || has_no_play)))
        return false;
    Span player = buffer_slice(&unknowns->text, unknown->player);
    buffer_add_text(
        out,
        player.len
            ? ". If it is a player's name, run ttt alias DB "
            : ". Say what it means with --result, or if it is a player's name, run ttt alias DB ");
    text_add_shell_word(out,
                        span_of(span_excerpt(buffer_slice(&unknowns->text, unknown->word)).text));
    buffer_add_char(out, ' ');
    text_add_shell_word(out, player.len ? player : span_of("PLAYER"));
    return true;
}

/* Whether most wins of each side stand beside spellings of its own, as they do not beside names. */
static bool stand_for_sides(const Dict *all) {
    int64_t lead[] = {1, 1}; /* one stray game proves nothing */
    for (int i = 0; i < all->count; i++) {
        const Unknown *unknown = dict_value(all, i);
        for (Status side = STATUS_X; side <= STATUS_O; side++)
            lead[side - STATUS_X] +=
                unknown->verdicts[side] * (usual_verdict(unknown) == side ? 1 : -1);
    }
    return lead[0] >= 0 && lead[1] >= 0;
}

/* Offers each spelling the verdict that it mostly stands beside. Only the user can confirm that. */
static void advise_on_unknown(const Unknowns *unknowns, const Unknown *own, Buffer *out) {
    const Dict *all = &unknowns->spellings;
    Status own_verdict = usual_verdict(own);
    Flags flags = {0};
    for (int i = 0; i < all->count; i++) {
        const Unknown *unknown = all->count <= MOST_SPELLINGS_ADVISED ? dict_value(all, i) : own;
        Status verdict = usual_verdict(unknown);
        if (unknown == own || (verdict && own_verdict && unknown->verdicts[verdict] > 1))
            flags_printf(&flags, "result", "%s=%s",
                         span_excerpt(buffer_slice(&unknowns->text, unknown->word)).text,
                         verdict                                ? status_name(verdict)
                         : unknown->verdicts[STATUS_UNFINISHED] ? "none"
                                                                : "X");
        if (all->count > MOST_SPELLINGS_ADVISED)
            break;
    }
    buffer_add_text(out, own_verdict ? ". If the values mean what most of their games show, give"
                                     : ". Say what it means (X, O, D, forfeit or none), as in");
    flags_write_shell(&flags, out);
    flags_destroy(&flags);
}

void unknowns_report(Unknowns *unknowns, Batch *batch) {
    Buffer *text = &batch->text;
    bool are_sides = stand_for_sides(&unknowns->spellings);
    for (int i = 0; i < unknowns->spellings.count; i++) {
        const Unknown *unknown = dict_value(&unknowns->spellings, i);
        Finding finding = unknown->first;
        finding.raw = buffer_keep(text, buffer_slice(&unknowns->text, finding.raw));
        finding.message = buffer_keep(text, buffer_slice(&unknowns->text, finding.message));
        buffer_add_text(text, ". It stands beside ");
        audit_write_verdicts(unknown->verdicts, text);
        bool is_a_name = advise_on_name(unknowns, unknown, text);
        if (!is_a_name && are_sides)
            advise_on_unknown(unknowns, unknown, text);
        else if (!is_a_name)
            buffer_add_text(text, ". Say what it means with --result or, if it is a name, which "
                                  "columns have the players, with --map x and --map o");
        finding.message.len = (uint32_t)text->len - finding.message.at;
        buffer_add(&batch->findings, &finding, sizeof finding);
    }
    dict_clear(&unknowns->spellings);
    unknowns->text.len = 0;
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

Finding *unknowns_count(Unknowns *unknowns, const Entry *entry, const Verdict *verdict,
                        Batch *batch) {
    if (unknowns->spellings.count == MOST_SPELLINGS_KEPT || unknowns->text.len > MOST_BYTES)
        unknowns_report(unknowns, batch);
    unknowns->folded.len = 0;
    text_add_folded(&unknowns->folded, entry->claim_text);
    Unknown *unknown = dict_put(&unknowns->spellings, buffer_span(&unknowns->folded));
    unknown->verdicts[verdict->status]++;
    if (unknown->first.code)
        return NULL;
    bool is_like_x = are_much_alike(entry->claim_text, verdict->players[0]);
    unknown->word = buffer_keep(&unknowns->text, entry->claim_text);
    unknown->has_players = verdict->players[0].len;
    if (is_like_x != are_much_alike(entry->claim_text, verdict->players[1]))
        unknown->player = buffer_keep(&unknowns->text, verdict->players[!is_like_x]);
    return &unknown->first;
}

Unknowns unknowns_start(void) {
    return (Unknowns){.spellings = DICT_OF(Unknown)};
}

void unknowns_destroy(Unknowns *unknowns) {
    dict_destroy(&unknowns->spellings);
    buffer_destroy(&unknowns->text);
    buffer_destroy(&unknowns->folded);
}
