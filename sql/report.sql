-- What the reading commands ask. ttt_in_scope is --where, for a finding's game or source.

-- name: scope_kinds
SELECT k.id, max(k.id) OVER (), s.name, first, rules, result, basis, last_move_is_bad, is_duplicate
FROM ttt_kind AS k JOIN ttt_source AS s ON s.id = k.source_id;

-- name: scope_select
SELECT count(ttt_visit(id, kind, x, o, iif(extra < '', (SELECT json FROM ttt_extra WHERE id = extra), extra))) FROM ttt_game;

-- name: scope_scan
SELECT count(ttt_visit(id, kind, x, o, moves)) FROM ttt_game WHERE moves IS NOT NULL;

-- name: extra_columns
SELECT DISTINCT key FROM ttt_source AS s, games AS g, json_each(g.extra) WHERE g.id = s.first_game AND s.games > 0 LIMIT 200;

-- name: summary_kinds
SELECT id, games, verdict, result, basis FROM ttt_kind WHERE source_id BETWEEN ?1 AND ?2;

-- name: summary_findings
SELECT code, is_settled, count(*) FROM ttt_any_finding WHERE source_id BETWEEN ?1 AND ?2 GROUP BY 1, 2;

-- name: summary_findings_in_scope
SELECT code, is_settled, count(*) FROM ttt_any_finding WHERE ttt_in_scope(game_key, source) GROUP BY 1, 2;

-- name: first_unreadable_rows
SELECT line, message FROM ttt_finding WHERE source_id = ?1 AND code = 'unreadable_row' ORDER BY line LIMIT 5;

-- name: list_findings
-- ?1 is ",code,code,", ?2 a source, and ?3 a player: the one at fault, or either if nobody is.
WITH names AS MATERIALIZED (
    SELECT id, name FROM ttt_name WHERE ?3 IS NOT NULL AND id IN (
        SELECT id FROM ttt_player WHERE player = coalesce((SELECT player FROM ttt_alias WHERE alias = ?3), ?3)))
SELECT source, line, game_key, ply, player, code, severity, message, raw, is_settled FROM ttt_any_finding
WHERE (?1 IS NULL OR instr(?1, ',' || code || ',')) AND (?2 IS NULL OR source = ?2)
AND (?3 IS NULL OR player IN (SELECT name FROM names) OR (player IS NULL AND EXISTS (
    SELECT 1 FROM ttt_game AS g WHERE g.id = game_key AND (x IN (SELECT id FROM names) OR o IN (SELECT id FROM names)))))
ORDER BY code <> 'doubtful_reading', source_id, line, id;

-- name: findings_to_draw
SELECT f.source, f.line, f.message, f.is_settled, g.board, g.moves, g.player_x, g.player_o, f.ply, f.raw
FROM (SELECT * FROM ttt_any_finding WHERE code = ?1 AND ttt_in_scope(game_key, source) LIMIT ?2) AS f
LEFT JOIN games AS g ON g.id = f.game_key;

-- name: faults_by_player
SELECT coalesce((SELECT a.player FROM ttt_alias AS a WHERE alias = f.player), f.player),
       sum(code <> 'rejected_attempt'), sum(code = 'rejected_attempt')
FROM ttt_finding AS f
WHERE f.player IS NOT NULL AND game_key IS NOT NULL AND ttt_in_scope(game_key, NULL)
AND NOT (SELECT is_duplicate FROM ttt_game AS g JOIN ttt_kind AS k ON k.id = g.kind WHERE g.id = game_key)
GROUP BY 1;

-- name: show_game
SELECT game, player_x, player_o, first, moves, board, rules, verdict, claimed, result, basis,
       (SELECT last_move_is_bad FROM ttt_game AS g JOIN ttt_kind AS k ON k.id = g.kind WHERE g.id = ?1),
       (SELECT reason FROM ttt_ruling WHERE game_key = ?1),
       (SELECT code FROM ttt_finding WHERE game_key = ?1 AND code IN ('out_of_turn', 'o_started', 'x_started'))
FROM games WHERE id = ?1;

-- name: show_findings
SELECT source, line, game_key, ply, player, code, severity, message, raw, is_settled FROM ttt_any_finding
WHERE source = ?1 AND (game_key = ?2 OR (id = ?3 AND code = 'unreadable_row')) ORDER BY line, id;

-- name: first_games
SELECT line, game, player_x, player_o, moves, board, verdict, claimed FROM games ORDER BY id LIMIT ?1;

-- name: list_sources
SELECT name, games, count(*) OVER () FROM ttt_source ORDER BY name LIMIT 30;

-- name: list_rulings
SELECT coalesce('all games of ' || player, source || ':' || line), result, reason, count(*) OVER () FROM rulings LIMIT 100;
