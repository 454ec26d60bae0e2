#!/bin/sh
# Runs the linters, and checks the types of the Python and JavaScript that ship.
# The arguments are the C compiler's flags.
set -eu

files() {
    find .ci datasets docs ext packaging pipeline scripts setup.py tests tttext -type f "$@"
}

files -name '*.[ch]' -exec clang-format --dry-run -Werror {} +
files \( -name '*.sh' -o -name '*.bash' -o -path .ci/run \) -exec shellcheck {} +
files -name '*.py' -exec /usr/bin/flake8 --max-line-length 120 {} +
/usr/bin/mypy --strict --ignore-missing-imports --cache-dir build/mypy pipeline/spark packaging/python/tttext \
    packaging/page/assemble.py setup.py
scripts/lint_js.sh
# The analyzer gives each function a quarter of its usual budget of paths, to keep CI short.
files -name '*.c' -print0 | xargs -0 -P "$(nproc)" -I {} clang-tidy --quiet {} -- "$@" -Iext \
    -fno-caret-diagnostics -Xclang -analyzer-config -Xclang max-nodes=50000
echo 'The linters pass.'
