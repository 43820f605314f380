# The scores, as the stored matches change.

## scores-follow-the-store
$ line() { gamectl scores ninja --format '{finished} {won} {best_score} {best_match}'; }
$ gamectl scores --format '{game} {finished} {best_match}'; gamectl scores nija
ninja 0 -
oregon 0 -
gamectl: there is no game 'nija'...
[1]
$ gamectl restore "$SRC/tests/frozen/store-1.db" -q; line
1 1 4 won
$ gamectl move -m current exit -q; gamectl import "$SRC/tests/frozen/export-1.json" --name again -q; line
3 2 4 won
$ gamectl undo -m won -q; line
2 1 4 again
$ gamectl rm again; line
1 0 0 current
$ gamectl undo -m current -q; line
0 0 - -

## a-store-with-tallies-opens
$ mkdir state; cat "$SRC/tests/frozen/tallied-1.db" >state/store.db; gamectl scores ninja --format '{finished} {best_match}'
1 won
$ gamectl repair; gamectl undo -m won -q; gamectl scores ninja --format '{finished} {best_match}'
the store is sound, with 2 matches; nothing was changed
0 -
