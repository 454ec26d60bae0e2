-- Results by first move, with rotations and reflections counted together: corner, edge, centre.
SELECT ttt_canonical(after) AS opening,
       count(*) AS games,
       sum(result = 'X') AS x_wins,
       sum(result = 'D') AS draws,
       sum(result = 'O') AS o_wins
FROM games, ttt_replay(moves, rules)
WHERE ply = 1 AND problem IS NULL AND result IS NOT NULL
GROUP BY opening
ORDER BY games DESC, opening;
