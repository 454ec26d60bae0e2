"""Builds the Python package tttext: the SQLite extension, the program ttt, and the Python that uses them.

make builds the ttt, unless TTTEXT_PORTABLE names a folder with one and its NOTICE, as `make wheel` may.

There is no pyproject.toml, since with one pip goes to the network for a setuptools of its own.
"""
import os
import re
import shutil
import subprocess
import sys
from glob import glob
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_py import build_py

VERSION, = re.findall(r'#define TTTEXT_VERSION "(.*)"', Path("ext/tttext.h").read_text("utf-8"))
HAS_TOOL = sys.platform == "linux"  # the extension runs anywhere


class BuildWithTool(build_py):  # type: ignore[misc]
    def run(self) -> None:
        portable = os.environ.get("TTTEXT_PORTABLE")
        if not shutil.which("make"):
            sys.exit("Building ttt needs make. On Debian, install it with:\n  sudo apt-get install make")
        if not portable and subprocess.run(["make", "-s", f"-j{os.cpu_count()}", "ttt"]).returncode:
            sys.exit("ttt could not be built, for the reason above.")
        shutil.rmtree(Path(self.build_lib, "tttext"), ignore_errors=True)  # or files of an earlier build would stay
        super().run()
        for path in (f"{portable}/ttt", f"{portable}/NOTICE") if portable else ("ttt", "packaging/NOTICE"):
            shutil.copy(path, Path(self.build_lib, "tttext"))


setup(
    name="tttext",
    version=VERSION,
    description="A tic-tac-toe referee for SQLite",
    python_requires=">=3.8",
    package_dir={"": "packaging/python"},
    packages=["tttext"],
    package_data={"tttext": ["py.typed"]},
    extras_require={"audit": ["pandas"]},
    cmdclass={"build_py": BuildWithTool} if HAS_TOOL else {},
    entry_points={"console_scripts": ["ttt = tttext._tool:main"]} if HAS_TOOL else {},
    # SQLite loads this library, not Python, so one wheel serves every version of Python.
    ext_modules=[Extension("tttext.libtttext", sorted(glob("ext/**/*.c", recursive=True)),
                           depends=glob("ext/**/*.h", recursive=True), include_dirs=["."],
                           extra_compile_args=["-std=c11", "-fvisibility=hidden", "-g0"], py_limited_api=True)],
    options={"bdist_wheel": {"py_limited_api": "cp38"}, "build": {"build_base": "build/python"}},
)
