#include "pipeline/store/subjects.h"

#include <inttypes.h>

#include "pipeline/base/text.h"
#include "pipeline/store/sources.h"

enum { MOST_LISTED = 20 };

enum {
    SOURCE,
    LINE,
    GAME,
    GAME_KEY,
    FINDING_KEY,
    COUNTED_KEY,
    PLAYER_X,
    PLAYER_O,
    RULING_KEY,
    EVENT
};

void matches_destroy(Matches *matches) {
    buffer_destroy(&matches->items);
    buffer_destroy(&matches->text);
}

static bool share_a_line(const Matches *matches, int i, int j) {
    if (j < 0 || j >= matches_count(matches))
        return false;
    const Match *a = matches_at(matches, i), *b = matches_at(matches, j);
    return a->line == b->line && span_equal(buffer_slice(&matches->text, a->source),
                                            buffer_slice(&matches->text, b->source));
}

void matches_list(const Matches *matches, Buffer *out) {
    for (int i = 0; i < matches_count(matches) && i < MOST_LISTED; i++) {
        const Match *match = matches_at(matches, i);
        buffer_printf(out, "\n  %.*s:%" PRId64,
                      SPAN_ARGS(buffer_slice(&matches->text, match->source)), match->line);
        if (share_a_line(matches, i, i - 1) || share_a_line(matches, i, i + 1))
            buffer_printf(out, ":%.*s", SPAN_ARGS(buffer_slice(&matches->text, match->game)));
        if (match->event.len)
            buffer_printf(out, " (in the event %.*s)",
                          SPAN_ARGS(buffer_slice(&matches->text, match->event)));
    }
    if (matches_count(matches) > MOST_LISTED)
        buffer_add_text(out, "\n  ...");
}

static bool add_matches(sqlite3 *db, const char *sql, Place place, Matches *matches, Error *error) {
    Buffer *text = &matches->text;
    Query query = query_start(db, sql,
                              VALUES(value_string(place.game), value_string(place.source),
                                     value_key(place.line), value_string(place.event)));
    while (query_next(&query)) {
        Match match = {.line = query_int(&query, LINE),
                       .game_key = query_int(&query, GAME_KEY),
                       .finding_key = query_int(&query, FINDING_KEY),
                       .ruling_key = query_int(&query, RULING_KEY),
                       .counted_key = query_int(&query, COUNTED_KEY)};
        match.source = buffer_keep(text, query_span(&query, SOURCE));
        match.event = buffer_keep(text, query_span(&query, EVENT));
        match.game = buffer_keep(text, query_span(&query, GAME));
        for (int side = 0; side < 2; side++)
            match.players[side] = buffer_keep(text, query_span(&query, PLAYER_X + side));
        buffer_add(&matches->items, &match, sizeof match);
    }
    return query_end(&query, error);
}

static bool refuse_several(const Matches *matches, Place place, Error *error) {
    Buffer list = {0};
    Count count = count_text(matches_count(matches));
    matches_list(matches, &list);
    Span event = buffer_slice(&matches->text, matches_at(matches, 0)->event);
    bool events_differ = false;
    for (int i = 1; i < matches_count(matches); i++)
        events_differ |=
            !span_equal(event, buffer_slice(&matches->text, matches_at(matches, i)->event));
    if (place.game && events_differ)
        error_set(error, 0,
                  "the id '%s' is in more than one event; name the event as in EVENT:%s (in a "
                  "sheet, under event), or the game's place:%s",
                  place.game, place.game, buffer_text(&list));
    else if (place.game)
        error_set(error, 0, "%s games have the id '%s'; name one by its place:%s", count.text,
                  place.game, buffer_text(&list));
    else
        error_set(error, 0, "%s games are on that line; name one with its id:%s", count.text,
                  buffer_text(&list));
    buffer_destroy(&list);
    return false;
}

bool subjects_find(sqlite3 *db, const char *sql, const char *database, Place place,
                   Matches *matches, Error *error) {
    Buffer path = {0};
    matches->items.len = matches->text.len = 0;
    bool ok = add_matches(db, sql, place, matches, error);
    if (ok && !matches_count(matches) && place.source) {
        sources_path(database, place.source, &path);
        ok = add_matches(db, sql, (Place){buffer_text(&path), place.line, place.game, place.event},
                         matches, error);
    }
    buffer_destroy(&path);
    if (!ok || matches_count(matches) < 2)
        return ok;
    const Match *first = matches_at(matches, 0);
    /* Stale rulings at one place cannot be told apart, so they are found one at a time. */
    if (place.line && !first->game_key && !first->finding_key)
        matches->items.len = sizeof *first;
    for (int i = 1; i < matches_count(matches); i++)
        if (!first->counted_key || matches_at(matches, i)->counted_key != first->counted_key)
            return refuse_several(matches, place, error);
    return true;
}

/* Reads what follows a colon as LINE or LINE:ID. */
static bool read_line(const char *text, Place *place) {
    Span rest = span_of(text);
    if (!span_whole(span_take(&rest, ':'), &place->line) || place->line <= 0)
        return false;
    place->game = rest.len ? rest.at : NULL;
    return true;
}

/* A name and an id may both hold colons, so each is tried, from the last. */
static bool find_by_parts(sqlite3 *db, const char *sql, TypedGame typed, bool starts_with_event,
                          Matches *matches, Error *error) {
    Buffer name = {0};
    bool ok = true;
    for (size_t colon = strlen(typed.text); ok && !matches_count(matches) && colon--;) {
        Place place = {.game = typed.text + colon + 1, .event = typed.event};
        if (typed.text[colon] != ':' || (!starts_with_event && !read_line(place.game, &place)))
            continue;
        name.len = 0;
        buffer_add(&name, typed.text, colon);
        if (starts_with_event)
            place.event = buffer_text(&name);
        else
            place.source = buffer_text(&name);
        ok = subjects_find(db, sql, typed.database, place, matches, error);
    }
    buffer_destroy(&name);
    return ok;
}

bool subjects_find_typed(sqlite3 *db, const char *sql, TypedGame typed, Matches *matches,
                         Error *error) {
    Place by_id = {.game = typed.text, .event = typed.event};
    matches->items.len = 0;
    return find_by_parts(db, sql, typed, false, matches, error) &&
           (matches_count(matches) ||
            subjects_find(db, sql, typed.database, by_id, matches, error)) &&
           (typed.event || find_by_parts(db, sql, typed, true, matches, error));
}
