# What a match counts as an aid.

## undos-hints-and-solves
$ aids() { gamectl list --format '{aids}' | xargs; }; gamectl new oregon -q; gamectl move up -q; gamectl move down -q; aids
0
$ gamectl undo 2 -q; aids; gamectl hint -q; aids; gamectl solve >moves; aids
1
2
3
# Nothing that is refused counts, and nor do a review and its playouts.
$ gamectl undo 0 -q; gamectl undo 2>/dev/null; gamectl move -q - <moves; gamectl hint 2>/dev/null; gamectl review -q; gamectl play --review </dev/null >out; aids
3
$ gamectl undo -q; gamectl hint -q; kill -9 "$(gamectl status --format '{pid}')"; aids
5

## forks-and-exports-carry-them-on
$ aids() { gamectl list --format '{aids}' | xargs; }; gamectl new oregon -q; gamectl hint | gamectl move -q -
$ gamectl fork --turn 0 -q; gamectl move exit -q; gamectl fork --turn 0 -q; gamectl export | gamectl import - -q; aids
1 1 2 2
$ gamectl export | sed 's/"aids":2/"aids":-1/' | gamectl import -
gamectl: ...'aids' should be a count or null
[1]

## nothing-is-claimed-for-an-older-match
$ gamectl restore "$SRC/tests/frozen/third/backup.db" -q; gamectl import "$SRC/tests/frozen/export-1.json" -q
$ gamectl fork --turn 6 -q; gamectl hint -q; gamectl undo -m won -q; gamectl list --format '{aids}' | xargs; gamectl export | grep -o '"aids":[a-z]*'
- - - -
"aids":null
$ echo '1 1' | gamectl play | grep -o 'On this map: you [^,]*'
On this map: you 4

## a-review-asks-no-hint-of-the-match
$ export GAMED_PLUGIN_PATH=p; "$SRC/tests/support/build-plugin.sh" p/safe.so tests/plugins/safe.c -DFAIR
$ gamectl new safe -q; gamectl move 1 1 1 1 -q; gamectl review | grep -c 'Your chance'; gamectl list --format '{aids}'
1
0

## an-aid-that-cannot-be-stored-is-not-given (needs prlimit)
$ gamectl new oregon -q; prlimit --fsize=1000 --pid "$(gamectl status --format '{pid}')"; gamectl hint; gamectl solve
gamectl: cannot use the store ...
gamectl: cannot use the store ...
[1]
