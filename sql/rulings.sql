-- Rulings, as a director makes them. recount.sql turns them into results.

-- name: find_subjects
-- By any of a logged id (?1), a source (?2) and a line (?3) that the game starts on or has a finding
-- on; and within the event ?4, if that is given. Each arm is one case, so that it can use an index of index_sheet_subjects.
WITH found AS (
    SELECT source, line, game, game_key, finding_key FROM ttt_game_subject WHERE ?2 IS NULL AND game = ?1
    UNION
    SELECT source, line, game, game_key, finding_key FROM ttt_game_subject
    WHERE ?1 IS NOT NULL AND source = ?2 AND game = ?1 AND (?3 IS NULL OR line = ?3)
    UNION
    SELECT source, line, game, game_key, finding_key FROM ttt_game_subject WHERE ?1 IS NULL AND source = ?2 AND line = ?3
    UNION
    SELECT source, line, game, game_key, finding_key FROM ttt_game_subject WHERE ?1 IS NULL AND game_key IN (
        SELECT game_key FROM ttt_finding WHERE source_id = (SELECT id FROM main.ttt_source WHERE name = ?2) AND line = ?3)
    UNION
    SELECT source, line, game, game_key, finding_key FROM ttt_row_subject WHERE ?1 IS NULL AND source = ?2 AND line = ?3)
SELECT found.*, (SELECT counted_key FROM ttt_account WHERE game_key = found.game_key),
       (SELECT player FROM ttt_player WHERE id = g.x), (SELECT player FROM ttt_player WHERE id = g.o), NULL,
       (SELECT event FROM ttt_source WHERE name = source) AS event
FROM found LEFT JOIN ttt_game AS g ON g.id = found.game_key WHERE ?4 IS NULL OR event = ?4 ORDER BY source, found.line, game_key;

-- name: find_rulings
-- Likewise, the stale ones first. A ruling is also found at the place of another account of its game.
WITH here AS (
    SELECT game_key FROM ttt_game_subject WHERE source = ?2 AND line = ?3
    UNION
    SELECT game_key FROM ttt_finding WHERE source_id = (SELECT id FROM ttt_source WHERE name = ?2) AND line = ?3)
SELECT source, line, game, game_key, finding_key, (SELECT counted_key FROM ttt_account WHERE game_key = r.game_key), NULL, NULL, id,
       (SELECT event FROM ttt_source WHERE name = source) AS event
FROM ttt_ruling AS r
WHERE (?4 IS NULL OR event = ?4) AND (?1 IS NULL OR game = ?1) AND (?2 IS NULL OR (source = ?2 AND line = ?3) OR game_key IN here OR game_key IN (
    SELECT game_key FROM ttt_account WHERE game IN (SELECT game FROM ttt_account WHERE game_key IN here AND counted_key)))
ORDER BY game_key IS NOT NULL OR finding_key IS NOT NULL, source IS NOT ?2, source, line;

-- name: start_sheet
CREATE TEMP TABLE ttt_sheet (line INTEGER, game TEXT);

-- name: note_sheet_row
-- ?3 is another spelling of the id, if it has one.
INSERT INTO ttt_sheet VALUES (?1, ?2), (NULL, ?3);

-- name: index_sheet_subjects
-- Games have no index on id or line. So one scan copies those that a sheet may mean into a table
-- that has, and that hides the view of the same name.
CREATE TEMP TABLE ttt_game_subject AS SELECT * FROM main.ttt_game_subject
WHERE game IN (SELECT game FROM ttt_sheet) OR line IN (SELECT line FROM ttt_sheet WHERE game IS NULL)
OR game_key IN (SELECT game_key FROM ttt_finding WHERE line IN (SELECT line FROM ttt_sheet WHERE game IS NULL));
CREATE INDEX temp.ttt_subject_game ON ttt_game_subject (game, source);
CREATE INDEX temp.ttt_subject_place ON ttt_game_subject (source, line);
CREATE INDEX temp.ttt_subject_key ON ttt_game_subject (game_key);

-- name: end_sheet
DROP TABLE temp.ttt_game_subject;
DROP TABLE temp.ttt_sheet;

-- name: is_stale_ruling
SELECT EXISTS (SELECT 1 FROM ttt_ruling INDEXED BY ttt_ruling_stale
               WHERE source = ?1 AND line = ?2 AND game_key IS NULL AND finding_key IS NULL
               AND game IS ?3 AND coalesce(result, 'void') = ?4 AND reason = ?5);

-- name: rule_on_subject
-- It takes the place of any other ruling on the subject, or on another account of the same game.
DELETE FROM ttt_ruling WHERE game_key IN (
    SELECT game_key FROM ttt_account WHERE game_key <> ?2 AND game = (SELECT game FROM ttt_account WHERE game_key = ?2 AND counted_key));
DELETE FROM ttt_ruling WHERE (game_key = ?2 OR finding_key = ?3) AND NOT (result IS ?4 AND reason IS ?5);
INSERT INTO ttt_ruling (source, line, game, result, reason, ruled_at, identity, probe, game_key, finding_key)
SELECT source, line, game, ?4, ?5, coalesce(?6, strftime('%Y-%m-%dT%H:%M:%SZ')), identity, probe, game_key, finding_key FROM (
    SELECT * FROM ttt_game_subject WHERE game_key = ?2
    UNION ALL
    SELECT * FROM ttt_row_subject WHERE source = ?1 AND finding_key = ?3)
WHERE NOT EXISTS (SELECT 1 FROM ttt_ruling WHERE game_key = ?2 OR finding_key = ?3);

-- name: undo_ruling
DELETE FROM ttt_ruling WHERE id = ?1;

-- name: rule_on_player
DELETE FROM ttt_ruling WHERE player = ?1 AND reason IS NOT ?2;
INSERT INTO ttt_ruling (player, reason, ruled_at) SELECT ?1, ?2, coalesce(?3, strftime('%Y-%m-%dT%H:%M:%SZ'))
WHERE NOT EXISTS (SELECT 1 FROM ttt_ruling WHERE player = ?1);

-- name: undo_player_ruling
-- By any name of that player.
INSERT OR IGNORE INTO ttt_chore VALUES ('names');
DELETE FROM ttt_ruling WHERE player = ?1 OR (NOT EXISTS (SELECT 1 FROM ttt_ruling WHERE player = ?1) AND player IN (
    SELECT alias FROM ttt_alias WHERE player = coalesce((SELECT player FROM ttt_alias WHERE alias = ?1), ?1)
    UNION ALL SELECT player FROM ttt_alias WHERE alias = ?1));

-- name: source_has_stale_rulings
SELECT EXISTS (SELECT 1 FROM ttt_ruling WHERE source = ?1 AND game_key IS NULL AND finding_key IS NULL);

-- name: sources_with_new_rulings
SELECT DISTINCT source FROM ttt_ruling WHERE twin IS NULL AND player IS NULL ORDER BY 1;

-- name: bind_rulings
-- Gives a stale ruling on source ?1 its subject, if that is there, and a new ruling its `twin`.
WITH loose AS MATERIALIZED (
    SELECT id, identity, probe FROM ttt_ruling
    WHERE source = ?1 AND (twin IS NULL OR (game_key IS NULL AND finding_key IS NULL))),
found AS MATERIALIZED (
    SELECT *, row_number() OVER (PARTITION BY identity ORDER BY line, game_key) - 1 AS twin FROM (
        SELECT * FROM ttt_game_subject WHERE source = ?1 AND probe IN (SELECT probe FROM loose)
        UNION ALL
        SELECT * FROM ttt_row_subject WHERE source = ?1)
    WHERE identity IN (SELECT identity FROM loose)),
bound AS MATERIALIZED (
    SELECT r.id, found.* FROM found CROSS JOIN ttt_ruling AS r ON r.source = ?1 AND r.identity = found.identity
    WHERE +r.id IN (SELECT id FROM loose)
    AND coalesce(r.twin = found.twin, r.game_key IS found.game_key AND r.finding_key IS found.finding_key))
UPDATE ttt_ruling AS r SET (line, game, twin, game_key, finding_key) = (bound.line, bound.game, bound.twin, bound.game_key, bound.finding_key)
FROM bound WHERE r.id = bound.id;

-- name: known_names
-- Those of games, and those that a director has already used.
SELECT name FROM ttt_name UNION ALL SELECT player FROM ttt_alias UNION ALL SELECT alias FROM ttt_alias
UNION ALL SELECT player FROM ttt_ruling WHERE player IS NOT NULL;
