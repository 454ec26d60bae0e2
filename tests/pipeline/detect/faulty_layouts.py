"""The random layouts again, with faults in any share of the games, stray words, and results in codes of their own."""
from tests.pipeline.detect.layouts import OTHER, Layout

STRAYS = ["forfeit", "oops", "timeout", "see notes", "ERR"]
# For a win, a loss and a draw.
OWN_WORDS = [("koti", "vieras", "tasapeli"), ("kazandı", "kaybetti", "berabere"), ("+", "~", "#")]
CODES = OWN_WORDS + [("1", "0", "0.5"), ("1", "-1", "0"), ("0", "1", "-1"), ("3", "0", "1"), ("2", "0", "1"),
                     ("player_0", "player_1", "")]


class FaultyLayout(Layout):
    """`strayed` holds the games in which a cell was overwritten with a word. They have no other fault."""

    def with_faults(self, games):
        dice = self.dice
        self.share = dice.choice([0, 0.05, 0.15, 0.3, 0.5, 0.7, 0.9, 1])
        if self.signs["O"] == "0" and self.shape in ("board", "positions"):  # only legal boards can show that
            self.share = min(self.share, 0.15)
        self.codes = dice.choice(CODES) if self.shape != "results" and self.chance(0.5) else None
        if self.shape == "ragged" and self.codes and not self.codes[2]:  # there, an empty last field is none
            self.codes = CODES[0]
        self.viewer = dice.choice(["X", "X", "starter"] + ["agent"] * (self.named and self.shape == "list"))
        if self.viewer == "starter" and self.shape in ("board", "sides"):  # these may not show who started
            self.viewer = "X"
        if self.viewer == "agent" and self.codes and self.codes[0] == "player_0":  # a seat is no one's view
            self.viewer = "X"
        self.result_name = dice.choice(["reward", "points", "outcome"]) if self.named else None
        if self.codes == ("0", "1", "-1"):  # these are seats, not points; nor may they mirror the board's signs
            self.result_name = self.result_name and "outcome"
            self.codes = ("1", "0", "-1") if self.signs["O"] == "0" and self.has_boards else self.codes
        faulty = dice.sample(games, round(len(games) * self.share))
        for game in faulty:
            self.plant(game)
        sound = [game for game in games if not game.fault]
        may_stray = len(sound) > 4 and len(games) > 6 and self.shows_ends
        self.strayed = dice.sample(sound, 2) if may_stray and self.chance(0.5) else []
        order = dice.choice([0, 1, -1])
        return sorted(games, key=lambda game: order * bool(game.fault))

    @property
    def shows_ends(self):
        """If only the rules say where a game ends, a bad move spoils the next game too."""
        return self.has_id or self.has_ply or self.shape != "steps"

    def plant(self, game):
        has_moves = self.shape not in ("board", "results", "snapshots", "positions")
        if has_moves and self.shows_ends and self.square_spelling != "words" and self.chance(0.1):
            game.moves[3:] = [(game.moves[3][0], 13)]
            game.fault, game.verdict = "off the board", "illegal"
        elif self.shape == "snapshots" and self.chance(0.6):
            game.moves[3] = (OTHER[game.moves[3][0]], game.moves[3][1])
            game.fault, game.verdict = "mark", "illegal"
        elif self.shape == "positions" and len(game.moves) > 2:
            game.moves = [("X", square) for _, square in game.moves]
            game.fault, game.verdict = "board", "illegal"
        else:
            super().plant(game)

    def result(self, game, shown=True):
        if not self.codes or not self.has_result:
            return super().result(game, shown)
        viewer = {"X": "X", "starter": game.moves[0][0], "agent": "XO"[sum(map(ord, game.id)) % 2]}[self.viewer]
        code = self.codes[2 if game.claim == "D" else game.claim != viewer]
        columns = {"agent_mark": viewer} if self.viewer == "agent" else {}
        is_no_winner = self.variant % 2 or self.viewer == "agent" or self.codes[0] == "2"
        return columns | {is_no_winner and self.result_name or self.name("result"): code if shown else ""}

    def game_row(self, game):
        return self.with_stray(game, super().game_row(game))

    def step_rows(self, game):
        for ply, row in enumerate(super().step_rows(game)):
            yield self.with_stray(game, row) if ply == 2 else row

    def with_stray(self, game, groups):
        if any(game is strayed for strayed in self.strayed):
            group = self.dice.choice([group for group in groups if group])
            group[self.dice.choice(list(group))] = self.dice.choice(STRAYS)
        return groups
