#!/bin/sh
# From a fresh machine to a game:  ./quickstart.sh [GAME [MAP]]
# The same set-up, then the tests: ./quickstart.sh check
set -eu
top=$(cd "$(dirname "$0")" && pwd)
missing=

# want PACKAGE COMMAND...: the package is missing if the command fails.
want() {
    package=$1
    shift
    "$@" >/dev/null 2>&1 || missing="$missing $package"
}

has_c_headers() {
    echo '#include <stdio.h>' | "${CC:-cc}" -E -
}

can_install() {
    command -v apt-get >/dev/null && { [ "$(id -u)" -eq 0 ] || command -v sudo >/dev/null; }
}

find_missing() {
    want gcc command -v "${CC:-cc}"
    want libc6-dev has_c_headers
    want make command -v make
    want autoconf command -v autoreconf
    want automake command -v automake
    want libtool command -v libtoolize
    want pkg-config command -v pkg-config
    want libglib2.0-dev pkg-config --exists 'gmodule-no-export-2.0 >= 2.72'
    want libjansson-dev pkg-config --exists 'jansson >= 2.13'
    want libsqlite3-dev pkg-config --exists 'sqlite3 >= 3.37'
    want zlib1g-dev pkg-config --exists 'zlib >= 1.2.9'
    want libncurses-dev pkg-config --exists 'ncursesw >= 6.1'
    want libseccomp-dev pkg-config --exists 'libseccomp >= 2.5'
    # Without it, the tests of screens are only skipped.
    ! can_install || want libvterm-dev pkg-config --exists vterm
}

as_root() {
    if [ "$(id -u)" -eq 0 ]; then "$@"; else sudo "$@"; fi
}

install_missing() {
    if ! can_install; then
        echo "Install these packages (Debian's names), then run this again:$missing" >&2
        exit 1
    fi
    echo "Installing:$missing"
    as_root apt-get update -qq </dev/null
    # shellcheck disable=SC2086 # one word for each package
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing </dev/null
}

find_missing
[ -z "$missing" ] || install_missing

jobs=$(getconf _NPROCESSORS_ONLN)
echo "Building..."
[ -f "$top/Makefile" ] || (cd "$top" && ./autogen.sh --quiet) </dev/null
make -s -C "$top" -j"$jobs" </dev/null >/dev/null

if [ "${1:-}" = check ]; then
    exec make -s -C "$top" -j"$jobs" check
fi
exec "$top/gamectl" play "$@"
