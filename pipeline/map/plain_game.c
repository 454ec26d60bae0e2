#include "pipeline/map/plain_game.h"

#include "ext/rules/board_read.h"
#include "pipeline/map/claim.h"

static bool is_plain_role(const Reading *reading, Role role) {
    const Columns *columns = &reading->roles[role];
    bool is_read_here = role == ROLE_GAME || role == ROLE_X || role == ROLE_O ||
                        role == ROLE_MOVES || role == ROLE_BOARD || role == ROLE_RESULT;
    return !columns->count || (is_read_here && columns->count == 1 &&
                               columns->at[0] < reading->width && !reading->as_decimals[role]);
}

void plain_game_init(PlainGame *game, const Reading *reading) {
    game->applies = reading_has(reading, ROLE_MOVES) && shape_is_classic(reading->shape) &&
                    reading->spelling != SPELLING_PAIRS && board_may_be_letters(&reading->options);
    for (Role role = 0; role < ROLE_COUNT; role++) {
        game->applies &= is_plain_role(reading, role);
        game->columns[role] = reading_has(reading, role) ? reading->roles[role].at[0] : NO_COLUMN;
    }
    game->turn = (Turn){.after = reading_has(reading, ROLE_BOARD) ? game->cells : NULL,
                        .moves = game->list.moves};
    game->entry = (Entry){.is_game = true,
                          .has_play = true,
                          .shape = SHAPE_CLASSIC,
                          .base = reading->options.base,
                          .first = reading->options.first,
                          .turns = &game->turn,
                          .turn_count = 1};
}

static Span text_of(const PlainGame *game, const Record *record, Role role) {
    return game->columns[role] == NO_COLUMN ? (Span){0} : record->fields[game->columns[role]].text;
}

bool plain_game_read(PlainGame *game, Row *row) {
    const Record *record = row->record;
    const Reading *reading = row->reading;
    Entry *entry = &game->entry;
    if (!game->applies || !record->is_ascii || record->bad_quoting ||
        record->count != reading->width ||
        !move_list_read_spaced(text_of(game, record, ROLE_MOVES), SHAPE_CLASSIC, &reading->options,
                               &game->list) ||
        (game->turn.after &&
         !board_read_letters(record->fields[game->columns[ROLE_BOARD]].padded, game->cells)))
        return false;
    entry->players[0] = text_of(game, record, ROLE_X);
    entry->players[1] = text_of(game, record, ROLE_O);
    entry->claim_text = text_of(game, record, ROLE_RESULT);
    entry->claim = claim_read(entry->claim_text, reading, entry, &row->scratch);
    if (entry->claim == CLAIM_UNKNOWN)
        return false;
    entry->id = text_of(game, record, ROLE_GAME);
    entry->extra = row_extra(row);
    entry->hash = entry->id.len ? row_hash(row) : 0;
    game->turn.line = record->line;
    game->turn.raw = record->raw;
    game->turn.move_count = game->list.count;
    game->turn.standard = game->list.standard;
    return true;
}
