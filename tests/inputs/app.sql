CREATE TABLE users (id INTEGER PRIMARY KEY, name TEXT);
CREATE TABLE games (id INTEGER PRIMARY KEY, x_id REFERENCES users, o_id REFERENCES users);
CREATE TABLE moves (id INTEGER PRIMARY KEY, game_id REFERENCES games, square INTEGER);
INSERT INTO users VALUES (1, 'José'), (2, 'Zoë');
INSERT INTO games VALUES (1, 2, 1);
INSERT INTO moves (game_id, square) VALUES (1, 0), (1, 3), (1, 1), (1, 4), (1, 2);
