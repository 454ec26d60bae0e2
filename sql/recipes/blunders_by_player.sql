-- Each player's blunders and misses in a database made by ttt load, the cleanest first.
SELECT iif(mark = 'X', player_x, player_o) AS player,
       count(*) AS moves,
       sum(blunder) AS blunders,
       sum(missed_win) AS missed_wins,
       sum(missed_block) AS missed_blocks,
       round(100 * avg(blunder), 1) AS blunder_percent
FROM games, ttt_replay(moves, rules)
WHERE verdict <> 'illegal'
GROUP BY player
ORDER BY avg(blunder) NULLS LAST, player;
