# The rules of ninja.

## transcripts-byte-for-byte
$ for file in "$SRC"/tests/data/examples/ninja-*.txt; do
>   grep '^\$ ' "$file" | while read -r _ command; do echo "\$ $command"; $command; done | cmp - "$file" && echo same
> done
same
same

## opening-state
$ gamectl new ninja --format '{moves} {state}'
1 1,1 2,1 3,2 1,2 2,2 3,3 1,3 2,3 3 {"hours_left":2,"ninja":1,"team":[{"search":3,"stealth":1},{"search":2,"stealth":5},{"search":5,"stealth":1},{"search":1,"stealth":3}],"map":[["4s","1s","3s"],["1s","2s","3s"],["1s","5s","1s"]],"relics":[]}

## each-step
$ echo '1 1 1 2 1 3  1 4 1 0 1 5  9 5 1 5 1 5  5 999 5 0 5 999 5 999' | gamectl new ninja - -q --seed 1 --set hours=3
$ m() { gamectl move "$@" --format '{messages} {hours_left} {ninja} {score} {relics} {team.2.stealth} {map.0} {map.1}'; }
$ m 3 1
Your ninja was not able to search this room. 3 2 0 - 999 1s,1s,1s 1s,1s,1s
$ m 1 1
Your ninja has been caught! 3 3 0 - 999 1s,1s,1s 1s,1s,1s
$ m 2,2
Your ninja fell into a trap! 3 4 0 - 998 1s,1s,1s 1s,TRAP,1s
$ m '  2   1 '
You have found a MASK. 2 1 1 MASK 998 1s,1s,1s RELIC,TRAP,1s
$ m 2 1
There is nothing in this room! 2 2 1 MASK 998 1s,1s,1s RELIC,TRAP,1s
$ m 2 2
Your ninja has been caught! ...
$ m 2 2
Your ninja fell into a trap! 2 4 1 MASK 997 ...
$ m 1 3
You have found a JADE statue. 1 1 2 MASK,JADE ...
$ m 1 2
You have found a SCROLL. ...
$ m 2 3 >/dev/null; m 2 3
There is nothing in this room! 1 4 3 ... RELIC,TRAP,NOTHING
# A win on the very last move is a win, and the hour still ends.
$ m 1 1
You have found a KATANA.,You have retrieved all of the relics! 0 1 4 MASK,JADE,SCROLL,KATANA ...
$ gamectl get status moves; gamectl log | head -4
won	-
3 1
1 1
2 2
2 1

## refused-moves-change-nothing
$ gamectl new ninja --seed 1 -q; gamectl move 1 3 -q; gamectl show --json >before
$ for move in '0 1' '1 4' 11 1 '1 1 1' '1;1' '' up -1; do gamectl move "$move" 2>/dev/null; printf '%s ' $?; done
4 4 4 4 4 4 4 4 4
$ gamectl show --json | cmp - before
$ gamectl move 1 2 | head -1
You have found a KATANA.
$ gamectl show | sed -n 3,4p
You have 2 hours left to collect the relics.
Ninja	Search	Stealth

## exit
$ gamectl new ninja --seed 1 -q; gamectl move 1 3 -q; gamectl move EXIT --format '{status} {score} {turn} {moves}'
quit 0 2 -
$ gamectl move exit
gamectl: the match is over (quit); undo a move, or make a new match
[5]

## options
$ gamectl new ninja --set hours=24 --format '{hours_left}'
24
$ gamectl new ninja --set hours=25
gamectl: hours is '25'; it must be a whole number from 1 to 24
[1]
$ gamectl new ninja --set huors=2 --json
{"error":{"name":"bad-option","message":"ninja has no option 'huors'; did you mean 'hours'?"}}
[1]

## known-best-play
$ gamectl new ninja -q; gamectl solve --format '{win_probability} {proven}'
0.6153428819... true
$ gamectl new ninja -q --set hours=6; gamectl solve --format '{win_probability}'
0.9829101528...
