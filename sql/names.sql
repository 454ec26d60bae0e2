-- Aliases: those that a user gives, and the spellings that a recount finds.

-- name: alias_player
SELECT player FROM ttt_alias WHERE alias = ?1;

-- name: aliases_given
SELECT alias, target FROM ttt_alias WHERE target IS NOT NULL;

-- name: aliases_by_player
-- Those that a user gave, and their players.
SELECT player, alias FROM ttt_alias WHERE target IS NOT NULL UNION SELECT player, player FROM ttt_alias WHERE target IS NOT NULL;

-- name: aliases_found
SELECT alias FROM ttt_alias WHERE target IS NULL;

-- name: add_alias
-- ?1 is the alias, and ?2 its target.
INSERT OR REPLACE INTO ttt_alias VALUES (?1, ?2, ?2);
INSERT OR IGNORE INTO ttt_chore VALUES ('aliases'), ('names');

-- name: alias_to_undo
-- Its target and its player, if a user gave it; and whether a recount has joined or doubted it.
SELECT a.target, a.player,
       EXISTS (SELECT 1 FROM ttt_alias WHERE target IS NULL AND ?1 IN (alias, player)) OR ?1 IN ttt_apart OR EXISTS (
           SELECT 1 FROM ttt_finding AS f CROSS JOIN ttt_name AS n ON n.id = f.other WHERE code = 'similar_names' AND n.name = ?1)
FROM (SELECT 1) LEFT JOIN ttt_alias AS a ON a.alias = ?1 AND a.target IS NOT NULL;

-- name: undo_alias
-- If ?2, the name stays apart.
DELETE FROM ttt_alias WHERE alias = ?1;
INSERT OR IGNORE INTO ttt_apart SELECT ?1 WHERE ?2;
INSERT OR IGNORE INTO ttt_chore VALUES ('aliases'), ('names');

-- name: delete_alias
DELETE FROM ttt_alias WHERE alias = ?1;

-- name: set_alias_player
INSERT INTO ttt_alias VALUES (?1, ?2, NULL) ON CONFLICT (alias) DO UPDATE SET player = ?2 WHERE player <> ?2;

-- name: add_chore
INSERT OR IGNORE INTO ttt_chore VALUES (?1);

-- name: names_have_changed
-- A source that came is not compared yet, and one that went has left the chore 'repeats'.
SELECT EXISTS (SELECT 1 FROM ttt_chore WHERE name IN ('names', 'repeats')) OR EXISTS (SELECT 1 FROM ttt_source WHERE NOT is_compared);

-- name: start_spellings
-- Earlier formats did not count each name's games.
WITH logged AS (
    SELECT g.id, g.x, g.o FROM ttt_source AS s CROSS JOIN ttt_game AS g ON g.id BETWEEN s.first_game AND s.first_game + s.games - 1
    WHERE s.id IN (SELECT source_id FROM ttt_name WHERE games IS NULL)),
counted AS MATERIALIZED (
    SELECT name, count(*) AS games, min(id) AS first_game
    FROM (SELECT id, x AS name FROM logged UNION ALL SELECT id, o FROM logged) GROUP BY name)
UPDATE ttt_name SET (games, first_game) = (counted.games, counted.first_game) FROM counted WHERE id = counted.name;
DELETE FROM ttt_finding WHERE code = 'similar_names';
DELETE FROM ttt_chore WHERE name = 'names';

-- name: names_given
-- Each with its target, if it is an alias; and whether it stays apart.
SELECT alias, target, 0 FROM ttt_alias WHERE target IS NOT NULL
UNION ALL SELECT name, NULL, 1 FROM ttt_apart
UNION ALL SELECT player, NULL, 0 FROM ttt_ruling WHERE player IS NOT NULL;

-- name: names_logged
SELECT id, name, games FROM ttt_name WHERE id > 0 ORDER BY id;

-- name: names_by_source
SELECT n.name, n.id FROM ttt_source AS s CROSS JOIN ttt_name AS n ON n.source_id = s.id WHERE n.id > 0 ORDER BY s.name, n.id;

-- name: scan_pairs
SELECT count(ttt_note_pair(x, o)) FROM ttt_tally;
SELECT count(ttt_note_pair(x, o))
FROM ttt_source AS s CROSS JOIN ttt_game AS g ON g.id BETWEEN s.first_game AND s.first_game + s.games - 1 WHERE NOT has_tallies;

-- name: insert_similar_names
-- On the first game of ?1, a key of ttt_name.
INSERT INTO ttt_finding (source_id, line, game_key, code, severity, message, other)
SELECT n.source_id, g.line, g.id, ?2, ?3, ?4, n.id FROM ttt_name AS n JOIN ttt_game AS g ON g.id = n.first_game WHERE n.id = ?1;

-- name: spellings_joined
-- Those that the sources from ?1 to ?2 use, or whose player only they have.
SELECT alias, player FROM ttt_alias WHERE target IS NULL
AND (alias IN (SELECT name FROM ttt_name WHERE source_id BETWEEN ?1 AND ?2)
     OR (player IN (SELECT name FROM ttt_name WHERE source_id BETWEEN ?1 AND ?2)
         AND player NOT IN (SELECT name FROM ttt_name WHERE source_id NOT BETWEEN ?1 AND ?2)));

-- name: similar_names_in
SELECT f.line, f.message, s.name FROM ttt_finding AS f CROSS JOIN ttt_source AS s ON s.id = f.source_id
WHERE code = 'similar_names' AND +f.source_id BETWEEN ?1 AND ?2 ORDER BY s.name, f.line LIMIT 5;
