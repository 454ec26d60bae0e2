-- Format 1. Users read the views. The ttt_ tables behind them are narrow so that they load fast,
-- and nothing here calls the extension, so any SQLite client can read, dump and restore them.

-- name: schema
CREATE TABLE ttt_format (version INTEGER NOT NULL);
INSERT INTO ttt_format VALUES (1);

CREATE TABLE ttt_source (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL UNIQUE,
    path TEXT,                 -- relative to the database's folder; NULL for a pipe
    bytes INTEGER,
    hash TEXT,
    options TEXT,
    saved_flags TEXT,          -- what a reload with no flags goes by
    loaded_at TEXT,
    games INTEGER,
    first_game INTEGER,        -- a source's games have consecutive keys
    lowest_id INTEGER,         -- the range of its logged ids; all integers if some id is text
    highest_id INTEGER,
    is_compared INTEGER NOT NULL DEFAULT 0, -- with the other sources, for repeated_game
    rows_in_games INTEGER,
    rows_unreadable INTEGER,
    rows_skipped INTEGER
);
CREATE INDEX ttt_source_path ON ttt_source (path);
CREATE INDEX ttt_source_hash ON ttt_source (hash);

-- Names, repeated extras and kinds are numbered for each source apart. A load then never has to
-- look one up, and a merge only adds an offset.
CREATE TABLE ttt_name (id INTEGER PRIMARY KEY, source_id INTEGER NOT NULL, name TEXT NOT NULL);
CREATE INDEX ttt_name_source ON ttt_name (source_id);

CREATE TABLE ttt_extra (id INTEGER PRIMARY KEY, source_id INTEGER NOT NULL, json TEXT NOT NULL);
CREATE INDEX ttt_extra_source ON ttt_extra (source_id);

CREATE TABLE ttt_kind (
    id INTEGER PRIMARY KEY,
    source_id INTEGER NOT NULL,
    first TEXT,
    rules TEXT,
    verdict TEXT,
    claimed TEXT,
    result TEXT,
    basis TEXT,
    has_id INTEGER,
    last_move_is_bad INTEGER,
    is_duplicate INTEGER,
    unruled INTEGER,           -- for the kind that a ruling gives a game: the kind that it had
    games INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX ttt_kind_source ON ttt_kind (source_id);

-- The board comes first because it is scanned most. `game` is an integer where that prints the
-- same, and `extra` is JSON or a key of ttt_extra, so neither has a type.
CREATE TABLE ttt_game (id INTEGER PRIMARY KEY, board TEXT, moves, game, line, x, o, kind, extra);

CREATE TABLE ttt_finding (
    id INTEGER PRIMARY KEY,
    source_id INTEGER NOT NULL,
    line INTEGER,
    game_key INTEGER,
    ply INTEGER,
    player TEXT,
    code TEXT NOT NULL,
    severity TEXT NOT NULL,
    message TEXT NOT NULL,
    raw TEXT,
    other INTEGER,             -- the earlier game of a replayed_game; the other source of a repeated_game
    is_settled INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX ttt_finding_place ON ttt_finding (source_id, line);

-- Results between named players, so that standings never scan the games.
CREATE TABLE ttt_tally (
    source_id INTEGER, x INTEGER, o INTEGER, first TEXT, -- first is '' if it is not known
    x_wins INTEGER, o_wins INTEGER, draws INTEGER, uncounted INTEGER,
    x_forfeits INTEGER, o_forfeits INTEGER,
    PRIMARY KEY (source_id, x, o, first)
) WITHOUT ROWID;

CREATE TRIGGER ttt_game_changes_kind AFTER UPDATE OF kind ON ttt_game WHEN new.kind <> old.kind
BEGIN
    UPDATE ttt_kind SET games = games - 1 WHERE id = old.kind;
    UPDATE ttt_kind SET games = games + 1 WHERE id = new.kind;
    UPDATE ttt_tally SET (x_wins, o_wins, draws, uncounted, x_forfeits, o_forfeits) = (
        SELECT x_wins + (now.result IS 'X') - (was.result IS 'X'),
               o_wins + (now.result IS 'O') - (was.result IS 'O'),
               draws + (now.result IS 'D') - (was.result IS 'D'),
               uncounted + (now.result IS NULL) - (was.result IS NULL),
               x_forfeits + (now.basis || now.result IS 'forfeitO') - (was.basis || was.result IS 'forfeitO'),
               o_forfeits + (now.basis || now.result IS 'forfeitX') - (was.basis || was.result IS 'forfeitX')
        FROM ttt_kind AS was, ttt_kind AS now WHERE was.id = old.kind AND now.id = new.kind)
    WHERE (source_id, x, o, first) =
          (SELECT source_id, new.x, new.o, coalesce(first, '') FROM ttt_kind WHERE id = new.kind);
END;

CREATE TABLE ttt_standing (
    place INTEGER PRIMARY KEY,
    rank INTEGER, player TEXT, games INTEGER, wins INTEGER, draws INTEGER, losses INTEGER,
    points REAL, score REAL, sonneborn_berger REAL, forfeits INTEGER, uncounted INTEGER,
    games_first INTEGER, points_first REAL, decided_by TEXT
);

-- A ruling is on a game, on an unreadable row, or on all the games of a player.
CREATE TABLE ttt_ruling (
    id INTEGER PRIMARY KEY,
    source TEXT,               -- by name, since it outlives the source's row
    line INTEGER,
    game TEXT,
    player TEXT,
    result TEXT,               -- NULL voids
    reason TEXT,
    ruled_at TEXT,
    identity TEXT,             -- as in ttt_game_subject
    probe TEXT,
    twin INTEGER,              -- how many subjects with that identity come before it
    game_key INTEGER,          -- what it applies to now; both are NULL if it is stale
    finding_key INTEGER
);

CREATE TABLE ttt_ruled (game_key INTEGER PRIMARY KEY, result TEXT);

CREATE TABLE ttt_alias (alias TEXT PRIMARY KEY, player TEXT NOT NULL) WITHOUT ROWID;

-- Scalar subqueries cost nothing when their column is not used, and joins would.
CREATE VIEW games AS
SELECT g.id,
       (SELECT s.name FROM ttt_kind AS k JOIN ttt_source AS s ON s.id = k.source_id WHERE k.id = g.kind) AS source,
       CAST(g.line AS INTEGER) AS line,
       CAST(g.game AS TEXT) AS game,
       (SELECT name FROM ttt_name WHERE id = g.x) AS player_x,
       (SELECT name FROM ttt_name WHERE id = g.o) AS player_o,
       (SELECT first FROM ttt_kind WHERE id = g.kind) AS first,
       CAST(g.moves AS TEXT) AS moves,
       g.board,
       (SELECT rules FROM ttt_kind WHERE id = g.kind) AS rules,
       (SELECT verdict FROM ttt_kind WHERE id = g.kind) AS verdict,
       (SELECT claimed FROM ttt_kind WHERE id = g.kind) AS claimed,
       (SELECT result FROM ttt_kind WHERE id = g.kind) AS result,
       (SELECT basis FROM ttt_kind WHERE id = g.kind) AS basis,
       iif(typeof(g.extra) = 'integer', (SELECT json FROM ttt_extra WHERE id = g.extra), g.extra) AS extra
FROM ttt_game AS g;

-- What a ruling can be on. `identity` is how it is found again after a reload, and `probe` is a
-- cheap part of that, to narrow the search. They are two views because SQLite would work out
-- every identity of a union before it looked at a WHERE.
CREATE VIEW ttt_game_subject AS
SELECT s.name AS source, g.line, CAST(g.game AS TEXT) AS game, g.id AS game_key, NULL AS finding_key,
       coalesce(g.moves, g.board, '') AS probe,
       quote(iif((SELECT has_id FROM ttt_kind WHERE id = g.kind), CAST(g.game AS TEXT), NULL))
       || ',' || quote((SELECT name FROM ttt_name WHERE id = g.x))
       || ',' || quote((SELECT name FROM ttt_name WHERE id = g.o))
       || ',' || quote(g.moves) || ',' || quote(g.board) AS identity
FROM ttt_source AS s CROSS JOIN ttt_game AS g ON g.id BETWEEN s.first_game AND s.first_game + s.games - 1;

CREATE VIEW ttt_row_subject AS
SELECT s.name AS source, f.line, NULL AS game, NULL AS game_key, f.id AS finding_key, '' AS probe,
       hex(f.raw) AS identity
FROM ttt_source AS s CROSS JOIN ttt_finding AS f ON f.source_id = s.id
WHERE f.code = 'unreadable_row' AND f.game_key IS NULL;

CREATE VIEW ttt_any_finding AS
SELECT s.name AS source, f.line, f.game_key, f.ply, f.player, f.code, f.severity, f.message, f.raw,
       f.is_settled, s.id AS source_id, f.id
FROM ttt_source AS s CROSS JOIN ttt_finding AS f ON f.source_id = s.id
UNION ALL
SELECT source, line, NULL, NULL, NULL, 'stale_ruling', 'error',
       'the ruling on ' || coalesce('game ' || game, 'this row') || ' (' || coalesce(result, 'void')
       || ') is not applied, because that is gone or has changed; take it back with ttt rule --undo',
       NULL, 0, 1 << 62, id
FROM ttt_ruling WHERE player IS NULL AND game_key IS NULL AND finding_key IS NULL;

CREATE VIEW findings AS
SELECT source, line, game_key, ply, player, code, severity, message, raw FROM ttt_any_finding;

CREATE VIEW sources AS
SELECT name AS source, bytes, hash, games, options, loaded_at, rows_in_games, rows_unreadable, rows_skipped
FROM ttt_source;

CREATE VIEW ttt_player AS
SELECT id, coalesce((SELECT player FROM ttt_alias WHERE alias = name), name) AS player FROM ttt_name;

CREATE VIEW pairings AS
SELECT x.player AS player_x, o.player AS player_o, sum(x_wins + o_wins + draws) AS games,
       sum(x_wins) AS x_wins, sum(o_wins) AS o_wins, sum(draws) AS draws
FROM ttt_tally AS t JOIN ttt_player AS x ON x.id = t.x JOIN ttt_player AS o ON o.id = t.o
WHERE x.player <> o.player AND x_wins + o_wins + draws > 0
GROUP BY 1, 2;

CREATE VIEW standings AS
SELECT rank, player, games, wins, draws, losses, points, score, sonneborn_berger, forfeits, uncounted,
       games_first, points_first, decided_by
FROM ttt_standing ORDER BY place;

CREATE VIEW rulings AS
SELECT source, line, game, player, coalesce(result, 'void') AS result, reason, ruled_at FROM ttt_ruling;

CREATE VIEW aliases AS SELECT alias, player FROM ttt_alias;

-- name: stamp
-- A dump leaves these two out, so every write puts them back. The id spells "ttt!".
PRAGMA main.application_id = 1953788961;
PRAGMA main.user_version = 1;

-- name: identify
SELECT (SELECT count(*) FROM sqlite_schema),
       EXISTS (SELECT 1 FROM sqlite_schema WHERE name = 'ttt_format'),
       EXISTS (SELECT 1 FROM sqlite_schema WHERE name = 'games' COLLATE NOCASE),
       (SELECT user_version FROM pragma_user_version),
       (SELECT application_id = 1953788961 FROM pragma_application_id);

-- name: format_version
SELECT max(version) FROM ttt_format;
