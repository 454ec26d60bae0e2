"""Leads `import tttext`, in the project's root, on to the installed package. Its source is in packaging/python.

Without this folder, Python would take tttext.so, which is for SQLite, for the package.
"""
import sys
from importlib.machinery import PathFinder
from importlib.util import module_from_spec
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]

spec = PathFinder.find_spec(__name__, [folder for folder in sys.path if Path(folder).resolve() != ROOT])
if not spec or not spec.loader:
    raise ModuleNotFoundError(f"tttext is not installed for {sys.executable}; docs/installing.md says how to do that",
                              name=__name__)
sys.modules[__name__] = module_from_spec(spec)
spec.loader.exec_module(sys.modules[__name__])
