#!/bin/sh
# build-plugin.sh OUTPUT SOURCE [FLAG...]: builds as a game's author would. SOURCE is in the tree.
set -eu
output=$1 source=$SRC/$2
shift 2
mkdir -p "$(dirname "$output")"
# shellcheck disable=SC2046,SC2086 # flags
${CC:-cc} -shared -fPIC -fvisibility=hidden "$@" -I"$SRC/include" -o "$output" "$source" \
    $(pkg-config --cflags --libs glib-2.0)
