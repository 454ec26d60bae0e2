-- Lists the bad boards of a table made with .import, and fails if there are any.
--   sqlite3 -bail raw.db '.import --csv log.csv games' '.load tttext' '.read audit_imported_table.sql'
-- .import pads a short row with NULLs, and ttt_valid(NULL) is NULL: hence IS NOT 1.
CREATE TEMP TABLE bad_boards AS
SELECT rowid AS row, board, coalesce(ttt_problem(board), 'The board is missing.') AS problem
FROM games WHERE ttt_valid(board) IS NOT 1;

SELECT * FROM bad_boards;

CREATE TEMP TABLE verdict (bad INTEGER CONSTRAINT every_board_is_valid CHECK (bad = 0));
INSERT INTO verdict SELECT count(*) FROM bad_boards;
