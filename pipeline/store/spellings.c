#include "pipeline/store/spellings.h"

#include <stdlib.h>

#include "ext/audit/code.h"
#include "pipeline/base/file_name.h"
#include "pipeline/base/text.h"
#include "pipeline/store/aliases.h"

enum { NOBODY = -1, MOST_NOTES = 5 };

/* Of the spellings of one name, the others count as the one with the highest of these. */
typedef enum { ONLY_LOGGED, A_TARGET, AN_ALIAS } Given;

typedef struct {
    int64_t games;
    Given given;
    bool is_apart;
    int spelling; /* the number of all those that differ from it only in case or spacing */
    int by_user;  /* its player by the user's aliases alone */
    int joins;    /* the spelling that it counts as, or NOBODY */
    bool is_torn; /* for a player: two of the names that would make it up have met */
} Name;

typedef struct {
    sqlite3 *db;
    Dict names;     /* of Name */
    Buffer by_key;  /* for each key of ttt_name, its number among those */
    Buffer chains;  /* for each name, as aliases_follow takes them */
    Spelled *slips; /* likewise */
} Spellings;

static Name *name_at(const Spellings *all, int number) {
    return dict_value(&all->names, number);
}

static int player_of(const Spellings *all, int number) {
    return aliases_follow(BUFFER_ITEMS(all->chains, int), number);
}

static int add_name(Spellings *all, Span name) {
    int number = dict_add(&all->names, name);
    if (number == BUFFER_COUNT(all->chains, int))
        buffer_push(&all->chains, sizeof(int));
    return number;
}

static void link_to(Spellings *all, int number, int other) {
    BUFFER_ITEMS(all->chains, int)[number] = other + 1;
}

static bool read_given_names(Spellings *all, Error *error) {
    enum { NAME, TARGET, IS_APART };
    Query rows = query_start(all->db, SQL_NAMES_GIVEN, NO_VALUES);
    while (query_next(&rows)) {
        int number = add_name(all, query_span(&rows, NAME));
        name_at(all, number)->is_apart |= query_int(&rows, IS_APART);
        if (!query_string(&rows, TARGET))
            continue;
        int target = add_name(all, query_span(&rows, TARGET));
        name_at(all, number)->given = AN_ALIAS;
        if (name_at(all, target)->given == ONLY_LOGGED)
            name_at(all, target)->given = A_TARGET;
        if (player_of(all, target) != number)
            link_to(all, number, target);
    }
    return query_end(&rows, error);
}

static bool read_logged_names(Spellings *all, Error *error) {
    enum { KEY, NAME, GAMES };
    Query rows = query_start(all->db, SQL_NAMES_LOGGED, NO_VALUES);
    while (query_next(&rows)) {
        int number = add_name(all, query_span(&rows, NAME));
        size_t key = (size_t)query_int(&rows, KEY);
        name_at(all, number)->games += query_int(&rows, GAMES);
        buffer_push(&all->by_key, (key + 1) * sizeof(int) - all->by_key.len);
        BUFFER_ITEMS(all->by_key, int)[key] = number;
    }
    return query_end(&rows, error);
}

typedef struct {
    Spellings *all;
    bool (*matters)(const Spellings *all, int number);
    void (*visit)(Spellings *all, int one, int other);
    bool *keys; /* whether each key of ttt_name matters: few do, and this is quick to ask */
} PairScan;

static void note_pair(sqlite3_context *context, int argc, sqlite3_value **argv) {
    (void)argc;
    const PairScan *scan = sqlite3_user_data(context);
    const int *by_key = BUFFER_ITEMS(scan->all->by_key, int);
    int x = sqlite3_value_int(argv[0]), o = sqlite3_value_int(argv[1]);
    int count = BUFFER_COUNT(scan->all->by_key, int);
    if (x > 0 && o > 0 && x < count && o < count && (scan->keys[x] || scan->keys[o])) {
        scan->visit(scan->all, by_key[x], by_key[o]);
        scan->visit(scan->all, by_key[o], by_key[x]);
    }
}

/* Visits every two names that met, both ways round, if one matters. Their games need not count. */
static bool scan_pairs(PairScan scan, Error *error) {
    int count = BUFFER_COUNT(scan.all->by_key, int);
    scan.keys = memory_new((size_t)count);
    for (int key = 1; key < count; key++)
        scan.keys[key] = scan.matters(scan.all, BUFFER_ITEMS(scan.all->by_key, int)[key]);
    bool ok = sql_visit(scan.all->db, SQL_SCAN_PAIRS, NO_VALUES, "ttt_note_pair", note_pair, &scan,
                        error);
    free(scan.keys);
    return ok;
}

/* Letter case and spacing. */

static bool comes_before(const Spellings *all, int one, int other) {
    const Name *a = name_at(all, one), *b = name_at(all, other);
    if (a->given != b->given)
        return a->given > b->given;
    if (a->games != b->games)
        return a->games > b->games;
    return strcmp(dict_key(&all->names, one).at, dict_key(&all->names, other).at) < 0;
}

/* The spelling that the others count as. It is open if the user gave them to different players. */
typedef struct {
    int best; /* plus one */
    bool is_open;
} Choice;

static void choose_spellings(Spellings *all, Dict *choices) {
    Buffer key = {0};
    for (int number = 0; number < all->names.count; number++) {
        Name *name = name_at(all, number);
        key.len = 0;
        text_add_name_key(&key, dict_key(&all->names, number));
        name->spelling = dict_add(choices, buffer_span(&key));
        name->by_user = player_of(all, number);
        name->joins = NOBODY;
        Choice *choice = dict_value(choices, name->spelling);
        if (name->is_apart || span_is(dict_key(&all->names, number), "bye"))
            continue;
        const Name *best = choice->best ? name_at(all, choice->best - 1) : NULL;
        choice->is_open |= best && best->given == AN_ALIAS && name->given == AN_ALIAS &&
                           best->by_user != name->by_user;
        if (!best || comes_before(all, number, choice->best - 1))
            choice->best = number + 1;
    }
    buffer_destroy(&key);
}

static bool is_joined(const Spellings *all, int number) {
    return name_at(all, number)->by_user != player_of(all, number);
}

static void tear_if_one(Spellings *all, int one, int other) {
    if (name_at(all, one)->by_user != name_at(all, other)->by_user &&
        player_of(all, one) == player_of(all, other))
        name_at(all, player_of(all, one))->is_torn = true;
}

/* All are joined first. Where that makes a player meet itself, its spellings are parted again. */
static bool join_spellings(Spellings *all, Error *error) {
    Dict choices = DICT_OF(Choice);
    bool has_joined = false;
    choose_spellings(all, &choices);
    for (int number = 0; number < all->names.count; number++) {
        Name *name = name_at(all, number);
        const Choice *choice = dict_value(&choices, name->spelling);
        if (name->is_apart || name->given == AN_ALIAS || !choice->best || choice->is_open ||
            player_of(all, choice->best - 1) == number)
            continue;
        link_to(all, number, name->joins = choice->best - 1);
        has_joined = true;
    }
    dict_destroy(&choices);
    if (has_joined && !scan_pairs((PairScan){all, is_joined, tear_if_one, NULL}, error))
        return false;
    for (int number = 0; number < all->names.count; number++)
        if (name_at(all, player_of(all, number))->is_torn)
            name_at(all, number)->joins = NOBODY;
    for (int number = 0; number < all->names.count; number++) {
        const Name *name = name_at(all, number);
        link_to(all, number, name->by_user != number ? name->by_user : name->joins);
    }
    return true;
}

/* Only rows that differ are written, since any change has all shared games recounted. */
static bool store_aliases(Spellings *all, Error *error) {
    Buffer stale = {0};
    Query rows = query_start(all->db, SQL_ALIASES_FOUND, NO_VALUES);
    while (query_next(&rows)) {
        int number = dict_find(&all->names, query_span(&rows, 0));
        if (number < 0 || name_at(all, number)->joins == NOBODY)
            buffer_add(&stale, query_span(&rows, 0).at, query_span(&rows, 0).len + 1);
    }
    bool ok = query_end(&rows, error);
    int64_t before = sqlite3_total_changes64(all->db);
    for (Span rest = buffer_span(&stale); ok && rest.len;)
        ok = sql_run(all->db, SQL_DELETE_ALIAS, VALUES(value_span(span_take(&rest, '\0'))), error);
    for (int number = 0; ok && number < all->names.count; number++)
        if (player_of(all, number) != number)
            ok = sql_run(all->db, SQL_SET_ALIAS_PLAYER,
                         VALUES(value_span(dict_key(&all->names, number)),
                                value_span(dict_key(&all->names, player_of(all, number)))),
                         error);
    buffer_destroy(&stale);
    return ok && (sqlite3_total_changes64(all->db) == before ||
                  sql_run(all->db, SQL_ADD_CHORE, VALUES(value_string("aliases")), error));
}

/* Slips. */

/* A name that a user chose is none. Nor is that of a player with over half the mean of games. */
static void list_slips(Spellings *all) {
    int count = all->names.count;
    int64_t games = 0, players = 0;
    Spelled *slips = all->slips = memory_new((size_t)(count + 1) * sizeof *slips);
    for (int number = 0; number < count; number++) {
        Spelled *player = &slips[player_of(all, number)];
        players += !player->games && name_at(all, number)->games;
        player->games += name_at(all, number)->games;
        games += name_at(all, number)->games;
    }
    for (int number = 0; number < count; number++) {
        const Name *name = name_at(all, number);
        slips[number].name = dict_key(&all->names, number);
        slips[number].games = slips[player_of(all, number)].games;
        slips[number].may_be_a_slip = player_of(all, number) == number && name->games &&
                                      name->given == ONLY_LOGGED && !name->is_apart &&
                                      2 * slips[number].games * players <= games &&
                                      !span_is(slips[number].name, "bye");
    }
    slips_find(slips, count);
}

static bool is_suspected(const Spellings *all, int number) {
    return all->slips[player_of(all, number)].meant != NOBODY;
}

static void clear_if_meant(Spellings *all, int one, int other) {
    int *meant = &all->slips[player_of(all, one)].meant;
    if (*meant != NOBODY && player_of(all, *meant) == player_of(all, other))
        *meant = NOBODY;
}

/* Says to run ttt alias, ready to paste. With no `other` name, it is with --undo. */
static void write_command(sqlite3 *db, Span name, const Span *other, Buffer *out) {
    const char *database = sql_typed_path(db);
    bool has_dash =
        span_starts(name, "-") || (other && span_starts(*other, "-")) || *database == '-';
    buffer_add_text(out, *database ? "run " : "load the logs, then run ");
    buffer_printf(out, "ttt alias %s", !has_dash ? "" : other ? "-- " : "--undo -- ");
    file_name_add_shell_word(out, span_of(*database ? database : "DB"));
    buffer_add_char(out, ' ');
    text_add_shell_word(out, name);
    buffer_add_text(out, other ? " " : has_dash ? "" : " --undo");
    if (other)
        text_add_shell_word(out, *other);
}

static bool warn_of_slip(Spellings *all, int number, int64_t key, Error *error) {
    const Spelled *rare = &all->slips[number], *common = &all->slips[rare->meant];
    Buffer message = {0};
    buffer_printf(&message,
                  "'%s' has %s game%s, and may be a slip for '%s', who has %s and never met it. If "
                  "they are one player, ",
                  rare->name.at, COUNTED(rare->games), common->name.at,
                  count_text(common->games).text);
    write_command(all->db, rare->name, &common->name, &message);
    bool ok = sql_run(all->db, SQL_INSERT_SIMILAR_NAMES,
                      VALUES(value_int(key), value_string(code_name(CODE_SIMILAR_NAMES)),
                             value_string(code_severity(CODE_SIMILAR_NAMES)),
                             value_span(buffer_span(&message))),
                      error);
    buffer_destroy(&message);
    return ok;
}

static bool warn_of_slips(Spellings *all, Error *error) {
    enum { NAME, KEY };
    bool has_any = false;
    list_slips(all);
    for (int number = 0; number < all->names.count; number++) {
        int *meant = &all->slips[number].meant;
        if (*meant != NOBODY && name_at(all, *meant)->spelling == name_at(all, number)->spelling)
            *meant = NOBODY;
        if (*meant != NOBODY && name_at(all, *meant)->joins != NOBODY)
            *meant = name_at(all, *meant)->joins;
        has_any |= *meant != NOBODY;
    }
    if (!has_any)
        return true;
    bool ok = scan_pairs((PairScan){all, is_suspected, clear_if_meant, NULL}, error);
    Query rows = query_start(all->db, SQL_NAMES_BY_SOURCE, NO_VALUES);
    while (ok && query_next(&rows)) {
        int number = dict_find(&all->names, query_span(&rows, NAME));
        if (all->slips[number].meant != NOBODY)
            ok = warn_of_slip(all, number, query_int(&rows, KEY), error);
        all->slips[number].meant = NOBODY;
    }
    return query_end(&rows, error) && ok;
}

bool spellings_update(sqlite3 *db, Error *error) {
    int64_t is_due = 0;
    if (!sql_ints(db, SQL_NAMES_HAVE_CHANGED, NO_VALUES, &is_due, 1, error))
        return false;
    Spellings all = {.db = db, .names = DICT_OF(Name)};
    bool ok = !is_due || (sql_run(db, SQL_START_SPELLINGS, NO_VALUES, error) &&
                          read_given_names(&all, error) && read_logged_names(&all, error) &&
                          join_spellings(&all, error) && store_aliases(&all, error) &&
                          warn_of_slips(&all, error));
    dict_destroy(&all.names);
    buffer_destroy(&all.by_key);
    buffer_destroy(&all.chains);
    free(all.slips);
    return ok;
}

bool spellings_write_notes(sqlite3 *db, SourceRange sources, Buffer *out, Error *error) {
    Query rows = query_start(db, SQL_SPELLINGS_JOINED, SOURCE_RANGE_VALUES(sources));
    int64_t count = 0;
    while (query_next(&rows)) {
        if (count++ >= MOST_NOTES)
            continue;
        Buffer line = {0};
        buffer_printf(&line,
                      "'%s' counts as '%s', since letter case and spacing do not tell players "
                      "apart. If they are two, ",
                      query_string(&rows, 0), query_string(&rows, 1));
        write_command(db, query_span(&rows, 0), NULL, &line);
        text_add_printable(out, buffer_span(&line));
        buffer_add_char(out, '\n');
        buffer_destroy(&line);
    }
    if (count > MOST_NOTES)
        buffer_printf(out, "and so for %s more spelling%s; the view aliases lists them all\n",
                      COUNTED(count - MOST_NOTES));
    return query_end(&rows, error);
}
