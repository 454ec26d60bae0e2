-- A database of format 4, as .dump wrote it. Every later ttt must open it. Never edit it.
PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
CREATE TABLE ttt_format (version INTEGER NOT NULL);
INSERT INTO ttt_format VALUES(4);
CREATE TABLE ttt_source (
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
INSERT INTO ttt_source VALUES(1,'four.csv','four.csv',171,'5695427e0d43a52db3c5478557a868ac','--header --map x=x --map o=o --map moves=moves --map result=result --first any --base 0','first any;','2026-12-31T07:35:55Z',7,1,9223372036854775807,-9223372036854775808,1,7,0,1,0,0,1,NULL,7,0,'[]',7,3651077919830743283,'.lCdclCdccWQ[dN',0,NULL);
CREATE TABLE ttt_name (
    id INTEGER PRIMARY KEY,
    source_id INTEGER NOT NULL,
    name TEXT NOT NULL,
    games INTEGER,             -- how often it is logged as X or O, whether those games count or not
    first_game INTEGER
);
INSERT INTO ttt_name VALUES(1,1,'alice',5,1);
INSERT INTO ttt_name VALUES(2,1,'bob',6,1);
INSERT INTO ttt_name VALUES(3,1,'Alice',1,5);
INSERT INTO ttt_name VALUES(4,1,'BOB',1,6);
INSERT INTO ttt_name VALUES(5,1,'alcie',1,7);
CREATE TABLE ttt_extra (id INTEGER PRIMARY KEY, source_id INTEGER NOT NULL, json TEXT NOT NULL);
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
    is_duplicate INTEGER,      -- its moves are not judged: a repeat, another account, or in dispute
    unruled INTEGER,           -- for a kind that a ruling or another account gives: the kind as logged
    games INTEGER NOT NULL DEFAULT 0
);
INSERT INTO ttt_kind VALUES(1,1,'X',NULL,'X','X','X','board',0,0,0,NULL,4);
INSERT INTO ttt_kind VALUES(2,1,'O','first=O','O','O','O','board',0,0,0,NULL,3);
CREATE TABLE ttt_game (id INTEGER PRIMARY KEY, board TEXT, moves, game, line, x, o, kind, extra);
INSERT INTO ttt_game VALUES(1,'XXXOO....','0 3 1 4 2',1,2,1,2,1,NULL);
INSERT INTO ttt_game VALUES(2,'OOOXX....','0 3 1 4 2',2,3,2,1,2,NULL);
INSERT INTO ttt_game VALUES(3,'XXXOO....','0 3 1 4 2',3,4,1,2,1,NULL);
INSERT INTO ttt_game VALUES(4,'OOOXX....','0 3 1 4 2',4,5,2,1,2,NULL);
INSERT INTO ttt_game VALUES(5,'OOX.X.X..','4 0 2 1 6',5,6,3,2,1,NULL);
INSERT INTO ttt_game VALUES(6,'XXO.O.O..','4 0 2 1 6',6,7,1,4,2,NULL);
INSERT INTO ttt_game VALUES(7,'OO.XXX...','3 0 4 1 5',7,8,5,2,1,NULL);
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
    other INTEGER,             -- the earlier game of a replayed_game; the ttt_name of similar_names
    is_settled INTEGER NOT NULL DEFAULT 0 -- 1 by a ruling; 2 if another account makes it untrue
);
INSERT INTO ttt_finding VALUES(1,1,8,7,NULL,NULL,'similar_names','warning','''alcie'' has 1 game, and may be a slip for ''alice'', who has 6 and never met it. If they are one player, run ttt alias t.db alcie alice',NULL,5,0);
CREATE TABLE ttt_tally (
    source_id INTEGER, x INTEGER, o INTEGER, first TEXT, -- first is '' if it is not known
    x_wins INTEGER, o_wins INTEGER, draws INTEGER, uncounted INTEGER,
    x_forfeits INTEGER, o_forfeits INTEGER,
    PRIMARY KEY (source_id, x, o, first)
) WITHOUT ROWID;
INSERT INTO ttt_tally VALUES(1,1,2,'X',2,0,0,0,0,0);
INSERT INTO ttt_tally VALUES(1,1,4,'O',0,1,0,0,0,0);
INSERT INTO ttt_tally VALUES(1,2,1,'O',0,2,0,0,0,0);
INSERT INTO ttt_tally VALUES(1,3,2,'X',1,0,0,0,0,0);
INSERT INTO ttt_tally VALUES(1,5,2,'X',1,0,0,0,0,0);
CREATE TABLE ttt_standing (
    place INTEGER PRIMARY KEY,
    rank INTEGER, player TEXT, games INTEGER, wins INTEGER, draws INTEGER, losses INTEGER,
    points REAL, score REAL, sonneborn_berger REAL, forfeits INTEGER, uncounted INTEGER,
    games_first INTEGER, points_first REAL, decided_by TEXT
);
INSERT INTO ttt_standing VALUES(1,1,'alice',6,5,0,1,5.0,0.83333333333333337034,0.0,0,0,5,5.0,NULL);
INSERT INTO ttt_standing VALUES(2,2,'BOB',1,1,0,0,1.0,1.0,5.0,0,0,1,1.0,'sonneborn_berger');
INSERT INTO ttt_standing VALUES(3,3,'alcie',1,1,0,0,1.0,1.0,0.0,0,0,1,1.0,'sonneborn_berger');
INSERT INTO ttt_standing VALUES(4,4,'bob',6,0,0,6,0.0,0.0,0.0,0,0,0,0.0,NULL);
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
    twin INTEGER,              -- how many subjects with that identity come before it; set by the commit
    game_key INTEGER,          -- what it applies to now; both are NULL if it is stale
    finding_key INTEGER
);
CREATE TABLE ttt_ruled (game_key INTEGER PRIMARY KEY, result TEXT);
CREATE TABLE ttt_alias (alias TEXT PRIMARY KEY, player TEXT NOT NULL, target TEXT) WITHOUT ROWID;
INSERT INTO ttt_alias VALUES('Alice','alice',NULL);
CREATE TABLE ttt_apart (name TEXT PRIMARY KEY) WITHOUT ROWID;
INSERT INTO ttt_apart VALUES('BOB');
CREATE TABLE ttt_withdrawn (name_id INTEGER PRIMARY KEY);
CREATE TABLE ttt_account (game_key INTEGER PRIMARY KEY, game, counted_key INTEGER);
CREATE TABLE ttt_pending (game_key INTEGER PRIMARY KEY);
CREATE TABLE ttt_chore (name TEXT PRIMARY KEY) WITHOUT ROWID;
CREATE TABLE ttt_packed_moves (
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
CREATE TABLE ttt_move_keys (source_id INTEGER PRIMARY KEY, k1, k2, k3, k4, k5, k6, k7, k8, k9, k10, k11, k12);
CREATE TABLE ttt_varying (source_id INTEGER, name TEXT, PRIMARY KEY (source_id, name)) WITHOUT ROWID;
CREATE TABLE ttt_number (n INTEGER PRIMARY KEY);
INSERT INTO ttt_number VALUES(0);
INSERT INTO ttt_number VALUES(1);
INSERT INTO ttt_number VALUES(2);
INSERT INTO ttt_number VALUES(3);
INSERT INTO ttt_number VALUES(4);
INSERT INTO ttt_number VALUES(5);
INSERT INTO ttt_number VALUES(6);
INSERT INTO ttt_number VALUES(7);
INSERT INTO ttt_number VALUES(8);
INSERT INTO ttt_number VALUES(9);
INSERT INTO ttt_number VALUES(10);
INSERT INTO ttt_number VALUES(11);
INSERT INTO ttt_number VALUES(12);
INSERT INTO ttt_number VALUES(13);
INSERT INTO ttt_number VALUES(14);
INSERT INTO ttt_number VALUES(15);
INSERT INTO ttt_number VALUES(16);
INSERT INTO ttt_number VALUES(17);
INSERT INTO ttt_number VALUES(18);
INSERT INTO ttt_number VALUES(19);
INSERT INTO ttt_number VALUES(20);
INSERT INTO ttt_number VALUES(21);
INSERT INTO ttt_number VALUES(22);
INSERT INTO ttt_number VALUES(23);
INSERT INTO ttt_number VALUES(24);
INSERT INTO ttt_number VALUES(25);
INSERT INTO ttt_number VALUES(26);
INSERT INTO ttt_number VALUES(27);
INSERT INTO ttt_number VALUES(28);
INSERT INTO ttt_number VALUES(29);
INSERT INTO ttt_number VALUES(30);
INSERT INTO ttt_number VALUES(31);
INSERT INTO ttt_number VALUES(32);
INSERT INTO ttt_number VALUES(33);
INSERT INTO ttt_number VALUES(34);
INSERT INTO ttt_number VALUES(35);
INSERT INTO ttt_number VALUES(36);
INSERT INTO ttt_number VALUES(37);
INSERT INTO ttt_number VALUES(38);
INSERT INTO ttt_number VALUES(39);
INSERT INTO ttt_number VALUES(40);
INSERT INTO ttt_number VALUES(41);
INSERT INTO ttt_number VALUES(42);
INSERT INTO ttt_number VALUES(43);
INSERT INTO ttt_number VALUES(44);
INSERT INTO ttt_number VALUES(45);
INSERT INTO ttt_number VALUES(46);
INSERT INTO ttt_number VALUES(47);
INSERT INTO ttt_number VALUES(48);
INSERT INTO ttt_number VALUES(49);
INSERT INTO ttt_number VALUES(50);
INSERT INTO ttt_number VALUES(51);
INSERT INTO ttt_number VALUES(52);
INSERT INTO ttt_number VALUES(53);
INSERT INTO ttt_number VALUES(54);
INSERT INTO ttt_number VALUES(55);
INSERT INTO ttt_number VALUES(56);
INSERT INTO ttt_number VALUES(57);
INSERT INTO ttt_number VALUES(58);
INSERT INTO ttt_number VALUES(59);
INSERT INTO ttt_number VALUES(60);
INSERT INTO ttt_number VALUES(61);
INSERT INTO ttt_number VALUES(62);
INSERT INTO ttt_number VALUES(63);
CREATE INDEX ttt_source_path ON ttt_source (path);
CREATE INDEX ttt_source_hash ON ttt_source (hash);
CREATE INDEX ttt_source_head ON ttt_source (head, bytes) WHERE head IS NOT NULL;
CREATE INDEX ttt_source_opening ON ttt_source (opening) WHERE opening IS NOT NULL;
CREATE INDEX ttt_name_source ON ttt_name (source_id);
CREATE INDEX ttt_extra_source ON ttt_extra (source_id);
CREATE INDEX ttt_kind_source ON ttt_kind (source_id);
CREATE INDEX ttt_finding_place ON ttt_finding (source_id, line);
CREATE INDEX ttt_finding_game ON ttt_finding (game_key);
CREATE INDEX ttt_finding_other ON ttt_finding (other) WHERE other IS NOT NULL;
CREATE INDEX ttt_finding_of_names ON ttt_finding (code) WHERE code = 'similar_names';
CREATE INDEX ttt_ruling_identity ON ttt_ruling (source, identity);
CREATE INDEX ttt_ruling_game ON ttt_ruling (game_key) WHERE game_key IS NOT NULL;
CREATE INDEX ttt_ruling_row ON ttt_ruling (finding_key) WHERE finding_key IS NOT NULL;
CREATE INDEX ttt_ruling_player ON ttt_ruling (player) WHERE player IS NOT NULL;
CREATE INDEX ttt_ruling_stale ON ttt_ruling (source, line) WHERE game_key IS NULL AND finding_key IS NULL;
CREATE INDEX ttt_account_game ON ttt_account (game);
CREATE TRIGGER ttt_game_changes_kind AFTER UPDATE OF kind ON ttt_game WHEN new.kind <> old.kind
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
CREATE TRIGGER ttt_ruling_is_made AFTER INSERT ON ttt_ruling
BEGIN
    INSERT OR IGNORE INTO ttt_pending SELECT new.game_key WHERE new.game_key IS NOT NULL;
    UPDATE ttt_finding SET is_settled = 1 WHERE id = new.finding_key;
END;
CREATE TRIGGER ttt_ruling_is_bound AFTER UPDATE OF game_key, finding_key ON ttt_ruling
BEGIN
    INSERT OR IGNORE INTO ttt_pending SELECT new.game_key WHERE new.game_key IS NOT NULL;
    UPDATE ttt_finding SET is_settled = 1 WHERE id = new.finding_key;
END;
CREATE TRIGGER ttt_ruling_is_undone AFTER DELETE ON ttt_ruling
BEGIN
    INSERT OR IGNORE INTO ttt_pending SELECT old.game_key WHERE old.game_key IS NOT NULL;
    UPDATE ttt_finding SET is_settled = 0 WHERE id = old.finding_key;
END;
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
       CASE typeof(g.extra) WHEN 'integer' THEN (SELECT json FROM ttt_extra WHERE id = g.extra) ELSE g.extra END AS extra,
       (SELECT s.event FROM ttt_kind AS k JOIN ttt_source AS s ON s.id = k.source_id WHERE k.id = g.kind) AS event
FROM ttt_game AS g;
CREATE VIEW ttt_move AS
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
CREATE VIEW ttt_stored_move AS
SELECT game_key, line, ply, mark, player, action, accepted, extra FROM ttt_move WHERE is_stored;
CREATE VIEW ttt_game_subject AS
SELECT s.name AS source, g.line, CAST(g.game AS TEXT) AS game, g.id AS game_key, NULL AS finding_key,
       coalesce(g.moves, g.board, '') AS probe,
       quote(CASE WHEN (SELECT has_id FROM ttt_kind WHERE id = g.kind) THEN CAST(g.game AS TEXT) END)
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
FROM ttt_source AS s CROSS JOIN ttt_finding AS f ON f.source_id = s.id WHERE f.is_settled < 2
UNION ALL
SELECT source, line, NULL, NULL, NULL, 'stale_ruling', 'error',
       'the ruling on ' || coalesce('game ' || game, 'this row') || ' (' || coalesce(result, 'void')
       || ') is not applied, because that is gone or has changed; take it back with ttt rule --undo',
       NULL, 0, 1 << 62, id
FROM ttt_ruling WHERE player IS NULL AND game_key IS NULL AND finding_key IS NULL
;
CREATE VIEW findings AS
SELECT source, line, game_key, ply, player, code, severity, message, raw FROM ttt_any_finding;
CREATE VIEW sources AS
SELECT name AS source, bytes, hash, games, options, loaded_at, rows_in_games, rows_unreadable, rows_skipped, event
FROM ttt_source;
CREATE VIEW ttt_player AS
SELECT id, coalesce((SELECT player FROM ttt_alias WHERE alias = name), name) AS player FROM ttt_name;
CREATE VIEW pairings AS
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
CREATE VIEW standings AS
SELECT rank, player, games, wins, draws, losses, points, score, sonneborn_berger, forfeits, uncounted,
       games_first, points_first, decided_by
FROM ttt_standing ORDER BY place;
CREATE VIEW rulings AS
SELECT source, line, game, player, coalesce(result, 'void') AS result, reason, ruled_at FROM ttt_ruling;
CREATE VIEW aliases AS SELECT alias, player FROM ttt_alias;
CREATE VIEW logged_moves AS SELECT game_key, line, ply, mark, player, action, accepted, extra FROM ttt_move;
COMMIT;
