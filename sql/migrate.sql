-- From format 1 to format 2. No game is rewritten.

-- name: view_format_1
-- For a command that only reads: what format 2 adds, as temporary views, which hide main's tables.
CREATE TEMP VIEW ttt_source AS
SELECT id, name, path, bytes, hash, options,
       ttt_saved_flags(saved_flags) AS saved_flags, loaded_at, games, first_game, lowest_id, highest_id, is_compared,
       rows_in_games, rows_unreadable, rows_skipped, 0 AS shared_ids, 1 AS must_read_again, 1 AS has_tallies
FROM main.ttt_source;
CREATE TEMP VIEW ttt_alias AS SELECT alias, player, player AS target FROM main.ttt_alias;
CREATE TEMP VIEW ttt_account (game_key, game, counted_key) AS SELECT 0, 0, 0 WHERE 0;
CREATE TEMP VIEW ttt_varying (source_id, name) AS SELECT 0, '' WHERE 0;
CREATE TEMP VIEW ttt_stored_move (game_key, line, ply, mark, player, action, accepted, extra) AS
SELECT 0, 0, 0, '', '', 0, 0, '' WHERE 0;

-- name: users_triggers
-- Those on the views that are made again, which SQLite drops with them.
SELECT sql || ';' FROM sqlite_schema WHERE type = 'trigger' AND tbl_name COLLATE NOCASE IN ('games', 'pairings');

-- name: migrate_format_1
-- The schema's own script then adds the rest.
ALTER TABLE ttt_source ADD COLUMN shared_ids INTEGER NOT NULL DEFAULT 0;
ALTER TABLE ttt_source ADD COLUMN must_read_again INTEGER NOT NULL DEFAULT 1;
ALTER TABLE ttt_source ADD COLUMN has_tallies INTEGER NOT NULL DEFAULT 1;
ALTER TABLE ttt_alias ADD COLUMN target TEXT;
UPDATE ttt_alias SET target = player;
UPDATE ttt_source SET name = ttt_file_name(name), path = ttt_file_name(path), saved_flags = ttt_saved_flags(saved_flags);
UPDATE ttt_ruling SET source = ttt_file_name(source);
UPDATE ttt_source SET is_compared = 0 WHERE id IN (SELECT source_id FROM ttt_finding WHERE code = 'repeated_game');
DROP TRIGGER ttt_game_changes_kind;
DROP VIEW games;
DROP VIEW pairings;
DROP VIEW ttt_game_subject;
DROP VIEW ttt_any_finding;
