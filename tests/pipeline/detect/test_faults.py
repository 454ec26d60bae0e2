"""No share of faults makes a column go unread. TTT_LAYOUTS=5000 tries more logs, and prints the counts."""
import os
from collections import Counter, defaultdict

from tests.pipeline.detect.faulty_layouts import OWN_WORDS, FaultyLayout
from tests.support.tool import SANITIZED, ToolTest

LOGS = int(os.environ.get("TTT_LAYOUTS", 60 if SANITIZED else 300))


def outcome_of(layout, refused, games, codes):
    """`games` counts the loaded (verdict, claimed), and `codes` the findings, with all errors as one."""
    kept = [truth[:2] for game, truth in zip(layout.games, layout.truth)
            if not any(game is strayed for strayed in layout.strayed)]
    nothing_was_checked = not any(verdict for verdict, _ in games) and layout.shape != "results"
    is_warned = refused or nothing_was_checked or codes["doubtful_reading"] or codes["unknown_result"]

    def holds(width):
        """Whether each game that no stray touched is there, with its verdict and, if `width` is 2, its claim."""
        def part(game):
            return game[:1] if game[0] == "illegal" else game[:width]
        return not refused and not Counter(map(part, kept)) - Counter(map(part, games.elements()))

    if holds(2) and layout.faults <= codes["error"] <= layout.faults + 3 * len(layout.strayed):
        return "right"
    if is_warned and all(game.verdict == "illegal" for game in layout.games):
        return "no legal game"
    # Words of its own are never learned. Only the games can show which code numbers are in, or that a column with no
    # name is the result. That takes enough of them, of which few disagree. Short of that the play is still judged.
    checked = [game for game in layout.games if game.verdict != "illegal"]
    can_be_shown = Counter(game.verdict for game in checked)["O"] >= 6 and len(checked) >= 20 and \
        sum(bool(game.fault) for game in checked) * 10 <= len(checked) and layout.codes not in OWN_WORDS
    if holds(1) and not can_be_shown and (not layout.named or (layout.codes and is_warned)):
        return "results left, with a warning" if is_warned else "unnamed results left"
    if holds(1) and layout.codes and len(checked) < 8:
        return "too few games to tell the code"
    blanks = [game.verdict for game in checked if game.claim == "D"]
    if holds(1) and layout.codes and not layout.codes[2] and blanks.count("D") * 4 <= len(blanks) * 3:
        return "blanks left"  # they may as well be results that are missing
    return "wrong, with a warning" if is_warned else "wrong"


class PlantedFaults(ToolTest):
    def outcome(self, layout):
        if self.fresh_load(layout.content, status=None).returncode == 2:
            return outcome_of(layout, True, Counter(), Counter())
        codes = Counter(dict(self.sql("SELECT iif(severity = 'error', 'error', code), count(*) "
                                      "FROM findings WHERE code != 'o_started' GROUP BY 1")))
        return outcome_of(layout, False, Counter(self.games("verdict, claimed")), codes)

    def test_each_is_found_whatever_their_share(self):
        seeds = defaultdict(list)
        for seed in range(LOGS):
            seeds[self.outcome(FaultyLayout(seed))].append(seed)
        if "TTT_LAYOUTS" in os.environ:
            print({outcome: len(found) if len(found) > 25 else found for outcome, found in seeds.items()})
        self.assertEqual(seeds["wrong"], [])
        self.assertLessEqual(len(seeds["wrong, with a warning"]), LOGS // 250, seeds["wrong, with a warning"])
        self.assertGreater(len(seeds["right"]), 0.7 * LOGS)
