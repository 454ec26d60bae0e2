-- Bringing the results of the pending games up to date, at a commit.

-- name: anything_to_recount
SELECT EXISTS (SELECT 1 FROM ttt_pending) OR EXISTS (SELECT 1 FROM ttt_chore WHERE name = 'aliases')
OR EXISTS (SELECT 1 FROM ttt_ruling WHERE player IS NOT NULL) OR EXISTS (SELECT 1 FROM ttt_withdrawn);

-- name: gather_pending
-- Adds the games of players who are newly void or no longer so, all shared games if an alias has
-- changed, and the other accounts of each game. What was decided about them all is then forgotten.
WITH void AS MATERIALIZED (
    SELECT id FROM ttt_player WHERE EXISTS (SELECT 1 FROM ttt_ruling WHERE player IS NOT NULL) AND player IN (
        SELECT coalesce((SELECT a.player FROM ttt_alias AS a WHERE a.alias = r.player), r.player)
        FROM ttt_ruling AS r WHERE r.player IS NOT NULL)),
changed AS MATERIALIZED (
    SELECT id FROM void WHERE id NOT IN ttt_withdrawn UNION ALL SELECT name_id FROM ttt_withdrawn WHERE name_id NOT IN void)
INSERT OR IGNORE INTO ttt_pending
SELECT g.id FROM ttt_source AS s CROSS JOIN ttt_game AS g ON g.id BETWEEN s.first_game AND s.first_game + s.games - 1
WHERE s.id IN (SELECT source_id FROM ttt_name WHERE id IN changed) AND (x IN changed OR o IN changed);
DELETE FROM ttt_withdrawn;
INSERT INTO ttt_withdrawn
SELECT id FROM ttt_player WHERE EXISTS (SELECT 1 FROM ttt_ruling WHERE player IS NOT NULL) AND player IN (
    SELECT coalesce((SELECT a.player FROM ttt_alias AS a WHERE a.alias = r.player), r.player)
    FROM ttt_ruling AS r WHERE r.player IS NOT NULL);
INSERT OR IGNORE INTO ttt_pending
SELECT game_key FROM ttt_account WHERE EXISTS (SELECT 1 FROM ttt_chore WHERE name = 'aliases') AND counted_key;
DELETE FROM ttt_chore WHERE name = 'aliases';
INSERT OR IGNORE INTO ttt_pending
SELECT game_key FROM ttt_account WHERE game IN (SELECT game FROM ttt_account WHERE game_key IN ttt_pending) ORDER BY 1;
DELETE FROM ttt_ruled WHERE game_key IN ttt_pending;
DELETE FROM ttt_finding WHERE game_key IN ttt_pending AND code = 'conflicting_accounts';

-- name: pending_games
-- As logged, with the accounts of a game together. They are sorted before the first is returned,
-- so the tables may change meanwhile.
SELECT g.id, s.id, g.line, g.kind, k.id, a.counted_key, k.verdict, k.claimed, k.result,
       r.id IS NOT NULL, r.result, g.x IN ttt_withdrawn OR g.o IN ttt_withdrawn,
       iif(a.game IS NULL, NULL, quote(a.game)), g.game, s.name, k.basis, g.moves, g.board,
       (SELECT player FROM ttt_player WHERE id = g.x), (SELECT player FROM ttt_player WHERE id = g.o)
FROM ttt_pending AS p CROSS JOIN ttt_game AS g ON g.id = p.game_key
CROSS JOIN ttt_kind AS k ON k.id = (SELECT coalesce(unruled, id) FROM ttt_kind WHERE id = g.kind)
CROSS JOIN ttt_source AS s ON s.id = k.source_id
LEFT JOIN ttt_account AS a ON a.game_key = g.id
LEFT JOIN ttt_ruling AS r ON r.id = (SELECT max(id) FROM ttt_ruling WHERE game_key = g.id)
ORDER BY a.game, s.name, g.line, g.id;

-- name: add_recounted_kind
-- The logged kind ?1 with the result ?2 on the basis ?3. If ?4, its moves are not judged.
INSERT INTO ttt_kind (source_id, first, rules, verdict, claimed, result, basis, has_id, last_move_is_bad, is_duplicate, unruled)
SELECT source_id, first, rules, verdict, claimed, ?2, ?3, has_id, last_move_is_bad, is_duplicate OR ?4, id
FROM ttt_kind AS k WHERE id = ?1
AND NOT EXISTS (SELECT 1 FROM ttt_kind WHERE source_id = k.source_id AND unruled = ?1 AND result IS ?2 AND basis IS ?3);

-- name: recounted_kind
SELECT id FROM ttt_kind
WHERE source_id = (SELECT source_id FROM ttt_kind WHERE id = ?1) AND unruled = ?1 AND result IS ?2 AND basis IS ?3;

-- name: insert_ruled
INSERT INTO ttt_ruled VALUES (?1, ?2);

-- name: set_counted_account
UPDATE ttt_account SET counted_key = ?2 WHERE game_key = ?1;

-- name: settle_findings
-- A finding about a whole log is not settled by a ruling on the game that it points at.
UPDATE ttt_finding AS f SET is_settled = CASE
    WHEN code = 'no_result' AND EXISTS (
        SELECT 1 FROM ttt_game AS g JOIN ttt_kind AS k ON k.id = g.kind WHERE g.id = f.game_key AND basis <> 'ruling') THEN 2
    ELSE game_key IN (SELECT game_key FROM ttt_ruled)
         AND code NOT IN ('reused_id', 'unknown_result', 'repeated_game', 'doubtful_reading', 'similar_names') END
WHERE game_key IN ttt_pending;
-- A replay is also settled once every earlier game of its id and players is void.
WITH replays AS MATERIALIZED (
    SELECT id, game_key IN (SELECT game_key FROM ttt_ruled) OR (
        EXISTS (SELECT 1 FROM ttt_ruled WHERE game_key = f.other AND result IS NULL)
        AND NOT total(NOT EXISTS (SELECT 1 FROM ttt_ruled WHERE game_key = f.game_key AND result IS NULL)) OVER (
            PARTITION BY other ORDER BY line ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING)) AS is_settled
    FROM ttt_finding AS f WHERE code = 'replayed_game' AND other IN (
        SELECT game_key FROM ttt_pending UNION ALL SELECT other FROM ttt_finding WHERE game_key IN ttt_pending))
UPDATE ttt_finding AS f SET is_settled = replays.is_settled FROM replays WHERE f.id = replays.id;
DELETE FROM ttt_pending;
