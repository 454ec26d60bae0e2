-- What the reading commands ask.

-- name: scope_kinds
SELECT k.id, max(k.id) OVER (), s.name, first, rules, verdict, claimed, result, basis, last_move_is_bad, is_duplicate, k.games
FROM ttt_kind AS k JOIN ttt_source AS s ON s.id = k.source_id;

-- name: scope_scan
-- The function is handed each row, and gives NULL. Its arguments after the moves go in place of %s.
SELECT 1 FROM ttt_game WHERE id BETWEEN ?1 AND ?2 AND ttt_visit(id, kind, x, o, moves%s);

-- name: scope_columns
SELECT id, extra, game, board FROM ttt_game WHERE id >= ?1;

-- name: shared_extra
SELECT json FROM ttt_extra WHERE id = ?1;

-- name: scope_keys
SELECT (SELECT min(id) FROM ttt_game), (SELECT max(id) FROM ttt_game);

-- name: bad_moves
-- A finding names the player at fault. Where that one has no name, the logged move gives its side.
-- To start is a bad move only where the game was stopped for it.
SELECT * FROM (
    SELECT game_key, coalesce((SELECT a.player FROM ttt_alias AS a WHERE alias = f.player), f.player) AS name, ply,
           code = 'rejected_attempt',
           CASE WHEN f.player IS NOT NULL THEN NULL WHEN code = 'o_started' THEN 'O' WHEN code = 'x_started' THEN 'X'
                WHEN code IN ('rejected_attempt', 'unreadable_row', 'occupied_square', 'off_board', 'out_of_turn', 'move_after_end')
                THEN (SELECT mark FROM ttt_stored_move AS m
                      WHERE m.game_key = f.game_key AND m.ply = f.ply AND m.line = f.line AND m.player IS NULL
                      AND accepted = (code <> 'rejected_attempt')) END AS side
    FROM ttt_finding AS f WHERE game_key IS NOT NULL AND (code NOT IN ('o_started', 'x_started', 'wrong_done') OR (
        SELECT verdict = 'illegal' AND NOT instr(coalesce(moves, ''), ' ') FROM games WHERE id = game_key AND code <> 'wrong_done'))
    ORDER BY game_key, ply, line, id)
WHERE name IS NOT NULL OR side IS NOT NULL;

-- name: log_names
SELECT name FROM ttt_source UNION SELECT source FROM ttt_ruling WHERE source IS NOT NULL;

-- name: log_styles
SELECT id, name, event, options FROM ttt_source;

-- name: extras_of_log
-- Of its games and, if ?2 is set, of its moves.
SELECT g.extra FROM ttt_source AS s CROSS JOIN games AS g ON g.id BETWEEN s.first_game AND s.first_game + s.games - 1 WHERE s.id = ?1
UNION ALL
SELECT m.extra FROM ttt_source AS s CROSS JOIN ttt_stored_move AS m ON m.game_key BETWEEN s.first_game AND s.first_game + s.games - 1
WHERE s.id = ?1 AND ?2;

-- name: other_accounts
SELECT a.counted_key, g.id, g.source, g.extra FROM ttt_account AS a CROSS JOIN games AS g ON g.id = a.game_key
WHERE a.counted_key <> a.game_key ORDER BY 1, 2;

-- name: rows_of_game
-- With their squares only if ?2 is set.
SELECT ply, mark, accepted, extra, iif(?2, coalesce(action, -1), -1) FROM ttt_stored_move WHERE game_key = ?1;

-- name: column_varies
SELECT ?1 IN (SELECT name FROM ttt_varying);

-- name: varying_columns
SELECT DISTINCT name FROM ttt_varying;

-- name: extras_with_text
SELECT json FROM ttt_extra WHERE instr(json, ?1)
UNION ALL SELECT extra FROM ttt_game WHERE extra >= '' AND instr(extra, ?1);

-- name: doubtful_readings
SELECT (SELECT name FROM ttt_source WHERE id = source_id), message FROM ttt_finding
WHERE code = 'doubtful_reading' AND NOT is_settled ORDER BY 1;

-- name: summary_kinds
SELECT games, verdict, basis, first IS 'O' FROM ttt_kind WHERE source_id BETWEEN ?1 AND ?2;

-- name: winners_unchecked
SELECT name, winners_unchecked FROM ttt_source WHERE id BETWEEN ?1 AND ?2 AND winners_unchecked;

-- name: summary_findings
SELECT code, is_settled, count(*) FROM ttt_any_finding WHERE source_id BETWEEN ?1 AND ?2 GROUP BY 1, 2;

-- name: first_unreadable_rows
SELECT line, message FROM ttt_finding WHERE source_id = ?1 AND code = 'unreadable_row' ORDER BY line LIMIT 5;

-- name: game_to_draw
SELECT board, moves, player_x, player_o FROM games WHERE id = ?1;

-- name: game_to_list
-- Its id and line, whether a game beside it in its log starts on that line too, and the rest of its row.
SELECT game, line, EXISTS (
    SELECT 1 FROM ttt_game AS near WHERE near.id BETWEEN ?1 - 1 AND ?1 + 1 AND near.id <> ?1 AND near.line = g.line
    AND (SELECT source_id FROM ttt_kind WHERE id = near.kind) = (SELECT source_id FROM ttt_kind WHERE id = g.kind)),
    board, claimed, rules
FROM ttt_game AS g CROSS JOIN ttt_kind AS k ON k.id = g.kind WHERE g.id = ?1;

-- name: shared_game_ids
SELECT CAST(game AS TEXT) FROM ttt_game WHERE kind NOT IN (SELECT id FROM ttt_kind WHERE basis = 'other_account')
GROUP BY 1 HAVING count(*) > 1;

-- name: first_games
SELECT line, game, player_x, player_o, moves, board, verdict, claimed FROM games ORDER BY id LIMIT ?1;

-- name: list_rulings
SELECT coalesce('all games of ' || player, source || ':' || line), result, reason FROM rulings;

-- name: create_blunders
-- In a temporary database of its own, which is never committed.
BEGIN;
CREATE TABLE blunder (board TEXT, mover INTEGER, square INTEGER, times INTEGER);

-- name: insert_blunder
INSERT INTO blunder VALUES (?1, ?2, ?3, ?4);

-- name: mistakes
-- `commonest` holds a count and a square, so that its greatest is the lowest of the commonest squares.
SELECT board, mover, 31 - max(commonest) % 32, sum(times), count(*) OVER ()
FROM (SELECT board, mover, sum(times) AS times, 32 * sum(times) + 31 - square AS commonest
      FROM blunder GROUP BY board, mover, square)
GROUP BY board, mover ORDER BY 4 DESC, board, mover;
