"""Random loads, reloads, unloads, rulings, aliases and merges, against a plain model that recounts everything."""
import os
import random
import sqlite3
import tempfile
from collections import Counter, defaultdict, namedtuple
from unittest import mock

from tests.support.tool import SANITIZED, DRAWN, O_WINS, X_WINS, ToolTest

# Moves, with the board that they lead to and its result.
PLAYS = [(X_WINS, "XXXOO....", "X"), ("1 3 0 4 2", "XXXOO....", "X"), (O_WINS, "OOOXX.X..", "O"),
         (DRAWN, "XOXXOOOXX", "D"), ("4 0", "O...X....", None)]
NAMES = ["ann", "bob", "cy", "dee", "Ann", "Bob"]
CHANGES = int(os.environ.get("TTT_CHANGES", 200 if SANITIZED else 2000 if os.environ.get("TTT_LONG") else 400))

Game = namedtuple("Game", "id x o moves board claim result")
Source = namedtuple("Source", "file games shared event")


def identity(game):
    return game[:5]


def differ(values):
    return len(set(values) - {None}) > 1


def follow(name, links):
    return follow(links[name], links) if name in links else name


class Model:
    def __init__(self):
        self.sources, self.rulings, self.aliases, self.void, self.apart = {}, {}, {}, set(), set()
        self.links = {}

    def player(self, name):
        return follow(name, self.links)

    def join_spellings(self):
        """Each counts as the one that the user named, or else as the commonest; unless a player then meets itself."""
        games = [game for source in self.sources.values() for game in source.games]
        counts = Counter(name for game in games for name in game[1:3])
        given = [name for pair in sorted(self.aliases.items()) for name in pair]
        known = [name for name in dict.fromkeys([*given, *self.void, *counts]) if name not in self.apart]
        links = dict(self.aliases)
        for name in known:
            best = min((other for other in known if other.lower() == name.lower()),
                       key=lambda other: (other not in self.aliases, other not in given, -counts[other], other))
            if name not in links and follow(best, links) != name:
                links[name] = best
        torn = {follow(game.x, links) for game in games if follow(game.x, links) == follow(game.o, links)
                and follow(game.x, self.aliases) != follow(game.o, self.aliases)}
        self.links = {name: to for name, to in links.items() if name in self.aliases or follow(name, links) not in torn}

    def accounts(self):
        """Each game, as a list of its accounts: (source, twin, game)."""
        shared, alone = defaultdict(list), []
        for name, source in self.sources.items():
            seen = Counter()
            for game in source.games:
                account = name, seen[identity(game)], game
                seen[identity(game)] += 1
                if source.shared and game.id:
                    shared[source.event, game.id].append(account)
                else:
                    alone.append([account])
        return [*shared.values(), *alone]

    def outcome(self, accounts):
        """The players and the result, or None if the accounts conflict."""
        def sides(game):
            return self.player(game.x), self.player(game.o)
        games = [game for _, _, game in accounts]
        ruled = [(sides(game), self.rulings[key]) for name, twin, game in accounts
                 if (key := (name, twin, identity(game))) in self.rulings]
        if ruled:
            at_odds = differ(result for _, result in ruled) or (ruled[0][1] != "void" and differ(ruled))
            return None if at_odds else ruled[0]
        if all({*sides(game)} & {*map(self.player, self.void)} for game in games):
            return sides(games[0]), "void"
        if any(differ(map(say, games)) for say in (sides, lambda g: g.moves, lambda g: g.board, lambda g: g.result,
                                                   lambda g: g.claim or g.result)):
            return None
        return sides(games[0]), max(game.result or "" for game in games)

    def recount(self):
        self.join_spellings()
        table, conflicts = defaultdict(lambda: [0, 0, 0]), []
        for accounts in self.accounts():
            outcome = self.outcome(accounts)
            if not outcome:
                conflicts.append(accounts[0][2].id)
            elif outcome[1] in ("X", "O", "D") and outcome[0][0] != outcome[0][1]:
                table[outcome[0][0]]["XDO".index(outcome[1])] += 1
                table[outcome[0][1]]["ODX".index(outcome[1])] += 1
        live = {(name, twin, identity(game)) for accounts in self.accounts() for name, twin, game in accounts}
        return sorted((name, *row) for name, row in table.items()), sorted(conflicts), len(set(self.rulings) - live)


class RandomChanges(ToolTest):
    def setUp(self):
        """Thousands of commits are much quicker with no disk to wait for."""
        with mock.patch.object(tempfile, "tempdir", "/dev/shm" if os.access("/dev/shm", os.W_OK) else None):
            super().setUp()
        self.connections = {}

    def sql(self, query, database="t.db"):
        """Connections stay open, since reading the schema takes longer than any of these queries."""
        if database not in self.connections:
            self.connections[database] = sqlite3.connect(self.folder / database)
        return self.connections[database].execute(query).fetchall()

    def remove_databases(self):
        while self.connections:
            database, connection = self.connections.popitem()
            connection.close()
            (self.folder / database).unlink()

    def make_log(self, file):
        """Mostly true accounts of a few games. Returns them, and the flags that read them."""
        dice, self.logs = self.dice, self.logs + 1
        columns = dice.choice([["moves"], ["moves", "result"], ["board"],
                               ["result"]]) + ["game"] * dice.choice([1] * 5 + [0])
        games, rows = [], []
        for number in dice.sample(range(len(self.truth)), dice.randint(1, 4)):
            x, o, (moves, board, result) = self.truth[number] if dice.random() < 0.85 else self.any_game()
            x = x.title() if x in ("ann", "bob") and dice.random() < 0.1 else x
            claim = (result if dice.random() < 0.9 else "O") if "result" in columns else None
            cells = {"game": f"g{number}" if number % 2 else str(number), "moves": moves, "board": board,
                     "result": claim}
            has_play = "moves" in columns or "board" in columns
            games.append(Game(cells["game"] if "game" in columns else None, x, o, moves if "moves" in columns else None,
                              board if has_play else None, claim, has_play and result or claim))
            rows.append([x, o, *(cells[column] or "" for column in columns), f"log{self.logs}"])
        self.write(file, "".join(",".join(row) + "\n" for row in [["x", "o", *columns, "note"], *rows]))
        roles = "".join(f" --map {role}={role if role in columns else ''}"
                        for role in ("game", "moves", "board", "result"))
        return games, "--header --delimiter , --base 0 --size 3x3 --map x=x --map o=o" + roles

    def any_game(self):
        return (*self.dice.sample(NAMES[:4], 2), self.dice.choice(PLAYS))

    def new_source(self, model, database):
        name, = {name for name, in self.sql("SELECT source FROM sources", database)} - set(model.sources)
        return name

    def load(self, model, database, folder=""):
        file = f"{folder}{self.dice.randrange(5)}.csv"
        old = next((name for name, source in model.sources.items() if source.file == file), None)
        games, flags = self.make_log(file)
        shared = self.dice.random() < self.sharing
        event = self.dice.choice(self.events)
        flags += " --shared-ids" * shared + ("" if event is None else f" --event '{event}'")
        self.ttt(f"load {database} {file} --replace {flags}")
        event = model.sources[old].event if old and event is None else event or None
        model.sources[old or self.new_source(model, database)] = Source(
            file, games, shared or bool(old and model.sources[old].shared), event)

    def unload(self, model, database):
        name = self.dice.choice(sorted(model.sources))
        self.ttt(f"unload {database} {name}")
        del model.sources[name]

    def rule(self, model, database):
        accounts = self.dice.choice(model.accounts())
        name, twin, game = self.dice.choice(accounts)
        line = [i for i, other in enumerate(model.sources[name].games, 2) if identity(other) == identity(game)][twin]
        result = typed = self.dice.choice(["X", "O", "D", "void"])
        if result in "XO" and model.player(game.x) != model.player(game.o) and self.dice.random() < 0.5:
            typed = game.x if result == "X" else game.o
        self.ttt(f"rule {database} {name}:{line} {typed} --why test")
        for other, its_twin, account in accounts:
            model.rulings.pop((other, its_twin, identity(account)), None)
        model.rulings[name, twin, identity(game)] = result
        if self.dice.random() < 0.3 and not self.sql(f"SELECT 1 FROM findings WHERE code = 'stale_ruling' "
                                                     f"AND source = '{name}' AND line = {line}", database):
            self.assert_agrees(model, database)
            self.ttt(f"rule {database} {name}:{line} --undo")
            del model.rulings[name, twin, identity(game)]

    def logged_name(self, model):
        return self.dice.choice([name for source in model.sources.values() for game in source.games
                                 for name in game[1:3]])

    def void_player(self, model, database):
        name = min(model.void, default=None) or self.logged_name(model)
        self.ttt(f"rule {database} --player {name} " + ("--undo" if model.void else "void --why left"))
        model.void ^= {name}

    def alias(self, model, database):
        if model.links and self.dice.random() < 0.55:
            name = self.dice.choice(sorted(model.links))
            self.ttt(f"alias {database} {name} --undo")
            if name.lower() in (model.aliases.pop(name, name).lower(), model.player(name).lower()):
                model.apart.add(name)
            return
        name = self.logged_name(model)
        target = name.lower() if name.istitle() else self.dice.choice(NAMES)
        is_sound = follow(target, model.aliases) == follow(name, model.aliases) if name in model.aliases else (
            follow(target, model.aliases) != name)
        self.ttt(f"alias {database} {name} {target}", status=0 if is_sound and name != target else 2)
        if is_sound and name != target:
            model.aliases.setdefault(name, target)

    def merge(self, model, database):
        shard, folder = Model(), f"shard{self.logs}/"
        self.load(shard, folder + "s.db", folder)
        shard.join_spellings()
        self.rule(shard, folder + "s.db")
        for _ in range(self.dice.choice([1, 2])):
            self.ttt(f"merge {database} {folder}s.db")
        name = self.new_source(model, database)
        brought = {(name, *key[1:]): result for key, result in shard.rulings.items()}
        self.assertLessEqual({key for key in model.rulings if key[0] == name}, set(brought), "a ruling may be revived")
        model.sources[name], = shard.sources.values()
        model.rulings.update(brought)

    def assert_agrees(self, model, database):
        rows = self.sql("""
            SELECT 0, player, wins, draws, losses FROM standings WHERE games
            UNION ALL SELECT 1, game, 0, 0, 0 FROM games WHERE basis = 'conflict'
            AND game IN (SELECT game FROM findings JOIN games ON id = game_key WHERE code = 'conflicting_accounts')
            UNION ALL SELECT 2, 0, 0, 0, 0 FROM findings WHERE code = 'stale_ruling' ORDER BY 1, 2""", database)
        stored = ([row[1:] for row in rows if row[0] == 0], [row[1] for row in rows if row[0] == 1],
                  sum(row[0] == 2 for row in rows))
        self.assertEqual(stored, model.recount(), vars(model))
        self.seen.update(conflicts=len(stored[1]), stale=stored[2], games=len(stored[0]))

    def test_the_standings_equal_a_recount_after_every_change(self):
        self.seen, self.logs = Counter(), 0
        changes = [self.load] * 6 + [self.rule] * 4 + [self.alias] * 3 + [self.unload] * 2 + [self.void_player,
                                                                                              self.merge]
        for seed in range(CHANGES // 50):
            self.dice, self.sharing = random.Random(seed), [0.9, 0.5, 1, 0][seed % 4]
            self.events = [None] if seed % 3 == 0 else [None, None, "", "a", "a", "b"]
            self.truth = [self.any_game() for _ in range(6)]
            model, database = Model(), f"{seed}.db"
            with self.subTest(seed=seed):
                for _ in range(50):
                    (self.dice.choice(changes) if model.sources else self.load)(model, database)
                    self.assert_agrees(model, database)
            self.remove_databases()
        self.assertGreater(min(self.seen[what] for what in ("conflicts", "stale", "games")), CHANGES / 10)
