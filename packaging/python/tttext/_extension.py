"""Loads the ttt_ functions into a connection."""
import sqlite3
import sys
from pathlib import Path


def loadable_path() -> str:
    """The extension's file, for any SQLite client to load."""
    return str(Path(__file__).resolve().with_name("libtttext.abi3.so"))


def load(connection: sqlite3.Connection) -> None:
    """Adds the ttt_ functions to the connection, and leaves the loading of extensions switched off."""
    if not hasattr(connection, "enable_load_extension"):
        raise sqlite3.NotSupportedError(
            f"tttext: the sqlite3 module of {sys.executable} was built without extension loading. Use a Python "
            "that has it, such as Debian's, Homebrew's or conda-forge's, or build yours again with "
            "--enable-loadable-sqlite-extensions (with pyenv, put that in PYTHON_CONFIGURE_OPTS).")
    connection.enable_load_extension(True)
    try:
        connection.load_extension(loadable_path())
    finally:
        connection.enable_load_extension(False)
