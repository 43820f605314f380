# A crashed daemon's log is never lost, whatever happens before the next start.

## a-start-that-fails-writes-nothing (needs sqlite3)
$ . "$SRC/tests/store/crash.sh"; crash_with_30
$ sqlite3 -readonly state/store.db 'SELECT count(*) FROM matches' '.shell gamectl list || true' >/dev/null; is_untouched
gamectl: cannot start the daemon: cannot use the store .../store.db: it is locked by another program, or another gamed
$ for limit in $(seq 5 20); do
>   if (ulimit -n $limit; gamectl start) >said 2>&1; then break; fi; grep damaged said; is_untouched
> done; gamectl stop; gamectl list -q | wc -l
30

## lock-and-socket-deleted
$ . "$SRC/tests/store/crash.sh"; add 10; gamectl backup b.db; gamectl stop; add 20; pid=$(gamectl status --format '{pid}')
$ kill -STOP $pid; rm state/lock state/socket; for work in list 'backup c.db' 'restore b.db' repair; do gamectl $work; done
gamectl: cannot start the daemon: cannot use the store .../store.db: it is locked by another program, or another gamed
gamectl: .../store.db is locked by another process (pid ...)
gamectl: .../store.db is locked by another process (pid ...)
gamectl: .../store.db is locked by another process (pid ...)
[1]
$ kill -9 $pid; gamectl list -q | wc -l
30

## a-log-that-cannot-be-read
$ . "$SRC/tests/store/crash.sh"; gamectl start >/dev/null; gamectl backup b.db; crash_with_30; chmod 0 state/store.db-wal
$ plainly() { if [ "$(id -u)" = 0 ]; then setpriv --bounding-set=-dac_override,-dac_read_search "$@"; else "$@"; fi; }
$ for work in list 'backup c.db' 'restore b.db' repair; do plainly gamectl $work; done
gamectl: cannot start the daemon: cannot use the store's log .../state/store.db-wal: Permission denied
gamectl: cannot use the store's log .../state/store.db-wal: Permission denied
gamectl: cannot use the store's log .../state/store.db-wal: Permission denied
gamectl: cannot use the store's log .../state/store.db-wal: Permission denied
[1]
$ chmod 600 state/store.db-wal; is_untouched; gamectl list -q | wc -l
30

## a-file-that-is-away
$ . "$SRC/tests/store/crash.sh"; gamectl start >/dev/null; gamectl backup b.db; crash_with_30; mv state/store.db away
$ for work in list 'backup c.db' 'restore b.db' repair stop; do gamectl $work 2>&1 | grep -c 'store.db is missing, but its log .*/store.db-wal is there'; done | xargs
1 1 1 1 1
$ mv away state/store.db; is_untouched; gamectl backup c.db --format '{matches}'; gamectl list -q | wc -l
30
30

## a-power-cut-in-the-next-checkpoint
# Of the pages that it writes, all but the first reach the disk; or only those at the start.
$ . "$SRC/tests/store/crash.sh"; crash_with_30; gamectl stop; cp state/store.db after
$ cp crashed/* state; dd if=after of=state/store.db bs=1024 skip=1 seek=1 conv=notrunc status=none; gamectl list -q | wc -l; gamectl stop
30
$ cp crashed/* state; dd if=after of=state/store.db bs=1024 count=3 conv=notrunc status=none; gamectl list -q | wc -l
30

## a-power-cut-that-tears-a-page
# One sector of the checkpoint arrives, or all but one. The summary's row has another length in each.
$ . "$SRC/tests/store/crash.sh"; gamectl new ninja --name a -q; gamectl stop
$ until test -s state/store.db-wal; do gamectl new ninja --name a-longer-name -q 2>/dev/null; gamectl use a-longer-name; crash; done; remember
$ gamectl stop; cp state/store.db after; cp crashed/store.db before
$ tear() { cp crashed/* state; cp $1 state/store.db; dd if=$2 of=state/store.db bs=512 skip=$3 seek=$3 count=1 conv=notrunc status=none; gamectl get match; gamectl stop; }
$ for sector in $(seq 0 11); do tear before after $sector; tear after before $sector; done 2>&1 | uniq -c
     24 a-longer-name

## an-older-file-put-back
$ . "$SRC/tests/store/crash.sh"; add 100; gamectl stop; cp state/store.db older; add 100; gamectl backup b.db; gamectl stop
$ gamectl rm oregon-200; crash; cp older state/store.db; remember; gamectl list; gamectl stop; is_untouched
gamectl: cannot use the store .../store.db: it is damaged (...); `gamectl repair` saves what can still be read
gamectl: .../store.db is not complete without .../store.db-wal: it is damaged ...
$ gamectl repair -q; gamectl list -q | grep -c '^oregon-\([0-9][0-9]\?\|100\)$'; cmp older state/damaged-*.db; cmp crashed/store.db-wal state/damaged-*.db-wal
100
$ gamectl stop; cp crashed/* state; gamectl restore b.db --format '{matches}'; cmp crashed/store.db-wal state/replaced-*.db-wal; gamectl list -q | wc -l
200
200

## a-newer-file-put-back
# Elsewhere a move is taken back, so the newer match is the shorter one.
$ . "$SRC/tests/store/crash.sh"; until test -s state/store.db-wal; do
>   gamectl new oregon -q; gamectl move left -q; gamectl move up -q; crash; done; cp -r state elsewhere
$ (export GAMED_STATE_DIR=elsewhere; gamectl undo -q; gamectl new ninja --name later -q; gamectl list >newer; gamectl stop)
$ cp elsewhere/store.db* state; remember; gamectl list; gamectl backup b.db; gamectl stop 2>/dev/null; is_untouched
gamectl: cannot use the store .../store.db: it is damaged (its log is older than the file); ...
gamectl: cannot back up the store .../store.db: it is damaged (its log is older than the file); ...
$ gamectl repair --format '{lost}'; gamectl list | cmp - newer; gamectl get match
0
later

## a-log-that-was-copied-during-play
$ gamectl new oregon -q; until test -s early; do gamectl move left -q; gamectl move right -q; cp state/store.db-wal early; done
$ gamectl move up -q; gamectl stop; cp early state/store.db-wal; gamectl get y 2>&1 | grep -c 'its log is older'; gamectl repair -q; gamectl get y
1
7

## a-file-that-went-its-own-way
$ . "$SRC/tests/store/crash.sh"; gamectl new oregon -q; gamectl stop; cp -r state elsewhere
$ (export GAMED_STATE_DIR=elsewhere; gamectl new ninja --name there -q; gamectl stop)
$ until test -s state/store.db-wal; do gamectl new ninja --name here -q 2>/dev/null || gamectl use here; crash; done; cp elsewhere/store.db state; gamectl list
gamectl: cannot use the store .../store.db: it is damaged (its log is of a later state of the file); ...
[1]
$ gamectl repair -q; gamectl list -q | sort | xargs
here oregon-1 there

## a-newer-store-beside-the-log
$ . "$SRC/tests/store/crash.sh"; crash_with_30; printf '\003' | dd of=state/store.db bs=1 seek=63 conv=notrunc status=none
$ remember; gamectl list; is_untouched; rm -r state
gamectl: cannot start the daemon: cannot use the store .../store.db: it is of version 3, newer than this gamed's 2; upgrade gamed

## repair-brings-back-nothing-that-was-removed
$ . "$SRC/tests/store/crash.sh"; add 3; gamectl stop; gamectl rm oregon-2; crash
$ dd if=/dev/zero of=state/store.db bs=1024 seek=3 count=1 conv=notrunc status=none; gamectl repair --format '{saved} {lost}'; gamectl list -q | xargs
2 0
oregon-1 oregon-3

## a-failed-sync-says-what-may-happen (needs strace -o /dev/null true)
$ gamectl new ninja -q; gamectl stop; mkfifo said; export ASAN_OPTIONS=$ASAN_OPTIONS:detect_leaks=0
$ strace -f -o /dev/null -P "$PWD/state/store.db-wal" -e inject=fsync,fdatasync:error=EIO:when=3+ sh -c 'exec gamed --background 2>said' 2>/dev/null &
$ cat said; gamectl move 1 1 -q 2>/dev/null; gamectl move 1 2 -q 2>&1 | tail -1; kill -9 "$(gamectl status --format '{pid}')"; wait
gamectl: cannot use the store .../store.db: the sync failed (Input/output error); the change is taken back, but may come back after a crash

## a-failure-at-each-call-of-a-start (slow) (needs strace -o /dev/null true)
# The calls are those from taking the lock to being ready, but for mere waiting.
$ . "$SRC/tests/store/crash.sh"; crash_with_30; mkfifo said; export GAMED_PLUGIN_TIMEOUT=1
$ start() { rm -rf state; cp -r crashed state
>   ASAN_OPTIONS=detect_leaks=0 strace -o trace "$@" sh -c 'echo $$ >pid; exec gamed 2>said' >/dev/null 2>&1 &
>   timeout 2 sed /listening/q said >complaint; kill -9 $(cat pid) 2>/dev/null; wait; }
$ start; awk -F'(' '{ n[$1]++ } /state\/lock/ { on = 1 } on && $1 ~ /^[a-z_0-9]+$/ && $1 !~ /poll|epoll_wait|futex/ { print $1, n[$1] }' trace >calls
$ test $(wc -l <calls) -gt 100
# The lines are shown as they come, since a long silence is taken for a hang.
$ while read -r call nth; do
>   start -e inject=$call:error=EIO:when=$nth </dev/null; grep damaged complaint
>   count=$(gamectl list -q | wc -l); gamectl stop; echo "$call $nth leaves $count"
> done <calls 2>&1 | tee results
...
$ grep -v ' leaves 30$' results; test $(wc -l <results) = $(wc -l <calls)
