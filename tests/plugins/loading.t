# Games of one's own.

## the-template-gets-everything
$ export GAMED_PLUGIN_PATH=p; "$SRC/tests/support/build-plugin.sh" p/pig.so data/template/pig.c
$ printf 'r\nr\nundo\nh\n' | gamectl play pig --seed 1 | grep bank
You bank 6.
$ kill -9 "$(gamectl status --format '{pid}')"; gamectl export | gamectl import - --format '{banked} {moves}'; gamectl __complete move ''
6 roll
roll
$ echo 'move roll' | gamectl batch --format '{pot}'; gamectl eval pig --bot 'yes roll' --seeds 1..2 --format '{status}'
2
lost
lost
$ gamectl solve; gamectl generate pig; echo 1 | gamectl new pig -
gamectl: pig has no solver
gamectl: pig cannot generate maps
gamectl: standard input: pig takes no map
[1]

## reload
$ export GAMED_PLUGIN_PATH=p; build() { "$SRC/tests/support/build-plugin.sh" built.so tests/plugins/counter.c "$@" && cp built.so p/c.so; }
$ reload() { gamectl reload | grep /p/ | sed 's|/.*/p/||'; }
$ mkdir p; gamectl start; pid=$(gamectl status --format '{pid}'); build; reload; reload
loaded	counter	c.so	new
kept	counter	c.so	unchanged
$ gamectl new counter -q --seed 1; gamectl move two
Rolled ...

At 2\x1b[2J. Next?
$ head -c 6000 built.so >p/c.so; gamectl move one -q; reload
skipped	-	c.so	it is truncated, or for another kind of machine
kept	counter	c.so	the version already loaded goes on serving
$ echo junk >p/c.so; reload | head -1; build -DFAULT=WRONG_ABI; reload | head -1; build -DFAULT=CRASH_ON_LOAD; reload | head -1
skipped	-	c.so	it is not a shared library
skipped	-	c.so	it is built for plugin ABI 2...
skipped	-	c.so	while loading, it crashed (Aborted)
$ rm p/c.so; reload; gamectl get score
kept	counter	c.so	its file is gone; it serves until a restart
3
$ gamectl export >before; build -DTWO=3; reload; gamectl move one --json
loaded	counter	c.so	changed
{"error":{"name":"cannot-replay","message":"cannot replay counter-1: its result is recorded as playing with score 3, but its moves give playing with score 4"}}
[1]
$ build -DRULES=2; reload >/dev/null; gamectl show; gamectl export | cmp - before
gamectl: cannot replay counter-1: version 1 is history
$ build; cp p/c.so p/d.so; reload; gamectl get score; test "$(gamectl status --format '{pid}')" = $pid
loaded	counter	c.so	changed
skipped	counter	d.so	an earlier file has a game of that name
3
$ rm p/*; gamectl stop; gamectl show; gamectl log; gamectl list -q --game counter; gamectl export | cmp - before; gamectl rm counter-1
gamectl: cannot replay counter-1: the plugin of counter is missing; ...
two
one
counter-1

## sighup
$ export GAMED_PLUGIN_PATH=p; gamectl new oregon -q; "$SRC/tests/support/build-plugin.sh" p/pig.so data/template/pig.c
$ gamectl watch --format '{status}' | { read -r _; kill -HUP "$(gamectl status --format '{pid}')"
>   until gamectl new pig -d 2>/dev/null; do :; done; gamectl move exit -q; cat; }
pig-2
quit

## a-faulty-move-loses-nothing
$ export GAMED_PLUGIN_PATH=p; "$SRC/tests/support/build-plugin.sh" p/c.so tests/plugins/counter.c -DFAULT=CRASH
$ gamectl new counter -q --seed 1; gamectl move two -q; gamectl move two
gamectl: the plugin of counter is faulty: in apply(), it crashed (Aborted)
[1]
$ gamectl log; gamectl fork -d --name twin; gamectl move junk 2>/dev/null; gamectl get messages >a; gamectl -m twin get messages | cmp - a
two
twin
# What a plugin rolls before it refuses a move is taken back.
$ test "$(gamectl move one)" = "$(gamectl -m twin move one)"
$ "$SRC/tests/support/build-plugin.sh" p/c.so tests/plugins/counter.c -DFAULT=INVALID_UTF8; gamectl reload -q; gamectl undo -q; gamectl move one
gamectl: the plugin of counter is faulty: it gave text that is not valid UTF-8
[1]
$ gamectl get turn score
1	2

## first-interface-still-works
$ export GAMED_PLUGIN_PATH=p; "$SRC/tests/support/build-plugin.sh" p/doors.so tests/frozen/doors.c -I"$SRC/tests/frozen"; gamed --check p/doors.so | tail -1
doors keeps to the plugin interface.
$ gamectl rules doors --json
{"game":"doors","title":"Doors","rules":1,"takes_map":true,"generates":true,"solves":true,"instructions":"Pick one.\n","map_format":"prize N\n","builtin_map":"Hall\nprize 2\n","options":[{"name":"points","help":"for a win","lowest":1,"highest":9,"default":7,"generate_only":false},{"name":"door","help":"of the prize","lowest":1,"highest":2,"default":null,"generate_only":true}],"legend":[{"symbol":"D1","meaning":"a door","style":"red","pattern":"D?","is_player":true}],"splash":"Knock knock.\n","has_menu":true,"map_prompt":"Which hall?","win_screen":"A prize!\n","lose_screen":"A goat.\n"}
$ gamectl new doors --seed 0; gamectl solve --json; gamectl generate doors --set door=1
D1 D2
Which?
{"moves":["2"],"win_probability":1,"expected_score":7,"proven":true}
prize 1
# 0xE220A8397B1DCDAF, the first output for seed 0, ends in 35.
$ gamectl move 2 --json
{"match":"doors-1","game":"doors","turn":1,"status":"won","score":7,"messages":["It creaks 35 times."],"state":{"doors":[{"number":1,"open":false},{"number":2,"open":true}],"wood":"oak"},"moves":[],"text":"It creaks 35 times.\n\nDone.\n"}
$ printf '\nprize 3' | gamectl new doors -
gamectl: standard input: line 2: expected prize 1 or 2
[1]

## second-interface-still-works
$ export GAMED_PLUGIN_PATH=p; "$SRC/tests/support/build-plugin.sh" p/cups.so tests/frozen/second/cups.c -I"$SRC/tests/frozen/second"; gamed --check p/cups.so | tail -1
cups keeps to the plugin interface.
$ gamectl rules cups --format '{hints} {reveals} {has_coordinates}'; gamectl new cups --format '{messages}'; gamectl hint --json
true true true
Welcome to line 1.
{"move":"1 1","win_chance":0.5}
$ gamectl move 1 1 -q; gamectl review --json
{"match":"cups-1","game":"cups","status":"lost","score":0,...{"turn":1,"move":"1 1","hint":"1 1","win_chance":0.5,"messages":[],"choice_cost":null,"luck":null}],"reveal":". o\n",...}
$ printf '1\n2' | gamectl new cups -
gamectl: standard input: line 1: expected 1 or 2, and then only a note
[1]

## third-interface-still-works
$ export GAMED_PLUGIN_PATH=p; "$SRC/tests/support/build-plugin.sh" p/coin.so tests/frozen/third/coin.c -I"$SRC/tests/frozen/third"; gamed --check p/coin.so | tail -1
coin keeps to the plugin interface.
$ gamectl new coin --seed 0 -q; gamectl move tails -q; gamectl review --format '{status} {win_chance} {choice_cost} {luck}'
lost 0.75 0.5 -0.25
$ echo exit | gamectl play coin | tail -1
You keep your 5 coins.
