#include "pipeline/map/claim.h"

#include "pipeline/base/text.h"
#include "pipeline/map/vocabulary.h"

/* What it means that none of the true-or-false columns is true. */
static Claim of_false_flags(const Row *row) {
    const Reading *reading = row->reading;
    Role role = reading_has(reading, ROLE_X_WON) ? ROLE_X_WON : ROLE_O_WON;
    bool is_alone = reading_has(reading, ROLE_X_WON) != reading_has(reading, ROLE_O_WON);
    if (!is_alone || is_blank(row_text(row, role)))
        return CLAIM_NONE;
    return CLAIM_NOT + (role == ROLE_X_WON ? CLAIM_X : CLAIM_O);
}

static void take_flags(const Row *row, Statement *statement) {
    static const uint8_t CLAIMS[] = {
        [ROLE_DRAW] = CLAIM_DRAW, [ROLE_X_WON] = CLAIM_X, [ROLE_O_WON] = CLAIM_O};
    /* A draw column is often only a test for a full board, so a winner outranks it. */
    for (Role role = ROLE_DRAW; role <= ROLE_O_WON; role++) {
        int truth = reading_has(row->reading, role) ? truth_of(row_text(row, role)) : 0;
        if (!truth)
            continue;
        bool is_clear = truth > 0 && (!statement->flagged || statement->flagged == CLAIM_DRAW);
        statement->flagged = is_clear ? CLAIMS[role] : CLAIM_UNKNOWN;
        if (!is_clear && !statement->text.len)
            statement->text = truth > 0 ? span_of("both won") : row_text(row, role);
    }
    if (!statement->flagged)
        statement->flagged = (uint8_t)of_false_flags(row);
}

void claim_take_statement(const Row *row, Statement *statement) {
    *statement = (Statement){.text = row_text(row, ROLE_RESULT), .side = (Claim)row_side(row)};
    if (reading_has_any(row->reading, ROLE_DRAW, ROLE_O_WON))
        take_flags(row, statement);
}

/* "Player 1", where that is the heading of X's column. */
static Claim of_heading(Span text, const Reading *reading) {
    if (!reading_has(reading, ROLE_X) || !reading_has(reading, ROLE_O))
        return CLAIM_UNKNOWN;
    Names headings = {.players = {reading_name(reading, reading->roles[ROLE_X].first),
                                  reading_name(reading, reading->roles[ROLE_O].first)}};
    return result_of_name(result_winner_in(text), &headings);
}

/* A flag or a lone X, O or D comes before a player's name, and a name before any other word. */
static Claim of_text(ClaimReader *reader, Span text, const Reading *reading, const Names *names) {
    size_t head = text.len ? (unsigned char)text.at[0] : 0,
           tail = text.len ? (unsigned char)text.at[text.len - 1] : 0;
    size_t slot = (text.len + head * 3 + tail * 8) % COUNT_OF(reader->known);
    Claim claim = reader->known[slot].claim;
    bool outranks_names = reader->known[slot].outranks_names;
    if (reader->known[slot].len != text.len + 1 ||
        !span_equal(text, (Span){reader->known[slot].text, text.len})) {
        const Meaning *meaning = reading_find_meaning(reading, text);
        claim = meaning && meaning->claim != CLAIM_NAME ? meaning->claim : result_of_word(text);
        outranks_names =
            meaning ? meaning->claim != CLAIM_NAME : text.len <= 1 && claim != CLAIM_UNKNOWN;
        if (text.len <= sizeof reader->known[slot].text) {
            reader->known[slot].len = (uint8_t)(text.len + 1);
            reader->known[slot].claim = (uint8_t)claim;
            reader->known[slot].outranks_names = outranks_names;
            memcpy(reader->known[slot].text, text.len ? text.at : "", text.len);
        }
    }
    Claim named = outranks_names ? CLAIM_UNKNOWN : result_of_name(without_point_zero(text), names);
    if (outranks_names || named != CLAIM_UNKNOWN || claim != CLAIM_UNKNOWN)
        return named != CLAIM_UNKNOWN ? named : claim;
    claim = result_of_sentence(text, names);
    return claim != CLAIM_UNKNOWN ? claim : of_heading(text, reading);
}

/* Tries the text again as Python prints bytes, as a name is stored, and with its case folded. */
static Claim of_odd_text(ClaimReader *reader, Span text, Row *row, const Names *names) {
    if (text.len > 3 && span_starts(text, "b'") && text.at[text.len - 1] == '\'')
        return of_text(reader, (Span){text.at + 2, text.len - 3}, row->reading, names);
    Claim claim = CLAIM_UNKNOWN;
    Buffer *plain = &row->texts[ROLE_RESULT];
    for (int folded = 0; folded < 2 && claim == CLAIM_UNKNOWN && !text_is_plain(text); folded++) {
        plain->len = 0;
        (folded ? text_add_folded : text_add_name)(plain, text);
        if (plain->len)
            claim = of_text(reader, buffer_span(plain), row->reading, names);
    }
    if (claim != CLAIM_UNKNOWN || !names)
        return claim;
    const Span *pair = names->players[0].len ? names->players : names->seats;
    return result_of_name(row_known_name(row, result_winner_in(text), pair), names);
}

Claim claim_read(ClaimReader *reader, const Statement *statement, Row *row, const Names *names) {
    Claim claim = of_text(reader, statement->text, row->reading, names);
    if (claim == CLAIM_UNKNOWN)
        claim = of_odd_text(reader, statement->text, row, names);
    Claim winner = claim & ~(unsigned)CLAIM_NOT;
    if ((winner == CLAIM_SIDE || winner == CLAIM_OPPONENT) && !statement->side)
        claim = CLAIM_UNKNOWN;
    else if (winner == CLAIM_SIDE || winner == CLAIM_OPPONENT)
        claim +=
            (winner == CLAIM_SIDE ? statement->side : claim_opposite(statement->side)) - winner;
    bool says_nothing = claim == CLAIM_NONE || claim == CLAIM_UNKNOWN;
    return statement->flagged && (says_nothing || is_blank(statement->text)) ? statement->flagged
                                                                             : claim;
}

bool claim_needs_an_end(Claim claim, Span text, bool is_stepwise) {
    int64_t number = 0;
    return (claim == CLAIM_DRAW && (is_blank(text) || span_is_any(text, NOBODY))) ||
           (is_stepwise && span_whole(text, &number) && !number);
}
