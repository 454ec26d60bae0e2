-- A game as a reset, step, done loop. Both sides play ttt_best; put your own policy in its place.
WITH RECURSIVE episode (step, action, board) AS (
    SELECT 0, NULL, ttt_new()                                            -- reset
    UNION ALL
    SELECT step + 1, ttt_best(board), ttt_next(board, ttt_best(board))   -- step
    FROM episode WHERE ttt_status(board) = 'unfinished'                  -- until done
)
SELECT step, action, board,
       ttt_status(board) <> 'unfinished' AS done,
       nullif(ttt_status(board), 'unfinished') AS winner
FROM episode;
