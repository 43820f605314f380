# hint, review, scores and the other ways to look back.

## hint
$ for game in ninja oregon; do
>   gamectl new $game -q --seed 1; while gamectl is playing; do gamectl hint | gamectl move -q - || break; done
>   gamectl review --format '{move}={hint}' | grep -vc '^\(.*\)=\1$'; gamectl review | tr '\n' ' ' | grep -c 'Verdict: \(sound play\|it went\)'
> done
0
1
0
1
$ gamectl hint
gamectl: ...
[5]

## show-turn-and-log
$ gamectl new oregon -q --seed 1; gamectl log --format '{turn}'; gamectl move -q left; gamectl show >then; gamectl move -q up
$ gamectl show --turn 1 | cmp - then; gamectl get turn; gamectl log --format '{turn}: {move}'; gamectl log --json
2
1: left
2: up
["left","up"]
$ printf 'show --turn 0\nshow --turn 3\nlog\n' | gamectl batch --format '{turn}'
0
error no-such-turn ...
["left","up"]
[1]

## review
$ export GAMED_PLUGIN_PATH=p; "$SRC/tests/support/build-plugin.sh" p/safe.so tests/plugins/safe.c -DFAIR
$ gamectl new safe -q; gamectl review; gamectl hint; gamectl hint --json
safe-1: playing at turn 0, score 0

No move has been made yet.
6 6 6 6
{"move":"6 6 6 6","win_chance":0.8}
$ gamectl move -q 1 2 3 4; gamectl review --json
{"match":"safe-1","game":"safe","status":"playing","score":1,"turns":[{"turn":1,"move":"1 2 3 4","hint":"6 6 6 6","win_chance":0.8,"messages":["It stays shut, however hard you pull at it."]}],"reveal":null}
$ gamectl review
safe-1: playing at turn 1, score 1

Chance of winning (x: you differed)
100% |...
     |###:::
     |######
  0% |######
     +---xxx
      0    1

Where you differed from the fair player:
  turn 1: 1 2 3 4, not 6 6 6 6 (80% to 67%). It stays shut, however hard you ...

You made the fair player's move on 0 of 1 turn. Its chance at the start was 80%.
Where you differed, your choices and luck together moved it by -13 points.
Verdict so far: the chance fell where you went your own way, but one match
cannot tell mistakes from bad luck.
$ gamectl move -q 1 1 1 1; gamectl hint | gamectl move -q -; LC_ALL=C.UTF-8 gamectl review
safe-1: won at turn 3, score 3

Chance of winning (x: you differed)
100% │▂▂▂      ███
     │███▅▅▅▂▂▂███
     │████████████
  0% │████████████
     └───xxxxxx───
      0          3

Where you differed from the fair player:
  turn 1: 1 2 3 4, not 6 6 6 6 (80% to 67%). It stays shut, however hard you ...
  turn 2: 1 1 1 1, not 6 6 6 6 (67% to 57%). It stays shut, however hard you ...

You made the fair player's move on 1 of 3 turns. Its chance at the start was
80%. Where you agreed, luck alone moved it by +43 points. Where you differed,
your choices and luck together moved it by -23 points. Verdict: mostly good
luck.

The code was 6 6 6 6\x1b[2J.
$ gamectl review --format '{game} {turn} {win_chance}'; gamectl review --format '{status} {turns.1.move}'
safe 1 0.8
safe 2 0.666666666666667
safe 3 0.571428571428571
won 1 1 1 1
$ printf 'new safe\nmove 1 1 1 1\nhint\nreview\n' | gamectl batch --format '{turn}'
0
1
{"move":"6 6 6 6","win_chance":0.666666666666667}
{"match":"safe-2","game":"safe","status":"playing","score":1,"turns":[{"turn":1,"move":"1 1 1 1","hint":"6 6 6 6","win_chance":0.8,"messages":["It stays shut, however hard you pull at it."]}],"reveal":null}

## review-of-a-long-match-in-a-narrow-window (slow)
$ export GAMED_PLUGIN_PATH=p; "$SRC/tests/support/build-plugin.sh" p/safe.so tests/plugins/safe.c -DFAIR
$ gamectl new safe -q; { yes 1 1 1 1 | head -2500; echo exit; } | gamectl move -q -
$ gamectl review --format '{turn}' >turns; seq 2501 | cmp - turns
$ COLUMNS=40 gamectl review
safe-1: quit at turn 2501, score 0

Chance of winning (x: you differed)
100% |
     |
     |
  0% |.................................
     +xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx
      0                             2501

Where you differed from the fair player:
  turn 1: 1 1 1 1, not 6 6 6 6 (80% to
    67%)
  turn 2: 1 1 1 1, not 6 6 6 6 (67% to
    57%)
  turn 3: 1 1 1 1, not 6 6 6 6 (57% to
    50%)
  turn 4: 1 1 1 1, not 6 6 6 6 (50% to
    44%)
  turn 5: 1 1 1 1, not 6 6 6 6 (44% to
    40%)
  turn 6: 1 1 1 1, not 6 6 6 6 (40% to
    36%)
  and 2495 more; --json has every turn

You made the fair player's move on 0 of
2500 turns. Its chance at the start was
80%. Where you differed, your choices
and luck together moved it by -80
points. Verdict: you gave up with a
chance of 1%.

The code was 6 6 6 6\x1b[2J.

## a-game-with-many-moves-and-no-fair-player
$ export GAMED_PLUGIN_PATH=p; "$SRC/tests/support/build-plugin.sh" p/safe.so tests/plugins/safe.c
$ gamectl new safe -q; gamectl move open; echo open | gamectl move -
gamectl: a code has four digits; the legal moves are: 1 1 1 1, 1 1 1 2, 1 1 1 3, 1 1 1 4, 1 1 1 5, 1 1 1 6, and 1290 more; `gamectl moves` lists them
gamectl: line 1: a code has four digits; the legal moves are: 1 1 1 1, ..., and 1290 more; `gamectl moves` lists them
[4]
$ gamectl move open --json 2>&1 | sed 's/.*"reason":\(.*\),"moves":\[\(.*\)\]}}$/\1,\2/' | tr , '\n' | sed -n '1,2p; $p; $='
"a code has four digits"
"1 1 1 1"
"6 6 6 6"
1297
$ gamectl hint --json
{"error":{"name":"unsupported",...}}
[1]
$ gamectl move -q 6 6 6 6; gamectl review; gamectl review --format '{turn} {hint} {win_chance} {messages}'
safe-1: won at turn 1, score 1

The game safe has no fair player, so skill cannot be told from luck. `gamectl
log` lists the moves.
1 - - It opens.

## a-short-list-of-moves-is-whole
$ gamectl new ninja -q; gamectl move 0
gamectl: ...; the legal moves are: 1 1, 1 2, 1 3, 2 1, 2 2, 2 3, 3 1, 3 2, 3 3
[4]

## watch-gives-the-move
$ gamectl new oregon -q; gamectl watch --format '{turn} {move}' | while read -r line; do
>   echo "$line" >>seen; case $(wc -l <seen) in 1) gamectl move -q l ;; 2) gamectl undo -q ;; 3) gamectl move -q exit ;; esac
> done; xargs <seen
0 - 1 left 0 - 1 exit

## verify-random
$ gamectl new oregon -q --seed 5 --random; gamectl export >fair.json
$ gamectl new oregon -q --seed 5 --random --set size=12; gamectl export >large.json
$ gamectl generate oregon --seed 6 | gamectl new oregon - -q --seed 5; gamectl export >swapped.json
$ gamectl verify --random fair.json large.json swapped.json
fair.json playing 0
large.json: its map is not the one that its seed generates
swapped.json: its map is not the one that its seed generates
[1]
$ gamectl verify --random --set size=12 large.json; echo 'verify --random fair.json' | gamectl batch
large.json playing 0
{"files":[{"file":"fair.json","game":"oregon","status":"playing","score":0,"turn":0}]}
$ gamectl verify --random --map fair.json fair.json
gamectl: give --map or --random, not both
[2]

## scores
$ gamectl new oregon -q --seed 1 --name trail; gamectl solve | gamectl move -q -; gamectl new oregon -q; gamectl move -q exit; gamectl new oregon -q
$ gamectl scores; gamectl scores oregon --format '{won} of {finished}'; echo 'scores ninja' | gamectl batch
ninja	0	0	-	-
oregon	2	1	40	trail
1 of 2
[{"game":"ninja","finished":0,"won":0,"best_score":null,"best_match":null}]
$ gamectl scores ninaj
gamectl: there is no game 'ninaj'; did you mean 'ninja'?
[1]

## scores-on-a-terminal (needs script)
$ gamectl new oregon -q --seed 1 --name trail; gamectl solve | gamectl move -q -; script -qec 'gamectl scores' /dev/null </dev/null | tr -d '\r'
ninja: no match finished yet
oregon: 1 finished, 1 won, best score 40 in trail
