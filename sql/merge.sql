-- Copying from another database. It has a connection of its own, since SQLite attaches only ten in
-- one write. Each copy_ script is pairs of statements: a SELECT for the other database, and an
-- INSERT for this one, which gets those rows from ttt_feed(?1).

-- name: start_merge
CREATE TEMP TABLE IF NOT EXISTS ttt_their_source (
    id INTEGER PRIMARY KEY, name TEXT UNIQUE, path, hash TEXT, options, shared_ids, must_read_again, first_game, games,
    first_name, first_extra, first_kind, event TEXT, is_old,
    here INTEGER               -- the source of this database that it is, has become, or is the start of
);
CREATE INDEX IF NOT EXISTS temp.ttt_their_here ON ttt_their_source (here);
CREATE TEMP TABLE IF NOT EXISTS ttt_their_ruling (
    source TEXT, line, game, player TEXT, result, reason, ruled_at, identity TEXT, probe, twin, source_here TEXT);
CREATE INDEX IF NOT EXISTS temp.ttt_their_identity ON ttt_their_ruling (source, identity);
DELETE FROM ttt_their_source;
DELETE FROM ttt_their_ruling;
INSERT OR IGNORE INTO ttt_chore VALUES ('names');

-- name: copy_lists
SELECT id, ttt_file_name(name), ttt_file_name(path), hash, options, shared_ids, must_read_again, first_game, games,
       (SELECT min(id) FROM ttt_name WHERE source_id = s.id), (SELECT min(id) FROM ttt_extra WHERE source_id = s.id),
       (SELECT min(id) FROM ttt_kind WHERE source_id = s.id), event, (kept_columns IS NULL) + (winners_unchecked IS NULL)
FROM ttt_source AS s;
INSERT INTO ttt_their_source SELECT c0, c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, NULL FROM ttt_feed(?1);
SELECT ttt_file_name(source), line, game, player, result, reason, ruled_at, identity, probe, twin FROM ttt_ruling ORDER BY id;
INSERT INTO ttt_their_ruling SELECT c0, c1, c2, c3, c4, c5, c6, c7, c8, c9, NULL FROM ttt_feed(?1);
SELECT name FROM ttt_apart;
INSERT OR IGNORE INTO ttt_apart SELECT c0 FROM ttt_feed(?1);

-- name: pair_sources
-- ?1 and ?2 are the paths of their database and of ours. A folder may hold files of equal content,
-- so they pair off one to one: by name first, then by path, then in order. Equal content is two logs
-- under different --set flags; and in two events, unless some source with that content has no event.
UPDATE ttt_their_source SET path = ttt_path_here(path, ?1, ?2);
UPDATE ttt_their_source AS t
SET here = (SELECT id FROM ttt_source WHERE name = t.name AND +hash = t.hash AND coalesce(event = t.event, 1)
            AND ttt_flags(options, 'set') = ttt_flags(t.options, 'set'));
UPDATE ttt_their_source AS t
SET here = (SELECT id FROM ttt_source AS s WHERE path = t.path AND +hash = t.hash AND coalesce(event = t.event, 1)
            AND options = t.options AND NOT EXISTS (SELECT 1 FROM ttt_their_source WHERE here = s.id))
WHERE here IS NULL;
WITH unpaired AS (
    SELECT id AS their_id, NULL AS our_id, hash || ttt_flags(options, 'set') AS content, event FROM ttt_their_source WHERE here IS NULL
    UNION ALL
    SELECT NULL, id, hash || ttt_flags(options, 'set'), event FROM ttt_source AS s
    WHERE hash IN (SELECT hash FROM ttt_their_source WHERE here IS NULL) AND NOT EXISTS (SELECT 1 FROM ttt_their_source WHERE here = s.id)),
keyed AS (SELECT their_id, our_id, content || iif(min(event IS NOT NULL) OVER (PARTITION BY content), event, '') AS log FROM unpaired),
numbered AS (SELECT *, row_number() OVER (PARTITION BY log, our_id IS NULL ORDER BY their_id, our_id) AS n FROM keyed),
pairs AS MATERIALIZED (SELECT max(their_id) AS their_id, max(our_id) AS our_id FROM numbered GROUP BY log, n)
UPDATE ttt_their_source SET here = our_id FROM pairs WHERE id = their_id
-- Two files of one folder that hold the same single game are two games, as they are in a load.
AND NOT (games = 1 AND ttt_lies_beside((SELECT s.path FROM ttt_source AS s WHERE s.id = our_id), ttt_their_source.path, ?2));

-- name: sources_to_merge
-- Each format spells its options in its own way, so they are compared only within one.
SELECT t.id, t.name, t.path, t.games, t.first_game, first_name, first_extra,
       min(first_kind) FILTER (WHERE here IS NULL) OVER (), t.shared_ids > coalesce(s.shared_ids, 0), t.must_read_again,
       here, s.name, t.options, s.options, t.options IS NOT s.options AND t.must_read_again = s.must_read_again
       AND t.is_old = (s.kept_columns IS NULL) + (s.winners_unchecked IS NULL),
       iif(here IS NOT NULL AND s.event IS NULL, t.event, NULL), t.shared_ids OR s.shared_ids
FROM ttt_their_source AS t LEFT JOIN ttt_source AS s ON s.id = here ORDER BY t.id;

-- name: merged_name_is_taken
-- Their source ?2 may not be called ?1 if that would revive a stale ruling which it does not bring itself.
SELECT EXISTS (SELECT 1 FROM ttt_source WHERE name = ?1) OR EXISTS (
    SELECT 1 FROM ttt_ruling AS r WHERE source = ?1 AND NOT EXISTS (
        SELECT 1 FROM ttt_their_ruling WHERE source = ?2 AND identity = r.identity AND twin = r.twin AND result IS r.result));

-- name: copy_source
-- ?2 and ?3 are the source's key there and here. ?4 to ?7 shift the keys of its games, names, extras
-- and kinds. ?8 and ?9 are its name and path here, and ?10 and ?11 its first and last games there.
SELECT bytes, hash, options, saved_flags, loaded_at, games, first_game, lowest_id, highest_id,
       rows_in_games, rows_unreadable, rows_skipped, must_read_again, has_tallies FROM ttt_source WHERE id = ?2;
INSERT INTO ttt_source SELECT ?3, ?8, ?9, c0, c1, c2, c3, c4, c5, c6 + ?4, c7, c8, 0, c9, c10, c11, 0, c12, c13,
       NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL FROM ttt_feed(?1);
SELECT event, games_with_moves, games_with_boards, kept_columns, winners_unchecked, head, denials_checked, loose_names
FROM ttt_source WHERE id = ?2;
UPDATE ttt_source SET (event, games_with_moves, games_with_boards, kept_columns, winners_unchecked, head, denials_checked,
                       loose_names) = (c0, c1, c2, c3, c4, c5, c6, c7)
FROM ttt_feed(?1) WHERE id = ?3;
SELECT id, name, games, first_game FROM ttt_name WHERE source_id = ?2;
INSERT INTO ttt_name SELECT c0 + ?5, ?3, c1, c2, c3 + ?4 FROM ttt_feed(?1);
SELECT id, json FROM ttt_extra WHERE source_id = ?2;
INSERT INTO ttt_extra SELECT c0 + ?6, ?3, c1 FROM ttt_feed(?1);
SELECT id, first, rules, verdict, claimed, result, basis, has_id, last_move_is_bad, is_duplicate, unruled, games
FROM ttt_kind WHERE source_id = ?2;
INSERT INTO ttt_kind SELECT c0 + ?7, ?3, c1, c2, c3, c4, c5, c6, c7, c8, c9, c10 + ?7, c11 FROM ttt_feed(?1);
-- Numbers sort before text.
SELECT board, moves, game, line, x + ?5, o + ?5, kind + ?7, iif(extra < '', extra + ?6, extra) FROM ttt_game WHERE id BETWEEN ?10 AND ?11;
INSERT OR FAIL INTO ttt_game SELECT NULL, c0, c1, c2, c3, c4, c5, c6, c7 FROM ttt_feed(?1);
SELECT game_key FROM ttt_ruled WHERE game_key BETWEEN ?10 AND ?11
UNION ALL SELECT game_key FROM ttt_account WHERE game_key BETWEEN ?10 AND ?11 AND counted_key;
INSERT OR IGNORE INTO ttt_pending SELECT c0 + ?4 FROM ttt_feed(?1);
SELECT line, game_key, ply, player, code, severity, message, raw, other FROM ttt_finding
WHERE source_id = ?2 AND code NOT IN ('repeated_game', 'conflicting_accounts', 'similar_names') ORDER BY line, id;
INSERT INTO ttt_finding SELECT NULL, ?3, c0, c1 + ?4, c2, c3, c4, c5, c6, c7, c8 + ?4, 0 FROM ttt_feed(?1);
SELECT x, o, first, x_wins, o_wins, draws, uncounted, x_forfeits, o_forfeits FROM ttt_tally WHERE source_id = ?2;
INSERT OR FAIL INTO ttt_tally SELECT ?3, c0 + ?5, c1 + ?5, c2, c3, c4, c5, c6, c7, c8 FROM ttt_feed(?1);

-- name: copy_moves
-- With the same values, for a source that was stored in format 2 or later.
SELECT * FROM ttt_packed_moves WHERE id >= ?10 << 20 AND id < (?11 + 1) << 20;
INSERT OR FAIL INTO ttt_packed_moves SELECT c0 + ?4 * (1 << 20), ?3, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13 FROM ttt_feed(?1);
SELECT * FROM ttt_move_keys WHERE source_id = ?2;
INSERT INTO ttt_move_keys SELECT ?3, c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12 FROM ttt_feed(?1);
SELECT name FROM ttt_varying WHERE source_id = ?2;
INSERT INTO ttt_varying SELECT ?3, c0 FROM ttt_feed(?1);

-- name: place_their_rulings
-- Once the sources are in. A ruling goes by the name that its source has here. One whose source was
-- unloaded must stay stale, so it may not keep a name that a source here has.
UPDATE ttt_their_ruling AS r SET source_here = coalesce(
    (SELECT s.name FROM ttt_their_source AS t JOIN ttt_source AS s ON s.id = t.here WHERE t.name = r.source),
    (SELECT name || ' (unloaded)' FROM ttt_source WHERE name = r.source), source);
-- Some are here already, from an earlier merge, perhaps under the name that they had.
DELETE FROM ttt_their_ruling AS r WHERE EXISTS (SELECT 1 FROM ttt_ruling WHERE player = r.player)
OR EXISTS (SELECT 1 FROM ttt_ruling WHERE source = r.source_here AND identity = r.identity AND twin = r.twin AND result IS r.result)
OR (source NOT IN (SELECT name FROM ttt_their_source)
    AND EXISTS (SELECT 1 FROM ttt_ruling WHERE source = r.source AND identity = r.identity AND twin = r.twin
                AND result IS r.result AND ruled_at = r.ruled_at));

-- name: conflicting_ruling
SELECT r.source || ':' || r.line, coalesce(r.result, 'void'), coalesce(ours.result, 'void') FROM ttt_their_ruling AS r
CROSS JOIN ttt_ruling AS ours ON ours.source = r.source_here AND ours.identity = r.identity AND ours.twin = r.twin;

-- name: add_their_rulings
INSERT INTO ttt_ruling (source, line, game, player, result, reason, ruled_at, identity, probe, twin)
SELECT source_here, line, game, player, result, reason, ruled_at, identity, probe, twin FROM ttt_their_ruling;

-- name: merged_sources
SELECT DISTINCT s.name, s.id FROM ttt_their_source AS t CROSS JOIN ttt_source AS s ON s.id = t.here;

-- name: note_merged_source
UPDATE ttt_their_source SET here = ?2 WHERE id = ?1;

-- name: aliases_to_merge
-- Twice, as aliases_add asks.
SELECT alias, target, 1 FROM ttt_alias WHERE target IS NOT NULL
UNION ALL SELECT alias, target, 0 FROM ttt_alias WHERE target IS NOT NULL;
