# A changed byte never passes for a match.

## a-changed-move
$ . "$SRC/tests/store/crash.sh"; gamectl new ninja --name other -q; gamectl new ninja --name mine -q; gamectl move 2 3 -q
$ gamectl backup good.db; cp good.db before; gamectl stop; spoil state/store.db '2 3\n' '2 2\n'; cp state/store.db bad.db
$ gamectl backup good.db; cmp good.db before; rm state/store.db-damage
gamectl: cannot back up the store .../store.db: it is damaged (the match mine is not as it was stored); ...
$ gamectl get turn -m other; gamectl log; gamectl restore bad.db
0
gamectl: cannot use the store .../store.db: it is damaged (the match mine is not as it was stored); ...
gamectl: bad.db is not a sound store: the match mine is not as it was stored; nothing was changed
[1]
$ gamectl repair --format '{saved} {lost_matches}'; gamectl list -q
1 mine
other

## a-changed-row-is-neither-listed-nor-removed
$ . "$SRC/tests/store/crash.sh"; gamectl new ninja --name mine -q; gamectl move exit -q; gamectl stop; spoil state/store.db mineninja mineninjb
$ for work in list scores 'rm --game ninjb' 'rm mine'; do gamectl $work 2>&1 | grep -c 'the match mine is not as'; gamectl stop; rm state/store.db-damage; done | xargs
1 1 1 1

## a-changed-current-match (needs sqlite3)
$ gamectl new ninja -q; gamectl new ninja -q; gamectl stop; sqlite3 state/store.db 'UPDATE summary SET current = 1'; gamectl move exit
gamectl: cannot use the store .../store.db: it is damaged (its current match is not as it was stored); ...
[1]
$ gamectl repair --format '{saved} {lost}'; gamectl list --status playing -q | xargs; gamectl show
2 0
ninja-1 ninja-2
gamectl: there is no current match; ...
[1]

## a-changed-id-costs-no-other-match
# The first match's row, and then its setup, is given the id of the second.
$ . "$SRC/tests/store/crash.sh"; gamectl new ninja --name one --seed 77 -q; gamectl new ninja --name two --seed 78 -q; gamectl backup good.db; gamectl stop
$ for place in '\x01(?=.{12}oneninja)' '\x01(?=[\x06\x07]\x00.{4,5}M\{)'; do
>   cp good.db state/store.db; spoil state/store.db "(?s)$place" '\x02'; gamectl repair --format '{saved} {lost_matches}'; done
1 one
1 one

## a-changed-header-is-repaired
$ gamectl new ninja -q; gamectl backup good.db; gamectl stop
$ for change in '18 \005' '69 b' '63 \000'; do
>   cp good.db state/store.db; printf "${change#* }" | dd of=state/store.db bs=1 seek=${change% *} conv=notrunc status=none
>   gamectl move 1 1 2>&1 | grep -c 'it is damaged'; gamectl repair --format '{saved}'; gamectl stop; done | xargs
1 1 1 1 1 1

## a-match-is-sound-before-its-commit
$ printf '%s\n' 'new ninja --name a' 'new ninja --name a' 'new ninja --name ninja-3' 'new ninja' 'use ninja-4' | gamectl batch --format '{match}'
a
error name-taken ...
ninja-3
ninja-4
{"match":"ninja-4"}
[1]
