-- What the search for causes asks.

-- name: logs_with_faults
-- Those from ?1 to ?2 that have ?3 findings or more. The index alone answers that.
SELECT id, name, options, first_game, games, NOT must_read_again FROM ttt_source AS s
WHERE id BETWEEN ?1 AND ?2 AND EXISTS (SELECT 1 FROM ttt_finding WHERE source_id = s.id LIMIT 1 OFFSET ?3 - 1)
ORDER BY id;

-- name: faults_of_log
SELECT game_key, code, ply, line, coalesce((SELECT a.player FROM ttt_alias AS a WHERE alias = f.player), f.player)
FROM ttt_finding AS f WHERE source_id = ?1 AND game_key IS NOT NULL AND code <> 'rejected_attempt';

-- name: kinds_of_log
SELECT id, first, rules, verdict, claimed, last_move_is_bad FROM ttt_kind WHERE source_id = ?1;

-- name: players_of_log
SELECT id, coalesce((SELECT player FROM ttt_alias WHERE alias = name), name) FROM ttt_name WHERE source_id = ?1;

-- name: games_from
SELECT kind, moves, board, x, o FROM ttt_game WHERE id >= ?1;

-- name: packed_moves_of_game
-- The view ttt_move takes ten times as long to unpack them.
SELECT marks, actions, line + substr(lines, -length(lines) / length(marks)) FROM ttt_packed_moves
WHERE id >= ?1 << 20 AND id < (?1 + 1) << 20;
