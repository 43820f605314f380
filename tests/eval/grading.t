# eval: seeds, several bots, and the ranking. Mishaps are in mishaps.t.

## seed-lists
$ seeds() { gamectl eval ninja --bot :random --format '{seed}' --seeds "$@" | xargs; }
$ seeds 7,3,10..12,9007199254740991,0 -j3
7 3 10 11 12 9007199254740991 0
$ printf '5\r\n\n1..2, 9\n' | seeds -
5 1 2 9
$ for list in 1,,2 1,x 3, 1..5,9,4 9007199254740992 -; do seeds $list </dev/null; done 2>&1 | grep .
gamectl: --seeds has ''; give seeds and rising ranges, such as 3,7,10..20
gamectl: --seeds has 'x'; ...
gamectl: --seeds has ''; ...
gamectl: --seeds has 4 twice; give each seed once
gamectl: --seeds is '9007199254740992'; ...
gamectl: standard input has no seeds; ...
$ gamectl eval ninja --bot :random --seeds 1 --secret-seeds 1
gamectl: give --seeds or --secret-seeds, not both
[2]

## secret-seeds-can-be-repeated (slow)
$ grade() { gamectl eval ninja --bot :random --bot "'$SRC/data/examples/ninja-bot.sh'" --format '{seed} {bot} {score} {turn}' "$@"; }
$ grade --secret-seeds 40 -j3 >first; cut -d' ' -f1 first | uniq >seeds
$ grade --seeds "$(paste -sd, seeds)" | cmp - first; grade --seeds - <seeds | cmp - first
$ grade --secret-seeds 40 | cut -d' ' -f1 | cat - seeds | sort -u | wc -l
80
# All 53 bits are used: half of the seeds are past 2^52.
$ awk '$1 >= 2^52 { high++ } END { print (high > 0 && high < NR) }' seeds
1

## secret-seeds-stay-secret
# Before each move, the bot copies what it can see of the run.
$ cat >curious <<'END'
> while read -r view; do
>     n=$(($(cat count) + 1)); echo $n >count
>     { echo "$view"; env; cat out notes state/gamed.log; find saved; gamectl list; gamectl status --json; gamectl export -m eval
>       for pid in $(cat eval.pid) $PPID $(gamectl status --format '{pid}'); do cat /proc/$pid/cmdline /proc/$pid/environ; done
>     } >seen.$n 2>&1
>     echo exit
> done
> END
$ echo 0 >count; sh -c 'echo $$ >eval.pid; exec gamectl eval ninja --secret-seeds 4 --save saved --resume notes --move-timeout 100 \
>   --bot "sh curious" --format "{seed}"' >out 2>&1
$ grep -ac 'eval.ninja.--secret-seeds' seen.4; ls saved | grep -c json
1
4
$ n=0; for seed in $(grep -x '[0-9]*' out); do n=$((n + 1)); grep -l $seed $(seq -f seen.%g $n); done; echo $n
4

## random-is-seeded-by-the-match
$ rows() { gamectl eval oregon --bot :random --json "$@"; }
$ rows --seeds 1..40 >one; rows --seeds 1..40 -j4 | cmp - one; rows --seeds 40 | grep -cxFf - one
1
$ gamectl eval ninja --bot :random --seeds 1..30 --save saved -q
$ for file in saved/*; do grep -o '"moves":\["..."' $file; done | sort -u | wc -l
9
$ gamectl eval ninja --bot :rnadom
gamectl: --bot is ':rnadom'; those built in are :hint and :random
[2]
$ gamectl eval ninja --bot ': >made; yes exit' --seeds 1 --format '{status}'; ls made
quit
made

## hint-is-the-fair-player
$ for game in ninja oregon; do
>   gamectl eval $game --bot :hint --seeds 3..4 -j2 --save $game -q
>   gamectl new $game --random --seed 4 -q
>   while gamectl is playing; do gamectl hint | gamectl move -q - || break; done
>   gamectl export | cmp - $game/4.json
> done

## several-bots (slow)
$ cp "$SRC/data/examples/ninja-bot.sh" good; cp good twin
$ grade() { gamectl eval ninja --bot 'echo 0' --bot :random --bot ./good --bot ./twin "$@"; }
$ grade --seeds 1..2 -j2 --format '{seed} {bot} {forfeit}' | paste -sd,
1 echo 0 illegal-move,1 :random -,1 ./good -,1 ./twin -,2 echo 0 illegal-move,2 :random -,2 ./good -,2 ./twin -
$ grade --seeds 1 --json --save saved | sed -n 3p; gamectl verify saved/*/1.json
{"bot":"./good","seed":1,"status":"...,"forfeit":null,"refused":null,"reason":null,"fault":null,...}
saved/1/1.json quit 0
saved/2/1.json ...
saved/3/1.json ...
saved/4/1.json ...
$ grade --seeds 1..40 --against-best
RANK    WINS    RATE  95% INTERVAL    SCORE  FORFEITS  GAP TO BEST     BOT
   1      12   30.0%    18.1-45.4%     2.67         0  -               ./good
   1      12   30.0%    18.1-45.4%     2.67         0  luck? p=1.000   ./twin
   3       0    0.0%      0.0-8.8%     1.43         0  real, p=0.003   :random
   4       0    0.0%      0.0-8.8%     0.00        40  real, p=0.003   echo 0

matches:    40 for each bot
best play:  win rate 87.3%, mean score 3.85 (40 of 40 proven)

bot:        echo 0
forfeits:   40 (illegal-move 40)
refused:    seed 1: '0' is not a room...
$ grade --seeds 1..40 --summary --json
{"rank":1,"bot":"./good","matches":40,"wins":12,"win_rate":0.3,"mean_score":2.675,"forfeits":0,"p_value":null,"score_p_value":null}
{"rank":1,"bot":"./twin","matches":40,"wins":12,"win_rate":0.3,"mean_score":2.675,"forfeits":0,"p_value":1,"score_p_value":1}
{"rank":3,"bot":":random","matches":40,"wins":0,"win_rate":0,"mean_score":1.425,"forfeits":0,"p_value":0.0029296875,"score_p_value":0.00...}
{"rank":4,"bot":"echo 0","matches":40,"wins":0,"win_rate":0,"mean_score":0,"forfeits":40,"p_value":0.0029296875,"score_p_value":...e-0...}
$ gamectl eval ninja --bot ./good --seeds 1..40 --summary --format '{bot} {wins} {p_value}'
./good 12 -
$ gamectl eval ninja --bot 'touch ran' --summary --format '{seed}'; test ! -e ran
gamectl: there is no field 'seed'; the fields are: rank, bot, matches, wins, win_rate, mean_score, forfeits, p_value, score_p_value

## the-test-is-paired
# Two bots that give up the seeds which they are told to. Only those that they differ on count.
$ "$SRC/tests/support/build-plugin.sh" plugins/counter.so tests/plugins/counter.c -DGOAL=1; export GAMED_PLUGIN_PATH=$PWD/plugins
$ echo 'n=0; while read -r _; do n=$((n + 1)); [ $n -ge $1 ] && [ $n -le $2 ] && echo exit || echo one; done' >quits
$ gamectl eval counter --seeds 1..20 --bot 'sh quits 2 7' --bot 'sh quits 1 1' --bot 'sh quits 1 7' --summary --format '{bot}: {wins} {p_value}'
sh quits 1 1: 19 -
sh quits 2 7: 14 0.375
sh quits 1 7: 13 0.09375
$ for other in '2 7' '1 7'; do gamectl eval counter --seeds 1..20 --bot 'sh quits 1 1' --bot "sh quits $other" | grep -o '[a-z?,]* p=.*'; done
luck? p=0.125   sh quits 2 7
real, p=0.031   sh quits 1 7
$ gamectl eval counter --bot :hint --bot 'yes one' --seeds 1 --format '{bot} {status}'
gamectl: cannot start the bot ':hint': this game has no fair player
yes one won
[1]

## one-match-repeated-is-no-evidence
$ gamectl eval oregon "$SRC/tests/data/same/oregon-clean.txt" --bot 'yes exit' --bot 'yes  exit' --seeds 1..9 | sed -n 3p
   1       0    0.0%     all alike     0.00         0  untested        yes  exit

## more-bots-than-descriptors
$ gamectl start; (ulimit -Sn 40; gamectl eval ninja $(yes -- --bot=cat | head -12) --bot-format '{moves.0}' --seeds 1 --json | grep -c '"forfeit":null')
12

## the-built-in-map
$ for game in ninja oregon; do
>   gamectl new $game --seed 3 -q; while gamectl is playing; do gamectl hint | gamectl move -q - || break; done
>   gamectl generate $game --builtin | gamectl eval $game - --bot :hint --seeds 3 --save $game -q
>   gamectl export | cmp - $game/3.json
> done
$ echo 'generate ninja --builtin' | gamectl batch
{"game":"ninja","seed":null,"map":"4 4...
$ gamectl generate ninja --builtin --seed 1
gamectl: there is one built-in map, so give no --seed or --set
[2]
$ "$SRC/tests/support/build-plugin.sh" .local/share/gamed/plugins/counter.so tests/plugins/counter.c; gamectl reload -q
$ gamectl generate counter --builtin
gamectl: counter takes no map
[1]

## a-baseline-is-ranked-as-if-it-played
$ grade() { gamectl eval ninja --summary --format '{wins} {matches} {mean_score} {forfeits} {p_value}' "$@"; }
$ gamectl eval ninja --bot :hint --seeds 31..60,5 --json >one; gamectl eval ninja --bot 'yes 1 1' --bot 'exit 3' --seeds 1..60 --json >two
$ grade --bot :random --bot :hint --bot 'yes 1 1' --bot 'exit 3' --seeds 31..60,5 >played
$ grade --bot :random --baseline one --baseline two | cmp - played
$ gamectl eval ninja --bot :random --baseline one --seeds 40,5 --against-best --save out --format '{seed} {bot} {best_proven}' | xargs; ls out | xargs
40 :random true 40 one true 5 :random true 5 one true
40.json 5.json
$ gamectl eval ninja --bot :hint --baseline two --save out | sed -n 2,4p
   1  ...:hint
   2  ...two: yes 1 1
   3  ...two: exit 3
$ gamectl eval ninja --bot :hint --baseline two --seeds 9 --save out | tail -6
bot:        two: exit 3
forfeits:   1 (bot-exited 1)
bot-exited: seed 9: it exited with status 3

To replay a match that :hint lost:
gamectl play --review out/9.json
$ grade --bot :random --baseline one --seeds 59..9007199254740991; grade --bot :random --baseline two --baseline one
gamectl: the baseline 'one' has no row for seed 61
gamectl: the baseline 'one' has no row for seed 1
[1]
$ grade --bot :random --baseline one --secret-seeds 3
gamectl: give --baseline or --secret-seeds, not both
[2]
$ grade --bot ./missing --baseline one
gamectl: cannot start the bot './missing': ...
[1]

## a-baseline-as-people-save-it
$ gamectl eval ninja --bot :hint --seeds 1..9 --json >rows
$ grade() { gamectl eval ninja --bot :random --summary --format '{wins} {p_value}' --baseline - 2>&1; }; grade <rows >clean
$ sed 's/$/\r/' rows | iconv -t UTF-16 | grade | cmp - clean
$ { printf '\357\273\277{"warning":{"message":"hm"}}\n\n'; tr '\n' '\r' <rows; } | grade | cmp - clean
$ cat rows rows | grade; head -c -9 rows | grade; grade </dev/null; gamectl eval ninja --bot :random --summary --json | grade
gamectl: standard input: line 10: found a second row of one bot for seed 1
gamectl: standard input: line 9: found no whole JSON object; expected one row of `eval --json` on each line
gamectl: standard input has no rows of `eval --json`
gamectl: standard input: line 1: found a summary; expected the rows of `eval --json`, without --summary
[1]
$ sed '2s/"seed":2/"seed":"2"/' rows | grade
gamectl: standard input: line 2: expected a row with a whole number as its seed, a status, and a number as its score
[1]

## a-baseline-of-one-match-repeated
$ grade() { gamectl eval oregon "$SRC/tests/data/same/oregon-clean.txt" --bot 'yes exit' "$@"; }
$ grade --seeds 1..9 --json >rows; grade --baseline rows | sed -n 3p
   1       0    0.0%     all alike     0.00         0  untested        rows

## a-baseline-without-causes
$ gamectl eval ninja --bot 'yes 0' --seeds 1 --json | sed 's/,"cause".*/}/' >rows; gamectl eval ninja --bot :hint --baseline rows | tail -1
refused:    seed 1: '0' is not a room...
