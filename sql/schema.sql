-- Format 4. Users read the views. The ttt_ tables behind them are narrow so that they load fast.
-- Nothing here calls the extension, a JSON function or iif, or stores a control character, so any
-- SQLite client can read, dump and restore it. The script makes only what is missing, so that the
-- migration can run it too.

-- name: schema
CREATE TABLE IF NOT EXISTS ttt_format (version INTEGER NOT NULL);
DELETE FROM ttt_format;
INSERT INTO ttt_format VALUES (4);

CREATE TABLE IF NOT EXISTS ttt_source (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL UNIQUE,
    path TEXT,                 -- relative to the database's folder; NULL for a pipe
    bytes INTEGER,
    hash TEXT,
    options TEXT,
    saved_flags TEXT,          -- the flags that its user gave; formats 1 and 2 added those that they found
    loaded_at TEXT,
    games INTEGER,
    first_game INTEGER,        -- a source's games have consecutive keys
    lowest_id INTEGER,         -- the range of its logged ids; all integers if some id is text
    highest_id INTEGER,
    is_compared INTEGER NOT NULL DEFAULT 0, -- with the other sources, for repeated_game
    rows_in_games INTEGER,
    rows_unreadable INTEGER,
    rows_skipped INTEGER,
    shared_ids INTEGER NOT NULL DEFAULT 0,
    must_read_again INTEGER NOT NULL DEFAULT 1, -- it was stored in format 1, with no ttt_packed_moves
    has_tallies INTEGER NOT NULL DEFAULT 1,     -- if not, too many pairs met for them to save time
    event TEXT,
    games_with_moves INTEGER,  -- these three are NULL if it was stored in format 1 or 2
    games_with_boards INTEGER,
    kept_columns TEXT,         -- a JSON list of the names of the columns that have no role
    winners_unchecked INTEGER, -- games in which the logged result told who started; NULL before format 4
    head INTEGER,              -- these two stand for its first bytes and games, as pipeline/store/growth.h says;
    opening TEXT,              -- the head is 0 if it is not known, and NULL if it is of no use
    denials_checked INTEGER,   -- finished games whose result only says who did not win
    loose_names TEXT           -- results and starters that an alias may explain: see pipeline/base/namesakes.h
);
CREATE INDEX IF NOT EXISTS ttt_source_path ON ttt_source (path);
CREATE INDEX IF NOT EXISTS ttt_source_hash ON ttt_source (hash);
CREATE INDEX IF NOT EXISTS ttt_source_head ON ttt_source (head, bytes) WHERE head IS NOT NULL;
CREATE INDEX IF NOT EXISTS ttt_source_opening ON ttt_source (opening) WHERE opening IS NOT NULL;

-- Names, repeated extras and kinds are numbered for each source apart. A load then never has to
-- look one up, and a merge only adds an offset.
CREATE TABLE IF NOT EXISTS ttt_name (
    id INTEGER PRIMARY KEY,
    source_id INTEGER NOT NULL,
    name TEXT NOT NULL,
    games INTEGER,             -- how often it is logged as X or O, whether those games count or not
    first_game INTEGER
);
CREATE INDEX IF NOT EXISTS ttt_name_source ON ttt_name (source_id);

CREATE TABLE IF NOT EXISTS ttt_extra (id INTEGER PRIMARY KEY, source_id INTEGER NOT NULL, json TEXT NOT NULL);
CREATE INDEX IF NOT EXISTS ttt_extra_source ON ttt_extra (source_id);

CREATE TABLE IF NOT EXISTS ttt_kind (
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
    is_duplicate INTEGER,      -- its moves are not judged: a repeat, another account, or in dispute
    unruled INTEGER,           -- for a kind that a ruling or another account gives: the kind as logged
    games INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX IF NOT EXISTS ttt_kind_source ON ttt_kind (source_id);

-- The board comes first because it is scanned most. `game` is an integer where that prints the
-- same, and `extra` is JSON or a key of ttt_extra, so neither has a type.
CREATE TABLE IF NOT EXISTS ttt_game (id INTEGER PRIMARY KEY, board TEXT, moves, game, line, x, o, kind, extra);

CREATE TABLE IF NOT EXISTS ttt_finding (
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
    other INTEGER,             -- the earlier game of a replayed_game; the ttt_name of similar_names
    is_settled INTEGER NOT NULL DEFAULT 0 -- 1 by a ruling; 2 if another account makes it untrue
);
CREATE INDEX IF NOT EXISTS ttt_finding_place ON ttt_finding (source_id, line);
CREATE INDEX IF NOT EXISTS ttt_finding_game ON ttt_finding (game_key);
CREATE INDEX IF NOT EXISTS ttt_finding_other ON ttt_finding (other) WHERE other IS NOT NULL;
CREATE INDEX IF NOT EXISTS ttt_finding_of_names ON ttt_finding (code) WHERE code = 'similar_names';

-- Results between named players, so that standings need not scan the games.
CREATE TABLE IF NOT EXISTS ttt_tally (
    source_id INTEGER, x INTEGER, o INTEGER, first TEXT, -- first is '' if it is not known
    x_wins INTEGER, o_wins INTEGER, draws INTEGER, uncounted INTEGER,
    x_forfeits INTEGER, o_forfeits INTEGER,
    PRIMARY KEY (source_id, x, o, first)
) WITHOUT ROWID;

CREATE TABLE IF NOT EXISTS ttt_standing (
    place INTEGER PRIMARY KEY,
    rank INTEGER, player TEXT, games INTEGER, wins INTEGER, draws INTEGER, losses INTEGER,
    points REAL, score REAL, sonneborn_berger REAL, forfeits INTEGER, uncounted INTEGER,
    games_first INTEGER, points_first REAL, decided_by TEXT
);

-- A ruling is on a game, on an unreadable row, or on all the games of a player.
CREATE TABLE IF NOT EXISTS ttt_ruling (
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
    twin INTEGER,              -- how many subjects with that identity come before it; set by the commit
    game_key INTEGER,          -- what it applies to now; both are NULL if it is stale
    finding_key INTEGER
);
CREATE INDEX IF NOT EXISTS ttt_ruling_identity ON ttt_ruling (source, identity);
CREATE INDEX IF NOT EXISTS ttt_ruling_game ON ttt_ruling (game_key) WHERE game_key IS NOT NULL;
CREATE INDEX IF NOT EXISTS ttt_ruling_row ON ttt_ruling (finding_key) WHERE finding_key IS NOT NULL;
CREATE INDEX IF NOT EXISTS ttt_ruling_player ON ttt_ruling (player) WHERE player IS NOT NULL;
CREATE INDEX IF NOT EXISTS ttt_ruling_stale ON ttt_ruling (source, line) WHERE game_key IS NULL AND finding_key IS NULL;

-- Each game that a ruling reaches: its own, its player's, or that of another account of it.
CREATE TABLE IF NOT EXISTS ttt_ruled (game_key INTEGER PRIMARY KEY, result TEXT);

-- `target` is the name that was given, which may be an alias too; `player` is where the chain ends.
-- An alias with no target is another spelling of its player, which the commit found.
CREATE TABLE IF NOT EXISTS ttt_alias (alias TEXT PRIMARY KEY, player TEXT NOT NULL, target TEXT) WITHOUT ROWID;

-- The names that a user has said are no other spelling of any name.
CREATE TABLE IF NOT EXISTS ttt_apart (name TEXT PRIMARY KEY) WITHOUT ROWID;

-- Who is void as a player, as keys of ttt_name, when results were last recounted.
CREATE TABLE IF NOT EXISTS ttt_withdrawn (name_id INTEGER PRIMARY KEY);

-- The games that have an id in sources with shared ids. `counted_key` is the account that stands
-- for them all, or NULL while no other source has the id. In an event, `game` is a blob of the
-- event's quoted name and the id, so it equals no id of another event.
CREATE TABLE IF NOT EXISTS ttt_account (game_key INTEGER PRIMARY KEY, game, counted_key INTEGER);
CREATE INDEX IF NOT EXISTS ttt_account_game ON ttt_account (game);

-- What a write leaves for its commit to do: games to recount, and chores. Both are empty after it.
CREATE TABLE IF NOT EXISTS ttt_pending (game_key INTEGER PRIMARY KEY);
CREATE TABLE IF NOT EXISTS ttt_chore (name TEXT PRIMARY KEY) WITHOUT ROWID;

-- Up to 64 logged moves of one game. A game on one row has none here, unless it is illegal.
-- `marks` has a letter a move, in lower case if it was refused. Each list has a number a move, all
-- of one width. A move's bytes of `texts` are the name of its mover, if that is not the player of
-- its mark, and then its other columns: a format that printf fills with the source's keys.
-- A long value of the whole game, such as a prompt, is not kept again for each move: the other
-- columns are then the first `head` bytes of the game's extra, the move's bytes, and the last `tail`.
CREATE TABLE IF NOT EXISTS ttt_packed_moves (
    id INTEGER PRIMARY KEY,    -- the game's key << 20, plus a count of its earlier rows here
    source_id INTEGER,
    line INTEGER,              -- what `lines` count from
    marks TEXT,
    plies TEXT,
    actions TEXT,              -- from 1; 0 is no square
    lines TEXT,
    starts TEXT,               -- each of these three is NULL if all its numbers are 0
    name_sizes TEXT,
    extra_sizes TEXT,
    width INTEGER,             -- of the numbers in those three
    texts BLOB,
    head INTEGER,              -- these two are NULL unless the moves share much with their game
    tail INTEGER
);

-- The JSON that stands before each value, such as {"model":" and ","seconds":"
CREATE TABLE IF NOT EXISTS ttt_move_keys (source_id INTEGER PRIMARY KEY, k1, k2, k3, k4, k5, k6, k7, k8, k9, k10, k11, k12);

-- The other columns whose values differ within some game.
CREATE TABLE IF NOT EXISTS ttt_varying (source_id INTEGER, name TEXT, PRIMARY KEY (source_id, name)) WITHOUT ROWID;

-- 0 to 63, for the views that unpack moves.
CREATE TABLE IF NOT EXISTS ttt_number (n INTEGER PRIMARY KEY);
WITH RECURSIVE counted (n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM counted WHERE n < 63)
INSERT OR IGNORE INTO ttt_number SELECT n FROM counted;

CREATE TRIGGER IF NOT EXISTS ttt_game_changes_kind AFTER UPDATE OF kind ON ttt_game WHEN new.kind <> old.kind
BEGIN
    UPDATE ttt_kind SET games = games - 1 WHERE id = old.kind;
    UPDATE ttt_kind SET games = games + 1 WHERE id = new.kind;
    UPDATE ttt_tally SET (x_wins, o_wins, draws, uncounted, x_forfeits, o_forfeits) = (
        SELECT x_wins + (now.result IS 'X') - (was.result IS 'X'),
               o_wins + (now.result IS 'O') - (was.result IS 'O'),
               draws + (now.result IS 'D') - (was.result IS 'D'),
               uncounted + (now.result IS NULL AND now.basis IS NOT 'other_account')
                         - (was.result IS NULL AND was.basis IS NOT 'other_account'),
               x_forfeits + (now.basis || now.result IS 'forfeitO') - (was.basis || was.result IS 'forfeitO'),
               o_forfeits + (now.basis || now.result IS 'forfeitX') - (was.basis || was.result IS 'forfeitX')
        FROM ttt_kind AS was, ttt_kind AS now WHERE was.id = old.kind AND now.id = new.kind)
    WHERE (source_id, x, o, first) =
          (SELECT source_id, new.x, new.o, coalesce(first, '') FROM ttt_kind WHERE id = new.kind);
END;

CREATE TRIGGER IF NOT EXISTS ttt_ruling_is_made AFTER INSERT ON ttt_ruling
BEGIN
    INSERT OR IGNORE INTO ttt_pending SELECT new.game_key WHERE new.game_key IS NOT NULL;
    UPDATE ttt_finding SET is_settled = 1 WHERE id = new.finding_key;
END;

CREATE TRIGGER IF NOT EXISTS ttt_ruling_is_bound AFTER UPDATE OF game_key, finding_key ON ttt_ruling
BEGIN
    INSERT OR IGNORE INTO ttt_pending SELECT new.game_key WHERE new.game_key IS NOT NULL;
    UPDATE ttt_finding SET is_settled = 1 WHERE id = new.finding_key;
END;

CREATE TRIGGER IF NOT EXISTS ttt_ruling_is_undone AFTER DELETE ON ttt_ruling
BEGIN
    INSERT OR IGNORE INTO ttt_pending SELECT old.game_key WHERE old.game_key IS NOT NULL;
    UPDATE ttt_finding SET is_settled = 0 WHERE id = old.finding_key;
END;

-- Scalar subqueries cost nothing when their column is not used, and joins would.
CREATE VIEW IF NOT EXISTS games AS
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
       CASE typeof(g.extra) WHEN 'integer' THEN (SELECT json FROM ttt_extra WHERE id = g.extra) ELSE g.extra END AS extra,
       (SELECT s.event FROM ttt_kind AS k JOIN ttt_source AS s ON s.id = k.source_id WHERE k.id = g.kind) AS event
FROM ttt_game AS g;

-- A game with no row of ttt_packed_moves has its moves cut out of their standard form, where one starts at
-- each place after a space. This is no union, so that SQLite can look a game up inside any join.
--
-- A worked row. On lines 2 to 4, X plays square 4, O's try at 4 is refused, and O plays 0. The
-- column ms has 900, 70 and 350, and the source's k1 is {"ms":"
--     line 2, marks 'XoO', plies '122', actions '551', lines '012',
--     starts '000509', extra_sizes '050405', width 2, texts '%s900%s70%s350'
-- The innermost SELECT makes three rows of it, with n from 0 to 2. For n = 1 the next cuts out the
-- mark o, ply 2, action 5 - 1, line 2 + 1, and the 4 bytes of texts after the first 5: '%s70'. The
-- outermost gives the mark O, accepted 0, the name of O's player, and the extra {"ms":"70"}.
CREATE VIEW IF NOT EXISTS ttt_move AS
SELECT game_key, line, ply, upper(mark) AS mark,
       CASE WHEN name_size THEN CAST(substr(texts, start, name_size) AS TEXT)
            WHEN (SELECT first FROM ttt_kind WHERE id = kind) IS NULL THEN NULL
            ELSE (SELECT name FROM ttt_name WHERE id = CASE upper(mark) WHEN 'X' THEN x ELSE o END) END AS player,
       action, mark < 'a' AS accepted,
       CASE WHEN tail IS NULL THEN
           (SELECT nullif(printf(substr(texts, start + name_size, extra_size), k1, k2, k3, k4, k5, k6, k7, k8, k9, k10, k11, k12), '') || '"}'
            FROM ttt_move_keys AS k WHERE k.source_id = unpacked.source_id)
       ELSE
           (SELECT substr(CAST(g.extra AS BLOB), 1, head) || coalesce(substr(texts, start + name_size, extra_size), '')
                   || substr(CAST(g.extra AS BLOB), -tail) FROM games AS g WHERE g.id = game_key)
       END AS extra,
       source_id IS NOT NULL AS is_stored
FROM (
    SELECT game_key, x, o, kind, source_id, texts, head, tail,
           coalesce(substr(marks, n + 1, 1),
                    CASE WHEN listed_ply % 2 <> (SELECT first IS 'O' FROM ttt_kind WHERE id = kind) THEN 'X' ELSE 'O' END) AS mark,
           coalesce(0 + substr(plies, n * length(plies) / count + 1, length(plies) / count), listed_ply) AS ply,
           CASE WHEN count THEN nullif(0 + substr(actions, n * length(actions) / count + 1, length(actions) / count), 0) - 1
                ELSE 0 + substr(moves, n + 1, 3) END AS action,
           coalesce(first_line + substr(lines, n * length(lines) / count + 1, length(lines) / count), game_line) AS line,
           1 + coalesce(CAST(substr(starts, n * width + 1, width) AS INTEGER), 0) AS start,
           CASE WHEN name_sizes IS NULL THEN 0 ELSE CAST(substr(name_sizes, n * width + 1, width) AS INTEGER) END AS name_size,
           CAST(substr(extra_sizes, n * width + 1, width) AS INTEGER) AS extra_size
    FROM (
        SELECT g.id AS game_key, g.line AS game_line, x, o, kind, moves, m.source_id, m.line AS first_line,
               marks, plies, actions, lines, starts, name_sizes, extra_sizes, width, texts, head, tail,
               length(marks) AS count, 64 * high.n + low.n AS n,
               64 * high.n + low.n + 1 - length(replace(substr(moves, 1, 64 * high.n + low.n), ' ', '')) AS listed_ply
        FROM ttt_game AS g LEFT JOIN ttt_packed_moves AS m ON m.id >= g.id << 20 AND m.id < (g.id + 1) << 20
        CROSS JOIN ttt_number AS high ON high.n <= CASE WHEN m.id IS NULL THEN length(moves) / 64 ELSE 0 END
        CROSS JOIN ttt_number AS low ON low.n < coalesce(length(marks), length(moves) - 64 * high.n))
    WHERE count OR n = 0 OR substr(moves, n, 1) = ' ') AS unpacked;

CREATE VIEW IF NOT EXISTS ttt_stored_move AS
SELECT game_key, line, ply, mark, player, action, accepted, extra FROM ttt_move WHERE is_stored;

-- What a ruling can be on. `identity` is how it is found again after a reload, and `probe` is a
-- cheap part of that, to narrow the search. They are two views because SQLite would work out
-- every identity of a union before it looked at a WHERE.
CREATE VIEW IF NOT EXISTS ttt_game_subject AS
SELECT s.name AS source, g.line, CAST(g.game AS TEXT) AS game, g.id AS game_key, NULL AS finding_key,
       coalesce(g.moves, g.board, '') AS probe,
       quote(CASE WHEN (SELECT has_id FROM ttt_kind WHERE id = g.kind) THEN CAST(g.game AS TEXT) END)
       || ',' || quote((SELECT name FROM ttt_name WHERE id = g.x))
       || ',' || quote((SELECT name FROM ttt_name WHERE id = g.o))
       || ',' || quote(g.moves) || ',' || quote(g.board) AS identity
FROM ttt_source AS s CROSS JOIN ttt_game AS g ON g.id BETWEEN s.first_game AND s.first_game + s.games - 1;

CREATE VIEW IF NOT EXISTS ttt_row_subject AS
SELECT s.name AS source, f.line, NULL AS game, NULL AS game_key, f.id AS finding_key, '' AS probe,
       hex(f.raw) AS identity
FROM ttt_source AS s CROSS JOIN ttt_finding AS f ON f.source_id = s.id
WHERE f.code = 'unreadable_row' AND f.game_key IS NULL;

CREATE VIEW IF NOT EXISTS ttt_any_finding AS
SELECT s.name AS source, f.line, f.game_key, f.ply, f.player, f.code, f.severity, f.message, f.raw,
       f.is_settled, s.id AS source_id, f.id
FROM ttt_source AS s CROSS JOIN ttt_finding AS f ON f.source_id = s.id WHERE f.is_settled < 2
UNION ALL
SELECT source, line, NULL, NULL, NULL, 'stale_ruling', 'error',
       'the ruling on ' || coalesce('game ' || game, 'this row') || ' (' || coalesce(result, 'void')
       || ') is not applied, because that is gone or has changed; take it back with ttt rule --undo',
       NULL, 0, 1 << 62, id
FROM ttt_ruling WHERE player IS NULL AND game_key IS NULL AND finding_key IS NULL;

CREATE VIEW IF NOT EXISTS findings AS
SELECT source, line, game_key, ply, player, code, severity, message, raw FROM ttt_any_finding;

CREATE VIEW IF NOT EXISTS sources AS
SELECT name AS source, bytes, hash, games, options, loaded_at, rows_in_games, rows_unreadable, rows_skipped, event
FROM ttt_source;

CREATE VIEW IF NOT EXISTS ttt_player AS
SELECT id, coalesce((SELECT player FROM ttt_alias WHERE alias = name), name) AS player FROM ttt_name;

CREATE VIEW IF NOT EXISTS pairings AS
SELECT x.player AS player_x, o.player AS player_o, sum(x_wins + o_wins + draws) AS games,
       sum(x_wins) AS x_wins, sum(o_wins) AS o_wins, sum(draws) AS draws
FROM (SELECT x, o, x_wins, o_wins, draws FROM ttt_tally
      UNION ALL
      SELECT x, o, result IS 'X', result IS 'O', result IS 'D'
      FROM ttt_source AS s CROSS JOIN ttt_game AS g ON g.id BETWEEN s.first_game AND s.first_game + s.games - 1
      CROSS JOIN ttt_kind AS k ON k.id = g.kind WHERE NOT s.has_tallies) AS t
JOIN ttt_player AS x ON x.id = t.x JOIN ttt_player AS o ON o.id = t.o
WHERE x.player <> o.player AND x_wins + o_wins + draws > 0
GROUP BY 1, 2;

CREATE VIEW IF NOT EXISTS standings AS
SELECT rank, player, games, wins, draws, losses, points, score, sonneborn_berger, forfeits, uncounted,
       games_first, points_first, decided_by
FROM ttt_standing ORDER BY place;

CREATE VIEW IF NOT EXISTS rulings AS
SELECT source, line, game, player, coalesce(result, 'void') AS result, reason, ruled_at FROM ttt_ruling;

CREATE VIEW IF NOT EXISTS aliases AS SELECT alias, player FROM ttt_alias;

-- name: stamp
-- A dump leaves the two pragmas out, so every write puts them back. The id spells "ttt!".
PRAGMA main.application_id = 1953788961;
PRAGMA main.user_version = 4;
-- A user's table from format 1 may have this name. The view then waits until that is renamed.
CREATE VIEW IF NOT EXISTS logged_moves AS SELECT game_key, line, ply, mark, player, action, accepted, extra FROM ttt_move;

-- name: identify
SELECT (SELECT count(*) FROM sqlite_schema),
       EXISTS (SELECT 1 FROM sqlite_schema WHERE name = 'ttt_format'),
       EXISTS (SELECT 1 FROM sqlite_schema WHERE name = 'games' COLLATE NOCASE),
       (SELECT user_version FROM pragma_user_version),
       (SELECT application_id = 1953788961 FROM pragma_application_id);

-- name: format_version
SELECT max(version) FROM ttt_format;
