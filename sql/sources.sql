-- Finding, comparing and removing sources.

-- name: sources_where
-- A condition follows. Each format added a column that is NULL in the sources of those before it.
SELECT id, name, path, bytes, hash, options, saved_flags, games, shared_ids, event, opening IS NOT NULL,
       1 + (NOT must_read_again) + (kept_columns IS NOT NULL) + (winners_unchecked IS NOT NULL),
       EXISTS (SELECT 1 FROM ttt_ruling WHERE source = name), loose_names
FROM ttt_source WHERE

-- name: source_names
SELECT name FROM ttt_source ORDER BY name LIMIT 20;

-- name: source_name_is_taken
-- By any source but ?2, which may be NULL.
SELECT EXISTS (SELECT 1 FROM ttt_source WHERE name = ?1 AND id IS NOT ?2);

-- name: rename_source
UPDATE ttt_ruling SET source = ?2 WHERE source = (SELECT name FROM ttt_source WHERE id = ?1);
UPDATE ttt_source SET name = ?2 WHERE id = ?1;

-- name: source_games
SELECT first_game, first_game + games - 1 FROM ttt_source WHERE id = ?1;

-- name: share_source
-- Here and below, ?1 is a source, and ?2 and ?3 are its first and last games.
INSERT OR IGNORE INTO ttt_chore SELECT 'repeats' FROM ttt_source WHERE id = ?1 AND is_compared;
UPDATE ttt_source SET shared_ids = 1, is_compared = 0 WHERE id = ?1;
INSERT OR IGNORE INTO ttt_account (game_key, game)
SELECT g.id, iif(event IS NULL, game, CAST(quote(event) || game AS BLOB)) FROM ttt_source AS s CROSS JOIN ttt_game AS g
WHERE s.id = ?1 AND g.id BETWEEN ?2 AND ?3 AND kind IN (
    SELECT k.id FROM ttt_kind AS k JOIN ttt_kind AS logged ON logged.id = coalesce(k.unruled, k.id)
    WHERE k.source_id = ?1 AND logged.has_id AND NOT logged.is_duplicate);
INSERT OR IGNORE INTO ttt_pending SELECT game_key FROM ttt_account AS a
WHERE game_key BETWEEN ?2 AND ?3 AND EXISTS (SELECT 1 FROM ttt_account WHERE game = a.game AND game_key <> a.game_key);

-- name: remove_source
-- One other account of each game is enough: the commit recounts all that go with it.
INSERT OR IGNORE INTO ttt_pending SELECT other FROM (
    SELECT (SELECT game_key FROM ttt_account WHERE game = a.game AND game_key NOT BETWEEN ?2 AND ?3) AS other
    FROM ttt_account AS a WHERE game_key BETWEEN ?2 AND ?3)
WHERE other IS NOT NULL;
INSERT OR IGNORE INTO ttt_chore VALUES ('repeats');
UPDATE ttt_ruling SET game_key = NULL, finding_key = NULL WHERE source = (SELECT name FROM ttt_source WHERE id = ?1);
DELETE FROM ttt_account WHERE game_key BETWEEN ?2 AND ?3;
DELETE FROM ttt_ruled WHERE game_key BETWEEN ?2 AND ?3;
DELETE FROM ttt_packed_moves WHERE id >= ?2 << 20 AND id < (?3 + 1) << 20;
DELETE FROM ttt_game WHERE id BETWEEN ?2 AND ?3;
DELETE FROM ttt_move_keys WHERE source_id = ?1;
DELETE FROM ttt_varying WHERE source_id = ?1;
DELETE FROM ttt_finding WHERE source_id = ?1;
DELETE FROM ttt_tally WHERE source_id = ?1;
DELETE FROM ttt_kind WHERE source_id = ?1;
DELETE FROM ttt_extra WHERE source_id = ?1;
DELETE FROM ttt_withdrawn WHERE name_id IN (SELECT id FROM ttt_name WHERE source_id = ?1);
DELETE FROM ttt_name WHERE source_id = ?1;
DELETE FROM ttt_source WHERE id = ?1;

-- name: clear_repeated_games
-- Once a source is removed, or starts to share its ids, any of these findings may be untrue.
UPDATE ttt_source AS s SET is_compared = 0 WHERE EXISTS (SELECT 1 FROM ttt_chore WHERE name = 'repeats')
AND EXISTS (SELECT 1 FROM ttt_finding WHERE source_id = s.id AND code = 'repeated_game');
DELETE FROM ttt_finding WHERE source_id IN (SELECT id FROM ttt_source WHERE NOT is_compared) AND code = 'repeated_game';

-- name: sources_by_lowest_id
-- Those with ids and named players, unless all are compared already.
SELECT id, first_game, games, shared_ids, event, is_compared, lowest_id, highest_id, name FROM ttt_source AS s
WHERE EXISTS (SELECT 1 FROM ttt_source WHERE NOT is_compared) AND lowest_id <= highest_id
AND (NOT has_tallies OR EXISTS (SELECT 1 FROM ttt_tally WHERE source_id = s.id)) ORDER BY lowest_id;

-- name: source_player_names
SELECT id, name FROM ttt_name WHERE source_id = ?1;

-- name: source_comparable_kinds
SELECT k.id, coalesce(k.claimed, '') FROM ttt_kind AS k JOIN ttt_kind AS logged ON logged.id = coalesce(k.unruled, k.id)
WHERE k.source_id = ?1 AND logged.has_id AND NOT logged.is_duplicate;

-- name: source_game_traits
SELECT count(ttt_note_game(id, game, x, o, kind, coalesce(moves, board, ''))) FROM ttt_game
WHERE id >= ?1 AND id < ?1 + ?2 AND x IS NOT NULL AND o IS NOT NULL;

-- name: replace_repeated_game
-- ?4 games of source ?1 are in earlier sources. The first is ?3, which is also in source ?2.
DELETE FROM ttt_finding WHERE source_id = ?1 AND code = 'repeated_game';
INSERT INTO ttt_finding (source_id, line, game_key, code, severity, message)
SELECT ?1, line, id, 'repeated_game', 'warning',
       'game ' || game || ' is also in ' || (SELECT name FROM ttt_source WHERE id = ?2)
       || ', with the same players, moves and claim; in all, ' || printf('%,d', ?4) || iif(?4 = 1, ' game of this log is', ' games of this log are')
       || ' counted in another too. If it is a copy, ttt unload it; if the logs are accounts of the same games,'
       || ' load each with --shared-ids'
FROM ttt_game WHERE id = ?3 AND ?4;

-- name: mark_sources_compared
UPDATE ttt_source SET is_compared = 1 WHERE NOT is_compared;
DELETE FROM ttt_chore WHERE name = 'repeats';

-- name: move_source_to_event
-- ?4 is the event. The source's games leave their other accounts, until share_source is run again.
UPDATE ttt_source SET event = ?4, is_compared = 0 WHERE id = ?1;
INSERT OR IGNORE INTO ttt_chore VALUES ('repeats');
INSERT OR IGNORE INTO ttt_pending SELECT game_key FROM ttt_account
WHERE game IN (SELECT game FROM ttt_account WHERE game_key BETWEEN ?2 AND ?3 AND counted_key);
DELETE FROM ttt_account WHERE game_key BETWEEN ?2 AND ?3;
