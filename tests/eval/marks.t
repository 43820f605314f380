# eval: ranks, gaps, the shape of a row, and spreadsheets.

## equal-bots-share-a-rank
$ grade() { gamectl eval ninja --bot 'yes exit' --bot :random --bot 'yes  exit' --bot :random --bot :hint --seeds 1..5 "$@"; }
$ grade --summary --format '{rank} {bot}'
1 :hint
2 :random
2 :random
4 yes exit
4 yes  exit
$ grade | awk 'NR > 1 && NR < 7 { print $1 }' | xargs
1 2 2 4 4

## a-gap-in-score
# Neither bot wins, but one finds relics.
$ grade() { gamectl eval ninja --bot 'yes exit' --bot :random --seeds 1..40 "$@"; }
$ grade | sed -n 3p
   2       0    0.0%      0.0-8.8%     0.00         0  score, p<0.001  yes exit
$ grade --summary --format '{p_value} {score_p_value}' >two; cat two
- -
1 ...e-0...
# Three bots make three pairs.
$ grade --bot 'yes  exit' --summary --format '{p_value} {score_p_value}' | paste - two | awk 'NR == 2 { printf "%d %.3f\n", $1, $2 / $4 }'
1 3.000

## every-row-has-one-shape
$ gamectl eval ninja --bot :random --seeds 1 --json; gamectl eval ninja --bot 'exit 3' --seeds 1 --set hours=3 --json
{"bot":":random","seed":1,"status":"lost","score":2,"turn":8,"forfeit":null,"refused":null,"reason":null,"fault":null,"cause":null,"game":"ninja","options":{},"map":"generated"}
{"bot":"exit 3","seed":1,"status":"quit","score":0,"turn":1,"forfeit":"bot-exited","refused":null,"reason":null,"fault":null,"cause":"it exited with status 3","game":"ninja","options":{"hours":"3"},"map":"generated"}
$ "$SRC/tests/support/build-plugin.sh" .local/share/gamed/plugins/counter.so tests/plugins/counter.c; gamectl reload -q
$ gamectl eval counter --bot :random --seeds 1 --format '{game} {map}'
counter -

## a-baseline-of-another-kind-of-match
$ grade() { gamectl eval --bot :random --seeds 1..2 -q "$@"; }; gamectl generate ninja --builtin >map; gamectl generate ninja --seed 1 >other
$ grade oregon --json >rows; grade ninja --baseline rows
gamectl: rows: line 1: found a row with the game "oregon"; this run has "ninja"
[1]
$ grade ninja --set hours=3 --json >rows; grade ninja --baseline rows; grade ninja --set hours=3 --baseline rows
gamectl: rows: line 1: found a row with the options {"hours":"3"}; this run has {}
$ grade ninja map --json >rows; grade ninja --baseline rows; grade ninja other --baseline rows
gamectl: rows: line 1: found a row with the map "sha256:..."; this run has "generated"
gamectl: rows: line 1: found a row with the map "sha256:..."; this run has "sha256:..."
[1]
# The same map, saved on Windows.
$ sed 's/$/ \r/' map >saved; grade ninja saved --baseline rows
$ for status in Won playing; do sed "2s/\"status\":\"[a-z]*/\"status\":\"$status/" rows | grade ninja map --baseline -; done
gamectl: standard input: line 2: found the status 'Won'; expected won, lost or quit
gamectl: standard input: line 2: found the status 'playing'; expected won, lost or quit
[1]

## the-rows-of-a-release-load
$ cat >rows <<'END'
> {"seed":1,"status":"lost","score":2,"turn":8,"forfeit":null}
> {"seed":2,"status":"quit","score":0,"turn":1,"forfeit":"illegal-move","refused":"0","reason":"no"}
> END
$ gamectl eval ninja --bot :random --baseline rows --format '{bot} {seed} {score} {game} {map}'
:random 1 2 ninja generated
rows 1 2 - -
:random 2 0 ninja generated
rows 2 0 - -
$ gamectl eval ninja --bot :random --baseline rows --json | gamectl eval ninja --bot :hint --baseline - -q

## for-a-spreadsheet (needs Landlock)
$ mkdir class; for name in 'Lee, Ann' '=1+1' 'say "hi"' '@home' '-1' "$(printf 'two\nlines')"; do printf '#!/bin/sh\nyes exit\n' >"class/$name"; done; chmod +x class/*
$ grade() { gamectl eval ninja --bots class --seeds 1 "$@"; }
$ grade --csv --summary
"rank","bot","matches","wins","win_rate","mean_score","forfeits","p_value","score_p_value"
1,"'-1",1,0,0,0,0,,
1,"'=1+1",1,0,0,0,0,1,1
1,"'@home",1,0,0,0,0,1,1
1,"Lee, Ann",1,0,0,0,0,1,1
1,"say ""hi""",1,0,0,0,0,1,1
1,"two\nlines",1,0,0,0,0,1,1
$ gamectl eval ninja --bot 'echo " =cmd"' --seeds 1..2 --set hours=3 --csv
"bot","seed","status","score","turn","forfeit","refused","reason","fault","cause","game","options","map"
"echo "" =cmd""",1,"quit",0,1,"illegal-move","' =cmd","'=cmd' is not a room...",,"its move...","ninja","{""hours"":""3""}","generated"
"echo "" =cmd""",2,...
$ gamectl eval ninja --bot :random --csv --json; gamectl eval ninja --bot :random --csv --format '{seed}'
{"error":{"name":"usage","message":"give --csv or --json, not both"}}
gamectl: give --csv or --format, not both
[2]
