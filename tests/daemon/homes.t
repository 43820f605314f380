# Homes in which gamed must not, or cannot, keep its state.

## root-in-another-home (needs root)
$ unset GAMED_STATE_DIR; mkdir theirs; chown 65534 theirs; export HOME=$PWD/theirs
$ gamectl new ninja; gamectl start; gamectl stop; gamed; ls -A theirs
gamectl: .../theirs belongs to another user (uid 65534), whom root's files there would lock out; ... GAMED_STATE_DIR
gamectl: .../theirs belongs to another user ...
gamectl: .../theirs belongs to another user ...
gamed: .../theirs belongs to another user ...
$ HOME=$PWD XDG_STATE_HOME=$PWD/theirs/state gamectl games; gamectl start --socket s; ls -A theirs
gamectl: .../theirs belongs to another user ...
gamectl: cannot start the daemon: .../theirs belongs to another user ...
$ gamectl new ninja -d --state-dir state; gamectl stop --state-dir state; ls -A theirs
ninja-1

## read-only-home
$ unset GAMED_STATE_DIR; chmod 755 .; mkdir home; cp "$BUILD/gamectl" .; export HOME=$PWD/home
$ as_user() { if [ "$(id -u)" = 0 ]; then setpriv --reuid=65534 --clear-groups "$@"; else "$@"; fi; }
$ chmod 555 home; as_user ./gamectl games
gamectl: cannot start the daemon: cannot make the directory .../home/.local/state/gamed: Permission denied; name another state directory with GAMED_STATE_DIR
[3]
$ chmod 755 home; mkdir -p home/.local/state/gamed; chmod -R 555 home; as_user ./gamectl games
gamectl: cannot start the daemon: cannot write to .../gamed: Permission denied; name another state directory with GAMED_STATE_DIR
[3]

## a-state-home-needs-no-home
$ unset GAMED_STATE_DIR; chmod 755 .; mkdir -m 0 home; mkdir -m 777 xdg; cp "$BUILD/gamectl" "$BUILD/gamed" .
$ as_user() { if [ "$(id -u)" = 0 ]; then setpriv --reuid=65534 --clear-groups "$@"; else "$@"; fi; }
$ export HOME=$PWD/home XDG_STATE_HOME=$PWD/xdg; as_user ./gamectl start --format '{state_dir}'; as_user ./gamectl stop
.../xdg/gamed
