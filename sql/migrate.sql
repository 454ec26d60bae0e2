-- From each earlier format to today's. No game is rewritten.

-- name: view_format_1
-- For a command that only reads: what later formats add, as temporary views, which hide main's tables.
-- Each format's views lie over those of the one before.
CREATE TEMP VIEW ttt_source_2 AS
SELECT id, name, path, bytes, hash, options,
       ttt_saved_flags(saved_flags) AS saved_flags, loaded_at, games, first_game, lowest_id, highest_id, is_compared,
       rows_in_games, rows_unreadable, rows_skipped, 0 AS shared_ids, 1 AS must_read_again, 1 AS has_tallies
FROM main.ttt_source;
CREATE TEMP VIEW ttt_alias AS SELECT alias, player, player AS target FROM main.ttt_alias;
CREATE TEMP VIEW ttt_account (game_key, game, counted_key) AS SELECT 0, 0, 0 WHERE 0;
CREATE TEMP VIEW ttt_varying (source_id, name) AS SELECT 0, '' WHERE 0;
CREATE TEMP VIEW ttt_stored_move (game_key, line, ply, mark, player, action, accepted, extra) AS
SELECT 0, 0, 0, '', '', 0, 0, '' WHERE 0;

-- name: view_format_2
CREATE TEMP VIEW IF NOT EXISTS ttt_source_2 AS SELECT * FROM main.ttt_source;
CREATE TEMP VIEW ttt_source_3 AS
SELECT *, NULL AS event, NULL AS games_with_moves, NULL AS games_with_boards, NULL AS kept_columns FROM ttt_source_2;
CREATE TEMP VIEW games AS SELECT *, NULL AS event FROM main.games;
CREATE TEMP VIEW sources AS SELECT *, NULL AS event FROM main.sources;

-- name: view_format_3
CREATE TEMP VIEW IF NOT EXISTS ttt_source_3 AS SELECT * FROM main.ttt_source;
CREATE TEMP VIEW ttt_source AS SELECT *, NULL AS winners_unchecked, NULL AS head, NULL AS opening,
       NULL AS denials_checked, NULL AS loose_names FROM ttt_source_3;
CREATE TEMP VIEW ttt_name AS SELECT *, NULL AS games, NULL AS first_game FROM main.ttt_name;
CREATE TEMP VIEW ttt_apart (name) AS SELECT '' WHERE 0;

-- name: users_triggers
-- Those on the views that the migration from format ?1 makes again, which SQLite drops with them.
SELECT sql || ';' FROM sqlite_schema
WHERE ?1 < 3 AND type = 'trigger' AND tbl_name COLLATE NOCASE IN ('games', 'pairings', 'sources');

-- name: migrate_format_1
-- Each of these leads to the next format, less what the schema's own script adds after the last.
ALTER TABLE ttt_source ADD COLUMN shared_ids INTEGER NOT NULL DEFAULT 0;
ALTER TABLE ttt_source ADD COLUMN must_read_again INTEGER NOT NULL DEFAULT 1;
ALTER TABLE ttt_source ADD COLUMN has_tallies INTEGER NOT NULL DEFAULT 1;
ALTER TABLE ttt_alias ADD COLUMN target TEXT;
UPDATE ttt_alias SET target = player;
UPDATE ttt_source SET name = ttt_file_name(name), path = ttt_file_name(path), saved_flags = ttt_saved_flags(saved_flags);
UPDATE ttt_ruling SET source = ttt_file_name(source);
UPDATE ttt_source SET is_compared = 0 WHERE id IN (SELECT source_id FROM ttt_finding WHERE code = 'repeated_game');
DROP TRIGGER ttt_game_changes_kind;
DROP VIEW ttt_game_subject;
DROP VIEW ttt_any_finding;

-- name: migrate_format_2
ALTER TABLE ttt_source ADD COLUMN event TEXT;
ALTER TABLE ttt_source ADD COLUMN games_with_moves INTEGER;
ALTER TABLE ttt_source ADD COLUMN games_with_boards INTEGER;
ALTER TABLE ttt_source ADD COLUMN kept_columns TEXT;
DROP VIEW games;
DROP VIEW pairings;
DROP VIEW sources;
DROP INDEX IF EXISTS ttt_alias_player;

-- name: migrate_format_3
ALTER TABLE ttt_source ADD COLUMN winners_unchecked INTEGER;
ALTER TABLE ttt_source ADD COLUMN head INTEGER;
ALTER TABLE ttt_source ADD COLUMN opening TEXT;
ALTER TABLE ttt_source ADD COLUMN denials_checked INTEGER;
ALTER TABLE ttt_source ADD COLUMN loose_names TEXT;
ALTER TABLE ttt_name ADD COLUMN games INTEGER;
ALTER TABLE ttt_name ADD COLUMN first_game INTEGER;
DROP INDEX IF EXISTS ttt_alias_target;
DROP VIEW IF EXISTS ttt_move;
