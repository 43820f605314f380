# Backups, damage, and what people do to the store's files.

## backup-and-restore
$ gamectl backup none.db; ls
gamectl: there is no store at .../state/store.db
$ gamectl new ninja --name a -q; gamectl move 1 1 -q; (umask 0; gamectl backup running.db); stat -c %a running.db
600
$ gamectl new oregon --name b -q; kill -9 "$(gamectl status --format '{pid}')"; gamectl backup crashed.db --json
{"file":"crashed.db","matches":2}
$ gamectl new ninja --name c -q; gamectl stop; gamectl backup stopped.db; gamectl status 2>/dev/null; ls
crashed.db
running.db
state
stopped.db
$ gamectl new ninja --name d -q; gamectl restore running.db; gamectl list --no-start | cut -f1,4; gamectl get match
restored 1 match
the store that this replaces is kept as .../state/replaced-....db
a	1
a
$ gamectl restore state/replaced-*.db -q; gamectl list -q | xargs
a b c d
$ gamectl new ninja --name e -q; kill -9 "$(gamectl status --format '{pid}')"
$ kept=$(gamectl restore crashed.db --format '{kept}'); gamectl list -q | xargs; ls "$kept"* | wc -l
a b
1
$ gamectl restore "$kept" -q; gamectl list -q | xargs
a b c d e
$ gamectl stop; echo garbage >state/store.db; gamectl restore stopped.db -q; gamectl list -q | xargs
a b c
$ gamectl stop; rm -r state; gamectl restore stopped.db; stat -c %a state state/store.db
restored 3 matches
700
600

## backup-replaces-only-with-a-sound-copy
$ gamectl new ninja -q; gamectl backup good.db; cp good.db before; ln -s good.db link.db
$ for to in state state/store.db state/../state/store.db-wal /dev/null missing/x -; do gamectl backup $to; done
gamectl: cannot write state: it is a directory
gamectl: cannot write state/store.db: it is one of the daemon's own files
gamectl: cannot write state/../state/store.db-wal: it is one of the daemon's own files
gamectl: cannot write /dev/null: it is not a plain file
gamectl: cannot write missing/x: No such file or directory
gamectl: backup needs the name of a file, not '-'
[2]
$ gamectl stop; (ulimit -f 4; gamectl backup good.db); cmp good.db before; gamectl new ninja -q
gamectl: cannot copy .../store.db to ...good.db...: File too large
$ gamectl backup link.db; test -L link.db; cmp -s good.db before; echo $?; cp good.db before
1
$ gamectl stop; truncate -s -1 state/store.db; gamectl backup good.db; cmp good.db before; ls | xargs
gamectl: cannot back up the store .../store.db: it is damaged (...); `gamectl repair` saves what can still be read
before good.db link.db state

## backup-keeps-a-broken-link
$ gamectl new ninja -q; ln -s unmounted/b.db link.db; gamectl backup link.db; test -L link.db
gamectl: cannot write link.db: it is a broken link

## interrupted-work-leaves-nothing
$ gamectl new ninja -q; gamectl backup b.db; pid=$(gamectl status --format '{pid}'); kill -STOP $pid
$ for work in 'backup c.db' 'restore state/store.db' repair; do
>   gamectl $work &
>   partials() { ls -d *partial/copy state/*work/copy 2>/dev/null | grep .; }
>   until partials; do sleep 0.01; done
>   kill $!; wait $! 2>/dev/null
>   while ls . state | grep -q -e partial -e work; do sleep 0.01; done
> done; kill -CONT $pid
c.db.gamed-partial/copy
state/store.db-work/copy
state/store.db-work/copy

## waiting-is-announced (slow)
# The stand-in holds the lock as a restore does, until the three commands have spoken.
$ gamectl new ninja -q; gamectl backup b.db; gamectl stop; mkfifo done
$ perl -MFcntl -e 'open $l, ">>", "state/lock"; fcntl $l, F_SETLK, $r = pack("s x6 q q x40", F_WRLCK, 0, 1) or die;
>   open F, ">held"; open F, "done"' &
$ until test -e held; do sleep 0.01; done; gamectl list -q >1 2>&1 & gamectl backup c.db >2 2>&1 & gamectl stop --json >3 2>&1 &
$ until test -s 1 && test -s 2 && test -s 3; do sleep 0.05; done; cat 1 2 3; : >done; wait
gamectl: waiting for a restore, a repair or a backup to end
gamectl: waiting for a restore, a repair or a backup to end
{"warning":{"message":"waiting for a restore, a repair or a backup to end"}}
$ mkdir state/store.db-work; exec 9<state/store.db-work; flock 9; gamectl repair >4 2>&1 9<&- &
$ until test -s 4; do sleep 0.05; done; exec 9<&-; wait; cat 4
gamectl: waiting for another backup, restore or repair to end
the store is sound, with 1 match; nothing was changed

## a-users-own-tables-are-no-damage (needs sqlite3)
$ gamectl new ninja --name a -q; gamectl backup b.db
$ sqlite3 b.db 'CREATE INDEX by_game ON matches (game); CREATE VIEW won AS SELECT name FROM matches WHERE status = 1;
>   CREATE TABLE tallies (note); INSERT INTO tallies VALUES (7); ANALYZE'
$ gamectl restore b.db -q; gamectl new ninja -q; kill -9 "$(gamectl status --format '{pid}')"; gamectl rm a; gamectl repair
the store is sound, with 1 match; nothing was changed
$ gamectl backup c.db; sqlite3 c.db 'SELECT note FROM tallies; SELECT name FROM matches INDEXED BY by_game'
7
ninja-2
# Only the shell has that collation. The new table's rows look like those of the index of names.
$ sqlite3 c.db 'CREATE INDEX odd ON tallies (note COLLATE uint)' 2>/dev/null
$ sqlite3 c.db 'CREATE TABLE latest (game TEXT PRIMARY KEY, time) WITHOUT ROWID; INSERT INTO latest SELECT game, updated FROM matches'
$ gamectl restore c.db -q; gamectl stop; gamectl list -q; gamectl stop
ninja-2
$ truncate -s +100 state/store.db; gamectl repair --format '{saved} {lost}'; gamectl new ninja -d
1 0
ninja-3

## backup-replaces-only-a-backup
$ gamectl new ninja -q; echo precious >notes.txt; gamectl --state-dir other new oregon -q; gamectl --state-dir other stop
$ gamectl backup notes.txt; gamectl backup state/gamed.log; gamectl backup other/store.db; cat notes.txt
gamectl: cannot write notes.txt: it is not a backup; choose another name, or remove that file
gamectl: cannot write state/gamed.log: it is not a backup; ...
gamectl: cannot write other/store.db: it is the store of a state directory
precious
$ gamectl backup b.db; printf xxxx | dd of=b.db bs=1 seek=68 conv=notrunc status=none; gamectl backup b.db
gamectl: cannot write b.db: it is not a backup; ...
[1]
$ : >empty; cat "$SRC/tests/frozen/store-1.db" >old; for to in empty empty old; do gamectl backup $to --format '{matches}'; done | xargs
1 1 1
$ for end in journal wal shm; do echo $end >class-$end; done; gamectl backup class; gamectl backup class; cat class-* | xargs
journal shm wal
$ cat "$SRC/tests/frozen/crashed-1.db-wal" >old-wal; gamectl backup old; ls old*
old

## backup-of-a-daemon-without-a-socket (slow)
$ gamectl new ninja -q; pid=$(gamectl status --format '{pid}'); rm state/socket; gamectl backup b.db; kill -0 $pid
gamectl: the daemon (pid ...) is running, but its socket .../state/socket is gone; run `gamectl stop`, then try again

## an-old-journal-beside-the-backup (needs sqlite3)
$ gamectl new ninja -q; gamectl backup b.db
$ sqlite3 b.db 'PRAGMA synchronous = OFF; BEGIN; UPDATE summary SET matches = 7; DELETE FROM matches' '.shell cp b.db-journal old'
$ gamectl new ninja -q; mv old b.db-journal; gamectl backup b.db; sqlite3 b.db 'SELECT count(*) FROM matches; PRAGMA integrity_check'; ls b.db*
2
ok
b.db

## backup-to-a-network-share
$ ${CC:-cc} -D_GNU_SOURCE -shared -fPIC -o share.so "$SRC/tests/store/share-locks.c"
$ export LD_PRELOAD=$PWD/share.so ASAN_OPTIONS=$ASAN_OPTIONS:verify_asan_link_order=0
$ gamectl new ninja -q; gamectl backup b.db --format '{matches}'; gamectl stop; gamectl backup b.db --format '{matches}'; gamectl restore b.db --format '{matches}'
1
1
1

## the-count-survives-a-pause
$ for name in a b c; do gamectl new ninja --name $name -q; done; gamectl rm a; while test -s state/store.db-wal; do sleep 0.05; done
$ gamectl new ninja -q; gamectl rm b; gamectl status --format '{matches}'; gamectl backup b.db --format '{matches}'
2
2

## restore-refuses-what-is-unsound
$ gamectl new ninja --name a -q; gamectl backup good; pid=$(gamectl status --format '{pid}')
$ patched() { cp good $1; printf "$3" | dd of=$1 bs=1 seek=$2 conv=notrunc status=none; gamectl restore $1; }
$ gamectl restore missing; gamectl restore state; mkfifo pipe; gamectl restore pipe
gamectl: cannot read missing: No such file or directory
gamectl: state is not a plain file
gamectl: pipe is not a plain file
[1]
$ : >empty; gamectl restore empty; gamectl export >export.json; gamectl restore export.json
gamectl: empty is not a sound store: the file is empty; nothing was changed
gamectl: export.json is not a sound store: it does not begin as a store does; ...
[1]
$ head -c -1 good >short; gamectl restore short; cat good good >long; gamectl restore long
gamectl: short is not a sound store: ...; nothing was changed
gamectl: long is not a sound store: it is 16384 bytes long, not 8192; ...
[1]
$ patched newer 63 '\011'; patched foreign 68 xxxx; patched torn 2048 'garbage in a page'
gamectl: newer is not a sound store: it is of version 9, newer than this gamed's 2; ...
gamectl: foreign is not a sound store: it is another program's database; ...
gamectl: torn is not a sound store: ...
[1]
$ cp "$SRC/tests/frozen/crashed-young-1.db" logless; gamectl restore logless
gamectl: logless is not a sound store: it has no tables; they were in a log that is missing; ...
[1]
$ test "$(gamectl status --format '{pid}')" = $pid; gamectl list -q; ls state | xargs
a
gamed.log lock socket store.db store.db-wal

## restore-beside-a-looping-client
$ gamectl new ninja --name old -q; gamectl backup b.db
$ (until test -e enough; do gamectl new ninja -d; done >answered 2>/dev/null) &
$ for i in 1 2 3 4 5; do gamectl new ninja -d --name before$i >/dev/null; gamectl restore b.db -q; done; touch enough; wait
$ gamectl list -q | grep -v ^ninja-; gamectl repair --format '{lost}'
old
0
$ for kept in state/replaced-* state/store.db; do gamectl --state-dir look restore $kept -q; gamectl --state-dir look list -q; done >all
$ gamectl --state-dir look stop; sort all >sorted; sort answered | comm -23 - sorted

## restore-on-a-named-socket
$ gamectl start --state-dir there --socket s; unset GAMED_STATE_DIR; export GAMED_SOCKET=$PWD/s
$ gamectl new ninja --name a -q; gamectl backup b.db; gamectl new ninja -q; gamectl restore b.db; gamectl list -q; gamectl stop
restored 1 match
the store that this replaces is kept as .../there/replaced-...
a

## the-file-alone-is-complete
$ in_copy() { mkdir -p look; cp state/store.db look; gamectl --state-dir look list -q | xargs; gamectl --state-dir look stop; }
$ gamectl new ninja --name a -q; kill -9 "$(gamectl status --format '{pid}')"; gamectl stop; in_copy; test ! -e state/store.db-wal
a
$ gamectl new ninja --name b -q; kill -STOP "$(gamectl status --format '{pid}')"; gamectl stop --force; in_copy
a b
$ gamectl new ninja --name c -q; until test "$(in_copy 2>/dev/null)" = 'a b c'; do sleep 0.1; done

## any-wrong-length-is-refused
$ gamectl new ninja -q; gamectl stop; cp state/store.db good; wc -c <good
8192
$ for size in 0 1 100 1024 7168 8189 8190 8191 8193 9216; do
>   cp good state/store.db; truncate -s $size state/store.db; cp state/store.db before
>   { gamectl list; gamectl new ninja; } 2>&1 | grep -c 'state/store.db: it is damaged .*gamectl repair'
>   gamectl stop; cmp state/store.db before
> done | xargs
2 2 2 2 2 2 2 2 2 2
$ cp good state/store.db; gamectl new ninja -q; kill -9 "$(gamectl status --format '{pid}')"
$ truncate -s -1 state/store.db; gamectl list; gamectl stop 2>/dev/null
gamectl: cannot use the store .../store.db: it is damaged (...); ...
$ : >state/store.db; cp state/store.db-wal log; gamectl list; gamectl stop; cmp log state/store.db-wal; wc -c <state/store.db
gamectl: cannot use the store .../store.db: it is damaged (the file is empty); ...
gamectl: .../store.db is not complete without .../store.db-wal: it is damaged ...
0
$ gamectl repair --format '{saved}'; cmp log state/damaged-*.db-wal
2

## damage-that-the-log-covers-does-no-harm
$ gamectl new ninja --name a -q; kill -9 "$(gamectl status --format '{pid}')"
$ dd if=/dev/zero of=state/store.db bs=1024 count=1 conv=notrunc status=none; gamectl backup b.db --format '{matches}'; gamectl list -q
1
a
$ gamectl stop; gamectl repair
the store is sound, with 1 match; nothing was changed

## damage-blocks-only-what-needs-the-store
$ mkdir state; echo garbage >state/store.db; gamectl games --format '{game}'; gamectl rules ninja -q; gamectl generate oregon -q
ninja
oregon
$ gamectl eval ninja --bot 'yes exit' --seeds 1..2 >/dev/null; gamectl status --format '{matches} {damage}'
gamectl: cannot use the store: it is damaged (it does not begin as a store does); `gamectl repair` saves what can still be read
0 it is damaged (it does not begin as a store does); `gamectl repair` saves what can still be read
$ gamectl repair; cat state/damaged-*.db; gamectl new ninja -d; gamectl status | grep damage:
the store was damaged: it does not begin as a store does
saved 0 matches, and lost 0 that left a trace; there may have been more
the damaged file is kept as .../state/damaged-....db
garbage
ninja-1
[1]

## repair-leaves-a-sound-store
$ gamectl new ninja -q; gamectl stop; gamectl start; pid=$(gamectl status --format '{pid}'); cp state/store.db before; ls state >files
$ gamectl repair; cmp state/store.db before; ls state | cmp - files; test "$(gamectl status --format '{pid}')" = $pid
the store is sound, with 1 match; nothing was changed
$ gamectl stop; printf '\011' | dd of=state/store.db bs=1 seek=63 conv=notrunc status=none; gamectl repair
gamectl: cannot repair the store .../store.db: it is of version 9, newer than this gamed's 2; upgrade gamed
[1]

## a-store-behind-a-link
$ gamectl new ninja --name a -q; gamectl stop; mkdir disk; mv state/store.db disk/matches.db; ln -s ../disk/matches.db state/store.db
$ gamectl new ninja --name b -q; gamectl backup b.db; gamectl rm a; kill -9 "$(gamectl status --format '{pid}')"; gamectl stop; ls disk
matches.db
$ gamectl restore b.db -q; test -L state/store.db; gamectl list -q | xargs
a b

## a-link-that-leaves-the-log-behind
$ . "$SRC/tests/store/crash.sh"; gamectl start; gamectl backup b.db; crash_with_30; mkdir disk; mv state/store.db disk
$ ln -s ../disk/store.db state/store.db; gamectl list
gamectl: cannot start the daemon: .../state/store.db is a link, but the log .../state/store.db-wal lies beside it; move the log to .../disk/store.db-wal, or away if ...
[3]
$ for work in 'backup c.db' 'restore b.db' repair stop '--state-dir new restore state/store.db'; do gamectl $work 2>&1 | grep -c 'the log .*state/store.db-wal lies'; done | xargs
1 1 1 1 1
$ mv state/store.db-wal disk; gamectl list -q | wc -l; gamectl stop
30
$ mv disk unmounted; for work in list 'backup c.db' 'restore b.db' repair; do gamectl $work; done; test -L state/store.db; mv unmounted disk
gamectl: cannot start the daemon: .../state/store.db is a link to ../disk/store.db, which cannot be reached (No such file or directory); bring that back, or remove the link
gamectl: .../state/store.db is a link to ...
gamectl: .../state/store.db is a link to ...
gamectl: .../state/store.db is a link to ...

## undo-across-stored-chunks
$ gamectl new oregon -q; yes 'left
> right' | head -100 | gamectl move -q -
$ (echo 'undo 90'; yes 'move up
> move down' | head -100) | gamectl batch >/dev/null; gamectl stop; gamectl log | sort | uniq -c | xargs
50 down 5 left 5 right 50 up
