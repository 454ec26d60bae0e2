-- What check and show ask.

-- name: findings
-- Those that follow may be added to its end. The last column is the key of the account that counts.
SELECT source, line, game_key, ply, player, code, severity, message, raw, is_settled,
       coalesce((SELECT counted_key FROM ttt_account AS a WHERE a.game_key = f.game_key), game_key)
FROM ttt_any_finding AS f

-- name: findings_to_list
-- ?1 is ",code,code,", ?2 a source, and ?3 a player: the one at fault, or either if nobody is.
WHERE (?1 IS NULL OR instr(?1, ',' || code || ',')) AND (?2 IS NULL OR source = ?2) AND (?3 IS NULL OR CASE
    WHEN player IS NULL THEN EXISTS (SELECT 1 FROM ttt_game WHERE id = game_key AND (
        x IN (SELECT id FROM ttt_player WHERE player = ?3) OR o IN (SELECT id FROM ttt_player WHERE player = ?3)))
    ELSE player IN (SELECT ?3 UNION SELECT alias FROM ttt_alias AS a WHERE a.player = ?3) END)

-- name: findings_in_order
ORDER BY code <> 'doubtful_reading', source_id, line, id;

-- name: finding_by_key
WHERE source_id = ?1 AND id = ?2;

-- name: findings_of_subject
-- Those in the source ?1 of the game ?2, or the unreadable row ?3.
WHERE source = ?1 AND (game_key = ?2 OR (id = ?3 AND code = 'unreadable_row')) ORDER BY line, id;

-- name: findings_with_players
-- The keys of each, the player at fault, and the two of its game.
SELECT source_id, id, coalesce((SELECT a.player FROM ttt_alias AS a WHERE alias = f.player), f.player),
       (SELECT x FROM ttt_game WHERE id = game_key), (SELECT o FROM ttt_game WHERE id = game_key)
FROM ttt_any_finding AS f;

-- name: accounts_to_show
-- The game ?1 and, if its accounts differ, all the others. Each row also has what the game counts as.
WITH accounts AS MATERIALIZED (
    SELECT game_key, counted_key FROM ttt_account WHERE game = (SELECT game FROM ttt_account WHERE game_key = ?1 AND counted_key)),
shown AS MATERIALIZED (
    SELECT ?1 AS key UNION SELECT game_key FROM accounts
    WHERE EXISTS (SELECT 1 FROM accounts CROSS JOIN ttt_finding USING (game_key) WHERE code = 'conflicting_accounts'))
SELECT g.id, g.source, g.line, g.game, g.event, g.player_x, g.player_o, g.moves, g.board, g.rules, g.verdict, g.claimed,
       (SELECT last_move_is_bad FROM ttt_game AS t JOIN ttt_kind AS k ON k.id = t.kind WHERE t.id = g.id),
       EXISTS (SELECT 1 FROM ttt_finding WHERE game_key = g.id AND (
           code = 'out_of_turn' OR (code IN ('o_started', 'x_started') AND NOT instr(g.moves, ' ')))),
       g.first, (SELECT options FROM ttt_source WHERE name = g.source),
       (SELECT count(*) FROM shown), counted.result, counted.basis,
       (SELECT reason FROM ttt_ruling WHERE game_key = ?1 OR game_key IN (SELECT game_key FROM accounts)),
       counted.id, counted.source, counted.line
FROM shown CROSS JOIN games AS g ON g.id = key
CROSS JOIN games AS counted ON counted.id = coalesce((SELECT counted_key FROM accounts), ?1)
ORDER BY g.source, g.line;
