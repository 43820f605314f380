#!/bin/sh
# Generates the build system, then runs configure with the arguments unless NOCONFIGURE is set.
set -eu
srcdir=$(dirname "$0")
mkdir -p "$srcdir/build-aux/m4"
autoreconf --install "$srcdir"
[ -n "${NOCONFIGURE:-}" ] || exec "$srcdir/configure" "$@"
