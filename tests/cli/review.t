# hint, review, scores and the other ways to look back.

## hint
$ for game in ninja oregon; do
>   gamectl new $game -q --seed 1; while gamectl is playing; do gamectl hint | gamectl move -q - || break; done
>   gamectl review --format '{move}={hint}' | grep -vc '^\(.*\)=\1$'; gamectl review | grep -c 'Choices cost you nothing.'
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
$ gamectl new safe -q --seed 7; gamectl review; gamectl hint; gamectl hint --json
safe-1: playing at turn 0, score 0
No move has been made yet.
6 6 6 6
{"move":"6 6 6 6","win_chance":0.8}
$ gamectl move -q 1 2 3 4; gamectl review --json
{"match":"safe-1","game":"safe","status":"playing","score":1,"score_unit":null,"seed":null,"turns":[{"turn":1,"move":"1 2 3 4","hint":"6 6 6 6","win_chance":0.8,"messages":["It stays shut, however hard you pull at it."],"choice_cost":null,"score_cost":null,"luck":null}],"reveal":null,"fair_player":null,"solver":null}
$ gamectl review
safe-1: playing at turn 1, score 1
You made the fair player's move on 0 of 1 turn. The game safe cannot say what a
  choice cost.

Your chance, from what you saw
100% |...
     |###:::
     |######
  0% |######
     +---xxx
      0    1

x Turn 1: `1 2 3 4`, where the hint was `6 6 6 6`.
$ gamectl move -q 1 1 1 1; gamectl hint | gamectl move -q -; LC_ALL=C.UTF-8 gamectl review
safe-1: won at turn 3, score 3, seed 7
You made the fair player's move on 1 of 3 turns. The game safe cannot say what a
  choice cost.

Your chance, from what you saw    The code was 6 6 6 6\x1b[2J.
100% │▂▂▂      ███
     │███▅▅▅▂▂▂███
     │████████████
  0% │████████████
     └───xxxxxx───
      0          3

x Turn 1: `1 2 3 4`, where the hint was `6 6 6 6`.
x Turn 2: `1 1 1 1`, where the hint was `6 6 6 6`.
On the same map and dice, the fair player wins with a score of 1.
$ gamectl review --format '{game} {turn} {win_chance}'; gamectl review --format '{status} {turns.1.move}'
safe 1 0.8
safe 2 0.666666666666667
safe 3 0.571428571428571
won 1 1 1 1
$ printf 'new safe\nmove 1 1 1 1\nhint\nreview\n' | gamectl batch --format '{turn}'
0
1
{"move":"6 6 6 6","win_chance":0.666666666666667}
{"match":"safe-2","game":"safe","status":"playing","score":1,"score_unit":null,"seed":null,"turns":[{"turn":1,"move":"1 1 1 1","hint":"6 6 6 6","win_chance":0.8,"messages":["It stays shut, however hard you pull at it."],"choice_cost":null,"score_cost":null,"luck":null}],"reveal":null,"fair_player":null,"solver":null}

## choice-and-luck
$ gamectl new ninja --seed 4 -q; printf '%s\n' '1 1' '2 2' '2 2' '1 3' '3 2' '1 2' '2 1' '3 3' | gamectl move -q -; gamectl review
ninja-1: lost at turn 8, score 0, seed 4
Choices cost you 1.1 relics, and 6% of your chance to win.
Your chance began at 8%, and luck took 2%.

Your chance, from what you saw         4s  MASK       1s  KATANA     3s  JADE
 10% |...                              1s  SCROLL     2s *TRAP       3s  NOTHING
     |###                              1s  NOTHING    5s  TRAP       1s *NOTHING
     |######...
  0% |#########...
     +---xxx---xxxxxxxxx---------
      0                         8
* marks the rooms that were searched.

x Turn 4: `1 3` cost 0.4 relics; `1 2` was better.
x Turn 3: `2 2` cost 0.3 relics, and 2% of your chance; `1 1` was better.
x Turn 5: `3 2` cost 0.2 relics; `1 3` was better.
- Unluckiest, turn 2: `2 2` took 2%. Your ninja fell into a trap!
On the same map and dice, the fair player wins with a score of 4.
The solver, which sees the whole map, wins with a score of 4.
Its way: 1 3, 1 2, 1 1, 2 1, 1 3
$ gamectl new ninja --seed 4 -q; gamectl review -m ninja-1 --json | sed 's/.*"solver".*"moves":\[\(.*\)\].*/\1/' | tr -d '"' | tr , '\n' |
>   gamectl move - --format '{status} {score}'; gamectl list --format '{match}'
won 4
ninja-1
ninja-2

## a-better-move-than-the-hint-and-giving-up
$ export GAMED_PLUGIN_PATH=p; "$SRC/tests/support/build-plugin.sh" p/safe.so tests/plugins/safe.c -DFAIR -DRATES=1.25
$ gamectl new safe -q; printf '1 1 1 1\nexit\n' | gamectl move -q -; gamectl review --format '{choice_cost} {luck}'
0 -0.133333333333333
0.666666666666667 0

## a-review-fits-the-screen
$ for seed in $(seq 6); do for game in oregon ninja; do
>   gamectl new $game -q --random --seed $seed; turn=0
>   while [ $((turn += 1)) -lt 15 ] && gamectl moves | sed -n "$((seed * turn % 2 + 1))p" | gamectl move -q - 2>/dev/null; do :; done
>   gamectl move -q exit 2>/dev/null; gamectl review | awk 'NR > 23 || length > 80 || NR == 2 && !/Choices cost/'
> done; done
$ gamectl new oregon -q --random --set size=30; gamectl move -q exit; gamectl review | tail -23 | grep -c 'Choices cost'
1

## review-of-an-export
$ gamectl new oregon -q --seed 2; printf 'left\nleft\nhunt\n' | gamectl move -q -; gamectl export >going.json
$ gamectl move -q exit; gamectl export >over.json; gamectl review --json | cut -d, -f2- >stored; gamectl rm oregon-1 -q
$ gamectl review over.json --json | sed 's/,"file":"over.json"}/}/' | cut -d, -f2- | cmp - stored
$ GAMECTL_MATCH=none gamectl review - <going.json | head -1; gamectl review over.json --format '{match} {file} {seed} {fair_player.status}'
-: playing at turn 3, score 0
- over.json 2 won
$ printf 'review over.json --format {status}\nlist\n' | gamectl batch; gamectl new oregon -d
quit
[]
oregon-2
$ sed 's/"hunt"/"up"/' over.json >forged.json; echo no >junk; for file in forged.json junk missing; do gamectl review $file; done
gamectl: forged.json: move 3: ...
gamectl: junk: ...
gamectl: ...missing...; to review a match, name it with -m
[1]
$ gamectl review over.json -m oregon-2
gamectl: give a file or --match, not both
[2]

## review-of-a-long-match-in-a-narrow-window (slow)
$ export GAMED_PLUGIN_PATH=p; "$SRC/tests/support/build-plugin.sh" p/safe.so tests/plugins/safe.c -DFAIR -DRATES=0.5
$ gamectl new safe -q --seed 7; { yes 1 1 1 1 | head -2500; echo exit; } | gamectl move -q -
$ gamectl review --format '{turn}' >turns; seq 2501 | cmp - turns
$ gamectl review --format '{turn} {luck}' | sed -n '200p; 201p'
200 0.00970827355332377
201 0.00966137816717973
$ COLUMNS=40 gamectl review
The code was 6 6 6 6\x1b[2J.

safe-1: quit at turn 2501, score 0, seed
  7
Choices cost you 1264% of your chance to
  win.
Your chance began at 80%, and luck added
  1184%.

Your chance, from what you saw
100% |
     |
     |
  0% |.................................
     +xxxxxx----------------------------
      0                             2501

x Turn 1: `1 1 1 1` cost 40% of your
  chance; `6 6 6 6` was better.
x Turn 2: `1 1 1 1` cost 33% of your
  chance; `6 6 6 6` was better.
x Turn 3: `1 1 1 1` cost 29% of your
  chance; `6 6 6 6` was better.
+ Luckiest, turn 1: `1 1 1 1` added 27%.
  It stays shut, however hard you pul...
On the same map and dice, the fair
  player wins with a score of 1.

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
safe-1: won at turn 1, score 1, seed ...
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
[{"game":"ninja","finished":0,"won":0,"best_score":null,"best_match":null,"streak":0,"longest_streak":0}]
$ gamectl scores ninaj
gamectl: there is no game 'ninaj'; did you mean 'ninja'?
[1]

## scores-on-a-terminal (needs script)
$ gamectl new oregon -q --seed 1 --name trail; gamectl solve | gamectl move -q -; script -qec 'gamectl scores' /dev/null </dev/null | tr -d '\r'
ninja: no match finished yet
oregon: 1 finished, 1 won, best score 40 in trail

## wasted-food-is-a-mistake
# The first step into the cold is a look, which is priced by what it was likely to cost.
$ printf '3 5 40\nZXC\nNNN\nNNN\n' | gamectl new oregon - -q; { yes 'right
> left' | head -14; echo left; } | gamectl move -q -
$ gamectl review --format '{score_cost}' | cut -c1-3 | xargs; gamectl review | grep -e '^Choices' -e '^x'
1.7 0 5 0 5 0 5 0 5 0 5 0 5 0 0
Choices cost you 32 food.
x Turn 3: `right` cost 5 food; `left` was better.
x Turn 5: `right` cost 5 food; `left` was better.
x Turn 7: `right` cost 5 food; `left` was better.
$ gamectl undo 15 -q; gamectl move exit -q; gamectl review | grep '^Choices'
Choices cost you 40 food, and 100% of your chance to win.

## score-cost-is-never-negative-and-is-0-for-the-hint
$ for game in ninja oregon; do gamectl eval $game --bot :random --seeds 1..15 --max-turns 60 --save $game -q 2>/dev/null; done
$ gamectl review ninja/*.json oregon/*.json --format '{score_cost}|{move}|{hint}' |
>   awk -F'|' '$1 == "-" || $1 < 0 || ($2 == $3 && $1 != 0) { print } $1 > 0 { costly++ } END { print (costly > 50) }'
1

## several-exports
$ printf '3 5 40\nZXD\nNCN\nNNN\n' >map; play() { gamectl new oregon map -q; printf '%s\n' $2 | gamectl move -q -; gamectl export >"$1"; }
$ play good left; play 'a cold' 'down up down up left'; play worse 'right left right left left'
$ gamectl review good 'a cold' worse | head -4
3 matches, 3 won.
On average, choices cost 7.9 food.
worse, turn 3: `right` cost 15 food; `left` was better.
a cold, turn 3: `down` cost 5 food; `left` was better.
$ gamectl review good worse --format '{file} {score}'; gamectl review good worse --json | grep -o '^{"files":\[{"match":null'
good 40
worse 10
{"files":[{"match":null
$ gamectl review good map worse; gamectl list -q | wc -l
gamectl: map: ...
3
