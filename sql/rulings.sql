-- Rulings and aliases.

-- name: find_subjects
-- By a logged id (?1), or by a source (?2) and a line (?3) that the game starts on or has a finding on.
SELECT source, line, game, game_key, finding_key FROM ttt_game_subject
WHERE game = ?1 OR (source = ?2 AND (line = ?3 OR game_key IN (
    SELECT game_key FROM ttt_finding
    WHERE source_id = (SELECT id FROM ttt_source WHERE name = ?2) AND line = ?3)))
UNION ALL
SELECT source, line, game, game_key, finding_key FROM ttt_row_subject WHERE source = ?2 AND line = ?3
ORDER BY source, line;

-- name: rule_on_subject
DELETE FROM ttt_ruling WHERE game_key = ?2 OR finding_key = ?3;
INSERT INTO ttt_ruling (source, line, game, result, reason, ruled_at, identity, probe, twin, game_key, finding_key)
SELECT source, line, game, ?4, ?5, strftime('%Y-%m-%dT%H:%M:%SZ'), identity, probe, twin, game_key, finding_key FROM (
    SELECT *, (SELECT count(*) FROM ttt_game_subject AS t WHERE t.source = ?1 AND t.probe = s.probe
               AND t.line < s.line AND t.identity = s.identity) AS twin
    FROM ttt_game_subject AS s WHERE source = ?1 AND game_key = ?2
    UNION ALL
    SELECT *, (SELECT count(*) FROM ttt_row_subject AS t WHERE t.source = ?1 AND t.line < s.line AND t.identity = s.identity)
    FROM ttt_row_subject AS s WHERE source = ?1 AND finding_key = ?3);

-- name: find_rulings
SELECT source, line, game, id, NULL FROM ttt_ruling
WHERE game = ?1 OR (source = ?2 AND (line = ?3 OR game_key IN (
    SELECT game_key FROM ttt_finding
    WHERE source_id = (SELECT id FROM ttt_source WHERE name = ?2) AND line = ?3)))
ORDER BY game_key IS NOT NULL OR finding_key IS NOT NULL, source, line;

-- name: undo_ruling
UPDATE ttt_finding SET is_settled = 0 WHERE id = (SELECT finding_key FROM ttt_ruling WHERE id = ?1);
DELETE FROM ttt_ruling WHERE id = ?1;

-- name: rule_on_player
DELETE FROM ttt_ruling WHERE player = ?1;
INSERT INTO ttt_ruling (player, reason, ruled_at) VALUES (?1, ?2, strftime('%Y-%m-%dT%H:%M:%SZ'));

-- name: undo_player_ruling
DELETE FROM ttt_ruling WHERE player = ?1;

-- name: player_is_known
SELECT ?1 IN (SELECT name FROM ttt_name) OR ?1 IN (SELECT player FROM ttt_alias);

-- name: rulings_exist
SELECT EXISTS (SELECT 1 FROM ttt_ruling) OR EXISTS (SELECT 1 FROM ttt_ruled);

-- name: sources_with_loose_rulings
SELECT name FROM ttt_source
WHERE name IN (SELECT source FROM ttt_ruling WHERE game_key IS NULL AND finding_key IS NULL);

-- name: bind_rulings
WITH found AS MATERIALIZED (
    SELECT *, row_number() OVER (PARTITION BY identity ORDER BY line) - 1 AS twin FROM (
        SELECT * FROM ttt_game_subject WHERE source = ?1 AND probe IN (SELECT probe FROM ttt_ruling WHERE source = ?1)
        UNION ALL
        SELECT * FROM ttt_row_subject WHERE source = ?1)
    WHERE identity IN (SELECT identity FROM ttt_ruling WHERE source = ?1))
UPDATE ttt_ruling AS r SET (line, game, game_key, finding_key) = (found.line, found.game, found.game_key, found.finding_key)
FROM found WHERE r.source = ?1 AND r.identity = found.identity AND r.twin = found.twin;

-- name: apply_rulings
-- Takes every ruling off, then puts on those that stand. A game's own outranks a withdrawal.
UPDATE ttt_game SET kind = (SELECT coalesce(unruled, id) FROM ttt_kind WHERE id = kind) WHERE id IN (SELECT game_key FROM ttt_ruled);
DELETE FROM ttt_ruled;
DELETE FROM ttt_kind WHERE unruled IS NOT NULL;
INSERT OR REPLACE INTO ttt_ruled SELECT game_key, result FROM ttt_ruling WHERE game_key IS NOT NULL ORDER BY id;
WITH withdrawn AS MATERIALIZED (
    SELECT id FROM ttt_player WHERE player IN (
        SELECT coalesce((SELECT a.player FROM ttt_alias AS a WHERE a.alias = r.player), r.player) FROM ttt_ruling AS r))
INSERT OR IGNORE INTO ttt_ruled SELECT id, NULL FROM ttt_game
WHERE (SELECT count(*) FROM withdrawn) AND (x IN withdrawn OR o IN withdrawn);
INSERT INTO ttt_kind (source_id, first, rules, verdict, claimed, result, basis, has_id, last_move_is_bad, is_duplicate, unruled)
SELECT DISTINCT k.source_id, k.first, k.rules, k.verdict, k.claimed, r.result, 'ruling', k.has_id, k.last_move_is_bad, k.is_duplicate, k.id
FROM ttt_ruled AS r CROSS JOIN ttt_game AS g ON g.id = r.game_key CROSS JOIN ttt_kind AS k ON k.id = g.kind;
UPDATE ttt_game AS g SET kind = (
    SELECT ruled.id FROM ttt_kind AS k CROSS JOIN ttt_kind AS ruled ON ruled.source_id = k.source_id
    WHERE k.id = g.kind AND ruled.unruled = k.id AND ruled.result IS (SELECT result FROM ttt_ruled WHERE game_key = g.id))
WHERE id IN (SELECT game_key FROM ttt_ruled);
UPDATE ttt_finding SET is_settled = 0 WHERE is_settled;
UPDATE ttt_finding SET is_settled = 1
WHERE id IN (SELECT finding_key FROM ttt_ruling)
OR (game_key IN (SELECT game_key FROM ttt_ruled) AND code NOT IN ('reused_id', 'unknown_result', 'repeated_game'));
-- A replay is also settled once every earlier game of its id and players is void.
UPDATE ttt_finding SET is_settled = 1 WHERE id IN (
    SELECT id FROM (
        SELECT id, total(game_key NOT IN (SELECT game_key FROM ttt_ruled WHERE result IS NULL)) OVER (
            PARTITION BY other ORDER BY line ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING) AS earlier_that_count
        FROM ttt_finding WHERE code = 'replayed_game' AND other IN (SELECT game_key FROM ttt_ruled WHERE result IS NULL))
    WHERE earlier_that_count = 0);

-- name: alias_targets
-- Who ?1 is counted as now, if it is an alias, and who ?2 is counted as.
SELECT (SELECT player FROM main.ttt_alias WHERE alias = ?1), coalesce((SELECT player FROM main.ttt_alias WHERE alias = ?2), ?2);

-- name: add_alias
UPDATE main.ttt_alias SET player = ?2 WHERE player = ?1;
INSERT OR IGNORE INTO main.ttt_alias VALUES (?1, ?2);

-- name: undo_alias
DELETE FROM ttt_alias WHERE alias = ?1;
