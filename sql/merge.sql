-- Copying from an attached database, which stands here as "other".

-- name: merge_sources
SELECT id, name, path, hash, options, games, first_game,
       (SELECT min(id) FROM other.ttt_name WHERE source_id = s.id),
       (SELECT min(id) FROM other.ttt_extra WHERE source_id = s.id),
       (SELECT min(id) FROM other.ttt_kind WHERE source_id = s.id)
FROM other.ttt_source AS s ORDER BY id;

-- name: merge_source
-- ?1 and ?2 are the source's key there and here. ?3 to ?6 shift the keys of its games, names,
-- extras and kinds. ?7 and ?8 are its name and path here, and ?9 and ?10 its range of games there.
INSERT INTO main.ttt_source
SELECT ?2, ?7, ?8, bytes, hash, options, saved_flags, loaded_at, games, first_game + ?3, lowest_id, highest_id, 0,
       rows_in_games, rows_unreadable, rows_skipped
FROM other.ttt_source WHERE id = ?1;
INSERT INTO main.ttt_name SELECT id + ?4, ?2, name FROM other.ttt_name WHERE source_id = ?1;
INSERT INTO main.ttt_extra SELECT id + ?5, ?2, json FROM other.ttt_extra WHERE source_id = ?1;
INSERT INTO main.ttt_kind
SELECT id + ?6, ?2, first, rules, verdict, claimed, result, basis, has_id, last_move_is_bad, is_duplicate, unruled + ?6, games
FROM other.ttt_kind WHERE source_id = ?1;
INSERT OR FAIL INTO main.ttt_game
SELECT NULL, board, moves, game, line, x + ?4, o + ?4, kind + ?6, iif(extra < '', extra + ?5, extra) -- numbers sort before text
FROM other.ttt_game WHERE id BETWEEN ?9 AND ?10 ORDER BY id;
INSERT INTO main.ttt_ruled SELECT game_key + ?3, result FROM other.ttt_ruled WHERE game_key BETWEEN ?9 AND ?10;
INSERT INTO main.ttt_finding (source_id, line, game_key, ply, player, code, severity, message, raw, other)
SELECT ?2, line, game_key + ?3, ply, player, code, severity, message, raw, f.other + ?3
FROM other.ttt_finding AS f WHERE source_id = ?1 AND code <> 'repeated_game' ORDER BY line, id;
INSERT OR FAIL INTO main.ttt_tally
SELECT ?2, x + ?4, o + ?4, first, x_wins, o_wins, draws, uncounted, x_forfeits, o_forfeits FROM other.ttt_tally WHERE source_id = ?1;

-- name: merge_ruling_conflict
-- Run once the sources are in: a ruling's source goes by the name that its content has here.
SELECT r.source || ':' || r.line, coalesce(r.result, 'void'), coalesce(mine.result, 'void')
FROM other.ttt_ruling AS r JOIN main.ttt_ruling AS mine ON mine.identity = r.identity AND mine.twin = r.twin
AND mine.source = coalesce((SELECT here.name FROM other.ttt_source AS there JOIN main.ttt_source AS here USING (hash)
                            WHERE there.name = r.source), r.source)
WHERE mine.result IS NOT r.result;

-- name: merge_rulings
WITH theirs AS (
    SELECT *, coalesce((SELECT here.name FROM other.ttt_source AS there JOIN main.ttt_source AS here USING (hash)
                        WHERE there.name = r.source), r.source) AS source_here
    FROM other.ttt_ruling AS r)
INSERT INTO main.ttt_ruling (source, line, game, player, result, reason, ruled_at, identity, probe, twin)
SELECT source_here, line, game, player, result, reason, ruled_at, identity, probe, twin FROM theirs AS r
WHERE NOT EXISTS (SELECT 1 FROM main.ttt_ruling AS mine WHERE mine.player = r.player
                  OR (mine.source = r.source_here AND mine.identity = r.identity AND mine.twin = r.twin));

-- name: merge_aliases
SELECT alias, player FROM other.ttt_alias;
