"""Random games whose truth is known, and the forms in which logs hold them."""
import io
import json
import random
import tarfile
import zipfile

LINES = [{0, 1, 2}, {3, 4, 5}, {6, 7, 8}, {0, 3, 6}, {1, 4, 7}, {2, 5, 8}, {0, 4, 8}, {2, 4, 6}]
SEEN = "game, player_x, player_o, moves, verdict, claimed"


def play(count, seed=1):
    dice = random.Random(seed)
    games = []
    for number in range(1, count + 1):
        order, winner = dice.sample(range(9), 9), "D"
        for ply in range(5, 10):
            if any(line <= set(order[(ply - 1) % 2:ply:2]) for line in LINES):
                order, winner = order[:ply], "OX"[ply % 2]
                break
        x, o = dice.sample(["ann", "Zoë", "李雷", 'bob "b"'], 2)
        games.append({"id": number, "x": x, "o": o, "moves": order, "winner": winner})
    return games


def truth(games):
    """The columns SEEN of the view games."""
    return [(str(g["id"]), g["x"], g["o"], " ".join(map(str, g["moves"])), g["winner"], g["winner"]) for g in games]


def nested(game, base=0):
    moves = [{"player": "XO"[ply % 2], "row": move // 3 + base, "col": move % 3 + base}
             for ply, move in enumerate(game["moves"])]
    return {"id": game["id"], "players": {"X": game["x"], "O": game["o"]}, "moves": moves, "winner": game["winner"]}


def as_lines(objects):
    return "".join(json.dumps(item) + "\n" for item in objects)


def as_csv(games):
    return "id,x,o,moves,winner\n" + "".join(
        ",".join('"' + field.replace('"', '""') + '"' for field in row[:5]) + "\n" for row in truth(games))


def a_file_a_game(games, base=0):
    return {f"round{g['id'] % 3}/{g['id']:03}.json": json.dumps(nested(g, base), indent=1) for g in games}


def as_zip(files, method=zipfile.ZIP_DEFLATED):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return out.getvalue()


def as_tar(files, compression=""):
    out = io.BytesIO()
    with tarfile.open(fileobj=out, mode="w:" + compression) as archive:
        for name, text in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(text.encode())
            archive.addfile(member, io.BytesIO(text.encode()))
    return out.getvalue()
