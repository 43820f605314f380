# Many moves through one gamectl: `move -` and `batch`.

## move-prints-the-view-of-its-last-move
$ gamectl new oregon -q --seed 1 --name a; gamectl fork -d --name b >/dev/null
$ { yes 'left
> right' | head -20001; printf '\n# the end\n'; } | gamectl move - --json >streamed
$ yes 'move left
> move right' | head -20001 | gamectl batch -m b | tail -1 | sed 's/"b"/"a"/' | cmp - streamed; gamectl get turn
20001
$ printf 'right\nleft' | gamectl move - --format '{turn} {x}'
20003 7

## nothing-is-played-after-a-refusal
$ walk() { yes 'left
> right' | head -$1; }
$ for before in 0 2 512 1024 5000; do
>   gamectl new oregon -q; { echo '# a walk'; walk $before; echo down; walk 3000; } >moves
>   gamectl move -q - <moves 2>error; echo $? $(gamectl get turn) $(cut -d: -f2,3 error)
> done
4 0 line 2: you cannot go down
4 2 line 4: you cannot go down
4 512 line 514: you cannot go down
4 1024 line 1026: you cannot go down
4 5000 line 5002: you cannot go down
$ gamectl new oregon -q; printf 'l\nr\nexit\nl\nr\n' | gamectl move -
gamectl: line 4: ...
[5]
$ gamectl new oregon -q; { printf 'l\nr\ndown\n'; yes '#'; } 2>/dev/null | gamectl move -
gamectl: line 3: you cannot go down...
[4]

## bad-input-comes-in-its-turn
$ gamectl new oregon -q; printf 'l\nr\nl\nr\0\nl\n' | gamectl move -; gamectl get turn
gamectl: line 4: found a NUL byte; standard input must be UTF-8 text
3
$ printf 'r\ndown\n\0\n' | gamectl move -
gamectl: line 2: you cannot go down...
[4]
$ { printf 'l\nr\n'; head -c 2000000 /dev/zero | tr '\0' x; } >long; gamectl move - <long; gamectl get turn
gamectl: line 3: the line is over the limit of 1 MiB
6

## a-slow-pipe-and-another-client
$ gamectl new oregon -q --name a; mkfifo moves
$ reach() { gamectl watch -m a --format '{turn}' | grep -qx $1; }
$ gamectl move - --format '{match} {turn} {x}' <moves & exec 3>moves
$ echo l >&3; reach 1; echo r >&3; reach 2; gamectl move -q l; gamectl new ninja -q; echo r >&3; reach 4
$ gamectl move -m a -q l; exec 3>&-; wait $!
a 4 8
$ gamectl use a; gamectl move - --at-turn 5 <moves 2>error & exec 3>moves
$ printf 'r\nl\nr\n' >&3; reach 8; gamectl move -q l; printf 'r\nl\n' >&3; wait $!; echo $?; cat error; gamectl get turn; exec 3>&-
6
gamectl: line 4: the match is at turn 9, not 8; nothing was played
9

## a-daemon-from-before-an-upgrade
$ older() { "$SRC/tests/support/relay.pl" "$GAMED_STATE_DIR/socket" hint turn -- gamectl "$@"; }
$ gamectl new ninja -q; older hint; older show --turn 0; older get turn; gamectl fork --name -
gamectl: there is no method 'hint'; the daemon is of another version, so run `gamectl stop` and try again
gamectl: show has no parameter 'turn'; the daemon is of another version, so run `gamectl stop` and try again
0
gamectl: '-' cannot name a match: use ... starting with a letter or a digit
[2]

## batch-fills-a-template-as-one-command-does
$ gamectl new oregon -q --seed 1
$ for template in '{turn}' '{food} {status} {viewport.0}' '{state} {x}' '{text} {moves}' '{{}}'; do
>   yes show | head -600 | gamectl batch --format "$template" | uniq >lines; gamectl show --format "$template" | cmp - lines
> done
$ yes show | head -600 | gamectl batch --format '{turn} {nope}' | uniq
error no-such-field there is no field 'nope'; the fields are: match, game, turn, ..., food, ...
$ yes 'move l
> move down
> move r' | head -900 | gamectl batch --format '{turn}' | cut -c1-18 | tail -3
599
error illegal-move
600

## use-in-a-batch-fetches-no-moves
$ gamectl new oregon -q --name ab; gamectl new ninja -q --name abc
$ echo 'use ab' | "$SRC/tests/support/relay.pl" "$GAMED_STATE_DIR/socket" -- gamectl batch; xargs <relayed
{"match":"ab"}
status list
$ echo 'use a' | gamectl batch --format '{turn}'
error no-such-match ...
[1]

## streams-that-do-not-block
$ slowly() { "$SRC/tests/support/slowly.pl" "$@"; }; gamectl new oregon -q
$ yes 'get text' | head -300 >commands; gamectl batch <commands >lines; slowly 1 gamectl batch <commands | cmp - lines
$ gamectl generate oregon --seed 1 --set size=64 >map; slowly 1 gamectl generate oregon --seed 1 --set size=64 | cmp - map
$ slowly 0 gamectl new oregon - --format '{turn}' <map; gamectl export | slowly 0 gamectl import - --format '{turn}'
0
0
$ long=$(printf '%09000d' 0); gamectl get $long 2>said; slowly 2 gamectl get $long 2>&1 | cmp - said
$ slowly 1 gamectl eval ninja --seeds 1 --bot "yes exit #$long" --bot :random | grep -c $long
1
$ slowly 2 gamectl eval ninja --seeds 1 -q --move-timeout 100 --bot "echo $long >&2; echo exit" 2>&1 | grep -cx $long
1

## any-line-ends
$ for end in '\n' '\r\n' '\r'; do
>   printf "# mine${end}new oregon --name a${end}${end}move left${end}" | gamectl batch --format '{turn}' | xargs
>   printf "# mine${end}right${end}${end}down${end}" | gamectl move -m a - 2>&1 | cut -d: -f2,3; gamectl rm a
>   printf "# mine${end}3${end}5..6${end}" | gamectl eval ninja --bot :random --seeds - --format '{seed}' | xargs
> done | sort | uniq -c | xargs -L1
3 line 4: you cannot go down
3 0 1
3 3 5 6
$ gamectl new oregon -q; printf 'l\r\nr\r\nl\r\nr\r\ndown\r\n' | "$SRC/tests/support/slowly.pl" 0 gamectl move -
gamectl: line 5: you cannot go down...
[4]

## a-template-on-a-line-of-a-batch
$ gamectl new ninja -q --seed 1 --name a; gamectl new ninja -q --seed 1 --name b; gamectl move -q 1 3; gamectl move -q 2 2
$ gamectl export >b.json; cat >commands <<'END'
> hint --format '<{move}>'
> solve --format '{proven} {moves}'
> log --format '{turn}:{move}'
> log -m a --format '{move}'
> review --format '{turn}:{hint}'
> list --format '{match} {turn}'
> list --status won --format '{match}'
> games --format '{game}'
> scores --format '{finished}'
> verify b.json b.json --format '{file} {turn}'
> status --format '{matches}'
> END
$ while read -r line; do eval "gamectl $line" | paste -s; done <commands >lines; gamectl batch <commands | cmp - lines; sed -n 3p lines
1:1 3	2:2 2
$ printf '%s\n' log hint 'hint --format {nope}' 'get turn --format {nope}' | gamectl batch --format '{turn}'
["1 3","2 2"]
{"move":...}
error no-such-field there is no field 'nope'; ...
2
[1]
