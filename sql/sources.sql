-- Finding, comparing and removing sources.

-- name: sources_matching
SELECT id, name, path, bytes, hash, options, saved_flags, games FROM main.ttt_source
WHERE path = ?1 OR hash = ?2 OR name = ?3 ORDER BY bytes, id;

-- name: source_names
SELECT name FROM ttt_source ORDER BY name LIMIT 20;

-- name: free_source_name
WITH RECURSIVE tried (n, name) AS (
    SELECT 1, ?1
    UNION ALL
    SELECT n + 1, ?1 || '#' || (n + 1) FROM tried WHERE name IN (SELECT name FROM main.ttt_source))
SELECT name FROM tried ORDER BY n DESC LIMIT 1;

-- name: remove_source
UPDATE ttt_ruling SET game_key = NULL, finding_key = NULL WHERE source = (SELECT name FROM ttt_source WHERE id = ?1);
DELETE FROM ttt_ruled WHERE game_key >= (SELECT first_game FROM ttt_source WHERE id = ?1)
                        AND game_key < (SELECT first_game + games FROM ttt_source WHERE id = ?1);
DELETE FROM ttt_game WHERE id >= (SELECT first_game FROM ttt_source WHERE id = ?1)
                       AND id < (SELECT first_game + games FROM ttt_source WHERE id = ?1);
DELETE FROM ttt_finding WHERE source_id = ?1 OR (code = 'repeated_game' AND other = ?1);
DELETE FROM ttt_tally WHERE source_id = ?1;
DELETE FROM ttt_kind WHERE source_id = ?1;
DELETE FROM ttt_extra WHERE source_id = ?1;
DELETE FROM ttt_name WHERE source_id = ?1;
DELETE FROM ttt_source WHERE id = ?1;

-- name: compare_sources
-- Games added, gone and changed from source ?1 to source ?2. One gone and one added under the
-- same id, or under none, is one changed.
WITH surplus AS (
    SELECT iif((SELECT has_id FROM ttt_kind WHERE id = stored.kind), g.game, NULL) AS logged_id,
           sum(iif(s.id = ?2, 1, -1)) AS more
    FROM ttt_source AS s
    CROSS JOIN ttt_game AS stored ON stored.id BETWEEN s.first_game AND s.first_game + s.games - 1
    CROSS JOIN games AS g ON g.id = stored.id
    WHERE s.id IN (?1, ?2)
    GROUP BY 1, g.player_x, g.player_o, g.moves, g.board, g.claimed, g.extra HAVING more <> 0),
by_id AS (SELECT sum(max(more, 0)) AS added, sum(max(-more, 0)) AS gone FROM surplus GROUP BY logged_id)
SELECT total(added - min(added, gone)), total(gone - min(added, gone)), total(min(added, gone)) FROM by_id;

-- name: sources_to_compare
-- Those that may share a game with a source that has not been compared yet.
WITH named AS MATERIALIZED (
    SELECT * FROM ttt_source AS s WHERE lowest_id <= highest_id
    AND EXISTS (SELECT 1 FROM ttt_tally WHERE source_id = s.id))
SELECT id, first_game, games, is_compared FROM named AS s
WHERE EXISTS (SELECT 1 FROM named AS t WHERE t.id <> s.id AND NOT (s.is_compared AND t.is_compared)
              AND (s.games < 100 OR (t.lowest_id <= s.highest_id AND s.lowest_id <= t.highest_id)))
ORDER BY name;

-- name: source_player_names
SELECT id, name FROM ttt_name WHERE source_id = ?1;

-- name: source_comparable_kinds
SELECT id, coalesce(claimed, '') FROM ttt_kind WHERE source_id = ?1 AND has_id AND NOT is_duplicate;

-- name: source_game_traits
SELECT count(ttt_note_game(id, game, x, o, kind, coalesce(moves, board, ''))) FROM ttt_game
WHERE id >= ?1 AND id < ?1 + ?2 AND x IS NOT NULL AND o IS NOT NULL;

-- name: insert_repeated_game
INSERT INTO ttt_finding (source_id, line, game_key, code, severity, message, other)
SELECT ?1, line, id, 'repeated_game', 'warning',
       'game ' || game || ' is also in ' || (SELECT name FROM ttt_source WHERE id = ?2)
       || ', with the same players, moves and claim; the two logs share ' || printf('%,d', ?4)
       || iif(?4 = 1, ' game', ' games') || ', counted in both. If one log is a copy, ttt unload it', ?2
FROM ttt_game WHERE id = ?3;

-- name: mark_sources_compared
UPDATE ttt_source SET is_compared = 1 WHERE NOT is_compared;
