# The command line.

## help-for-every-command
$ gamectl | head -1; gamectl --version; gamed --version
gamectl plays turn-based games...
gamectl 0...
gamed 0...
$ commands=$(gamectl --help | sed -n 's/^  \([a-z][a-z]*\) .*/\1/p'); echo "$commands" | wc -l
34
$ for command in $commands; do
>   gamectl $command --help >help; grep -q "^  gamectl $command" help || echo "$command has no example"
>   grep -q "^| .$command[ \`]" "$SRC/docs/commands.md" || echo "$command is not in the docs"
>   awk 'length > 80' help
> done; gamectl --help | awk 'length > 80'
$ test -e state
[1]

## every-example-in-help-runs
$ echo show >commands.txt
$ for command in new move hint review scores show moves get is batch log undo fork export import verify list use rm backup restore repair games rules generate start status reload help eval solve watch play stop; do
>   [ $command != move ] || gamectl new oregon -q
>   sh -c "$(gamectl $command --help | tail -1)" </dev/null >/dev/null || echo "$command failed"
> done

## usage-errors
$ gamectl shwo; gamectl up; gamectl show --jsno; gamectl show --seed 1; gamectl new; gamectl new ninja --seed
gamectl: unknown command 'shwo'; did you mean 'show'?
gamectl: unknown command 'up'; to play it, use `gamectl move up`; ...
gamectl: unknown option '--jsno'; did you mean --json?
gamectl: show has no option --seed; see `gamectl show --help`
gamectl: too few arguments; usage: gamectl new GAME [MAP]
gamectl: --seed needs a value: N
[2]
$ for words in '--seed -1' '--seed 9007199254740992' '--seed 0x1' '--set hours' '--timeout 0' '--color=red' '--format {' '--json=1'; do gamectl new ninja $words 2>/dev/null; printf '%s ' $?; done
2 2 2 2 2 2 2 2
$ gamectl --sed 1 new ninja
gamectl: unknown option '--sed'; did you mean --seed?
[2]
$ gamectl --bogus show --json; test -e state
{"error":{"name":"usage",...}}
[1]
$ gamectl new ninaj
gamectl: there is no game 'ninaj'; did you mean 'ninja'?
[1]
$ gamectl --seed=010 -q new ninja; gamectl export | grep -o '"seed":[0-9]*'
"seed":10
$ gamectl new ninja --seed 9007199254740991 -q; gamectl export | grep -o '"seed":[0-9]*'
"seed":9007199254740991
$ gamectl move -- --json
gamectl: '--json' is not a room...
[4]
$ gamectl move "é$(printf '\033\302\233\377')"
gamectl: 'é\x1b\xc2\x9b�' is not a move; ...
[4]
$ gamectl move "$(printf '%256s' x)" 2>/dev/null; echo $?; gamectl move "$(printf '%257s' x)"
4
gamectl: the move is over the limit of 256 bytes
[1]
$ gamectl export >/dev/full
gamectl: cannot write to standard output: No space left on device
[1]

## fields
$ gamectl new ninja --seed 1 -q; gamectl get team.1.stealth; gamectl get map.0; gamectl get team.9.x; gamectl get relics
5
4s
1s
3s
null
$ gamectl get status map.0 team.0 relics team.9; gamectl get --json turn map.0
playing	4s,1s,3s	{"search":3,"stealth":1}	-	-
[0,["4s","1s","3s"]]
$ gamectl show --format '{{{turn}}} {text}'
{0} You have 2 hours left to collect the relics.\nNinja\tSearch...\n
$ gamectl get fod; gamectl get team.0.speed
gamectl: there is no field 'fod'; the fields are: match, game, turn, status, score, messages, state, moves, text, hours_left, ninja, team, map, relics
gamectl: there is no field 'team.0.speed'; the fields there are: search, stealth
[1]
$ gamectl move 1 1 --format '{fod}'; gamectl get turn
gamectl: there is no field 'fod'; ...; the move was played all the same
1

## which-match
$ gamectl show
gamectl: there is no current match; ...
[1]
$ gamectl is playing 2>/dev/null
[2]
$ gamectl new ninja -q; gamectl new oregon -d; gamectl get match; gamectl -m oregon-2 get game; GAMECTL_MATCH=oregon-2 gamectl get game
oregon-2
ninja-1
oregon
oregon
$ gamectl is playing; echo $?; gamectl is won; echo $?; gamectl is wno 2>/dev/null
0
1
[2]
$ GAMECTL_MATCH= gamectl move exit; gamectl -m '' move exit; gamectl use ''
gamectl: GAMECTL_MATCH is empty; ...
gamectl: --match is empty; ...
gamectl: an argument is empty; ...
[2]
$ GAMECTL_MATCH=ninja-1 gamectl use oregon-2; gamectl get match
gamectl: warning: GAMECTL_MATCH is set to 'ninja-1', and overrides oregon-2 until you unset it
oregon-2
$ gamectl new ninja --name ninja-1
gamectl: there is already a match 'ninja-1'; ...
[1]
$ for name in .a "a'b" 'a b' "$(printf '%065d' 0)" "$(printf '%064d' 0)"; do gamectl new ninja -q --name "$name" 2>/dev/null; printf '%s ' $?; done
2 2 2 2 0
$ gamectl new ninja -d --name ninja-5; gamectl new ninja -d; gamectl rm ninja-6; gamectl stop; gamectl new ninja -d
ninja-5
ninja-6
ninja-7

## at-turn
$ gamectl new oregon -q; gamectl move left --at-turn 0 -q; gamectl move left --at-turn 0
gamectl: the match is at turn 1, not 0; nothing was played
[6]
$ printf 'r\nexit\n' | gamectl move - --at-turn 1 -q; gamectl move junk --at-turn 0 2>/dev/null
[6]

## list-and-rm
$ gamectl new ninja -q; gamectl new oregon -q; gamectl move exit -q; gamectl new oregon -q
$ gamectl list
ninja-1	ninja	playing	0	0	2...T...Z
oregon-2	oregon	quit	1	0	2...Z
oregon-3	oregon	playing	0	0	2...Z
$ gamectl list -q --game oregon --status playing; gamectl list --older-than 1; gamectl list --json --status quit; gamectl list --format '{turn}' | xargs
oregon-3
{"match":"oregon-2","game":"oregon","status":"quit","turn":1,"score":0,"updated":"...","aids":0}
0 1 0
$ gamectl rm ninja-1 nope
gamectl: there is no match 'nope'; ...; nothing was removed
[1]
$ gamectl rm 2>/dev/null; echo $?; gamectl rm --game oregno
2
gamectl: there is no game 'oregno'; did you mean 'oregon'?
[1]
$ gamectl rm --status quit; gamectl rm oregon-3 oregon-3; gamectl list -q; gamectl status --format '{matches}'; gamectl show
ninja-1
1
gamectl: there is no current match; ...
[1]
$ yes 'new ninja -d' | head -2100 | gamectl batch >/dev/null; gamectl list -q | sort -u | wc -l; gamectl list -q | head -1
2101
ninja-1

## nothing-that-narrows-is-ignored
$ gamectl new ninja -q --name junk; gamectl backup saved.db; gamectl new oregon -q --name dear
$ gamectl rm -m junk --older-than 0
gamectl: --match does not limit rm to one match; see `gamectl rm --help`
[2]
$ for words in 'rm dear' 'rm --game oregon' 'restore saved.db' 'backup saved.db' repair; do gamectl -m junk $words 2>/dev/null; echo $?; done | uniq
2
$ echo 'rm -m junk --status playing' | gamectl batch --format '{turn}'
error usage --match does not limit rm to one match; ...
[2]
$ gamectl rm --older-than 30 --older-than 0; gamectl rm --game ninja --game oregon 2>/dev/null
gamectl: --older-than is both '30' and '0'; rm takes one
[2]
$ gamectl list -q | xargs; gamectl -m junk rm junk; gamectl rm --status won --status won; gamectl list -q
junk dear
dear

## history
$ gamectl new ninja --seed 1 -q --name a; printf '1 3\n1 2\n1 1\n' | gamectl move - --json >three
$ gamectl undo 2 -q; printf '1 2\n1 1\n' | gamectl move - --json | cmp - three
$ gamectl undo 4
gamectl: cannot take back 4 moves: the match is at turn 3
[1]
$ gamectl fork --turn 2 --name b -q; gamectl move 1 1 --json | sed 's/"b"/"a"/' | cmp - three
$ gamectl fork --turn 9
gamectl: cannot fork at turn 9: the match is at turn 3
[1]
$ gamectl move exit -q; gamectl undo --format '{status} {score}'
playing 2
$ gamectl export | tee a.json
{"format":1,"game":"ninja","rules":1,"seed":1,"options":{"hours":"2"},"map":"4 4 1 1 3 3\n...","moves":["1 3","1 2","1 1"],"aids":2,"result":{"status":"playing","score":2,"turn":3}}
$ gamectl import - -d --name c <a.json; gamectl export -m c | cmp - a.json
c
$ for edit in 's/"score":2/"score":4/' 's/"turn":3/"turn":2/' 's/"1 1"/"9"/' 's/"format":1/"format":2/' 's/"rules":1/"rules":2/' 's/4 4 1/4 9 1/' 's/ninja/chess/' 's/}}$//'; do
>   sed "$edit" a.json >bad.json; gamectl import bad.json --json
> done; gamectl list -q | xargs
{"error":{"name":"bad-export","message":"bad.json: its result is recorded as playing with score 4, but its moves give playing with score 2"}}
{"error":{"name":"bad-export","message":"bad.json: its result is recorded at turn 2, but it has 3 moves"}}
{"error":{"name":"bad-export","message":"bad.json: move 3: '9' is not a room...
{"error":{"name":"bad-export","message":"bad.json: it is in format 2, ...
{"error":{"name":"cannot-replay","message":"it follows version 2 of the rules of ninja...
{"error":{"name":"bad-export","message":"bad.json: its map: line 1: found '9'...
{"error":{"name":"no-such-game",...
{"error":{"name":"bad-export","message":"bad.json: not JSON: ...
a b c

## verify
$ maps=$SRC/tests/data/same; gamectl new ninja --seed 1 -q; gamectl export >fair; gamectl new ninja --seed 1 --set hours=6 -q; gamectl export >long
$ gamectl verify fair long missing --seed 1 --map "$maps/ninja-underlined-title.txt"
fair playing 0
long: its option hours is 6, not 2; --set says which options were assigned
cannot read missing: No such file or directory
[1]
$ gamectl verify long --set hours=6 --json
{"file":"long","game":"ninja","status":"playing","score":0,"turn":0}
$ gamectl verify fair --seed 2; sed 's/^1 3/1 4/' "$maps/ninja-clean.txt" | gamectl verify fair --map -
fair: its seed is 1, not the assigned 2
fair: its map is not the assigned one
[1]
$ gamectl status --format '{matches}'
2

## colour
$ gamectl new oregon | grep -c "$(printf '\033')"; NO_COLOR=1 gamectl show --color=always | grep -c "$(printf '\033')"
0
5
$ gamectl show >plain; gamectl show --color=always | sed 's/\x1b\[[0-9]*m//g' | cmp - plain

## play-oregon-from-a-pipe
$ printf '2 3 9\nZH\nRX\n' >map; printf '%s\n' what i s down l r u h hint undo hu l '' start exit ignored | gamectl play oregon map >out
$ grep -v '^[ A-Z@]*$' out | grep -v '^  '
Type start, instructions or quit (s, i, q):
That is none of these.
Type start, instructions or quit (s, i, q):
Lead your wagon, ...
Type start, instructions or quit (s, i, q):
Food: 9  Position: (2, 2)
Which way will you go?
>
You cannot go down: the ocean is there; the legal moves are: up, left.
Which way will you go?
>
A river bars the way...
You back away from the river.
...
Hint: left.
...
*** YOU WIN! You reached Oregon with 14 food left. ***
Press Enter to go on.
Type start, instructions or quit (s, i, q):
Food: 9  Position: (2, 2)
Which way will you go?
>
You have left the game.
$ gamectl list --format '{status} {turn}'
won 5
quit 1
$ echo q | gamectl play oregon >/dev/null; gamectl play oregon out; gamectl list -q | wc -l
gamectl: out: ...
2

## a-file-in-the-place-of-a-command
$ cp "$SRC/tests/data/same/oregon-clean.txt" inputFile.txt; printf '%s\n' start left exit >typed
$ gamectl play inputFile.txt --seed 1 <typed >played; gamectl rm --older-than 0
$ gamectl --seed 1 inputFile.txt <typed | sed 's/oregon-2/oregon-1/' | cmp - played; gamectl list | cut -f2-4
oregon	quit	2
$ cp inputFile.txt games; gamectl games | cut -f1 | xargs; mkdir maps; gamectl maps
ninja oregon
gamectl: unknown command 'maps'; ...
[2]
$ echo hello >notes; gamectl notes
gamectl: notes...
[1]

## play-ninja-from-a-pipe
$ cp "$SRC/tests/data/same/ninja-clean.txt" good; echo 1 2 3 >bad; printf '%s\n' missing bad good '1 3' | gamectl play ninja --seed 1 | grep -E 'file|found|kept'
Name of the map file (Enter for the built-in temple):
cannot read missing: No such file or directory
Name of the map file (Enter for the built-in temple):
bad: line 1: found 3 numbers; ...
Name of the map file (Enter for the built-in temple):
You have found a JADE statue.
ninja-1 is kept; `gamectl play` takes it up again.
$ printf '%s\n' '1 2' '1 1' '2 1' '3 3' '3 3' '1 1' | gamectl play | grep -E 'all of|P A S S'
You have retrieved all of the relics!
           Y O U   P A S S
$ printf 'n\n\nexit\n' | gamectl play | head -6; gamectl get match status

Today's games
  daily ninja: not played yet.
  daily oregon: not played yet.
Games
  ninja: Artifact Retrieval (1)
...
$ echo exit | gamectl play ninja good | grep -c 'map file'
0
[1]

## completion-in-bash (needs bash)
$ tab() { bash -c '. "$SRC/data/completion/gamectl"; COMP_WORDS=(gamectl "$@"); COMP_CWORD=$#; _gamectl; echo "${COMPREPLY[*]}"' - "$@"; }
$ tab st; tab new ''; tab new ninja --se; tab --color = a; tab is w; tab use ''; test -e state
start status stop
ninja oregon
--seed --set
auto always
won
[1]
$ gamectl new ninja -q --name temple; gamectl new oregon -q --name trail
$ tab move ''; tab -m temple move ''; tab --match = temple move 1 ''; tab use t; tab new ninja --set ''; tab get f
up left
1 2 3
1 2 3
temple trail
hours=
food

## completion-in-zsh (needs zsh)
$ tab() { zsh -fc 'compadd() { shift ${@[(i)--]}; (($#)) && print -r -- $@; :; }; _files() { print files; }; compset() { :; }
>   words=(gamectl "$@"); CURRENT=$#words; PREFIX=$words[-1]; f() { . $SRC/data/completion/_gamectl; }; f' zsh "$@"; }
$ gamectl new oregon -q; tab mo; tab move ''; tab --color=n; tab new oregon ''
move moves
up left
--color=never
files

## verify-blames-the-file-at-fault
$ gamectl new oregon -q; gamectl export >a.json; cp a.json b.json; gamectl new ninja -q; gamectl export >stray.json
$ gamectl generate oregon --builtin >good; sed s/X/Q/ good >typo; : >empty
$ for map in typo empty missing; do gamectl verify a.json b.json --map $map 2>&1 >verdicts; echo "$? $(wc -l <verdicts)"; done
gamectl: typo: line ...: found 'Q'; ...
1 0
gamectl: empty: ...
1 0
gamectl: cannot read missing: No such file or directory
1 0
$ echo 'verify a.json --map typo' | gamectl batch
{"error":{"name":"bad-map","message":"typo: line ...
[1]
$ gamectl verify stray.json a.json --map good
stray.json: it is a match of ninja, but the assigned map is for oregon
a.json playing 0
[1]
