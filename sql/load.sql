-- Storing one log, and reading its tallies back.

-- name: next_keys
SELECT (SELECT coalesce(max(id), 0) + 1 FROM main.ttt_source), (SELECT coalesce(max(id), 0) + 1 FROM main.ttt_game),
       (SELECT coalesce(max(id), 0) + 1 FROM main.ttt_name), (SELECT coalesce(max(id), 0) + 1 FROM main.ttt_extra),
       (SELECT coalesce(max(id), 0) + 1 FROM main.ttt_kind);

-- name: insert_games
-- OR FAIL spares a statement journal; a failure rolls back the whole file anyway. With every
-- column given in the table's order, SQLite need not copy each into place.
INSERT OR FAIL INTO ttt_game SELECT NULL, c0, c1, c2, c3, c4, c5, c6, c7 FROM ttt_feed(?1);

-- name: insert_moves
INSERT OR FAIL INTO ttt_packed_moves SELECT c0, c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, CAST(c11 AS BLOB), c12, c13 FROM ttt_feed(?1);

-- name: insert_move_keys
INSERT INTO ttt_move_keys VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13);

-- name: insert_varying
-- ?2 is the name as JSON spells it, without its quotes.
INSERT OR IGNORE INTO ttt_varying VALUES (?1, iif(instr(?2, '\'), json_extract('"' || ?2 || '"', '$'), ?2));

-- name: insert_names
INSERT OR FAIL INTO ttt_name SELECT c0, c1, c2, c3, c4 FROM ttt_feed(?1);

-- name: insert_extra
INSERT INTO ttt_extra VALUES (?1, ?2, ?3);

-- name: insert_kind
INSERT INTO ttt_kind VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, NULL, ?12);

-- name: insert_finding
INSERT INTO ttt_finding (source_id, line, game_key, ply, player, code, severity, message, raw, other)
VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10);

-- name: insert_tallies
INSERT OR FAIL INTO ttt_tally SELECT c0, c1, c2, c3, c4, c5, c6, c7, c8, c9 FROM ttt_feed(?1);

-- name: repeated_pair
SELECT later.line, later.game, later.kind, earlier.line FROM ttt_game AS later, ttt_game AS earlier
WHERE later.id = ?1 AND earlier.id = ?2;

-- name: set_kind
UPDATE ttt_game SET kind = ?2 WHERE id = ?1;

-- name: drop_needless_no_results
-- no_result is for games with no other finding, and repeated ids are found after it is made.
DELETE FROM ttt_finding WHERE source_id = ?1 AND code = 'no_result'
AND game_key IN (SELECT game_key FROM ttt_finding WHERE source_id = ?1 AND code = 'duplicate_game');

-- name: insert_source
INSERT INTO ttt_source
VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, strftime('%Y-%m-%dT%H:%M:%SZ'), ?8, ?9, ?10, ?11, 0, ?12, ?13, ?14, 0, 0, ?15,
        ?16, ?17, ?18, ?19, ?20, NULL, NULL, ?21, ?22);

-- name: scan_tallies
SELECT count(ttt_note_tally(x, o, first, x_wins, o_wins, draws, uncounted, x_forfeits, o_forfeits)) FROM ttt_tally;

-- name: untallied_kinds
SELECT k.id, first, result, basis IS 'forfeit' FROM ttt_source AS s CROSS JOIN ttt_kind AS k ON k.source_id = s.id
WHERE NOT has_tallies AND basis IS NOT 'other_account';

-- name: scan_untallied_games
-- The function gives NULL, so no row comes out, and SQLite never leaves its loop.
SELECT 1 FROM ttt_source AS s CROSS JOIN ttt_game AS g ON g.id BETWEEN s.first_game AND s.first_game + s.games - 1
WHERE NOT has_tallies AND ttt_note_result(kind, o, x);
