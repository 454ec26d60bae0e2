-- A database of format 1 with rulings, aliases, a merge and a user's own objects, as .dump wrote it. Never edit it.
PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
CREATE TABLE ttt_format (version INTEGER NOT NULL);
INSERT INTO ttt_format VALUES(1);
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
INSERT INTO ttt_source VALUES(1,'a.csv','a.csv',146,'eae8acaafdba7cfebf23f4296ecc77f1','--header --map game=game --map x=x --map o=o --map moves=moves --map result=result --base 0','header map game=gamemap x=xmap o=omap moves=movesmap result=resultbase 0','2026-12-25T21:46:05Z',5,1,7,12,1,5,1,1);
INSERT INTO ttt_source VALUES(2,'moves.csv','moves.csv',96,'35ea4146630a29c1c8caa6fe6c941150','--header --map game=game --map ply=ply --map player=player --map move=move --base 0','header map game=gamemap ply=plymap player=playermap move=movebase 0','2026-12-25T21:46:05Z',1,6,1,1,1,5,0,1);
INSERT INTO ttt_source VALUES(4,'odd.csv','odd.csv',33,'fd0aa3a953083eb134a214aa70b3ce1f','--delimiter '';'' --header --map game=id --map x=@3 --map ''o=X %'' --map result=result','delimiter ;header map game=idmap x=@3map o=X %map result=result','2026-12-25T21:46:05Z',1,8,1,1,1,1,0,1);
INSERT INTO ttt_source VALUES(5,'b.csv','b.csv',107,'d0d44751d82c0dc0c0bbb7516f3eeb9e','--header --map game=game --map x=x --map o=o --map moves=moves --map result=result --base 0','header map game=gamemap x=xmap o=omap moves=movesmap result=resultbase 0','2026-12-25T21:46:05Z',3,9,7,13,1,3,0,1);
INSERT INTO ttt_source VALUES(6,'c.csv','c.csv',68,'9efc8ad400c35fca3da61b1f64501e23','--header --map game=game --map x=x --map o=o --map moves=moves --map result=result --base 0','header map game=gamemap x=xmap o=omap moves=movesmap result=resultbase 0','2026-12-25T21:46:05Z',2,12,7,14,1,2,0,1);
CREATE TABLE ttt_name (id INTEGER PRIMARY KEY, source_id INTEGER NOT NULL, name TEXT NOT NULL);
INSERT INTO ttt_name VALUES(1,1,'ann');
INSERT INTO ttt_name VALUES(2,1,'cy');
INSERT INTO ttt_name VALUES(3,1,'Ann');
INSERT INTO ttt_name VALUES(4,1,'bob');
INSERT INTO ttt_name VALUES(5,1,'dee');
INSERT INTO ttt_name VALUES(6,1,'BYE');
INSERT INTO ttt_name VALUES(7,2,'ann');
INSERT INTO ttt_name VALUES(8,2,'bob');
INSERT INTO ttt_name VALUES(11,4,'bob');
INSERT INTO ttt_name VALUES(12,4,'ann');
INSERT INTO ttt_name VALUES(13,5,'ann');
INSERT INTO ttt_name VALUES(14,5,'cy');
INSERT INTO ttt_name VALUES(15,5,'bob');
INSERT INTO ttt_name VALUES(16,6,'ann');
INSERT INTO ttt_name VALUES(17,6,'cy');
CREATE TABLE ttt_extra (id INTEGER PRIMARY KEY, source_id INTEGER NOT NULL, json TEXT NOT NULL);
INSERT INTO ttt_extra VALUES(1,1,'{"round":"1"}');
INSERT INTO ttt_extra VALUES(2,1,'{"round":"2"}');
INSERT INTO ttt_extra VALUES(3,5,'{"round":"3"}');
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
INSERT INTO ttt_kind VALUES(1,1,'X',NULL,'X','X','X','board',1,0,0,NULL,1);
INSERT INTO ttt_kind VALUES(2,1,'X',NULL,'X','O','X','board',1,0,0,NULL,0);
INSERT INTO ttt_kind VALUES(3,1,'X',NULL,'illegal','X','X','forfeit',1,1,0,NULL,1);
INSERT INTO ttt_kind VALUES(4,1,'X',NULL,'O','O','O','board',1,0,0,NULL,0);
INSERT INTO ttt_kind VALUES(5,1,'X',NULL,NULL,'X','X','claim',1,0,0,NULL,1);
INSERT INTO ttt_kind VALUES(6,2,'X',NULL,'X',NULL,'X','board',1,0,0,NULL,0);
INSERT INTO ttt_kind VALUES(8,4,'X',NULL,NULL,'X','X','claim',1,0,0,NULL,1);
INSERT INTO ttt_kind VALUES(12,5,'X',NULL,'X','X','X','board',1,0,0,NULL,2);
INSERT INTO ttt_kind VALUES(13,5,'X',NULL,'D','D','D','board',1,0,0,NULL,0);
INSERT INTO ttt_kind VALUES(17,6,'X',NULL,'X','X','X','board',1,0,0,NULL,1);
INSERT INTO ttt_kind VALUES(18,6,'X',NULL,'unfinished',NULL,NULL,NULL,1,0,0,NULL,1);
INSERT INTO ttt_kind VALUES(19,1,'X',NULL,'X','O','D','ruling',1,0,0,2,1);
INSERT INTO ttt_kind VALUES(20,1,'X',NULL,'O','O',NULL,'ruling',1,0,0,4,1);
INSERT INTO ttt_kind VALUES(21,2,'X',NULL,'X',NULL,'O','ruling',1,0,0,6,1);
INSERT INTO ttt_kind VALUES(22,5,'X',NULL,'D','D',NULL,'ruling',1,0,0,13,1);
CREATE TABLE ttt_game (id INTEGER PRIMARY KEY, board TEXT, moves, game, line, x, o, kind, extra);
INSERT INTO ttt_game VALUES(1,'XXXOO....','0 3 1 4 2',7,2,1,2,1,'{"round":"1"}');
INSERT INTO ttt_game VALUES(2,'XXXOO....','0 3 1 4 2',8,3,3,4,19,1);
INSERT INTO ttt_game VALUES(3,'....X....','4 4',9,4,2,4,3,1);
INSERT INTO ttt_game VALUES(4,'OOOXX.X..','3 0 4 1 6 2',11,6,5,1,20,'{"round":"2"}');
INSERT INTO ttt_game VALUES(5,NULL,NULL,12,7,4,6,5,2);
INSERT INTO ttt_game VALUES(6,'XXXOO....','0 3 1 4 2',1,2,7,8,21,'{"temp":"1.0"}');
INSERT INTO ttt_game VALUES(8,NULL,NULL,1,2,11,12,8,NULL);
INSERT INTO ttt_game VALUES(9,'XXXOO....','0 3 1 4 2',7,2,13,14,12,'{"round":"1"}');
INSERT INTO ttt_game VALUES(10,'XOXXOOOXX','0 1 2 4 3 5 7 6 8',13,3,15,14,22,'{"round":"3"}');
INSERT INTO ttt_game VALUES(11,'XXXOO....','0 3 1 4 2',13,4,15,14,12,3);
INSERT INTO ttt_game VALUES(12,'XXXOO....','0 3 1 4 2',7,2,16,17,17,'{"round":"1"}');
INSERT INTO ttt_game VALUES(13,'O...X....','4 0',14,3,17,16,18,'{"round":"3"}');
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
INSERT INTO ttt_finding VALUES(1,1,3,2,NULL,NULL,'wrong_result','error','game 8: the log says O won, but X completed a line on move 5','8,Ann,bob,0 3 1 4 2,O,1',NULL,1);
INSERT INTO ttt_finding VALUES(2,1,4,3,2,'bob','occupied_square','error','game 9: on move 2, bob (O) played square 4, which X had already taken; it counts as a forfeit','9,cy,bob,4 4,X,1',NULL,0);
INSERT INTO ttt_finding VALUES(3,1,5,NULL,NULL,NULL,'unreadable_row','error','the row is unreadable: a quote in it is stray or never closed; remove it, or double it inside a quoted field','10,"cy,bob',NULL,1);
INSERT INTO ttt_finding VALUES(4,5,4,11,NULL,NULL,'replayed_game','error','game 13: the game on line 3 has the same id and players; both count until ttt rule voids one. If the log''s ids start again, join the columns that tell games apart: --map game=A+B',NULL,10,1);
INSERT INTO ttt_finding VALUES(5,6,3,13,NULL,NULL,'no_result','warning','game 14: cy against ann has no result, so the standings leave it out','14,cy,ann,4 0,,3',NULL,0);
INSERT INTO ttt_finding VALUES(6,5,2,9,NULL,NULL,'repeated_game','warning','game 7 is also in a.csv, with the same players, moves and claim; the two logs share 1 game, counted in both. If one log is a copy, ttt unload it',NULL,1,0);
INSERT INTO ttt_finding VALUES(7,6,2,12,NULL,NULL,'repeated_game','warning','game 7 is also in b.csv, with the same players, moves and claim; the two logs share 1 game, counted in both. If one log is a copy, ttt unload it',NULL,5,0);
INSERT INTO ttt_finding VALUES(8,6,2,12,NULL,NULL,'repeated_game','warning','game 7 is also in a.csv, with the same players, moves and claim; the two logs share 1 game, counted in both. If one log is a copy, ttt unload it',NULL,1,0);
CREATE TABLE ttt_tally (
    source_id INTEGER, x INTEGER, o INTEGER, first TEXT, -- first is '' if it is not known
    x_wins INTEGER, o_wins INTEGER, draws INTEGER, uncounted INTEGER,
    x_forfeits INTEGER, o_forfeits INTEGER,
    PRIMARY KEY (source_id, x, o, first)
) WITHOUT ROWID;
INSERT INTO ttt_tally VALUES(1,1,2,'X',1,0,0,0,0,0);
INSERT INTO ttt_tally VALUES(1,2,4,'X',1,0,0,0,0,1);
INSERT INTO ttt_tally VALUES(1,3,4,'X',0,0,1,0,0,0);
INSERT INTO ttt_tally VALUES(1,4,6,'X',1,0,0,0,0,0);
INSERT INTO ttt_tally VALUES(1,5,1,'X',0,0,0,1,0,0);
INSERT INTO ttt_tally VALUES(2,7,8,'X',0,1,0,0,0,0);
INSERT INTO ttt_tally VALUES(4,11,12,'X',1,0,0,0,0,0);
INSERT INTO ttt_tally VALUES(5,13,14,'X',1,0,0,0,0,0);
INSERT INTO ttt_tally VALUES(5,15,14,'X',1,0,0,1,0,0);
INSERT INTO ttt_tally VALUES(6,16,17,'X',1,0,0,0,0,0);
INSERT INTO ttt_tally VALUES(6,17,16,'X',0,0,0,1,0,0);
CREATE TABLE ttt_standing (
    place INTEGER PRIMARY KEY,
    rank INTEGER, player TEXT, games INTEGER, wins INTEGER, draws INTEGER, losses INTEGER,
    points REAL, score REAL, sonneborn_berger REAL, forfeits INTEGER, uncounted INTEGER,
    games_first INTEGER, points_first REAL, decided_by TEXT
);
INSERT INTO ttt_standing VALUES(1,1,'bob',6,4,1,1,4.5,0.75,9.75,1,1,3,3.0,NULL);
INSERT INTO ttt_standing VALUES(2,2,'ann',6,3,1,2,3.5,0.58333333333333337034,5.25,0,2,5,3.5,NULL);
INSERT INTO ttt_standing VALUES(3,3,'cy',5,1,0,4,1.0,0.2000000000000000111,4.5,0,2,1,1.0,NULL);
INSERT INTO ttt_standing VALUES(4,4,'BYE',1,0,0,1,0.0,0.0,0.0,0,0,0,0.0,NULL);
INSERT INTO ttt_standing VALUES(5,4,'dee',0,0,0,0,0.0,NULL,0.0,0,1,0,0.0,NULL);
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
INSERT INTO ttt_ruling VALUES(1,'a.csv',3,'8',NULL,'D','agreed','2026-12-25T21:46:05Z','''8'',''Ann'',''bob'',''0 3 1 4 2'',''XXXOO....''','0 3 1 4 2',0,2,NULL);
INSERT INTO ttt_ruling VALUES(2,'a.csv',5,NULL,NULL,NULL,'lost','2026-12-25T21:46:05Z','31302C2263792C626F62','',0,NULL,3);
INSERT INTO ttt_ruling VALUES(3,'moves.csv',2,'1',NULL,'O','appeal','2026-12-25T21:46:05Z','''1'',''ann'',''bob'',''0 3 1 4 2'',''XXXOO....''','0 3 1 4 2',0,6,NULL);
INSERT INTO ttt_ruling VALUES(4,'gone.csv',2,'20',NULL,'X','late','2026-12-25T21:46:05Z','''20'',''ann'',''bob'',NULL,NULL','',0,NULL,NULL);
INSERT INTO ttt_ruling VALUES(5,NULL,NULL,NULL,'dee',NULL,'left','2026-12-25T21:46:05Z',NULL,NULL,NULL,NULL,NULL);
INSERT INTO ttt_ruling VALUES(6,'b.csv',3,'13',NULL,NULL,'replayed','2026-12-25T21:46:05Z','''13'',''bob'',''cy'',''0 1 2 4 3 5 7 6 8'',''XOXXOOOXX''','0 1 2 4 3 5 7 6 8',0,10,NULL);
CREATE TABLE ttt_ruled (game_key INTEGER PRIMARY KEY, result TEXT);
INSERT INTO ttt_ruled VALUES(2,'D');
INSERT INTO ttt_ruled VALUES(4,NULL);
INSERT INTO ttt_ruled VALUES(6,'O');
INSERT INTO ttt_ruled VALUES(10,NULL);
CREATE TABLE ttt_alias (alias TEXT PRIMARY KEY, player TEXT NOT NULL) WITHOUT ROWID;
INSERT INTO ttt_alias VALUES('Ann','ann');
CREATE TABLE my_notes (note TEXT);
INSERT INTO my_notes VALUES('kept');
CREATE INDEX ttt_source_path ON ttt_source (path);
CREATE INDEX ttt_source_hash ON ttt_source (hash);
CREATE INDEX ttt_name_source ON ttt_name (source_id);
CREATE INDEX ttt_extra_source ON ttt_extra (source_id);
CREATE INDEX ttt_kind_source ON ttt_kind (source_id);
CREATE INDEX ttt_finding_place ON ttt_finding (source_id, line);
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
FROM ttt_ruling WHERE player IS NULL AND game_key IS NULL AND finding_key IS NULL
;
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
CREATE INDEX my_index ON my_notes (note);
CREATE VIEW my_wins AS SELECT count(*) FROM games WHERE result = 'X';
CREATE INDEX my_lines ON ttt_game (line);
CREATE TRIGGER my_guard INSTEAD OF DELETE ON games BEGIN INSERT INTO my_notes VALUES ('tried'); END;
COMMIT;
