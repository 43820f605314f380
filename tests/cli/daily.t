# The game of the day. It is about noon in the first zone, so no test runs across midnight.

## new-makes-it-once-and-then-takes-it-up
$ export TZ=XYZ$(($(date -u +%-H) - 12)); today=oregon-$(date +%F)
$ test "$(gamectl new oregon --daily --format '{match} {turn}')" = "$today 0"
$ test "$(gamectl export --format '{seed} {map}')" = "$(gamectl generate oregon --seed "$(date +%Y%m%d)" --format '{seed} {map}')"
$ gamectl hint | gamectl move -q -; gamectl new ninja -q
$ test "$(gamectl new oregon --daily -d)" = "$today"; gamectl get game
ninja
$ printf '%s\n' 'new oregon --daily' show 'new ninja --daily' show | gamectl batch --format '{game} {turn}'; gamectl get match
oregon 1
oregon 1
ninja 0
ninja 0
ninja-2
$ gamectl new oregon --daily --format '{turn}'; gamectl get game; gamectl list -q | wc -l
1
oregon
3

## the-date-is-the-local-one
$ hour=$(date -u +%-H); for zone in XYZ$((hour - 12)) XYZ$((hour > 11 ? hour - 36 : hour + 12)); do
>   test "$(TZ=$zone gamectl new ninja --daily -d)" = "ninja-$(TZ=$zone date +%F)" || echo "$zone"; done
$ test "$(gamectl list -q | wc -l)" -gt 1

## it-is-the-same-for-everyone
$ gamectl new ninja --daily --seed 1; gamectl new ninja --daily --set hours=9; gamectl new ninja --daily --name mine
gamectl: --daily is the same for everyone, so it takes no --seed
gamectl: --daily is the same for everyone, so it takes no --set
gamectl: --daily is the same for everyone, so it takes no --name
[2]
$ gamectl generate ninja >map; gamectl new ninja map --daily
gamectl: give a map or --daily, not both
[2]
$ gamectl new nija --daily; gamectl list
gamectl: there is no game 'nija'...

## streaks
$ export TZ=XYZ$(($(date -u +%-H) - 12)); printf '2 3 9\nZX\nNN\n' >map; streaks() { gamectl scores oregon --format '{streak} {longest_streak}'; }
$ day() { gamectl new oregon map -q --name oregon-$(date -d -$1days +%F) && gamectl move $2 -q; }
$ streaks; for ago in 401 400 399 398 2 1; do day $ago left; done; day 3 exit; day 4 left; streaks
0 0
2 4
$ day 0 exit; streaks; gamectl undo -q; streaks; gamectl move left -q; streaks
2 4
2 4
3 4
$ gamectl rm oregon-$(date +%F) oregon-$(date -d -1days +%F); streaks; echo 'scores oregon' | gamectl batch | grep -o '"streak.*4'
0 4
"streak":0,"longest_streak":4

## another-games-match-is-not-taken-for-it
$ export TZ=XYZ$(($(date -u +%-H) - 12)); gamectl new ninja --seed 1 --name oregon-$(date +%F) -q
$ while gamectl is playing; do gamectl solve | gamectl move -q -; done; gamectl new ninja -q
$ gamectl new oregon --daily; gamectl play oregon --daily </dev/null; gamectl get match; gamectl scores oregon --format '{streak}'
gamectl: a match of ninja has the day's name, oregon-...
gamectl: a match of ninja has the day's name, oregon-...
ninja-2
0

## a-game-with-no-generator
$ export TZ=XYZ$(($(date -u +%-H) - 12)) GAMED_PLUGIN_PATH=p; "$SRC/tests/support/build-plugin.sh" p/pig.so data/template/pig.c
$ yes roll | gamectl play pig --daily | tail -4
Pig, ...
I lost, with a score of 0 (unaided).
Streak: 1 day.
gamectl play pig --daily
$ test "$(gamectl export --format '{seed}') $(gamectl new pig --daily -d)" = "$(date +'%Y%m%d pig-%F')"

## the-text-to-share-is-honest
$ export TZ=XYZ$(($(date -u +%-H) - 12)); share() { gamectl play oregon --daily </dev/null | sed '1,/^The Oregon Trail, /d'; }
$ gamectl new oregon --daily -q; gamectl move exit -q; share
I gave up.
Streak: 0 days.
gamectl play oregon --daily
$ gamectl review -q; gamectl undo -q; gamectl solve | gamectl move -q -; share >first; share | cmp - first; cat first
I won, with a score of ... (2 aids).
To compare: the fair player ..., the best ...
...
Streak: 1 day.
gamectl play oregon --daily
$ LC_ALL=C share | grep -c '^[+~x]\{10\}$'
1
$ gamectl undo $(gamectl get turn) -q; while gamectl is playing; do gamectl hint | gamectl move -q -; done; LC_ALL=C share | sed -n 3p
++++++++++
