# shellcheck shell=sh
# For the transcripts in crashes.t.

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

# The last 20 are only in the log. It begins again if a pause let the daemon fold them in.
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
