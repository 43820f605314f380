# Homes in which gamed must not, or cannot, keep its state, and users who are not what they seem.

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

## a-faked-root (needs fakeroot)
$ as_user() { if [ "$(id -u)" = 0 ]; then setpriv --reuid=65534 --clear-groups "$@"; else "$@"; fi; }
$ chmod 777 .; cp "$BUILD/gamectl" "$BUILD/gamed" "$BUILD/plugins/.libs/ninja.so" .
$ export GAMED_PLUGIN_PATH=$PWD ASAN_OPTIONS=$ASAN_OPTIONS:verify_asan_link_order=0
$ as_user fakeroot sh -c './gamectl new ninja -d; ./gamectl stop'
ninja-1

## another-pid-namespace (needs unshare -rpf true)
# /proc is then still the outer one, in which the daemon and its workers have other numbers.
$ export GAMED_PLUGIN_PATH=p GAMED_PLUGIN_MEMORY=100 ASAN_OPTIONS=$ASAN_OPTIONS:detect_leaks=0
$ "$SRC/tests/support/build-plugin.sh" p/f.so tests/plugins/faulty.c
$ unshare -rpf sh -c 'gamectl new ninja -d; gamectl new faulty -q; gamectl move apply hoard'
ninja-1
gamectl: the plugin of faulty is faulty: in apply(), it grew past 100 MiB of memory...
[1]
