#include "pipeline/map/claim.h"

#include "pipeline/base/text.h"

enum { LONGEST_SENTENCE = 80 };

static const char DRAWS[] =
    "draw|tie|d|its a tie|its a draw|it is a tie|it is a draw|drawn|tied|stalemate|cat|cats "
    "game|cat's game|draw game|tie "
    "game|game drawn|game tied|it's a draw|it's a tie|"
    "a draw|a tie|none-draw|1/2-1/2|1/2|0.5-0.5|1⁄2-1⁄2|empate|tablas|velha|deu velha|nul|match "
    "nul|partie nulle|égalité|egalite|unentschieden|remis|gleichstand|平局|和棋|平|和";
static const char NO_RESULTS[] =
    "*|ongoing|unfinished|in progress|in_progress|pending|incomplete|playing|continue|running|en "
    "curso|em andamento|en cours|läuft|进行中";
static const char WIN_AFTER[] = "is the winner|has won|victory|winner|wins|won|win|ha "
                                "ganado|gana|ganó|gano|venceu|vence|ganhou|ganha|a gagné|gagne|hat "
                                "gewonnen|gewinnt|siegt|获胜|胜利|胜|赢";
static const char WIN_BEFORE[] =
    "winner is|winner|won by|win for|win|ganador|gana|ganó|victoria de|victoria|vencedor|vitória "
    "de|vitória do|vitória|vitoria|gagnant|victoire des|victoire du|victoire "
    "de|victoire|gewinner|sieger|sieg";

int truth_of(Span text) {
    text = without_point_zero(text);
    if (text.len == 1 && is_digit(text.at[0]))
        return text.at[0] <= '1' ? text.at[0] - '0' : -1;
    if (span_is_any(text, "true|t|yes|y|sí|si|sim|oui|ja|是|verdadero|verdadeiro|vrai|wahr"))
        return 1;
    return !text.len || span_is_null(text) ||
                   span_is_any(text, "false|f|no|n|não|nao|non|nein|否|falso|faux|falsch")
               ? 0
               : -1;
}

void claim_take_statement(const Row *row, Statement *statement) {
    static const uint8_t CLAIMS[] = {
        [ROLE_DRAW] = CLAIM_DRAW, [ROLE_X_WON] = CLAIM_X, [ROLE_O_WON] = CLAIM_O};
    const Reading *reading = row->reading;
    *statement = (Statement){.text = row_text(row, ROLE_RESULT)};
    if (reading_has(reading, ROLE_SIDE))
        statement->side = (uint8_t)mark_of_word(row_text(row, ROLE_SIDE), &reading->options);
    /* A draw column is often only a test for a full board, so a winner outranks it. */
    for (Role role = ROLE_DRAW; role <= ROLE_O_WON; role++) {
        int truth = reading_has(reading, role) ? truth_of(row_text(row, role)) : 0;
        if (!truth)
            continue;
        bool is_clear = truth > 0 && (!statement->flagged || statement->flagged == CLAIM_DRAW);
        statement->flagged = is_clear ? CLAIMS[role] : CLAIM_UNKNOWN;
        if (!is_clear && !statement->text.len)
            statement->text = truth > 0 ? span_of("both won") : row_text(row, role);
    }
}

static Span without_ends(Span text, const char *bytes) {
    while (text.len && span_has(span_of(bytes), text.at[0]))
        text = span_after(text, 1);
    while (text.len && span_has(span_of(bytes), text.at[text.len - 1]))
        text.len--;
    return text;
}

static Span without_stops(Span text) {
    while (text.len > 1 && (text.at[text.len - 1] == '.' || text.at[text.len - 1] == '!'))
        text.len--;
    return text;
}

/* 1.0 is 1, and 0,5 is 0.50. */
static bool same_number(Span a, Span b) {
    int64_t x = 0, y = 0;
    if (span_whole(a, &x))
        return span_whole(b, &y) && x == y;
    static const char HALVES[] = "0.5|0,5|.5|0.50|0,50|5e-1|5e-01|5.0e-01|5.000000000000000000e-01";
    return span_is_any(a, HALVES) && span_is_any(b, HALVES);
}

const Meaning *claim_find_meaning(Span text, const Meaning *meanings, int count) {
    for (int i = 0; i < count; i++)
        if (span_alike(text, meanings[i].word))
            return &meanings[i];
    for (int i = 0; i < count; i++)
        if (span_alike(without_stops(text), without_stops(meanings[i].word)) ||
            same_number(text, meanings[i].word))
            return &meanings[i];
    return NULL;
}

static Claim of_pair(Span text, const Span names[2], Claim first) {
    bool one = span_equal(text, names[0]), other = span_equal(text, names[1]);
    if (!one && !other) {
        one = span_alike(text, names[0]);
        other = span_alike(text, names[1]);
    }
    return one == other ? CLAIM_UNKNOWN : (Claim)(first + other);
}

static Claim of_name(Span text, const Entry *entry) {
    if (!entry || !text.len)
        return CLAIM_UNKNOWN;
    Claim claim = of_pair(text, entry->players, CLAIM_X);
    return claim != CLAIM_UNKNOWN ? claim : of_pair(text, entry->seats, CLAIM_FIRST);
}

/* The winner in "X wins" or "winner: ann". Leaves other text as it is. */
static Span without_win_words(Span text) {
    for (Span words = span_of(WIN_AFTER); words.len;) {
        Span word = span_take(&words, '|');
        if (text.len > word.len && span_alike(span_after(text, text.len - word.len), word))
            return without_ends((Span){text.at, text.len - word.len}, " _-:");
    }
    for (Span words = span_of(WIN_BEFORE); words.len;) {
        Span word = span_take(&words, '|');
        if (text.len > word.len && span_alike((Span){text.at, word.len}, word))
            return without_ends(span_after(text, word.len), " _-:");
    }
    return text;
}

static Claim of_keyword(Span text) {
    Span winner = without_win_words(text);
    if (winner.len == 1 && mark_of_letter(winner.at[0]))
        return (Claim)mark_of_letter(winner.at[0]);
    if (span_is_any(text, DRAWS))
        return CLAIM_DRAW;
    if (span_is_any(text, "1-0|0-1"))
        return text.at[0] == '1' ? CLAIM_X : CLAIM_O;
    return !text.len || span_is_null(text) || span_is_any(text, NO_RESULTS) ? CLAIM_NONE
                                                                            : CLAIM_UNKNOWN;
}

/* "ann wins", "black wins", "ann X wins", "ann (X)", "Player O". */
static Claim of_sentence(Span text, const Entry *entry) {
    Span winner = without_win_words(text);
    Span bare = without_ends(winner, "')");
    Mark mark = bare.len ? mark_of_letter(bare.at[bare.len - 1]) : MARK_NONE;
    Claim named = bare.len == 1 && mark ? CLAIM_UNKNOWN : of_name(winner, entry);
    if (named != CLAIM_UNKNOWN)
        return named;
    Mark word = winner.len > 2 && !is_digit(winner.at[1]) && !is_digit(winner.at[0])
                    ? mark_of_word(winner, &(Options){0})
                    : MARK_NONE;
    if (word || !mark)
        return word ? (Claim)word : CLAIM_UNKNOWN;
    Span rest = {bare.at, bare.len - 1};
    Span name = without_ends(rest, " _-('");
    if (!name.len || span_is_any(name, "player|jugador|jogador|joueur|spieler|玩家"))
        return (Claim)mark;
    if (name.len == rest.len) /* the letter only ends a word */
        return CLAIM_UNKNOWN;
    named = of_name(name, entry);
    if (named == CLAIM_X || named == CLAIM_O)
        return named == (Claim)mark ? named : CLAIM_UNKNOWN;
    /* With no word for winning and no brackets, "Bot O" may be just a name. */
    return winner.len < text.len || rest.at[rest.len - 1] == '(' ? (Claim)mark : CLAIM_UNKNOWN;
}

/* "Game 4: it is a tie!", "X wins (diagonal)". A bare name is no clause: it may be the loser's. */
static Claim of_clauses(Span text, const Entry *entry) {
    Claim found = CLAIM_UNKNOWN;
    for (size_t at = 0, end; at < text.len; at = end + 1) {
        for (end = at; end < text.len && !span_has(span_of(":,!()"), text.at[end]);)
            end++;
        Span clause = without_stops(span_trim((Span){text.at + at, end - at}));
        Claim claim = clause.len > 2 && span_is_any(clause, DRAWS) ? CLAIM_DRAW
                      : without_win_words(clause).len < clause.len ? of_sentence(clause, entry)
                                                                   : CLAIM_UNKNOWN;
        if (claim != CLAIM_UNKNOWN && found != CLAIM_UNKNOWN && claim != found)
            return CLAIM_UNKNOWN;
        found = claim == CLAIM_UNKNOWN ? found : claim;
    }
    return found;
}

/* "Player 1", where that is the heading of X's column. */
static Claim of_heading(Span text, const Reading *reading) {
    if (!reading_has(reading, ROLE_X) || !reading_has(reading, ROLE_O) || !text.len)
        return CLAIM_UNKNOWN;
    const Span headings[2] = {reading_name(reading, reading->roles[ROLE_X].first),
                              reading_name(reading, reading->roles[ROLE_O].first)};
    return of_pair(text, headings, CLAIM_X);
}

/* A flag or a lone X, O or D comes before a player's name, and a name before any other word. */
static Claim of_text(ClaimReader *reader, Span text, const Reading *reading, const Entry *entry) {
    size_t head = text.len ? (unsigned char)text.at[0] : 0,
           tail = text.len ? (unsigned char)text.at[text.len - 1] : 0;
    size_t slot = (text.len + head * 3 + tail * 8) % COUNT_OF(reader->known);
    Claim claim = reader->known[slot].claim;
    bool outranks_names = reader->known[slot].outranks_names;
    if (reader->known[slot].len != text.len + 1 ||
        !span_equal(text, (Span){reader->known[slot].text, text.len})) {
        const Meaning *meaning =
            claim_find_meaning(text, reading->request->results, reading->request->result_count);
        meaning =
            meaning ? meaning : claim_find_meaning(text, reading->meanings, reading->meaning_count);
        claim = meaning && meaning->claim != CLAIM_NAME ? meaning->claim
                                                        : of_keyword(without_stops(text));
        outranks_names =
            meaning ? meaning->claim != CLAIM_NAME : text.len <= 1 && claim != CLAIM_UNKNOWN;
        if (text.len <= sizeof reader->known[slot].text) {
            reader->known[slot].len = (uint8_t)(text.len + 1);
            reader->known[slot].claim = (uint8_t)claim;
            reader->known[slot].outranks_names = outranks_names;
            memcpy(reader->known[slot].text, text.len ? text.at : "", text.len);
        }
    }
    Claim named = outranks_names ? CLAIM_UNKNOWN : of_name(without_point_zero(text), entry);
    if (outranks_names || named != CLAIM_UNKNOWN || claim != CLAIM_UNKNOWN)
        return named != CLAIM_UNKNOWN ? named : claim;
    claim = of_sentence(without_stops(text), entry);
    claim =
        claim == CLAIM_UNKNOWN && text.len <= LONGEST_SENTENCE ? of_clauses(text, entry) : claim;
    return claim != CLAIM_UNKNOWN ? claim
                                  : of_heading(without_win_words(without_stops(text)), reading);
}

/* Tries the text again as Python prints bytes, as a name is stored, and with its case folded. */
static Claim of_odd_text(ClaimReader *reader, Span text, const Reading *reading,
                         const Entry *entry) {
    if (text.len > 3 && span_starts(text, "b'") && text.at[text.len - 1] == '\'')
        return of_text(reader, (Span){text.at + 2, text.len - 3}, reading, entry);
    Claim claim = CLAIM_UNKNOWN;
    for (int folded = 0; folded < 2 && claim == CLAIM_UNKNOWN && !text_is_plain(text); folded++) {
        reader->scratch.len = 0;
        (folded ? text_add_folded : text_add_name)(&reader->scratch, text);
        if (reader->scratch.len)
            claim = of_text(reader, buffer_span(&reader->scratch), reading, entry);
    }
    return claim;
}

Claim claim_read(ClaimReader *reader, const Statement *statement, const Reading *reading,
                 const Entry *entry) {
    Claim claim = of_text(reader, statement->text, reading, entry);
    if (claim == CLAIM_UNKNOWN)
        claim = of_odd_text(reader, statement->text, reading, entry);
    if (claim == CLAIM_SIDE || claim == CLAIM_OPPONENT)
        claim = !statement->side      ? CLAIM_UNKNOWN
                : claim == CLAIM_SIDE ? statement->side
                                      : (Claim)mark_other(statement->side);
    return statement->flagged && (claim == CLAIM_NONE || claim == CLAIM_UNKNOWN)
               ? statement->flagged
               : claim;
}
