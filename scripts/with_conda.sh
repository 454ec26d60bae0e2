#!/bin/sh
# Runs a command with conda-forge packages on the PATH, fetching them into build/conda first.
#   with_conda.sh NAME 'PACKAGE...' COMMAND...
# Without micromamba it says that it skips the command, and succeeds.
set -eu

prefix=$PWD/build/conda/$1
packages=$2
shift 2

if ! command -v micromamba >/dev/null; then
    echo "Skipped: this needs micromamba, to fetch $packages from conda-forge."
    exit 0
fi
if [ ! -e "$prefix/ready" ]; then
    echo "Fetching $packages from conda-forge..."
    # shellcheck disable=SC2086 # one word a package
    micromamba create -y -q -p "$prefix" -c conda-forge $packages >/dev/null
    touch "$prefix/ready"
fi
exec micromamba run -p "$prefix" "$@"
