"""A source in which too many pairs met to be worth tallying."""
import random
from collections import Counter

from tests.support.tool import ToolTest


class ManyPlayers(ToolTest):
    def test_its_games_are_counted_through_a_ruling_and_a_merge(self):
        dice = random.Random(5)
        games = [(f"p{x}", f"p{o}", dice.choice("XOD")) for x in range(370) for o in range(370) if x != o]
        self.fresh_load("x,o,result\n" + "".join(f"{x},{o},{result}\n" for x, o, result in games))
        self.assertEqual(self.value("SELECT count(*) FROM ttt_tally"), 0)
        self.ttt("rule t.db log.csv:2 void --why w")
        self.ttt("load u.db -", input="x,o,result\np0,p1,D\n")
        self.ttt("merge u.db t.db")
        games[0] = "p0", "p1", "D"
        points = Counter()
        for x, o, result in games:
            points[x] += "ODX".index(result) / 2
            points[o] += "XDO".index(result) / 2
        self.assertEqual(dict(self.sql("SELECT player, points FROM standings", "u.db")), points)
        beaten = Counter()
        for x, o, result in games:
            beaten[x] += "ODX".index(result) / 2 * points[o]
            beaten[o] += "XDO".index(result) / 2 * points[x]
        self.assertEqual(dict(self.sql("SELECT player, sonneborn_berger FROM standings", "u.db")), beaten)
        self.assertEqual(self.sql("SELECT player FROM standings WHERE uncounted ORDER BY 1", "u.db"),
                         [("p0",), ("p1",)])
        self.assertEqual(self.sql("SELECT sum(games), sum(draws) FROM pairings", "u.db"),
                         [(len(games), sum(result == "D" for _, _, result in games))])
