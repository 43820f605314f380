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

## the-released-header-gives-the-same-games
$ export GAMED_PLUGIN_PATH=p; try() { for game in faulty grid safe; do "$SRC/tests/support/build-plugin.sh" p/$game.so tests/plugins/$game.c "$@"; done
>   for game in $(gamectl games --format '{game}'); do printf '%s\n' "rules $game" "generate $game --seed 1" "new $game --seed 1" hint solve 'move exit' review; done |
>   gamectl batch; gamectl stop; rm -r state; }
$ try >now; try -I"$SRC/tests/frozen/third" | cmp - now; wc -l <now
35

## a-released-plugin-still-works
$ export GAMED_PLUGIN_PATH=p; "$SRC/tests/support/build-plugin.sh" p/coin.so tests/frozen/third/coin.c -I"$SRC/tests/frozen/third"; gamed --check p/coin.so | tail -1
coin keeps to the plugin interface.
$ gamectl new coin --seed 0 -q; gamectl move tails -q; gamectl review --format '{status} {win_chance} {choice_cost} {luck}'
lost 0.75 0.5 -0.25
$ echo exit | gamectl play coin | tail -1
You keep your 5 coins.
