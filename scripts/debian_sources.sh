#!/bin/sh
# Unpacks Debian's source packages, each into FOLDER/NAME, from the mirrors that apt already uses.
#   debian_sources.sh FOLDER NAME...
# FOLDER/NAME/debian/name then has the name and the version.
# It keeps its own package lists in FOLDER, so it needs no root and changes nothing in the system.
set -eu

rm -rf "$1/apt"
mkdir -p "$1/apt/lists/partial"
cd "$1/apt"
shift

apt_here() {
    apt-get -qq -o Dir::Etc::SourceList="$PWD/sources.list" -o Dir::Etc::SourceParts=- \
        -o Dir::State::Lists="$PWD/lists" -o Dir::Cache="$PWD" -o APT::Sandbox::User="$(id -un)" "$@"
}

# The release with its updates, of which apt takes the newest version.
release=$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)
# shellcheck disable=SC2016 # apt fills these in
apt-get indextargets --no-release-info --format 'deb-src $(REPO_URI) $(RELEASE) main' 'Created-By: Packages' |
    grep -E " $release(-security|-updates)? main\$" | sort -u >sources.list
for suite in "$release" "$release-security"; do
    grep -q " $suite " sources.list && continue
    echo "apt knows no mirror of Debian's $suite. Add one, run apt-get update, and try again." >&2
    exit 1
done

echo "Fetching Debian's sources of: $*"
apt_here update
fetch() {
    rm -f ./*.dsc
    apt_here source --download-only --only-source "$1" >/dev/null
}

for name in "$@"; do
    lack=
    # A mirror may list an update before it has the files.
    if ! fetch "$name"; then
        fetch "$name/$release"
        lack=", without Debian's latest update"
        echo "Warning: the mirror does not have the latest update of $name, so the page lacks it, and says so." >&2
    fi
    rm -rf "../$name"
    dpkg-source -q --no-check --no-copy -x ./*.dsc "../$name" >/dev/null # apt has checked it
    echo "$name $(dpkg-parsechangelog -l "../$name/debian/changelog" -S Version)$lack" >"../$name/debian/name"
done
