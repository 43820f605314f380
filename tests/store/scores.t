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

## the-end-has-its-board-line-by-line
$ printf '%s\n' '' '1 3' '1 2' '1 1' '2 1' '3 3' '3 3' '1 1' | gamectl play ninja --seed 1 | grep -A5 'all of the relics'
You have retrieved all of the relics!

RELIC	RELIC	RELIC
RELIC	2s	3s
1s	5s	NOTHING

$ printf '2 1 9\nZN\nNX\n' >map; printf '%s\n' start up left | gamectl play oregon map | grep -c '^@$'
3
