#!/bin/sh
# Makes sure that the Debian packages for a job are there.
#   packages.sh check|install GROUP...
# "check" only prints the command that would install them, and fails, if some are missing.
set -eu

packages_of() {
    case $1 in
    extension) echo gcc libc6-dev libsqlite3-dev ;;
    build) echo "$(packages_of extension) libcsv-dev libyajl-dev libarchive-dev zlib1g-dev libzstd-dev" \
        libxxhash-dev libutf8proc-dev ;;
    demo) echo "$(packages_of build) sqlite3" ;;
    wheel) echo "$(packages_of build) python3 python3-pip python3-setuptools python3-venv python3-wheel" ;;
    portable) echo liblzma-dev libbz2-dev nettle-dev ;;
    page) echo emscripten esbuild dpkg-dev gcc libc6-dev tcl python3 ;;
    page-test) echo python3-selenium ;;
    chromium) echo chromium chromium-driver ;;
    firefox) echo firefox-esr ;;
    windows) echo gcc-mingw-w64-x86-64-win32 ;;
    wine) echo wine wine64 ;;
    npm) echo g++ python3 ;;
    node) echo nodejs npm ;;
    test) echo "$(packages_of demo) $(packages_of wheel) libcmocka-dev git python3-pandas" \
        "binutils jq zstd gzip xz-utils bzip2 zip strace time" ;;
    bench) echo "$(packages_of demo) python3 gzip time" ;;
    browser) echo chromium python3 ;;
    clang) echo clang libclang-rt-dev ;;
    lint) echo clang-format clang-tidy shellcheck flake8 mypy ;;
    coverage) echo gcovr ;;
    deb) echo build-essential debhelper lintian git ;;
    cross) echo gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user libcmocka-dev libcmocka-dev:arm64 ;;
    *) echo "packages.sh: there is no group '$1'" >&2 && exit 2 ;;
    esac
}

action=$1
shift
wanted=$(for group in "$@"; do packages_of "$group"; done | tr ' ' '\n' | sort -u | tr '\n' ' ')

if ! command -v dpkg-query >/dev/null; then
    echo "This is not Debian, so nothing is checked. It needs the equivalents of: $wanted" >&2
    exit 0
fi

missing=
for package in $wanted; do
    dpkg-query -W -f '${Status}\n' "$package" 2>/dev/null | grep -q 'ok installed' || missing="$missing $package"
done
[ -n "$missing" ] || exit 0

sudo=
[ "$(id -u)" = 0 ] || sudo=sudo
if [ "$action" = check ]; then
    printf 'Some packages are missing. Install them with:\n  %sapt-get install%s\n' "${sudo:+sudo }" "$missing" >&2
    exit 1
fi
echo "Installing missing Debian packages${sudo:+ through sudo}:$missing"
$sudo apt-get update -qq
# shellcheck disable=SC2086 # one word a package
$sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing >/dev/null
