-- Each player's blunders and misses in a database made by ttt load, the cleanest first. It counts as
-- ttt accuracy does: after aliases, each game once, and every legal move, whatever the ruling.
WITH judged AS (
    SELECT coalesce(iif(mark = 'X', player_x, player_o), '(unnamed ' || mark || ')') AS name,
           blunder, missed_win, missed_block
    FROM games AS g, ttt_replay(g.moves, g.rules) AS m
    WHERE problem IS NULL
    AND coalesce(basis, '') NOT IN ('other_account', 'conflict')
    AND g.id NOT IN (SELECT game_key FROM findings WHERE code = 'duplicate_game')
    -- A move out of turn is stored as a bare square, so only its finding shows it.
    AND NOT (verdict = 'illegal' AND g.id || ':' || m.ply IN (
        SELECT game_key || ':' || ply FROM findings WHERE code IN ('out_of_turn', 'o_started', 'x_started') AND ply > 0)
        AND m.ply > length(g.moves) - length(replace(g.moves, ' ', ''))))
SELECT coalesce((SELECT player FROM aliases WHERE alias = name), name) AS player,
       count(*) AS moves,
       sum(blunder) AS blunders,
       sum(missed_win) AS missed_wins,
       sum(missed_block) AS missed_blocks,
       round(100 * avg(blunder), 1) AS blunder_percent
FROM judged
GROUP BY 1
HAVING lower(player) <> 'bye'
ORDER BY avg(blunder) NULLS LAST, player;
