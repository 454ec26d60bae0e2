#include "pipeline/map/request.h"

static const struct {
    const char *name, *words;
} ROLES[ROLE_COUNT] = {
    [ROLE_GAME] = {"game", "the game's id"},
    [ROLE_X] = {"x", "the player of X"},
    [ROLE_O] = {"o", "the player of O"},
    [ROLE_KEEPER] = {"keeper", "the player who kept the log"},
    [ROLE_OPPONENT] = {"opponent", "the keeper's opponent"},
    [ROLE_FIRST] = {"first", "who started"},
    [ROLE_SIZE] = {"size", "the board's size"},
    [ROLE_K] = {"k", "how many in a row win"},
    [ROLE_BOARD] = {"board", "the final board"},
    [ROLE_BOARDS] = {"boards", "the board after each move"},
    [ROLE_MOVES] = {"moves", "all the moves"},
    [ROLE_X_MOVES] = {"x_moves", "X's moves"},
    [ROLE_O_MOVES] = {"o_moves", "O's moves"},
    [ROLE_PLY] = {"ply", "the move's number"},
    [ROLE_PLAYER] = {"player", "the mover's name"},
    [ROLE_MARK] = {"mark", "the mover's mark"},
    [ROLE_MOVE] = {"move", "one move"},
    [ROLE_ROW] = {"row", "the move's row"},
    [ROLE_COL] = {"col", "the move's column"},
    [ROLE_BEFORE] = {"before", "the board before the move"},
    [ROLE_AFTER] = {"after", "the board after the move"},
    [ROLE_REPLY] = {"reply", "the board after the opponent's reply"},
    [ROLE_SIDE] = {"side", "the keeper's mark"},
    [ROLE_RESULT] = {"result", "the result"},
    [ROLE_DRAW] = {"draw", "whether it was drawn"},
    [ROLE_X_WON] = {"x_won", "whether X won"},
    [ROLE_O_WON] = {"o_won", "whether O won"},
    [ROLE_DONE] = {"done", "whether the episode is over"},
    [ROLE_TRUNCATED] = {"truncated", "whether it was cut off"},
};
static const char *const CLAIMS[] = {"none",
                                     "X",
                                     "O",
                                     "D",
                                     "first",
                                     "second",
                                     "forfeit",
                                     "unknown",
                                     "side",
                                     "opponent",
                                     "name",
                                     [CLAIM_NOT + CLAIM_X] = "not-X",
                                     [CLAIM_NOT + CLAIM_O] = "not-O",
                                     [CLAIM_NOT + CLAIM_FIRST] = "not-first",
                                     [CLAIM_NOT + CLAIM_SIDE] = "not-side",
                                     [CLAIM_NOT + CLAIM_OPPONENT] = "not-opponent"};
static const char *const GIVEN[] = {"base",   "letters", "digits", "order",
                                    "origin", "planes",  "first",  "view"};
static const char *const SPELLINGS[] = {"any", "actions", "pairs", "digits"};

const char *role_name(Role role) {
    return ROLES[role].name;
}

const char *role_words(Role role) {
    return ROLES[role].words;
}
const char *claim_name(Claim claim) {
    return CLAIMS[claim];
}
const char *spelling_name(Spelling spelling) {
    return SPELLINGS[spelling];
}

static int index_of(Span word, const char *const *words, int count) {
    for (int i = 0; i < count; i++)
        if (words[i] && span_is(span_trim(word), words[i]))
            return i;
    return -1;
}

/* ROLE_COUNT if there is none. */
static Role role_named(Span name) {
    Role role = 0;
    while (role < ROLE_COUNT && !span_is(span_trim(name), ROLES[role].name))
        role++;
    return role;
}

static bool set_map(Request *request, const char *value, Error *error) {
    const char *equals = strchr(value, '=');
    Role role = equals ? role_named(span_between(value, equals)) : ROLE_COUNT;
    if (role < ROLE_COUNT) {
        request->map[role] = equals + 1;
        return true;
    }
    Buffer message = {0};
    buffer_printf(&message, "--map %s: write --map ROLE=COLUMN, where ROLE is one of", value);
    for (role = 0; role < ROLE_COUNT; role++)
        buffer_printf(&message, "%s %s", role ? "," : ":", ROLES[role].name);
    return fail_with(&message, error);
}

static bool set_result(Request *request, const char *value, Error *error) {
    const char *equals = strrchr(value, '=');
    int claim = equals ? index_of(span_of(equals + 1), CLAIMS, COUNT_OF(CLAIMS)) : -1;
    if (claim < 0)
        return fail(error,
                    "--result %s: write --result WORD=MEANING, where MEANING is X, O, D, first, "
                    "second, side, opponent, name, not-X, not-O, forfeit, none or unknown",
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

static bool set_view(Request *request, const char *value, Error *error) {
    request->view_is_movers = span_is(span_of(value), "mover");
    return span_is_any(span_of(value), "fixed|mover") ||
           fail(error, "--view must be fixed or mover, not '%s'", value);
}

/* --set x=ann needs no --map x=x. */
static void map_constant(Request *request, Span setting) {
    Span name = span_trim(span_take(&setting, '='));
    Role role = role_named(name);
    if (span_is_any(name, "x|o|keeper|opponent|side|first") && !request->map[role])
        request->map[role] = ROLES[role].name;
}

static const struct {
    const char *flag;
    bool (*set)(Request *, const char *, Error *);
} SETTERS[] = {
    {"map", set_map},           {"result", set_result}, {"accepted", set_accepted},
    {"spelling", set_spelling}, {"view", set_view},
};

bool request_set(Request *request, const char *flag, const char *value, Error *error) {
    request->any = true;
    int option = index_of(span_of(flag), GIVEN, COUNT_OF(GIVEN));
    request->given |= option < 0 ? 0 : 1U << option;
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
    return options_set(&request->options, span_of(flag), span_of(value), &why) ||
           fail(error, "--%s", why.text);
}
