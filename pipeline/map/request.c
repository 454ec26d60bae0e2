#include "pipeline/map/request.h"

static const char *const ROLES[ROLE_COUNT] = {
    "game",   "x",      "o",       "keeper",  "opponent", "first",  "size", "k",     "board",
    "boards", "moves",  "x_moves", "o_moves", "ply",      "player", "mark", "move",  "row",
    "col",    "before", "after",   "reply",   "side",     "result", "draw", "x_won", "o_won",
};
static const char *const CLAIMS[] = {"none",    "X",       "O",    "D",        "first", "second",
                                     "forfeit", "unknown", "side", "opponent", "name"};
static const char *const GIVEN[] = {"base", "letters", "digits", "order", "origin"};
static const char *const SPELLINGS[] = {"any", "actions", "pairs", "digits"};

const char *role_name(Role role) {
    return ROLES[role];
}
const char *claim_name(Claim claim) {
    return CLAIMS[claim];
}
const char *spelling_name(Spelling spelling) {
    return SPELLINGS[spelling];
}

static int index_of(Span word, const char *const *words, int count) {
    for (int i = 0; i < count; i++)
        if (span_is(span_trim(word), words[i]))
            return i;
    return -1;
}

static bool set_map(Request *request, const char *value, Error *error) {
    const char *equals = strchr(value, '=');
    int role = equals ? index_of(span_between(value, equals), ROLES, ROLE_COUNT) : -1;
    if (role < 0)
        return fail(
            error,
            "--map %s: write --map ROLE=COLUMN, where ROLE is game, x, o, keeper, "
            "opponent, side, first, size, k, result, draw, x_won, o_won, board, boards, moves, "
            "x_moves, o_moves, move, row, col, mark, player, ply, before, after or reply",
            value);
    request->map[role] = equals + 1;
    return true;
}

static bool set_result(Request *request, const char *value, Error *error) {
    const char *equals = strrchr(value, '=');
    int claim = equals ? index_of(span_of(equals + 1), CLAIMS, COUNT_OF(CLAIMS)) : -1;
    if (claim < 0)
        return fail(error,
                    "--result %s: write --result WORD=MEANING, where MEANING is X, O, D, first, "
                    "second, side, opponent, name, forfeit, none or unknown",
                    value);
    Span word = span_trim(span_between(value, equals));
    int i = 0;
    while (i < request->result_count && !span_alike(request->results[i].word, word))
        i++;
    if (i == REQUEST_MAX_RESULTS)
        return fail(error, "--result is given for more than %d words, which is the limit",
                    REQUEST_MAX_RESULTS);
    request->results[i].word = word;
    request->results[i].claim = (Claim)claim;
    request->result_count += i == request->result_count;
    return true;
}

static bool set_accepted(Request *request, const char *value, Error *error) {
    request->accepted = strcmp(value, "none") == 0 ? "" : value;
    return !*request->accepted || strchr(value, '=') ||
           fail(error,
                "--accepted %s: write --accepted COLUMN=VALUE, naming the value that marks a move "
                "that was played",
                value);
}

static bool set_spelling(Request *request, const char *value, Error *error) {
    int spelling = index_of(span_of(value), SPELLINGS, COUNT_OF(SPELLINGS));
    request->spelling = spelling > 0 ? (Spelling)spelling : SPELLING_ANY;
    return spelling > 0 ||
           fail(error, "--spelling must be actions, pairs or digits, not '%s'", value);
}

/* --set x=ann needs no --map x=x. */
static void map_constant(Request *request, Span setting) {
    Span name = span_trim(span_take(&setting, '='));
    int role = index_of(name, ROLES, ROLE_COUNT);
    if (span_is_any(name, "x|o|keeper|opponent|side|first") && !request->map[role])
        request->map[role] = ROLES[role];
}

static const struct {
    const char *flag;
    bool (*set)(Request *, const char *, Error *);
} SETTERS[] = {
    {"map", set_map},
    {"result", set_result},
    {"accepted", set_accepted},
    {"spelling", set_spelling},
};

bool request_set(Request *request, const char *flag, const char *value, Error *error) {
    request->any = true;
    if (strcmp(flag, "as-given") == 0)
        return request->as_given = true;
    if (span_is_any(span_of(flag), "header|no-header")) {
        request->header = flag[0] == 'h' ? HEADER_YES : HEADER_NO;
        return true;
    }
    if (strcmp(flag, "set") == 0)
        map_constant(request, span_of(value));
    if (dialect_has_flag(flag))
        return dialect_set(&request->dialect, flag, value, error);
    for (int i = 0; i < COUNT_OF(SETTERS); i++)
        if (strcmp(flag, SETTERS[i].flag) == 0)
            return SETTERS[i].set(request, value, error);
    Why why;
    int option = index_of(span_of(flag), GIVEN, COUNT_OF(GIVEN));
    request->given |= option < 0 ? 0 : 1U << option;
    return options_set(&request->options, span_of(flag), span_of(value), &why) ||
           fail(error, "--%s", why.text);
}

bool request_restore(Request *request, char *lines, Error *error) {
    for (const char *flag, *value; flag_take_saved(&lines, &flag, &value);)
        if (!request_set(request, flag, value, error))
            return false;
    return true;
}
