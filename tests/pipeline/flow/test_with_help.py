"""Each published or made-up log that need not be read unaided gives its figures with flags or a query."""
import runpy
import sqlite3
from contextlib import closing

from tests.support.tool import SHARED, ToolTest, needs_shared, read_tsv

ONE_HOT = " || ".join(f"iif(c{i}_x = 1, 'X', iif(c{i}_o = 1, 'O', '.'))" for i in range(9))

# By the start of the log's path: flags, and a query. The others need neither.
HELP = {
    "final-packed-result/": ("--no-header --result W=X --result L=O",
                             "SELECT _line, substr(c1, 1, 9) AS board, substr(c1, 10) AS result FROM log"),
    "json-results/": ("--result 1=X --result 2=O",
                      "SELECT black, white, iif(winner = '', 'draw', winner) AS winner FROM log"),
    "moves-with-objects/": ("", """
        WITH RECURSIVE cut (_line, winner, moves, rest) AS (
            SELECT _line, winner, '', game_sequence FROM log
            UNION ALL
            SELECT _line, winner, moves || substr(rest, instr(rest, '>') + 2, 7), substr(rest, instr(rest, '>') + 9)
            FROM cut WHERE instr(rest, '>'))
        SELECT _line, winner, moves FROM cut WHERE NOT instr(rest, '>')"""),
    "ply-abandoned-game/": ("", """
        WITH RECURSIVE played (_line, game, ply) AS (
            SELECT 2, 1, 1
            UNION ALL
            SELECT _line + 1, game + (_line = 5 OR ply = 9 OR Winner <> ''),
                   iif(_line = 5 OR ply = 9 OR Winner <> '', 1, ply + 1)
            FROM played JOIN log USING (_line))
        SELECT _line, game, Player AS mark, MoveX AS row, MoveY AS col FROM played JOIN log USING (_line)"""),
    "ply-closing-row/": ("--no-header", """
        SELECT _line, (_line > 7) + count(*) FILTER (WHERE c3 IS NULL) OVER (ORDER BY _line) - (c3 IS NULL) AS game,
               iif(c3 IS NULL, NULL, c1) AS mark, iif(c3 IS NULL, NULL, c2) AS row, c3 AS col,
               iif(c3 IS NULL, coalesce(c2, c1), NULL) AS result FROM log"""),
    "pos-mover-in-board/": ("", "SELECT _line, substr(next, instr(next, ' ') + 1) AS board FROM log"),
    "pos-two-columns-a-cell/": ("", f"SELECT _line, {ONE_HOT} AS board FROM log"),
    "sqlite-results/": ("", """
        SELECT g.id, x.name AS x, o.name AS o, w.name AS winner FROM games AS g JOIN players AS x ON x.id = player1_id
        JOIN players AS o ON o.id = player2_id LEFT JOIN players AS w ON w.id = winner_id"""),
    "sqlite-two-tables/": ("", """
        SELECT id AS game, iif(outcome = 'tie', 'draw', winner) AS result,
               (SELECT ttt_game(id, position_row * 3 + position_col) FROM moves WHERE game_id = g.id) AS moves,
               (SELECT player FROM moves WHERE game_id = g.id ORDER BY id) AS first
        FROM games AS g WHERE game_type = 'tictactoe'"""),
    "three-lines-a-game/": ("--no-header --result 1=X --result 2=O --result 0=D", """
        SELECT m._line, m._fields AS moves, r.c1 AS result
        FROM log AS m JOIN log AS r ON r._line = m._line + 1 WHERE m._line % 3 = 2"""),
    "result-packed-with-the-board": ("--no-header",
                                     "SELECT _line, substr(c1, 1, 9) AS board, substr(c1, 10) AS result FROM log"),
    "a-row-a-player": ("", """
        SELECT x._line, id, x.name AS x, o.name AS o, x.moves AS x_moves, o.moves AS o_moves
        FROM log AS x JOIN log AS o USING (id) WHERE x.mark = 'X' AND o.mark = 'O'"""),
    "base-changes-half-way": ("", """
        SELECT _line, game, result, iif(_line < 1502, moves, (
            SELECT group_concat(value - 1, ' ') FROM json_each('[' || replace(moves, ' ', ',') || ']'))) AS moves
        FROM log"""),
    "letters-skip-i": ("--letters go", ""),
}


@needs_shared
class WithHelp(ToolTest):
    def test_each_gives_its_figures(self):
        figures = runpy.run_path(str(SHARED / "score"))["figures"]
        for table in SHARED / "logs/unaided.tsv", SHARED / "cases/expected.tsv":
            for case in (case for case in read_tsv(table) if case["must"] == "ask"):
                flags, query = next((HELP[start] for start in HELP if case["file"].startswith(start)), ("", ""))
                with self.subTest(case["file"]):
                    (self.folder / "t.db").unlink(missing_ok=True)
                    self.ttt(f"load t.db --first any {case['given']} {flags}", table.parent / case["file"],
                             *(["--query", query] if query else []))
                    with closing(sqlite3.connect(self.folder / "t.db")) as db:
                        got = {name: value for name, value in figures(db).items() if case.get(name, "-") != "-"}
                    self.assertEqual(got, {name: case[name] for name in got})
