"""Turns keywords into ttt's flags, and the flags and commands in its messages back into Python."""
from __future__ import annotations

import json
import re
import shlex
from typing import Any, Iterable, Iterator, Mapping, Sequence

from . import _tool

DICTS = ("map", "result", "set")
METHODS = {"load": "audit", "check": "findings",
           **{name: name for name in "causes games standings ratings compare accuracy mistakes report".split()}}

# In a sentence, a flag's value is a word that is not plain English: it is quoted, or has a digit, a capital or a sign.
VALUE = r"""(?:'[^'\n]*'|\\')+|(?!--)(?=[a-z.-]*[^a-z\s.,;:)-]|(?:any|none|shape|x|o)\b)[^\s'"\\]*[^\s.,;:)'"\\]"""
FLAG = rf"--(?!help)[a-z][a-z-]*(?: (?:{VALUE}))?"


def flags_of(command: str, keywords: Mapping[str, object]) -> Iterator[str]:
    """Turns keywords into flags, as `audit` describes."""
    for keyword, value in keywords.items():
        name = keyword.replace("_", "-")
        if value is True:
            yield f"--{name}"
        elif value is False:
            if f"--no-{name} " in _tool.run(command, ["--help"]).stdout:
                yield f"--no-{name}"
        elif isinstance(value, Mapping):
            yield from (f"--{name}={key}={'' if each is None else each}" for key, each in value.items())
        elif isinstance(value, Iterable) and not isinstance(value, str):
            yield from (f"--{name}={each}" for each in value)
        elif value is not None:
            yield f"--{name}={value}"


def keywords_of(words: Sequence[str], given: Mapping[str, object], bare: bool | None = True) -> str:
    """The keywords for these flags, to paste into a call. A dict keeps what was `given` in it.

    A flag with no value gets `bare`. None leaves it open, as in `size=`.
    """
    keywords: dict[str, Any] = {}
    for word, value in zip(words, [*words[1:], "--"]):
        if not word.startswith("--"):
            continue
        name = word[2:].replace("-", "_")
        if name.startswith("no_"):
            keywords[name[3:]] = False
        elif value.startswith("--"):
            keywords[name] = bare
        elif name in DICTS and "=" in value:
            key, _, each = value.rpartition("=") if name == "result" else value.partition("=")
            before = keywords.get(name, given.get(name))
            keywords[name] = {**(before if isinstance(before, Mapping) else {}), key: each}
        elif name in keywords:
            before = keywords[name]
            keywords[name] = [*(before if isinstance(before, list) else [before]), value]
        else:
            keywords[name] = int(value) if re.fullmatch("0|[1-9][0-9]*", value) else value
    return ", ".join(f"{name}={_literal(value)}" for name, value in keywords.items())


def _literal(value: object) -> str:
    return "" if value is None else json.dumps(value, ensure_ascii=False) if isinstance(value, str) else repr(value)


def reworded(message: str, command: str, db: str) -> str:
    """What ttt said, with methods for its commands and keywords for its flags."""
    def in_python(found: re.Match[str]) -> str:
        if found["method"]:
            return f"{METHODS[found['method']]}({reworded(found['arguments'], found['method'], db)})"
        if not found["flags"]:
            return found[0]  # a command that has no method
        words = shlex.split(found["flags"])
        is_switch = len(words) == 1 and f"  {words[0]}  " in _tool.run(command, ["--help"]).stdout
        return keywords_of(words, {}, bare=True if is_switch else None)

    message = re.sub(r"(?m)^ttt: ", "", message.strip()).replace(shlex.quote(db), "DB")
    return re.sub(rf"\bttt (?P<method>{'|'.join(METHODS)})\b(?! --help)(?: DB)?(?P<arguments>(?: {FLAG})*)"
                  rf"|\bttt \w+ DB.*|(?<![^ \n(])(?P<flags>{FLAG}(?: {FLAG})*)(?:=[^\s;]*)?", in_python, message)


def advice(said: Mapping[str, Any], db: str, given: Mapping[str, object]) -> str:
    """A refused log or a doubt in a load's JSON, as its message and the keywords that would mend it."""
    lines = [f"Try adding: {keywords_of(words, given)}" for words in said["suggestions"]]
    columns = [column["map"] for column in said.get("columns", ())]
    if columns and not lines:
        lines = [f"Its columns are {', '.join(columns)}. Say what one is, as in: map={{'moves': {columns[-1]!r}}}"]
    return "\n".join([reworded(said["message"], "load", db), *lines])
