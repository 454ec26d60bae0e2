"""compare --require."""
from tests.support.tool import ToolTest


class Gates(ToolTest):
    def load_match(self, wins, draws, losses, more=""):
        results = "W" * wins + "D" * draws + "L" * losses
        self.fresh_load("x,o,result,part\n" + "".join(
            f"a,b,{result.replace('W', 'X').replace('L', 'O')},1\n" if i % 2 else
            f"b,a,{result.replace('W', 'O').replace('L', 'X')},1\n" for i, result in enumerate(results)) + more)

    def statuses(self, operands="a b"):
        return [self.ttt(f"compare t.db {operands} --require {gate}", status=None).returncode
                for gate in ("better", "not-worse")]

    def test_each_gate_on_each_kind_of_match(self):
        """Of two equal players, one sweeps 5 games one time in 16, and 6 games one time in 32."""
        for record, statuses in [((30, 10, 10), [0, 0]), ((10, 10, 30), [1, 1]), ((12, 10, 10), [1, 0]),
                                 ((10, 10, 12), [1, 0]), ((0, 50, 0), [1, 0]), ((5, 0, 0), [1, 0]), ((6, 0, 0), [0, 0]),
                                 ((0, 0, 5), [1, 0]), ((0, 0, 6), [1, 1]), ((99, 1, 0), [0, 0])]:
            self.load_match(*record)
            self.assertEqual(self.statuses(), statuses, record)

    def test_a_sweep_gives_its_exact_p_and_each_gate_its_limit(self):
        self.load_match(0, 0, 6)
        self.assertIn("b won 6 of 6 against a, and so is stronger (exact test, p = 0.031)",
                      self.ttt("compare t.db a b").stdout)
        self.load_match(0, 0, 4)
        self.assertIn("weaker player passes", self.ttt("compare t.db a b --require not-worse").stdout)
        self.assertIn("stronger player fails", self.ttt("compare t.db b a --require better", status=1).stdout)

    def test_every_slice_must_pass(self):
        self.load_match(0, 0, 8, "a,b,X,2\nb,a,O,2\n" * 30)
        self.assertEqual((self.statuses(), self.statuses("a b --by part")), ([0, 0], [1, 1]))
        self.assertIn("failed in 1 of 2 slices",
                      self.ttt("compare t.db a b --by part --require better", status=1).stdout)

    def test_no_gate_passes_with_nothing_to_judge_by(self):
        self.load_match(3, 3, 3, "c,d,D,2\n")
        self.assertEqual((self.statuses("a c"), self.statuses("a b --where part=2")), ([1, 2], [1, 2]))
        self.assertIn("name both", self.refusal("compare t.db a --require better"))
        self.assertIn("better or not-worse", self.refusal("compare t.db a b --require best"))
