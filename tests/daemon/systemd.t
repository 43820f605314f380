# The daemon under a service manager. $S is the socket that gamed.socket names.

## socket-activate (needs systemd-socket-activate)
$ mkdir state; mkfifo said; systemd-socket-activate -l "$PWD/state/socket" -E GAMED_STATE_DIR -E GAMED_ISOLATE -E HOME gamed 2>said & exec 7<said; read -r line <&7
$ gamectl new ninja -d; test "$(gamectl status --format '{pid} {managed}')" = "$! true"
ninja-1
$ gamectl stop; wait $!; test -S state/socket
$ gamectl start --format '{matches} {managed}'
1 false

## wrong-sort-of-socket (needs systemd-socket-activate)
$ mkfifo said; systemd-socket-activate -l "$PWD/a" -l "$PWD/b" -E GAMED_STATE_DIR -E HOME gamed 2>said & exec 7<said; read -r line <&7; read -r line <&7
$ gamectl games --socket a --timeout 1 2>/dev/null; grep ^gamed: <&7; wait $!
gamed: LISTEN_FDS must be one listening stream socket with a path, ...
[2]
$ LISTEN_FDS=1 LISTEN_PID=1 gamectl start --format '{managed}'
false

## every-command-reaches-it
$ unset GAMED_STATE_DIR; S=$HOME/$(sed -n 's|^ListenStream=%h/||p' "$SRC/data/gamed.socket.in")
$ gamectl new ninja -d; by_hand=$(gamectl status --format '{pid}'); manager=$(perl "$SRC/tests/support/manager.pl" "$S" gamed)
ninja-1
$ gamectl status --format '{matches} {managed}'; test "$(gamectl status --format '{pid}')" != "$by_hand"
1 true
$ (until [ -e enough ]; do gamectl games >/dev/null 2>&1; done) &
$ for i in $(seq 20); do gamectl stop; gamectl start --format '{managed}'; done | uniq -c; touch enough; wait
     20 true
$ kill -9 "$(gamectl status --format '{pid}')"; gamectl new ninja -d; gamectl status --format '{managed}'
ninja-2
true
$ gamectl stop; gamectl stop; gamectl stop --force --socket "$S"; kill -0 "$manager" && test -S "$S" && ls "${S%/*}"
gamed.log
lock
socket
store.db

## state-home-only-in-the-shell
$ unset GAMED_STATE_DIR; S=$HOME/.local/state/gamed/socket; manager=$(perl "$SRC/tests/support/manager.pl" "$S" gamed)
$ gamectl new ninja -q; export XDG_STATE_HOME=$PWD/xdg; gamectl rm --older-than 0; gamectl status --format '{state_dir} {managed}'
.../xdg/gamed false
$ gamectl stop; XDG_STATE_HOME= gamectl list -q --no-start; XDG_STATE_HOME= gamectl stop
ninja-1

## state-home-only-in-the-manager
$ unset GAMED_STATE_DIR; S=$HOME/.local/state/gamed/socket; manager=$(XDG_STATE_HOME=$PWD/xdg perl "$SRC/tests/support/manager.pl" "$S" gamed)
$ gamectl new ninja -d; gamectl stop; test ! -e "${S%/*}/store.db"
ninja-1
$ gamectl list -q --socket xdg/gamed/socket; export XDG_STATE_HOME=$PWD/xdg; gamectl list -q; gamectl stop
ninja-1
ninja-1
$ rm "$S"; gamectl start --format '{matches} {managed}'; gamectl stop
1 false

## places-in-the-file
# Once the manager has started the daemon, a link leads every command to it.
$ unset GAMED_STATE_DIR; S=$HOME/.local/state/gamed/socket; mkdir -p .config/gamed; manager=$(perl "$SRC/tests/support/manager.pl" "$S" gamed)
$ for line in 'socket=~/run/s' 'state-dir=~/kept'; do
>   printf '[gamed]\n%s\n' "$line" >.config/gamed/gamed.conf; gamectl new ninja -q; gamectl start --socket "$S"
>   gamectl stop; gamectl start --format '{matches} {managed}'; gamectl stop
> done
1 true
1 true

## a-failed-start-is-told
$ manager=$(perl "$SRC/tests/support/manager.pl" "$PWD/state/socket" gamed); mkdir -p .config/gamed
$ printf '[gamed]\nsync=perhaps\n' >.config/gamed/gamed.conf; gamectl games
gamectl: cannot start the daemon: .../gamed.conf: sync is 'perhaps'; give true or false
[3]
$ rm .config/gamed/gamed.conf; gamectl start --format '{managed}'
true

## the-service-alone
$ gamectl new ninja -q; (until [ -e enough ]; do gamectl games >/dev/null 2>&1; done) & looping=$!
$ for i in $(seq 10); do
>     gamectl stop; gamectl start; gamed --take-over 2>/dev/null &
>     while kill -0 $! && [ "$(gamectl status --format '{pid}' 2>/dev/null)" != $! ]; do :; done
> done; touch enough; wait $looping; gamectl stop

## a-script-with-a-state-home-of-its-own
$ unset GAMED_STATE_DIR; gamectl new oregon --name mine -q
$ (export XDG_STATE_HOME=$PWD/xdg; gamectl new ninja -d; gamectl rm --older-than 0; gamectl stop)
ninja-1
$ gamectl list -q --no-start; gamectl stop
mine

## restore-keeps-it-out
$ unset GAMED_STATE_DIR; manager=$(XDG_STATE_HOME=$PWD/xdg perl "$SRC/tests/support/manager.pl" "$HOME/.local/state/gamed/socket" gamed)
$ gamectl new ninja -q; gamectl backup saved.db; (until [ -e enough ]; do gamectl games >/dev/null 2>&1; done) &
$ for i in 1 2 3 4 5; do gamectl new ninja -q; gamectl restore saved.db -q; gamectl status --format '{matches} {managed}'; done | uniq -c
      5 1 true
$ touch enough; wait; gamectl stop

## restarting-the-socket-restarts-the-service
# systemd refuses to start a socket whose service is running, and only Requires= passes a restart on.
$ grep '=gamed.socket' "$SRC/data/gamed.service.in" | xargs
Requires=gamed.socket After=gamed.socket Also=gamed.socket
