# shellcheck shell=sh
# For the transcripts about the store.

add() {
    yes 'new oregon -d' | head -n "$1" | gamectl batch >/dev/null
}

crash() {
    kill -9 "$(gamectl status --format '{pid}')"
    while gamectl status >/dev/null 2>&1; do :; done
}

# Keeps a copy of the store and its log in `crashed`.
remember() {
    mkdir -p crashed
    cp state/store.db state/store.db-wal crashed
}

is_untouched() {
    cmp crashed/store.db state/store.db
    cmp crashed/store.db-wal state/store.db-wal
}

# The last 20 are only in the log. It begins again if a pause let the daemon make a checkpoint.
crash_with_30() {
    until test -s crashed/store.db-wal; do
        gamectl stop
        rm -rf state
        add 10
        gamectl stop
        add 20
        crash
        remember
    done
}

# Has disk.c run a script before each sync of the programs started from now on.
on_sync() {
    printf '%s\n' "$1" >on-sync
    ${CC:-cc} -D_GNU_SOURCE -shared -fPIC -o disk.so "$SRC/tests/store/disk.c"
    export ON_SYNC="$PWD/on-sync" LD_PRELOAD="$PWD/disk.so"
    export ASAN_OPTIONS="${ASAN_OPTIONS:-}:verify_asan_link_order=0"
}

# spoil FILE OLD NEW: changes the first place that has those bytes, which perl reads.
spoil() {
    perl -0777 -pe "s/$2/$3/ or die" "$1" >spoilt && cat spoilt >"$1"
}
