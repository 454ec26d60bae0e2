"""A referee for tic-tac-toe logs.

Audit logs or a DataFrame, and get the results as DataFrames:

    cup = tttext.audit("games.csv")
    cup.standings()

Or add the ttt_ functions to an SQLite connection:

    db = sqlite3.connect("games.db")
    tttext.load(db)
    db.execute("SELECT ttt_status(board), count(*) FROM games GROUP BY 1")
"""
from ._audit import Audit, audit
from ._extension import load, loadable_path
from ._tool import AuditError, AuditWarning

__all__ = ["Audit", "AuditError", "AuditWarning", "audit", "load", "loadable_path"]
