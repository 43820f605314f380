# eval: no mishap is silent, and none spoils the run.

## a-line-too-many
$ cat >chatty <<'END'
> n=0
> while read -r turn; do
>     [ $turn = 0 ] && n=$((n + 1))
>     if [ $n.$turn = 3.1 ]; then printf '1 1\n2 2\n'; else echo 1 1; fi
> done
> END
$ gamectl eval ninja --bot 'sh chatty' --bot-format '{turn}' --seeds 11..19 --save saved -q; grep -c '"2 2"' saved/13.json
gamectl: warning: 'sh chatty' wrote a line too many by seed 13: '2 2'; every line is a move, so any later ones are shifted
1
$ gamectl eval ninja --bot 'while read -r _; do printf "1 1\nhm\033\n"; done' --seeds 1..9 -j3 -q
gamectl: warning: ... wrote a line too many by seed 1: 'hm\x1b'; ...
$ gamectl eval ninja --bot 'while read -r _; do echo exit; done; echo bye' --send-end --move-timeout 100 --seeds 5 -q
gamectl: warning: ... wrote a line too many by seed 5: 'exit'; ...
$ gamectl eval ninja --bot 'read -r _; printf "loading\n1 1\n"; cat >/dev/null' --seeds 5 -q
gamectl: warning: ... wrote a line too many by seed 5: 'loading'; ...
$ yes 1 1 | head -5000 >moves; gamectl eval ninja --bot 'yes 1 1' --bot 'cat moves' --seeds 1..60 --summary --format '{forfeits}'
0
0

## a-missing-bot
$ gamectl eval ninja --bot ./missing -j4
gamectl: cannot start the bot './missing': ...not found
[1]
$ touch plain; gamectl eval ninja --bot ./plain --json 2>errors; echo $?; cat errors
1
{"error":{"name":"file","message":"cannot start the bot './plain': ...Permission denied"}}
$ gamectl eval ninja --bot ./missing --bot :random -j4 --save saved --summary --format '{bot} {matches}' >out 2>errors; echo $?
1
$ cat out; wc -l <errors; ls saved/1
:random 100
1
$ echo 'echo exit; rm once' >once; chmod +x once; gamectl eval ninja --bot ./once --seeds 1..4 --format '{forfeit}' 2>errors | xargs; cat errors
- bot-exited bot-exited bot-exited
gamectl: warning: './once' could not start for seed 3: ...not found

## a-missing-bot-complains-once
# The second job's shell has complained, and is killed before it can exit.
$ mkfifo told; gamectl new ninja --random --seed 1 --format '{state}' >first
$ gamectl eval ninja --seeds 1..2 -j2 --bot-format '{state}' --bot 'read -r view; echo /bin/sh: not found >&2
>   if [ "$view" = "$(cat first)" ]; then cat told; exit 127; fi; : >told; read -r view' 2>&1 | grep -c '^/bin/sh: not found'
0
[1]

## a-refused-move
$ gamectl eval ninja --bot 'echo " Go  North"' --seeds 1 --json
{...,"seed":1,"status":"quit","score":0,"turn":1,"forfeit":"illegal-move","refused":" Go  North","reason":"'go north' is not a room...}
$ gamectl eval ninja --bot 'echo 0' --seeds 1 --format '{refused}: {reason}.'
0: '0' is not a room: give a row and a column, each 1 to 3.
$ gamectl eval ninja --bot 'printf "a\377\0b\n"' --bot 'yes | tr -d "\n"' --bot :random --seeds 1 --format '{refused}: {reason}' | tr -s y
a�: the line is far too long, or has a NUL byte
y: the line is far too long, or has a NUL byte
-: -

## a-refused-move-among-very-many
$ export GAMED_PLUGIN_PATH=p; "$SRC/tests/support/build-plugin.sh" p/safe.so tests/plugins/safe.c
$ gamectl eval safe --bot 'yes open' --seeds 1 | grep -c '^refused: .*four digits.*, and 1290 more'
1

## a-slow-start
$ try() { gamectl eval ninja --seeds 1 --format '{turn} {forfeit}' "$@"; }
$ try --bot 'sleep 0.5; echo 1 1; sleep 600' --move-timeout 0.1 --start-timeout 100
2 timeout
$ try --bot 'sleep 600' --move-timeout 600 --start-timeout 0.1
1 timeout

## a-bot-that-learns (slow)
$ cat >learner <<'END'
> while read -r status; do
>     if [ $status = playing ]; then echo "$1"; else results="$results $status"; fi
> done
> sleep 1; echo $results >>learnt
> END
$ try() { rm -f learnt; gamectl eval ninja --bot-format '{status}' --seeds 1..3 --format '{status}' "$@" | xargs; cat learnt; }
$ try --bot 'sh learner "1 1"' --send-end --move-timeout 100
lost lost lost
lost lost lost
$ try --bot 'sh learner 0' --send-end --seeds 1 --move-timeout 0.1 --start-timeout 100
quit
quit
$ gamectl eval ninja --bot 'tee learnt | while read -r _; do echo exit; done' --bot-format '{status}' --seeds 1..2 -q; xargs <learnt
playing playing
$ gamectl eval ninja --bot 'yes 1 1' --send-end --move-timeout 600 --seeds 1..50 -q

## a-flood-on-standard-error (slow)
$ flood='head -c 700000 /dev/zero >&2; echo 0'
$ gamectl eval ninja --bot "$flood" --bot 'echo heard >&2; yes exit' --seeds 1..6 -j2 --move-timeout 100 --summary --format '{forfeits}' 2>errors | sort
0
6
$ tr -cd '\0' <errors | wc -c; tr -d '\0' <errors | grep -c heard >/dev/null && tr -d '\0' <errors | grep warning
1048576
gamectl: warning: 'head ...' has written 1 MiB to standard error; the rest is dropped
$ mkfifo errors.fifo; gamectl eval ninja --bot 'echo loading >&2; until [ -e seen ]; do sleep 0.05; done; echo exit' --seeds 1 \
>   --start-timeout 100 --format '{forfeit}' 2>errors.fifo & { read -r line; touch seen; wait; echo $line; } <errors.fifo
-
loading

## warnings-in-json (slow)
$ gamectl eval ninja --json --seeds 1 --bot 'read -r _; printf "1 1\n1 1\n"; cat >/dev/null' --move-timeout 0.5 >/dev/null
{"warning":{"message":"... wrote a line too many by seed 1: ..."}}
$ gamectl eval ninja --json --seeds 1 --bot 'head -c 2000000 /dev/zero >&2; echo exit' --move-timeout 100 2>&1 >/dev/null | tail -1
{"warning":{"message":"... has written 1 MiB to standard error; the rest is dropped"}}
$ gamectl eval ninja --json --seeds 1 --bot 'kill $PPID; sleep 600' --move-timeout 600 2>said & wait $! 2>/dev/null; cat said
{"warning":{"message":"interrupted after 0 of 1 matches"}}
$ GAMECTL_MATCH=other gamectl new ninja --json >/dev/null
{"warning":{"message":"GAMECTL_MATCH is set to 'other', and overrides ninja-1 until you unset it"}}

## nothing-outlives-the-run
$ cat >litter <<'END'
> exec 6<>ready
> for way in 'sh stray &' 'setsid sh stray &' '(setsid sh -c "setsid sh stray &" &)'; do eval "$way" >/dev/null; read -r _ <&6; done
> echo $$ >>pids
> END
$ mkfifo ready; echo 'trap "" TERM HUP; echo $$ >>pids; echo >ready; exec sleep 600' >stray
$ left() { for pid in $(cat pids); do test ! -e /proc/$pid || echo "$pid is left"; done; wc -l <pids; rm pids; }
$ try() { gamectl eval ninja --move-timeout 100 --format '{forfeit}' --seeds 1 "$@"; }
$ try --bot '. ./litter; yes exit'; left
-
4
# A bot that kills or stops its keeper does not hold up the run.
$ try --bot 'kill -9 $PPID; read -r _; read -r _'
bot-exited
$ try --bot '. ./litter; kill -STOP $PPID; echo 0; sleep 600'; left
illegal-move
4
# What a bot leaves is gone before its next start.
$ try --seeds 1..2 --bot 'for pid in $(cat pids 2>/dev/null); do test ! -e /proc/$pid || exit; done; . ./litter; echo 0'; left
illegal-move
illegal-move
8
# The whole of eval's process group is killed. Its strays hold `alive` open until they are gone.
$ mkfifo alive; setsid gamectl eval ninja --move-timeout 600 --bot 'exec 5>alive; . ./litter; echo >&5; sleep 600' &
$ { read -r _; kill -9 -$!; cat; } <alive; wait; wc -l <pids
...4

## a-child-keeps-the-pipe-open
$ gamectl eval ninja --bot 'sleep 600 & echo 1 1' --move-timeout 600 --seeds 1..2 --format '{turn} {forfeit}'
2 bot-exited
2 bot-exited

## the-daemon-goes-away (slow)
$ cat >bot <<'END'
> n=0
> while IFS= read -r view; do
>     echo "$view" >>"$1"; n=$((n + 1))
>     [ $((n % 7)) != 0 ] || eval "$2" >/dev/null 2>&1
>     echo "$((n % 3 + 1)) $((n / 3 % 3 + 1))"
> done
> END
$ gamectl new oregon -q --name eval
$ grade() { log=$1.views mishap=$2 gamectl eval ninja --bot 'sh bot "$log" "$mishap"' --seeds 1..3 --move-timeout 100 --against-best --save $1 --json >$1.rows; }
$ same() { cmp calm.rows $1.rows; cmp calm.views $1.views; diff -r calm $1; }
$ grade calm true; wc -l <calm.rows
3
$ grade stopped 'gamectl stop'; same stopped
{"warning":{"message":"seed 1 was interrupted, and went on where it was: the daemon went away"}}
$ grade killed 'kill -9 $(gamectl status --format {pid})'; same killed
{"warning":{"message":"seed 1 was interrupted, ..."}}
$ grade restarted 'gamectl stop; gamectl start'; same restarted
{"warning":{"message":"seed 1 was interrupted, ..."}}
$ gamectl get -m eval turn
0
$ wrecker='while read -r _; do kill -9 $(gamectl status --format {pid}) 2>&-; echo exit; done 2>/dev/null'
$ gamectl eval oregon --bot :random --bot "$wrecker" --move-timeout 100 --seeds 1..8 -j3 --format '{turn} {score}' 2>/dev/null >wrecked
$ gamectl eval oregon --bot :random --bot 'yes exit' --seeds 1..8 --format '{turn} {score}' | cmp - wrecked
$ gamectl eval ninja --no-start --timeout 4 --bot 'gamectl stop; echo 1 1' --move-timeout 100
gamectl: no daemon is running on ...
[3]

## the-game-changes-under-the-run
$ build() { "$SRC/tests/support/build-plugin.sh" "$@"; }; export GAMED_PLUGIN_PATH=$PWD/plugins
$ build plugins/counter.so tests/plugins/counter.c; build other.so tests/plugins/counter.c -DTWO=3
$ gamectl eval counter --move-timeout 100 --bot 'read -r _; echo two; read -r _; gamectl stop; mv other.so plugins/counter.so; echo two'
gamectl: the daemon was restarted, and its game does not play as before
[1]

## the-game-fails
$ "$SRC/tests/support/build-plugin.sh" plugins/counter.so tests/plugins/counter.c -DFAULT=INVALID_UTF8 -DGOAL=3; export GAMED_PLUGIN_PATH=$PWD/plugins
$ printf '%s\n' exit two two exit >moves; grade() { gamectl eval counter --bot 'cat moves' --bot 'yes exit' --seeds 1..3 "$@"; }
$ grade --format '{seed} {status} {forfeit} {fault}'
1 quit - -
1 quit - -
gamectl: warning: the game failed while 'cat moves' played seed 2: ...
2 playing - ...counter...
2 quit - -
3 quit - -
3 quit - -
gamectl: the game failed on 1 of 3 seeds, which count for no bot
[1]
$ grade --summary --format '{matches} {forfeits}' 2>/dev/null
2 0
2 0
[1]

## a-game-that-lists-no-moves
$ "$SRC/tests/support/build-plugin.sh" plugins/counter.so tests/plugins/counter.c -DFAULT=LISTS_NOTHING; export GAMED_PLUGIN_PATH=$PWD/plugins
$ gamectl eval counter --bot :random --seeds 1 --json
{"warning":{"message":"the game failed while ':random' played seed 1: the match is not over, but the game lists no moves"}}
{"bot":":random","seed":1,"status":"playing","score":0,"turn":0,"forfeit":null,...,"fault":"the match is not over, ...}
{"error":{"name":"plugin-fault","message":"the game failed on 1 of 1 seeds, which count for no bot"}}
[1]

## the-game-crashes
# The log is open to bots, so it must not have the seed of a match that others have yet to play.
$ "$SRC/tests/support/build-plugin.sh" plugins/counter.so tests/plugins/counter.c -DFAULT=CRASH; export GAMED_PLUGIN_PATH=$PWD/plugins
$ gamectl eval counter --bot 'yes two' --bot 'yes one' --secret-seeds 1 --format '{seed} {status} {forfeit} {fault}' >rows
gamectl: warning: the game failed while 'yes two' played seed ...apply...
gamectl: the game failed on 1 of 1 seeds, which count for no bot
[1]
$ cut -d' ' -f2- rows; grep -q apply state/gamed.log && ! grep "$(cut -d' ' -f1 rows)" state/gamed.log
playing - ...counter...
won - -

## an-interruption
# The bot stalls in its third match, and says so once the first two are saved.
$ mkfifo stalled; bot='echo exit; echo exit; until [ -e saved/2.json ]; do sleep 0.05; done; echo $$ >stalled; exec sleep 600'
$ for signal in INT TERM; do
>   rm -rf saved; gamectl eval ninja --bot "$bot" --move-timeout 600 --save saved >out 2>&1 &
>   read -r pid <stalled; kill -$signal $!; wait $!; echo $?; test ! -e /proc/$pid || echo "$pid is left"
> done 2>/dev/null; cat out
130
143
matches:    2
wins:       0
win rate:   0.0% (95% interval: 0.0% to 65.8%)
mean score: 0.00
forfeits:   0
gamectl: warning: interrupted after 2 of 100 matches
