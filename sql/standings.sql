-- The players, their meetings, and the stored table.

-- name: league_players
SELECT id, player FROM ttt_player WHERE id > 0 ORDER BY id;

-- name: clear_standings
DELETE FROM ttt_standing;

-- name: insert_standing
INSERT INTO ttt_standing VALUES (NULL, ?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14);
