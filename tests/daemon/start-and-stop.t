# Starting, stopping and finding the daemon.

## start-and-stop
$ gamectl stop; gamectl status; gamectl show --no-start; GAMED_SOCKET=$PWD/s gamectl games; test -e state
gamectl: no daemon is running on .../state/socket; `gamectl start` starts one
gamectl: no daemon is running on ...
gamectl: no daemon is running on .../s; ...
[1]
$ gamectl start && gamectl start && gamectl new ninja -q --no-start && gamectl status
pid: ...
version: ...
protocol: 1
socket: .../state/socket
state_dir: .../state
matches: 1
clients: 1
managed: false
sync: true
memory: 48
plugin_path: -
isolate: ...
plugin_timeout: 10
plugin_memory: 1024
$ for i in 1 2 3 4 5; do gamectl stop && gamectl start || echo failed; done; gamectl get match
ninja-1
$ gamed
gamed: .../state already has a daemon (pid ..., socket .../state/socket); `gamectl stop` ends it
[1]
$ gamectl stop; ls state; gamectl status 2>/dev/null
gamed.log
lock
store.db
[3]

## an-interrupt-ends-it-cleanly
# A `stop` must not follow the signal: its SIGCONT can hang a daemon that is in its leak check.
$ mkfifo said; gamed 2>said & exec 7<said; grep -q listening <&7; gamectl new ninja -q --no-start
$ kill -INT $!; wait $! && ls state
lock
store.db

## in-the-background
$ echo "[$(gamed --background 2>&1 3>&1 9>&1)]"; gamectl new ninja -d --no-start
[]
ninja-1
$ pid=$(gamectl status --format '{pid}'); test "$(cut -d' ' -f6 /proc/$pid/stat)" = $pid; readlink /proc/$pid/fd/0
/dev/null
$ gamed --background
gamed: .../state already has a daemon ...
[1]
$ gamed --background --take-over; test "$(gamectl status --format '{pid}')" != $pid
$ gamectl stop; gamed --background --socket state/lock
gamed: .../state/lock exists and is not a socket; ...
[1]

## many-first-commands
$ for i in $(seq 32); do gamectl new ninja -d & done | sort -u | wc -l; grep -c listening state/gamed.log
32
1

## a-start-between-restores
# The first starts each meet another daemon, which is gone again before gamectl can look.
$ cp "$BUILD/gamectl" .; cat >gamed <<'END'; chmod +x gamed
> #!/bin/sh
> echo >>starts; test $(wc -l <starts) -le 3 || exec "$BUILD/gamed" "$@"
> "$BUILD/gamed" --background; "$BUILD/gamed" "$@"; "$BUILD/gamectl" stop
> END
$ ./gamectl new ninja -d; wc -l <starts
ninja-1
4

## callers-descriptors
$ x=$(gamectl start 2>&1 3>&1 9>&1); echo "[$x]"
[]
$ gamectl stop; gamectl new ninja <&- >&- 2>&-; gamectl get match
ninja-1

## default-places
$ unset GAMED_STATE_DIR; XDG_STATE_HOME=relative gamectl start --format '{state_dir}'; gamectl stop
.../.local/state/gamed
$ export XDG_STATE_HOME=$PWD/xdg; gamectl start --format '{state_dir}'; gamectl stop
.../xdg/gamed
$ gamectl start --state-dir here --socket sub/s --format '{socket}'; gamectl --state-dir here status
/.../sub/s
gamectl: the daemon of .../here (pid ...) listens on .../sub/s, not .../here/socket; ...
[3]
$ gamectl stop --socket sub/s; ls sub

## private-whatever-the-umask
$ for mask in 000 777; do (umask $mask; gamectl new ninja -q); stat -c %a state state/* | xargs; gamectl stop; rm -r state; done
700 600 600 600 600 600
700 600 600 600 600 600

## the-socket
$ gamectl new ninja -q; kill -9 "$(gamectl status --format '{pid}')"; gamectl get match
ninja-1
$ pid=$(gamectl status --format '{pid}'); kill -STOP $pid; gamectl show --timeout 0.2
gamectl: the daemon gave no answer in 0.2 seconds; ...
[3]
$ gamed --state-dir other --socket state/socket
...gamed: another process is listening on .../state/socket; ...
[1]
$ kill -CONT $pid; test "$(gamectl status --format '{pid}')" = $pid
$ rm state/socket; gamectl show --timeout 0.2
gamectl: the daemon (pid ...) is running, but its socket .../state/socket is gone; run `gamectl stop`, then try again
[3]
$ echo precious >state/socket; gamectl stop; gamectl start; cat state/socket; rm state/socket
gamectl: cannot start the daemon: .../state/socket exists and is not a socket; ...
precious
$ long=$PWD/$(printf "%0$((106 - ${#PWD}))d" 0); gamectl start --socket ${long}0
gamectl: the socket path ... is 108 bytes long, over the limit of 107; choose a shorter one with --socket ...
[1]
$ gamectl start --socket $long && gamectl stop

## a-lock-that-cannot-be-seen
$ mkfifo said; gamed 2>said & exec 7<said; grep -q listening <&7; rm state/lock; gamectl stop --json; wait $!
{"stopped":true}

## bad-stores-are-left-alone
$ gamectl new ninja -q; gamectl stop; cp state/store.db good
$ refused() { cp state/store.db before; gamectl list; cmp state/store.db before; cp good state/store.db; }
$ patch() { printf "$2" | dd of=state/store.db bs=1 seek=$1 conv=notrunc status=none; }
$ patch 63 '\003'; refused
gamectl: cannot start the daemon: cannot use the store .../state/store.db: it is of version 3, newer than this gamed's 2; upgrade gamed
$ patch 68 'xxxx'; refused
...store.db: it is another program's database
$ echo 'not a database at all' >state/store.db; refused
...store.db: it is damaged ...
$ head -c 3000 good >state/store.db; refused
...store.db: it is damaged ...
$ patch 3072 'garbage in a page'; refused
...store.db: it is damaged ...
$ gamectl list -q
ninja-1

## first-release-still-opens
$ mkdir state; cat "$SRC/tests/frozen/store-1.db" >state/store.db; gamectl list | cut -f1-5; gamectl get match
won	ninja	won	7	4
long	oregon	playing	62	0
oregon-3	oregon	quit	1	0
current	ninja	playing	2	2
current
$ for match in $(gamectl list -q); do gamectl -m $match get state; done | cksum
1131665725 671
$ gamectl move 1 1 --format '{messages}'; gamectl new ninja -d
Your ninja has been caught!
ninja-5
$ gamectl import "$SRC/tests/frozen/export-1.json" --format '{status} {score}'; gamectl export | sed 's/"aids":null,//' | cmp - "$SRC/tests/frozen/export-1.json"
won 4

## bounded-log
$ mkdir state; head -c 1048570 /dev/zero >state/gamed.log; gamectl start; wc -c <state/gamed.log.1; grep -c listening state/gamed.log
1048570
1
