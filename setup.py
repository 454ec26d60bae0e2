"""Builds the Python package tttext: the SQLite extension, and the Python that loads it and runs ttt.

`make wheel` also puts the tool in it, by naming a built ttt in TTTEXT_TOOL and its notices in TTTEXT_NOTICE.

There is no pyproject.toml, since with one pip goes to the network for a setuptools of its own.
"""
import os
import re
import shutil
from glob import glob
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_py import build_py

VERSION, = re.findall(r'#define TTTEXT_VERSION "(.*)"', Path("ext/tttext.h").read_text("utf-8"))
TOOL = os.environ.get("TTTEXT_TOOL")


class BuildWithTool(build_py):  # type: ignore[misc]
    def run(self) -> None:
        super().run()
        shutil.copy(os.environ["TTTEXT_TOOL"], Path(self.build_lib, "tttext", "ttt"))
        shutil.copy(os.environ["TTTEXT_NOTICE"], Path(self.build_lib, "tttext", "NOTICE"))


setup(
    name="tttext",
    version=VERSION,
    description="A tic-tac-toe referee for SQLite",
    python_requires=">=3.8",
    package_dir={"": "packaging/python"},
    packages=["tttext"],
    package_data={"tttext": ["py.typed"]},
    extras_require={"audit": ["pandas"]},
    cmdclass={"build_py": BuildWithTool} if TOOL else {},
    # Without the tool there is no command, which would hide a ttt that is on the PATH.
    entry_points={"console_scripts": ["ttt = tttext._tool:main"]} if TOOL else {},
    # SQLite loads this library, not Python, so one wheel serves every version of Python.
    ext_modules=[Extension("tttext.libtttext", sorted(glob("ext/**/*.c", recursive=True)),
                           depends=glob("ext/**/*.h", recursive=True), include_dirs=["."],
                           extra_compile_args=["-std=c11", "-fvisibility=hidden", "-g0"], py_limited_api=True)],
    options={"bdist_wheel": {"py_limited_api": "cp38"},
             "build": {"build_base": "build/python-with-tool" if TOOL else "build/python"}},
)
