"""Builds the Python package tttext: the SQLite extension and the two calls that load it.

There is no pyproject.toml, since with one pip goes to the network for a setuptools of its own.
"""
import re
from glob import glob
from pathlib import Path

from setuptools import Extension, setup

VERSION, = re.findall(r'#define TTTEXT_VERSION "(.*)"', Path("ext/tttext.h").read_text("utf-8"))

setup(
    name="tttext",
    version=VERSION,
    description="A tic-tac-toe referee for SQLite",
    python_requires=">=3.8",
    package_dir={"": "packaging/python"},
    packages=["tttext"],
    package_data={"tttext": ["py.typed"]},
    # SQLite loads this library, not Python, so one wheel serves every version of Python.
    ext_modules=[Extension("tttext.libtttext", sorted(glob("ext/**/*.c", recursive=True)),
                           depends=glob("ext/**/*.h", recursive=True), include_dirs=["."],
                           extra_compile_args=["-std=c11", "-fvisibility=hidden", "-g0"], py_limited_api=True)],
    options={"bdist_wheel": {"py_limited_api": "cp38"}, "build": {"build_base": "build/python"}},
)
