"""Writes games whose truth it knows, in a layout drawn at random. It shares no code with ttt."""
import csv
import io
import json
import random
from dataclasses import dataclass

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]
OTHER = {"X": "O", "O": "X"}
NAMES = [["ann", "bob", "cy", "dee"], ["gpt-4o", "llama-3.1", "random", "minimax"], ["José", "李雷", "Zoë"],
         ["007", "7", "42", "1001"], ["Bot A", "Bot B", "Cat", "Human"]]
SQUARES = "top-left top-middle top-right middle-left center middle-right bottom-left bottom-middle bottom-right".split()

# Each language's words for a role, split by "|". A role that a language lacks takes the English.
WORDS = {
    "en": dict(game="game_id|game|Game ID|episode|match_id|gameNo", x="player_x|X|Player 1|x_name|black",
               o="player_o|O|Player 2|o_name|white", moves="moves|move_history|Sequence|actions",
               board="board|final_board|state", after="board|board_state|next_state", before="board_before|state",
               result="result|winner|Outcome", ply="ply|move_number|turn|step", mark="mark|symbol|player",
               player="name|agent|model", move="move|action|position|cell", row="row|Row|y", col="col|Column|x",
               first="first_player|starter", side="my_mark|played_as", draw="is_draw|Tie", valid="valid|legal",
               x_won="x_won|X Wins", o_won="o_won|O Wins", x_moves="x_moves", o_moves="o_moves",
               cell="c|cell_|pos", nth="move|Move |m", time="timestamp|date", seconds="duration|seconds",
               count="total_moves|move_count", round="round", note="note|comment", rating="elo|score"),
    "es": dict(game="partida|id_partida", x="jugador_x|Jugador 1", o="jugador_o|Jugador 2", moves="jugadas|movimientos",
               board="tablero", after="tablero", before="tablero_antes", result="ganador|resultado", ply="turno",
               mark="símbolo|ficha", player="jugador", move="jugada|casilla", row="fila", col="columna",
               first="empieza", draw="empate", cell="casilla", nth="jugada_", time="fecha", seconds="duración"),
    "pt": dict(game="jogo|partida", x="jogador_x|Jogador 1", o="jogador_o|Jogador 2", moves="jogadas",
               board="tabuleiro", after="tabuleiro", before="tabuleiro_antes", result="vencedor|resultado",
               ply="turno", mark="símbolo", player="jogador", move="jogada|posição", row="linha", col="coluna",
               draw="empate", cell="casa", nth="jogada", time="data", seconds="duração"),
    "fr": dict(game="partie|numéro de partie", x="joueur_x|Joueur 1", o="joueur_o|Joueur 2", moves="coups",
               board="plateau|grille", after="plateau", before="plateau_avant", result="gagnant|résultat", ply="tour",
               mark="symbole", player="joueur", move="coup|case", row="ligne", col="colonne", draw="nul",
               cell="case_", nth="coup_", seconds="durée"),
    "de": dict(game="Spiel|Spielnummer", x="Spieler X|Spieler1", o="Spieler O|Spieler2", moves="Züge",
               board="Spielfeld|Brett", after="Brett", before="Brett vorher", result="Gewinner|Ergebnis",
               ply="Zugnummer", mark="Zeichen", player="Spieler", move="Feld|Zug", row="Zeile", col="Spalte",
               draw="Unentschieden", cell="Feld", nth="Zug", time="Datum", seconds="Dauer"),
    "zh": dict(game="对局编号|对局", x="玩家X|黑方", o="玩家O|白方", moves="棋谱|走法", board="棋盘", after="棋盘",
               result="结果|获胜者", ply="步数", mark="棋子", player="玩家", move="落子|位置", row="行", col="列",
               draw="平局", cell="格", nth="落子", time="时间"),
}
RESULTS = [("X", "O", "D"), ("X", "O", "draw"), ("X wins", "O wins", "Tie"), ("1-0", "0-1", "1/2-1/2"),
           ("x", "o", "T"), ("Player X", "Player O", "Draw"), ("black", "white", "draw"),
           ("gana X", "gana O", "empate"),
           ("X gewinnt", "O gewinnt", "Unentschieden"), ("X获胜", "O获胜", "平局")]
SIGNS = ["X|O|.", "x|o|-", "X|O|_", "X|O|E", "x|o|b", "1|2|0", "1|-1|0", "X|O|", "X|O| ", "❌|⭕|⬜", "1|0|-1", "X|O|#"]


def verdict_of(board):
    for a, b, c in LINES:
        if board[a] and board[a] == board[b] == board[c]:
            return board[a]
    return "D" if all(board) else "unfinished"


@dataclass
class Game:
    id: str
    players: dict
    moves: list  # of (mark, square)
    verdict: str
    claim: str
    fault: str = ""

    def board(self, plies=99):
        board = [""] * 9
        for mark, square in self.moves[:plies]:
            if square < 9:
                board[square] = board[square] or mark
        return board


class Layout:
    """`content` is the log, `truth` its games as (verdict, claimed, x, o), and `faults` how many were planted."""

    def __init__(self, seed):
        dice = self.dice = random.Random(seed)
        self.shape = dice.choice(["list"] * 4 + ["board", "board", "move columns", "ragged", "sides", "results"]
                                 + ["steps"] * 6 + ["snapshots", "positions"] + ["objects"] * 2)
        self.language = dice.choice(["en"] * 6 + list(WORDS) + ["none"] * 3 + ["unknown"] * 2)
        needs_names = self.shape in ("sides", "results", "objects")
        self.language = "none" if self.shape == "ragged" else "en" if needs_names and not self.named else self.language
        self.variant = dice.randrange(60)
        self.base = dice.randrange(2)
        self.square_spelling = dice.choice("action action action pair dash letter words axes digits".split())
        self.signs = dict(zip(("X", "O", ""), dice.choice(SIGNS).split("|")))
        self.board_spelling = dice.choice(["run", "run", "rows", "list", "nested", "commas", "cells", "cells"])
        self.has_players = self.named and self.chance(0.7) and self.shape != "positions"
        self.has_result = self.shape in ("results", "ragged") or (self.shape != "positions" and self.chance(0.75))
        self.shows_marks = self.shape in ("steps", "objects") and self.chance(0.7)
        self.has_boards = self.shape in ("board", "snapshots", "positions") or (
            self.shape in ("list", "steps") and self.chance(0.35))
        self.has_id = self.chance(0.75) and self.shape != "ragged"
        self.has_ply = self.shape == "steps" and self.chance(0.65)
        self.has_first = self.shape == "list" and self.named and self.chance(0.15)
        self.o_may_start = (self.shows_marks or self.has_first or (self.has_boards and self.signs["X"] != "1")) \
            and self.chance(0.3)
        self.games = self.play(dice.choice([6, 12, 25, 25, 40, 60, 180]))
        self.faults = sum(bool(game.fault) for game in self.games)
        self.columns = {}
        self.content = self.write()
        self.truth = [(None if self.shape == "results" else game.verdict, game.claim if self.has_result else None,
                       *(game.players[mark] if self.has_players else None for mark in "XO")) for game in self.games]

    @property
    def named(self):
        return self.language in WORDS

    def chance(self, odds):
        return self.dice.random() < odds

    def play(self, count):
        dice, names, games = self.dice, self.dice.choice(NAMES), []
        make_id = dice.choice([lambda n: str(n + 1), lambda n: f"g{n:03}", lambda n: f"{dice.getrandbits(48):012x}g"])
        for number in range(count):
            game = Game(make_id(number), dict(zip("XO", dice.sample(names, 2))), [], "unfinished", "")
            mark = dice.choice("XO") if self.o_may_start else "X"
            for square in dice.sample(range(9), dice.randrange(1, 7) if self.shape == "positions" else 9):
                if game.verdict == "unfinished":
                    game.moves.append((mark, square))
                    game.verdict, mark = verdict_of(game.board()), OTHER[mark]
            game.claim = game.verdict
            games.append(game)
        return self.with_faults(games)

    def with_faults(self, games):
        for game in self.dice.sample(games, min(self.dice.choice([0, 1, 2, 3]), len(games) // 10)):
            self.plant(game)
        return games

    def plant(self, game):
        ends_are_logged = self.has_id or self.has_ply or self.shape not in ("steps", "snapshots")
        kinds = ["result"] * (self.has_result and self.shape != "results")
        kinds += ["square"] * (self.shape not in ("board", "results", "snapshots", "positions") and ends_are_logged)
        kinds += ["mark"] * (self.shows_marks and ends_are_logged) + ["board"] * (self.shape == "board")
        game.fault = self.dice.choice(kinds or [""])
        if game.fault == "result":
            game.claim = self.dice.choice([claim for claim in "XOD" if claim != game.verdict])
        elif game.fault == "square":
            game.moves[3] = (game.moves[3][0], game.moves[1][1])
        elif game.fault == "mark":
            game.moves[3] = (OTHER[game.moves[3][0]], game.moves[3][1])
        elif game.fault == "board":
            game.moves = [("X", square) for _, square in game.moves]
        game.verdict = game.verdict if game.fault in ("", "result") else "illegal"

    def name(self, role):
        if self.language == "unknown":
            return self.columns.setdefault(role, "".join(self.dice.sample("kqvzhjfy", 5)))
        words = WORDS.get(self.language, {}).get(role, WORDS["en"][role]).split("|")
        return words[self.variant % len(words)]

    def square(self, square):
        row, col = square // 3 + self.base, square % 3 + self.base
        return {"action": str(square + self.base), "pair": f"({row}, {col})", "dash": f"{row}-{col}",
                "letter": "abc"[square % 3] + str(square // 3 + 1), "words": SQUARES[square % 9],
                "axes": f"r{row}c{col}",
                "digits": f"{row}{col}"}[self.square_spelling]

    def moves(self, moves):
        squares = [self.square(square) for _, square in moves]
        if self.square_spelling == "letter" and self.variant % 4 == 0 and self.shape == "list":
            return " ".join(f"{i // 2 + 1}. " * (i % 2 == 0) + text for i, text in enumerate(squares))
        if self.square_spelling in ("action", "pair") and self.variant % 3 == 0:
            return "[" + ", ".join(squares) + "]"
        return [" ", ";", " -> ", "|", " "][self.variant % 5].join(squares)

    def board(self, role, board):
        cells = [self.signs[mark] for mark in board]
        are_narrow = all(len(sign) == 1 for sign in self.signs.values())
        if self.board_spelling == "cells":
            return {f"{self.name('cell')}{i + self.variant % 2}": cell for i, cell in enumerate(cells)}
        values = cells if self.signs["X"] != "1" else [int(cell) for cell in cells]
        text = {"list": str(values), "nested": str([values[i:i + 3] for i in (0, 3, 6)]),
                "run": are_narrow and "".join(cells),
                "rows": are_narrow and "/".join("".join(cells[i:i + 3]) for i in (0, 3, 6))}.get(self.board_spelling)
        return {self.name(role): text or ",".join(cells)}

    def result(self, game, shown=True):
        """The columns that give the result, in one of the ways that say what they mean."""
        way = self.variant // 3 % 10 if self.named and self.shape != "objects" else 9
        words = dict(zip("XOD", RESULTS[self.variant % len(RESULTS)]))
        if way == 0 and self.signs["O"] != "0":
            words = {"X": "1", "O": "2", "D": "0"}
        elif way == 1 and self.has_players:
            words = {**game.players, "D": "draw"}
        elif way == 2 and self.has_boards and self.signs["O"] == "-1":
            words = {"X": "1", "O": "-1", "D": "0"}
        columns = {self.name("result"): words.get(game.claim)}
        if way == 3:
            columns = {self.name("result"): game.claim.strip("D"), self.name("draw"): str(game.claim == "D")}
        elif way == 4:
            columns = {self.name(role): str(int(game.claim == claim))
                       for role, claim in (("x_won", "X"), ("o_won", "O"), ("draw", "D"))}
        elif way == 5 and self.shape == "list":
            side = self.dice.choice("XO")
            columns = {self.name("side"): side,
                       self.name("result"): "draw" if game.claim == "D" else "win" if game.claim == side else "loss"}
        return {name: value if shown else "" for name, value in columns.items()} if self.has_result else {}

    def labels(self, game):
        columns = {self.name("game"): game.id} if self.has_id else {}
        if self.has_players and not (self.shows_marks and self.variant % 4 == 0):
            columns |= {self.name(mark.lower()): game.players[mark] for mark in "XO"}
        return columns

    def game_row(self, game):
        play = {}
        if self.shape == "list":
            play = {self.name("moves"): self.moves(game.moves)}
            play |= {self.name("first"): game.moves[0][0]} if self.has_first else {}
        elif self.shape == "sides":
            play = {self.name(mark.lower() + "_moves"): self.moves([m for m in game.moves if m[0] == mark])
                    for mark in "XO"}
        elif self.shape in ("move columns", "ragged"):
            squares = [self.square(square) for _, square in game.moves]
            squares += [["", "-"][self.variant % 2]] * (9 - len(squares)) * (self.shape != "ragged")
            play = {f"{self.name('nth')}{i + 1}": square for i, square in enumerate(squares)}
        board = self.board("board", game.board()) if self.has_boards else {}
        hint = {self.name("move"): self.square(game.board().index(""))} if self.shape == "positions" else {}
        return [self.labels(game), play, board, hint, self.result(game)]

    def step_rows(self, game):
        for ply, (mark, square) in enumerate(game.moves):
            move = {self.name("move"): self.square(square)} if self.variant % 5 < 3 else {
                self.name("row"): str(square // 3 + self.base), self.name("col"): str(square % 3 + self.base)}
            mover = {self.name("mark"): mark} if self.shows_marks else {}
            if self.shows_marks and self.has_players and self.variant % 4 == 0:
                mover[self.name("player")] = game.players[mark]
            boards = {}
            if self.has_boards and (self.shape == "snapshots" or self.variant % 3 or self.board_spelling == "cells"):
                boards = self.board("after", game.board(ply + 1))
            elif self.has_boards:
                boards = self.board("before", game.board(ply))
            yield [self.labels(game), {self.name("ply"): str(ply + self.variant % 2)} if self.has_ply else {}, mover,
                   move if self.shape != "snapshots" else {}, boards,
                   self.result(game, self.variant % 7 < 3 or ply + 1 == len(game.moves))]

    def decoys(self, kinds, number, game):
        values = {"time": f"2026-03-{1 + number // 1440:02} {number // 60 % 24:02}:{number % 60:02}:07",
                  "seconds": f"{self.dice.random() * 9:.3f}", "count": str(len(game.moves)),
                  "round": str(1 + self.games.index(game) // 10), "rating": str(self.dice.randrange(900, 1800)),
                  "note": self.dice.choice(["", "", "ok, fine", 'said "go"', "slow\nreply"])}
        return [{self.name(kind): values[kind]} for kind in kinds]

    def rows(self):
        dice = self.dice
        is_stepwise = self.shape in ("steps", "snapshots")
        rows = [(game, ply, row) for game in self.games
                for ply, row in enumerate(self.step_rows(game) if is_stepwise else [self.game_row(game)])]
        if self.shape == "steps" and self.has_id and self.chance(0.3):
            rows = dice.sample(rows, len(rows)) if self.has_ply else sorted(
                rows, key=lambda row: (self.games.index(row[0]) // 4, row[1]))
        kinds = dice.sample("time seconds count round note rating".split(),
                            dice.randrange(4) * (self.shape != "ragged"))
        order = list(range(len(rows[0][2]) + len(kinds)))
        if self.shape != "ragged" and self.chance(0.5):
            dice.shuffle(order)
        for number, (game, _, groups) in enumerate(rows):
            groups = groups + self.decoys(kinds, number, game)
            yield {name: value for i in order for name, value in groups[i].items()}

    def objects(self):
        for game in self.games:
            moves = [row[2] | row[3] for row in self.step_rows(game)]
            yield self.labels(game) | self.result(game) | {self.name("moves"): moves}

    def write(self):
        if self.shape == "objects" or (self.named and self.shape != "ragged" and self.variant % 11 == 0):
            records = list(self.objects() if self.shape == "objects" else self.rows())
            if self.chance(0.5):
                return json.dumps(self.dice.choice([records, {"games": records}]), indent=self.dice.choice([None, 1]))
            return "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records)
        rows, out = list(self.rows()), io.StringIO()
        writer = csv.writer(out, delimiter=self.dice.choice(",,,;\t"), lineterminator=self.dice.choice(["\n", "\r\n"]))
        writer.writerows([list(rows[0])] * (self.language != "none") + [list(row.values()) for row in rows])
        return out.getvalue()
