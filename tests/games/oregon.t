# The rules of oregon.

## every-square
$ for square in N . R G B E H C F D T; do
>   printf '3 3 30\nZNN\nNNN\nN%sX\n' $square | gamectl new oregon - -q
>   gamectl move left --format "$square {encounter.what} {x} {moves}" | tr '\n' ' '
>   [ "$(gamectl get encounter)" = null ] || gamectl move -q "$(gamectl get moves.0)"
>   gamectl move right --format '{food} {viewport.1}'
> done
N - 2 up,left,right 30 N@O
. - 2 up,left,right 30 N@O
R river 3 cross,retreat 10 R@O
G grizzly 3 hunt,retreat 20 N@O
B boar 3 hunt,retreat 25 N@O
E elk 3 hunt,retreat 30 N@O
H hare 3 hunt,retreat 35 N@O
C - 2 up,left,right 25 C@O
F - 2 up,left,right 20 F@O
D - 2 up,left,right 15 D@O
T - 2 up,left,right 20 T@O

## rivers-and-diseases-cost-again
$ printf '3 3 100\nZNN\nNNC\nNRX\n' | gamectl new oregon - -q
$ printf '%s\n' l c r L FORD r l f r u d u | gamectl move - --format '{food}'
30
$ gamectl log | head -5 | xargs
left cross right left cross

## refusals
$ gamectl new oregon "$SRC/tests/data/same/oregon-clean.txt" -q; gamectl move down
gamectl: you cannot go down: the ocean is there; the legal moves are: up, left
[4]
$ gamectl move hunt
gamectl: 'hunt' is not a direction, and nothing bars the way; the legal moves are: up, left
[4]
$ printf '%s\n' l '' '# an elk' l r r | gamectl move -
gamectl: line 5: 'right' is no answer to the elk in your way; the legal moves are: hunt, retreat
[4]
$ gamectl move cross 2>/dev/null; gamectl get turn encounter
2	{"what":"elk","x":2,"y":4}

## starving
$ printf '2 1 5\nZC\nDX\n' >map; gamectl new oregon map -q; gamectl move up
You catch a cold. Resting costs 5 food.
Your food has run out.

@

Food: 0  Position: (2, 1)
*** YOU LOSE. Your party starved on the trail. ***
$ gamectl undo -q; gamectl move left --format '{status} {food} {score}'
lost 0 0
$ gamectl undo -q; gamectl solve --json
{"moves":["exit"],"win_probability":0,"expected_score":0,"proven":true}
$ gamectl new oregon map -q --set food=6; gamectl solve | gamectl move - --format '{status} {score}'
won 1
$ gamectl solve
gamectl: the match is over (won); ...
[5]

## viewport-options
$ printf '2 1 5\nZH\nRX\n' >map; gamectl new oregon map --set viewport=7 -q; gamectl get viewport
OOOOOOO
OOOOOOO
OOZUOOO
OOR@OOO
OOOOOOO
OOOOOOO
OOOOOOO
$ gamectl new oregon map --set viewport=4
gamectl: viewport is 4; it must be odd, so that the player is in the middle
[1]
$ gamectl new oregon map --set size=4
gamectl: size only shapes a generated map; use it with --random or generate
[1]
# With a viewport of 1 the hare is hunted on the map itself, and stays hunted.
$ gamectl new oregon map -q; printf '%s\n' u retreat u h d u | gamectl move - --format '{food} {viewport} {encounter}'
10 @ -

## built-in-map
$ gamectl new oregon -q; gamectl export | sed 's/.*nMap//; s/","moves.*//' | grep -o '[A-Z]' | sort -u | xargs
B C D E F G H N O R X Z
$ gamectl solve --format '{expected_score} {proven}'
40 true
$ while gamectl is playing; do gamectl move -q "$(gamectl moves | grep -E 'hunt|cross|left|up' | tail -1)" || break; done; gamectl get status
lost

## known-best-play
$ gamectl new oregon "$SRC/tests/data/same/oregon-clean.txt" -q; gamectl solve | gamectl move - --format '{status} {score}'
won 20

## generated-maps-never-change
$ gamectl generate oregon --seed 1 | cksum; gamectl generate ninja --seed 1 | cksum
3980234764 144
4145232487 52
$ gamectl generate oregon --seed 9 --set size=5 --set food=7 >map; head -3 map
MapSize:5
ViewPort:5
Food:7
$ gamectl new oregon --random --seed 9 --set size=5 --set food=7 -q; gamectl export >match
$ gamectl verify match --map map --set food=7
match playing 0
