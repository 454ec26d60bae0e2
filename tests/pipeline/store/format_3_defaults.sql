-- A database of format 3 whose logs today's defaults read otherwise, as .dump wrote it. Never edit it.
PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
CREATE TABLE ttt_format (version INTEGER NOT NULL);
INSERT INTO ttt_format VALUES(3);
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
    rows_skipped INTEGER,
    shared_ids INTEGER NOT NULL DEFAULT 0,
    must_read_again INTEGER NOT NULL DEFAULT 1, -- it was stored in format 1, with no ttt_packed_moves
    has_tallies INTEGER NOT NULL DEFAULT 1,     -- if not, too many pairs met for them to save time
    event TEXT,
    games_with_moves INTEGER,  -- these three are NULL if it was stored in format 1 or 2
    games_with_boards INTEGER,
    kept_columns TEXT          -- a JSON list of the names of the columns that have no role
);
INSERT INTO ttt_source VALUES(1,'starts.csv','starts.csv',100,'818d5611133608c1bec651d4fe841141','--header --map x=x --map o=o --map moves=moves --base 0','','2026-12-31T06:22:26Z',4,1,9223372036854775807,-9223372036854775808,1,4,0,1,0,0,1,NULL,4,0,'[]');
INSERT INTO ttt_source VALUES(2,'codes.csv','codes.csv',431,'1cd93fa5b18f1b2f93850e0f71041d70','--header --map x=x --map o=o --map moves=moves --map result=winner --result -1=X --result 1=O --result 0=D --base 0','','2026-12-31T06:22:26Z',18,5,9223372036854775807,-9223372036854775808,1,18,0,1,0,0,1,NULL,18,0,'[]');
INSERT INTO ttt_source VALUES(3,'excel.csv','excel.csv',33,'c14bbd07c83fb1615348f39537afbdc4','--encoding windows-1252 --header --map x=q --map o=p --map result=result','map x=q;map o=p;','2026-12-31T06:22:26Z',2,23,9223372036854775807,-9223372036854775808,1,2,0,1,0,0,1,NULL,0,0,'[]');
CREATE TABLE ttt_name (id INTEGER PRIMARY KEY, source_id INTEGER NOT NULL, name TEXT NOT NULL);
INSERT INTO ttt_name VALUES(1,1,'ann');
INSERT INTO ttt_name VALUES(2,1,'bob');
INSERT INTO ttt_name VALUES(3,1,'Ann');
INSERT INTO ttt_name VALUES(4,1,'cy');
INSERT INTO ttt_name VALUES(5,2,'ann');
INSERT INTO ttt_name VALUES(6,2,'bob');
INSERT INTO ttt_name VALUES(7,2,'cy');
INSERT INTO ttt_name VALUES(8,3,'René');
INSERT INTO ttt_name VALUES(9,3,'Zoë');
CREATE TABLE ttt_extra (id INTEGER PRIMARY KEY, source_id INTEGER NOT NULL, json TEXT NOT NULL);
INSERT INTO ttt_extra VALUES(1,2,'{"winner":"-1"}');
INSERT INTO ttt_extra VALUES(2,2,'{"winner":"1"}');
INSERT INTO ttt_extra VALUES(3,2,'{"winner":"0"}');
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
INSERT INTO ttt_kind VALUES(1,1,'X',NULL,'X',NULL,'X','board',0,0,0,NULL,1);
INSERT INTO ttt_kind VALUES(2,1,'O',NULL,'illegal',NULL,NULL,NULL,0,1,0,NULL,1);
INSERT INTO ttt_kind VALUES(3,2,'X',NULL,'X','X','X','board',0,0,0,NULL,6);
INSERT INTO ttt_kind VALUES(4,2,'X',NULL,'O','O','O','board',0,0,0,NULL,6);
INSERT INTO ttt_kind VALUES(5,2,'X',NULL,'D','D','D','board',0,0,0,NULL,6);
INSERT INTO ttt_kind VALUES(6,3,'X',NULL,NULL,'X','X','claim',0,0,0,NULL,1);
INSERT INTO ttt_kind VALUES(7,3,'X',NULL,NULL,'D','D','claim',0,0,0,NULL,1);
INSERT INTO ttt_kind VALUES(8,1,'O',NULL,'illegal',NULL,'X','ruling',0,1,0,2,1);
INSERT INTO ttt_kind VALUES(9,1,'X',NULL,'X',NULL,NULL,'ruling',0,0,0,1,1);
CREATE TABLE ttt_game (id INTEGER PRIMARY KEY, board TEXT, moves, game, line, x, o, kind, extra);
INSERT INTO ttt_game VALUES(1,'XXXOO....','0 3 1 4 2',1,2,1,2,1,NULL);
INSERT INTO ttt_game VALUES(2,'.........','0',2,3,2,1,8,NULL);
INSERT INTO ttt_game VALUES(3,'.........','4',3,4,3,4,2,NULL);
INSERT INTO ttt_game VALUES(4,'OOX.X.X..','4 0 2 1 6',4,5,4,2,9,NULL);
INSERT INTO ttt_game VALUES(5,'XXXOO....','0 3 1 4 2',1,2,5,6,3,'{"winner":"-1"}');
INSERT INTO ttt_game VALUES(6,'OOOXX.X..','3 0 4 1 6 2',2,3,6,7,4,'{"winner":"1"}');
INSERT INTO ttt_game VALUES(7,'XOXXOOOXX','0 1 2 4 3 5 7 6 8',3,4,7,5,5,'{"winner":"0"}');
INSERT INTO ttt_game VALUES(8,'XXXOO....','0 3 1 4 2',4,5,5,6,3,1);
INSERT INTO ttt_game VALUES(9,'OOOXX.X..','3 0 4 1 6 2',5,6,6,7,4,2);
INSERT INTO ttt_game VALUES(10,'XOXXOOOXX','0 1 2 4 3 5 7 6 8',6,7,7,5,5,3);
INSERT INTO ttt_game VALUES(11,'XXXOO....','0 3 1 4 2',7,8,5,6,3,1);
INSERT INTO ttt_game VALUES(12,'OOOXX.X..','3 0 4 1 6 2',8,9,6,7,4,2);
INSERT INTO ttt_game VALUES(13,'XOXXOOOXX','0 1 2 4 3 5 7 6 8',9,10,7,5,5,3);
INSERT INTO ttt_game VALUES(14,'XXXOO....','0 3 1 4 2',10,11,5,6,3,1);
INSERT INTO ttt_game VALUES(15,'OOOXX.X..','3 0 4 1 6 2',11,12,6,7,4,2);
INSERT INTO ttt_game VALUES(16,'XOXXOOOXX','0 1 2 4 3 5 7 6 8',12,13,7,5,5,3);
INSERT INTO ttt_game VALUES(17,'XXXOO....','0 3 1 4 2',13,14,5,6,3,1);
INSERT INTO ttt_game VALUES(18,'OOOXX.X..','3 0 4 1 6 2',14,15,6,7,4,2);
INSERT INTO ttt_game VALUES(19,'XOXXOOOXX','0 1 2 4 3 5 7 6 8',15,16,7,5,5,3);
INSERT INTO ttt_game VALUES(20,'XXXOO....','0 3 1 4 2',16,17,5,6,3,1);
INSERT INTO ttt_game VALUES(21,'OOOXX.X..','3 0 4 1 6 2',17,18,6,7,4,2);
INSERT INTO ttt_game VALUES(22,'XOXXOOOXX','0 1 2 4 3 5 7 6 8',18,19,7,5,5,3);
INSERT INTO ttt_game VALUES(23,NULL,NULL,1,2,8,9,6,'{"p":"Zoë","q":"René"}');
INSERT INTO ttt_game VALUES(24,NULL,NULL,2,3,9,8,7,'{"p":"René","q":"Zoë"}');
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
    other INTEGER,             -- the earlier game of a replayed_game
    is_settled INTEGER NOT NULL DEFAULT 0 -- 1 by a ruling; 2 if another account makes it untrue
);
INSERT INTO ttt_finding VALUES(1,1,3,2,1,'ann','o_started','error','game 2: on move 1, ann (O) moved first, but X should start','bob,ann,O0 X3 O1 X4 O2',NULL,1);
INSERT INTO ttt_finding VALUES(2,1,4,3,1,'cy','o_started','error','game 3: on move 1, cy (O) moved first, but X should start','Ann,cy,O4 X0 O2 X1 O6',NULL,0);
CREATE TABLE ttt_tally (
    source_id INTEGER, x INTEGER, o INTEGER, first TEXT, -- first is '' if it is not known
    x_wins INTEGER, o_wins INTEGER, draws INTEGER, uncounted INTEGER,
    x_forfeits INTEGER, o_forfeits INTEGER,
    PRIMARY KEY (source_id, x, o, first)
) WITHOUT ROWID;
INSERT INTO ttt_tally VALUES(1,1,2,'X',1,0,0,0,0,0);
INSERT INTO ttt_tally VALUES(1,2,1,'O',1,0,0,0,0,0);
INSERT INTO ttt_tally VALUES(1,3,4,'O',0,0,0,1,0,0);
INSERT INTO ttt_tally VALUES(1,4,2,'X',0,0,0,1,0,0);
INSERT INTO ttt_tally VALUES(2,5,6,'X',6,0,0,0,0,0);
INSERT INTO ttt_tally VALUES(2,6,7,'X',0,6,0,0,0,0);
INSERT INTO ttt_tally VALUES(2,7,5,'X',0,0,6,0,0,0);
INSERT INTO ttt_tally VALUES(3,8,9,'X',1,0,0,0,0,0);
INSERT INTO ttt_tally VALUES(3,9,8,'X',0,0,1,0,0,0);
CREATE TABLE ttt_standing (
    place INTEGER PRIMARY KEY,
    rank INTEGER, player TEXT, games INTEGER, wins INTEGER, draws INTEGER, losses INTEGER,
    points REAL, score REAL, sonneborn_berger REAL, forfeits INTEGER, uncounted INTEGER,
    games_first INTEGER, points_first REAL, decided_by TEXT
);
INSERT INTO ttt_standing VALUES(1,1,'ann',14,7,6,1,10.0,0.71428571428571430157,34.0,0,0,8,7.0,NULL);
INSERT INTO ttt_standing VALUES(2,2,'cy',12,6,6,0,9.0,0.75,36.0,0,2,6,3.0,NULL);
INSERT INTO ttt_standing VALUES(3,3,'René',2,1,1,0,1.5,0.75,0.75,0,0,1,1.0,NULL);
INSERT INTO ttt_standing VALUES(4,4,'bob',14,1,0,13,1.0,0.071428571428571424606,10.0,0,1,6,0.0,NULL);
INSERT INTO ttt_standing VALUES(5,5,'Zoë',2,0,1,1,0.5,0.25,0.75,0,0,1,0.5,NULL);
INSERT INTO ttt_standing VALUES(6,NULL,'Ann',0,0,0,0,0.0,NULL,0.0,0,1,0,0.0,NULL);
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
INSERT INTO ttt_ruling VALUES(1,'starts.csv',3,'2',NULL,'X','agreed','2026-12-31T06:22:26Z','NULL,''bob'',''ann'',''0'',''.........''','0',0,2,NULL);
INSERT INTO ttt_ruling VALUES(2,'starts.csv',5,'4',NULL,NULL,'late','2026-12-31T06:22:26Z','NULL,''cy'',''bob'',''4 0 2 1 6'',''OOX.X.X..''','4 0 2 1 6',0,4,NULL);
CREATE TABLE ttt_ruled (game_key INTEGER PRIMARY KEY, result TEXT);
INSERT INTO ttt_ruled VALUES(2,'X');
INSERT INTO ttt_ruled VALUES(4,NULL);
CREATE TABLE ttt_alias (alias TEXT PRIMARY KEY, player TEXT NOT NULL, target TEXT) WITHOUT ROWID;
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
INSERT INTO ttt_packed_moves VALUES(2097152,1,3,'OXOXO','12345','14253','00000',NULL,NULL,NULL,1,NULL,NULL,NULL);
INSERT INTO ttt_packed_moves VALUES(3145728,1,4,'OXOXO','12345','51327','00000',NULL,NULL,NULL,1,NULL,NULL,NULL);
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
CREATE INDEX ttt_name_source ON ttt_name (source_id);
CREATE INDEX ttt_extra_source ON ttt_extra (source_id);
CREATE INDEX ttt_kind_source ON ttt_kind (source_id);
CREATE INDEX ttt_finding_place ON ttt_finding (source_id, line);
CREATE INDEX ttt_finding_game ON ttt_finding (game_key);
CREATE INDEX ttt_finding_other ON ttt_finding (other) WHERE other IS NOT NULL;
CREATE INDEX ttt_ruling_identity ON ttt_ruling (source, identity);
CREATE INDEX ttt_ruling_game ON ttt_ruling (game_key) WHERE game_key IS NOT NULL;
CREATE INDEX ttt_ruling_row ON ttt_ruling (finding_key) WHERE finding_key IS NOT NULL;
CREATE INDEX ttt_ruling_player ON ttt_ruling (player) WHERE player IS NOT NULL;
CREATE INDEX ttt_ruling_stale ON ttt_ruling (source, line) WHERE game_key IS NULL AND finding_key IS NULL;
CREATE INDEX ttt_alias_target ON ttt_alias (target);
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
    SELECT game_key, x, o, source_id, texts, head, tail,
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
