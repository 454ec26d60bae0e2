#!/bin/sh
# Unpacks Debian's source packages, each into FOLDER/NAME, from the mirrors that apt already uses.
#   debian_sources.sh FOLDER NAME...
# It keeps its own package lists in FOLDER, so it needs no root and changes nothing in the system.
set -eu

mkdir -p "$1/apt/lists/partial"
cd "$1/apt"
shift

apt_here() {
    apt-get -qq -o Dir::Etc::SourceList="$PWD/sources.list" -o Dir::Etc::SourceParts=- \
        -o Dir::State::Lists="$PWD/lists" -o Dir::Cache="$PWD" -o APT::Sandbox::User="$(id -un)" "$@"
}

# Only the release itself, whose versions change least often.
release=$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)
# shellcheck disable=SC2016 # apt fills these in
apt-get indextargets --no-release-info --format 'deb-src $(REPO_URI) $(RELEASE) main' 'Created-By: Packages' |
    grep " $release main\$" | sort -u >sources.list
if [ ! -s sources.list ]; then
    echo "apt knows no mirror of Debian $release, so it cannot fetch the sources of: $*" >&2
    exit 1
fi

echo "Fetching Debian's sources of: $*"
apt_here update
apt_here source --download-only --only-source "$@" >/dev/null
for name in "$@"; do
    rm -rf "../$name"
    dpkg-source -q --no-check --no-copy -x "$name"_*.dsc "../$name" >/dev/null # apt has checked them
done
