# batch, watch and eval.

## batch
$ gamectl new ninja -q --name mine
$ gamectl batch --format '{game} {turn}' <<'END'
> new oregon --name a
> 
> # a comment
> move down
> move "left"
> get x
> get x moves
> moves
> is won
> fork -d --name b
> undo
> log -m b
> use b
> show --format '{match}'
> move don't #3
> watch
> move -
> rm a
> games
> END
oregon 0
error illegal-move you cannot go down...
oregon 1
7
[7,["up","left","right"]]
["up","left","right"]
false
oregon 1
oregon 0
["left"]
{"match":"b"}
b
error illegal-move 'don't #3' is not a direction...
error usage watch cannot run in a batch...
error usage standard input holds the batch...
{"removed":["a"]}
[{"game":"ninja",...}]
[4]
$ gamectl get match; printf 'show\nnope' | gamectl batch
mine
{"match":"mine",...}
{"error":{"name":"usage",...}}
[2]
$ { head -c 9000000 /dev/zero | tr '\0' x; printf '\nget turn\n'; } | gamectl batch
{"error":{"name":"limit","message":"the line is over the limit of 8 MiB"}}
0
[1]

## batch-keeps-to-its-match
$ gamectl new oregon -q --name mine; gamectl move left -q; gamectl new ninja -d --name other
other
$ printf 'new oregon typo.txt\nundo\n' | gamectl batch --format '{turn}'; gamectl get turn
error bad-map cannot read typo.txt...
error no-such-match the batch has no match, since the line that was to choose one failed
1
$ mkfifo answers; { printf '\357\273\277get match # first\n'; read -r first; gamectl use other; echo get match; read -r second
>   echo $first $second >&2; } <answers | gamectl batch >answers
"mine" "mine"

## a-failed-choice-leaves-every-match-alone
$ gamectl new oregon -q --name mine; try() { printf '%s\n' "$@" | gamectl batch $options --format '{match} {turn}' | tail -1; }
$ { try 'get turn' 'new oregn' 'move exit'; try 'use mine' 'use yours' 'move exit'; try 'nwe oregon' 'move exit'
>   try 'new ninja' 'import typo' 'move exit'; try 'new oregon --sed 1' fork 'move exit'; options='-m mine' try 'new oregn' 'move exit'
>   GAMECTL_MATCH=mine try show 'new oregn' 'move exit'; } | uniq -c; options=; gamectl list | cut -f1,3
      7 error no-such-match the batch has no match, since the line that was to choose one failed
mine	playing
ninja-2	playing
$ for line in 'gamectl new oregon' 'play oregon' '--sed 1 new oregon' 'create oregon' oregon; do try 'get turn' "$line" 'move exit'; done | uniq -c
      5 error no-such-match the batch has no match, ...
$ try 'new oregon' nonsense 'move left'
oregon-3 1
$ try 'new oregn' 'use mine' 'move left'; try 'mvoe left' 'move right'; try 'new oregn -d' 'move left'; try 'new oregn' 'undo -m mine'
mine 1
mine 2
mine 3
mine 2

## standard-input-that-fails
$ gamectl new oregon -q; gamectl move - <.; gamectl batch <.; gamectl play <. >/dev/null
gamectl: line 1: cannot read standard input: Is a directory
gamectl: cannot read standard input: Is a directory
gamectl: cannot read standard input: Is a directory
[1]
$ echo '# none' | gamectl move - --format '{turn}'; false | gamectl move -
0
gamectl: standard input is empty; give one move a line
[2]

## batch-as-a-coproc (needs bash)
$ bash -c 'coproc gamectl batch --format "{turn}"
>   for command in "new oregon" "move l" "move r"; do echo "$command" >&"${COPROC[1]}"; read -r line <&"${COPROC[0]}"; echo "$line"; done'
0
1
2

## watch
$ gamectl new oregon -q --name a
$ { gamectl watch --format '{turn} {status}'; echo "status $?" >&2; } | while read -r turn status; do
>   echo "$turn $status" >>seen; case $(wc -l <seen) in 1) gamectl move -q l ;; 2) gamectl undo -q ;; 3) gamectl move -q exit ;; esac
> done; xargs <seen
status 0
0 playing 1 playing 0 playing 1 quit
$ gamectl watch --format '{status}'
quit
$ gamectl undo -q; gamectl watch --format '{turn}' | head -1
0
$ { gamectl watch --format "{turn}"; echo "status $?" >&2; } | { read -r _; gamectl stop; cat; }
gamectl: the connection to the daemon was lost...
status 3
$ { gamectl watch --format "{turn}"; echo "status $?" >&2; } | { read -r _; gamectl rm a; cat; }
gamectl: the match a was removed
status 1

## eval-summary
$ examples=$SRC/data/examples; gamectl eval ninja --bot "'$examples/ninja-bot.sh'" --seeds 1..40 --against-best --save saved
matches:    40
wins:       12
win rate:   30.0% (95% interval: 18.1% to 45.4%)
mean score: 2.67
forfeits:   0
best play:  win rate 87.3%, mean score 3.85 (40 of 40 proven)
$ gamectl eval ninja --bot "'$examples/ninja-bot.sh'" --seeds 1..40 -j3 --format 'saved/{seed}.json {status} {score}' >lines
$ gamectl verify $(seq -f saved/%g.json 40) | cmp - lines; gamectl list
$ gamectl eval oregon "$SRC/tests/data/same/oregon-clean.txt" --bot "'$examples/oregon-bot.sh'" --seeds 1..3 | grep rate
win rate:   ...% (every match went exactly alike, so there is no interval)
$ gamectl eval ninja --bot 'yes 1 1' --seeds 1..1000000 --format '{seed}' | head -1
1

## eval-tells-the-bot-no-secret
$ gamectl eval oregon --seeds 987654 --bot 'head -1 >view; env >>view; echo exit' --json; grep -c -e 987654 -e MapSize view
{...,"seed":987654,"status":"quit","score":0,"turn":1,"forfeit":null,...}
0
[1]

## eval-forfeits
$ try() { gamectl eval oregon --seeds 1..2 --format '{status} {turn} {forfeit}' "$@" | xargs; }
$ try --bot 'sleep 600 & echo $! >>pids; read -r _; echo sideways; wait'
quit 1 illegal-move quit 1 illegal-move
$ try --bot 'exit 3'
quit 1 bot-exited quit 1 bot-exited
$ try --bot 'echo $$ >>pids; trap "" TERM; exec sleep 600' --move-timeout 0.2
quit 1 timeout quit 1 timeout
$ try --bot 'cat /dev/zero'
quit 1 illegal-move quit 1 illegal-move
$ try --bot 'while IFS=, read -r a b; do [ $a = hunt ] && echo $b || echo $a; done' --bot-format '{moves}' --max-turns 3 --set food=1000
quit 4 max-turns quit 4 max-turns
$ for pid in $(cat pids); do test ! -e /proc/$pid || echo "$pid is left"; done
$ gamectl eval ninja --bot 'echo 0' --seeds 1..5 | tail -2
forfeits:   5 (illegal-move 5)
refused:    seed 1: '0' is not a room...
$ gamectl eval ninja --bot cat --bot-format '{nope}'; gamectl eval ninja --bot cat --seeds 5..1; gamectl eval ninja
gamectl: there is no field 'nope'; ...
gamectl: --seeds is '5..1'; ...
gamectl: eval needs --bot COMMAND; ...
[2]

## eval-interrupted
$ for signal in INT TERM; do
>   sh -c "exec gamectl eval ninja --move-timeout 600 --bot 'sleep 600 & echo \$! \$\$ >pids; kill -$signal \$PPID; wait'" 2>/dev/null; echo $?
>   for pid in $(cat pids); do test ! -e /proc/$pid || echo "$pid is left"; done
> done 2>/dev/null
130
143

## eval-under-gnu-parallel (slow) (needs parallel)
$ export bot=$SRC/data/examples/ninja-bot.sh; gamectl eval ninja --bot '"$bot"' --seeds 1..30 --json >whole
$ parallel --will-cite -k -q gamectl eval ninja --bot '"$bot"' --json --seeds ::: 1..10 11..20 21..30 | cmp - whole; wc -l <whole
30

## examples (slow)
$ cd "$SRC/data/examples"; ./random-player.sh ninja; ./client.pl "$GAMED_STATE_DIR/socket" oregon
ninja-1	...
... with score ... after ... moves
$ wins() { gamectl eval $1 --bot ./$2-bot.sh --seeds 1..60 --format '{status} {forfeit}' | grep -c 'won -'; }
$ echo $(wins ninja random) $(wins ninja ninja) $(wins oregon random) $(wins oregon oregon)
1 15 0 24
