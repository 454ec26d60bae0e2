-- Counts the positions and games of 3x3 tic-tac-toe by walking every line of play.
WITH RECURSIVE paths (board, ply) AS (
    SELECT ttt_new(), 0
    UNION ALL
    SELECT after, ply + 1 FROM paths, ttt_moves(board)
),
positions AS MATERIALIZED (
    SELECT board, ply, count(*) AS ways, ttt_status(board) AS status FROM paths GROUP BY board
),
endings AS (
    SELECT *, CASE status WHEN 'X' THEN 'x_wins' WHEN 'O' THEN 'o_wins' ELSE 'draws' END AS outcome
    FROM positions WHERE status <> 'unfinished'
)
SELECT 'positions' AS quantity, count(*) AS value FROM positions
UNION ALL SELECT 'positions_up_to_symmetry', count(DISTINCT ttt_canonical(board)) FROM positions
UNION ALL SELECT 'positions_ply_' || ply, count(*) FROM positions GROUP BY ply
UNION ALL SELECT 'unfinished_positions', count(*) FROM positions WHERE status = 'unfinished'
UNION ALL SELECT 'terminal_positions', count(*) FROM endings
UNION ALL SELECT 'terminal_' || outcome, count(*) FROM endings GROUP BY outcome
UNION ALL SELECT 'games', sum(ways) FROM endings
UNION ALL SELECT 'games_' || outcome, sum(ways) FROM endings GROUP BY outcome
UNION ALL SELECT 'games_length_' || ply, sum(ways) FROM endings GROUP BY ply;
