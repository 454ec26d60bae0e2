CREATE TABLE games (
    id INTEGER PRIMARY KEY,
    board TEXT NOT NULL CHECK (ttt_valid(board)),
    status TEXT AS (ttt_status(board)) STORED
);
CREATE INDEX games_by_position ON games (ttt_canonical(board));
CREATE TABLE moves (game INTEGER REFERENCES games, action INTEGER);
CREATE TRIGGER play AFTER INSERT ON moves BEGIN
    UPDATE games SET board = ttt_next(board, new.action) WHERE id = new.game;
END;
