# What the releases left in a state directory opens whole.

## a-crash-of-the-first-release
$ put() { gamectl stop; mkdir -p state; for end in db db-wal; do cat "$SRC/tests/frozen/$1.$end" >state/store.$end; done; }
$ put crashed-1; gamectl list | cut -f1-5; for match in $(gamectl list -q); do gamectl -m $match get state; done | cksum
won	ninja	won	7	4
long	oregon	playing	62	0
current	ninja	playing	3	2
logged	oregon	playing	6	0
2608297244 671
$ put crashed-young-1; gamectl list | cut -f1-5
only	ninja	playing	1	0
$ gamectl restore "$SRC/tests/frozen/crashed-1.db" -q; gamectl list -q | xargs
won long current logged
$ gamectl restore "$SRC/tests/frozen/store-1.db" -q; gamectl list -q | xargs
won long oregon-3 current

## a-store-with-tallies-opens
$ mkdir state; cat "$SRC/tests/frozen/tallied-1.db" >state/store.db; gamectl scores ninja --format '{finished} {best_match}'
1 won
$ gamectl repair; gamectl undo -m won -q; gamectl scores ninja --format '{finished} {best_match}'
the store is sound, with 2 matches; nothing was changed
0 -

## every-frozen-store
$ put() { gamectl stop; rm -rf state; mkdir state; cp "$SRC/tests/frozen/stores/$1"/[sg]* state; chmod u+w state/*
>   if test -e state/gamed-draft-0; then ln -s "$PWD/state/gamed-draft-0" state/store.db-next; fi; }
$ for path in "$SRC"/tests/frozen/stores/*/; do
>   name=$(basename "$path"); put $name; saved=$(gamectl backup b.db --format '{matches}')
>   put $name; echo $name $saved $(gamectl list -q | wc -l) $(gamectl status --format '{matches}') $(gamectl repair --format '{saved} {kept}')
> done
first-killed-in-rm 101 101 101 101 -
second-backup 3 3 3 3 -
second-crashed 30 30 30 30 -
second-killed-copying 5 5 5 5 -
second-killed-in-restore 3 3 3 3 -
second-killed-in-rm 5 5 5 5 -
second-miscounted 2 2 2 2 -
second-unstamped 30 30 30 30 -
$ for name in second-backup second-crashed second-killed-in-rm second-miscounted; do gamectl restore "$SRC/tests/frozen/stores/$name/store.db" --format '{matches}'; done | xargs
3 30 5 2

## the-stores-of-the-third-release
$ third=$SRC/tests/frozen/third; put() { gamectl stop; rm -rf state; mkdir state; cp "$third/$1"/* state; chmod u+w state/*; }
$ put crashed; for match in $(gamectl list -q); do gamectl show -m $match --format '{match} {status} {turn} {score}'; done
won won 7 4
long playing 60 0
logged playing 1 0
$ put killed-in-rm; gamectl list -q; gamectl repair
kept
the store is sound, with 1 match; nothing was changed
$ gamectl restore "$third/backup.db" -q; gamectl list -q | xargs
won long

## the-stores-of-the-fourth-release
$ fourth=$SRC/tests/frozen/fourth; mkdir state; cp "$fourth"/crashed/* state; chmod u+w state/*
$ gamectl list --format '{match} {aids}' | xargs; for match in $(gamectl list -q); do gamectl get status turn -m $match; done | xargs
won - long - aided 3 unaided 0 logged 1
won 7 playing 60 won 19 playing 1 playing 1
$ gamectl restore "$fourth/backup.db" -q; gamectl list -q | xargs
won long aided unaided
$ gamectl import "$fourth/export.json" -q; gamectl export | cmp - "$fourth/export.json"

## an-inherited-stamp-disowns-no-log
$ mkdir state; cat "$SRC/tests/frozen/tallied-1.db" >state/store.db; echo old >state/store.db-wal.stale
$ gamectl new ninja -q; kill -9 "$(gamectl status --format '{pid}')"; gamectl list -q | wc -l; gamectl stop
3
$ grep -c 'CREATE TRIGGER' state/store.db; cat state/store.db-wal*
0
old

## a-later-log-is-never-set-aside
$ mkdir state; cp "$SRC"/tests/frozen/stores/second-crashed/* state; chmod u+w state/*; touch state/store.db-incoming
$ . "$SRC/tests/store/crash.sh"; gamectl start >/dev/null; gamectl stop; add 20; crash; mv state/store.db away
$ cat "$SRC/tests/frozen/stores/second-backup/store.db" >state/store.db; gamectl list 2>&1 | grep -c damaged; gamectl stop 2>/dev/null
1
$ mv away state/store.db; gamectl list -q | wc -l; gamectl stop; ls state | grep store
50
store.db

## an-older-copy-under-its-log-is-damage
# The copy has another stamp too, but it was not written anew.
$ mkdir state; cp "$SRC"/tests/frozen/stores/second-killed-in-rm/store.db-wal state
$ cat "$SRC"/tests/frozen/stores/second-crashed/store.db >state/store.db; chmod u+w state/*; . "$SRC/tests/store/crash.sh"; remember
$ gamectl list 2>&1 | grep -c damaged; is_untouched
1

## a-damaged-store-of-version-1-is-repaired-and-not-upgraded
$ . "$SRC/tests/store/crash.sh"; mkdir state; cat "$SRC/tests/frozen/third/backup.db" >state/store.db
$ spoil state/store.db 'right\nleft' 'right left'; cp state/store.db before; gamectl list; gamectl stop; cmp before state/store.db
gamectl: cannot use the store .../store.db: it is damaged (the match long is not as it was stored); ...
$ gamectl repair --format '{saved} {lost_matches}'; gamectl get status -m won
1 long
won

## an-upgrade-keeps-a-users-own-tables (needs sqlite3)
$ cat "$SRC/tests/frozen/third/backup.db" >b.db; sqlite3 b.db 'CREATE INDEX by_game ON matches (game); CREATE VIEW mine AS SELECT * FROM matches'
$ gamectl restore b.db -q; gamectl start; gamectl backup b.db; sqlite3 b.db 'PRAGMA user_version; SELECT name, aids IS NULL FROM mine'
2
won|1
long|1

## an-upgraded-file-under-the-old-log
$ mkdir state; cp "$SRC"/tests/frozen/third/crashed/* state; chmod u+w state/*; gamectl move 2 2 -m logged -q; gamectl stop
$ cat "$SRC/tests/frozen/third/crashed/store.db-wal" >state/store.db-wal; gamectl list 2>&1 | grep -c 'its log is older'
1
$ gamectl repair --format '{saved} {lost}'; gamectl get turn -m logged
3 0
2
