# Where games run, and checking one's own.

## which-games-are-isolated
$ export GAMED_PLUGIN_PATH=p; "$SRC/tests/support/build-plugin.sh" p/pig.so data/template/pig.c
$ for which in auto all none; do GAMED_ISOLATE=$which gamectl games --format '{game}:{isolated}' | xargs; gamectl stop; done
ninja:false oregon:false pig:true
ninja:true oregon:true pig:true
ninja:false oregon:false pig:false
# What counts is the file, not the name of its game.
$ cp "$BUILD/plugins/.libs/oregon.so" p; GAMED_ISOLATE=auto gamectl games --format '{game}:{isolated}' | xargs
ninja:false oregon:true pig:true

## the-same-either-way
$ export GAMED_PLUGIN_PATH=p; "$SRC/tests/support/build-plugin.sh" p/doors.so tests/frozen/doors.c -I"$SRC/tests/frozen"
$ echo '1 2 x' >bad; for game in ninja oregon doors; do printf '%s\n' "rules $game" "generate $game --seed 3" \
>   "new $game bad" "new $game --set no=1" "new $game --random --seed 3" hint solve 'move ☃' 'move 1 1' 'move up' 'move 1' \
>   'show --turn 0' fork undo 'undo 9' 'move exit' 'move up' review export; done >script
$ for which in all none; do rm -rf state; GAMED_ISOLATE=$which gamectl batch <script >$which; gamectl stop; done; cmp all none; wc -l <all
57

## a-narrowed-option
$ export GAMED_PLUGIN_PATH=p; build() { "$SRC/tests/support/build-plugin.sh" p/f.so tests/plugins/faulty.c "$@"; }
$ build; gamectl new faulty --set size=8 -q; build -DMOST=5; gamectl reload -q
$ gamectl move step --format '{size}'; gamectl undo; gamectl fork --format '{size}'
8
At 0 of 5.
8
$ gamectl new faulty --set size=8; gamectl export | gamectl import -
gamectl: size is '8'; it must be a whole number from 0 to 5
gamectl: standard input: size is '8'; it must be a whole number from 0 to 5
[1]

## check-loads-as-the-daemon-does
$ export GAMED_PLUGIN_PATH=p; mkdir -p p/lib; echo 'int helper;' | ${CC:-cc} -shared -fPIC -x c -o p/lib/libhelper.so -
$ "$SRC/tests/support/build-plugin.sh" p/pig.so data/template/pig.c -Wl,--no-as-needed -Lp/lib -lhelper '-Wl,-rpath,$ORIGIN/lib'
$ gamed --check p/pig.so; gamectl reload | grep pig | cut -f4
FAILED: the plugin loads
gamed: p/pig.so: it does not load: libhelper.so: cannot open shared object file...so $ORIGIN finds nothing
it does not load: libhelper.so: cannot open shared object file...so $ORIGIN finds nothing

## check-takes-a-map-and-options
$ "$SRC/tests/support/build-plugin.sh" f.so tests/plugins/faulty.c; gamed --check f.so --set size=3 | tail -1
faulty keeps to the plugin interface.
$ printf 'map!draw abort' >map; gamed --check f.so --map map
FAILED: every listed move is accepted, and every view is sound
  seed: 0
  map: the given one
  moves: none
gamed: f.so: it crashed (Aborted)
[1]
$ gamed --check f.so --set fault=4 2>&1 | tail -1
gamed: f.so: it crashed with a stack overflow (Segmentation fault)
$ echo no >map; gamed --check f.so --map map; gamed --check f.so --set size=10; gamed --check f.so --map missing
gamed: map: line 1: expected the word map
gamed: size is '10'; it must be a whole number from 0 to 9
gamed: ...missing...
[1]
$ printf 'map' | iconv -t UTF-16 >map; gamed --check f.so --map map | tail -1
faulty keeps to the plugin interface.

## check-finds-quiet-faults
$ check() { "$SRC/tests/support/build-plugin.sh" f.so tests/plugins/faulty.c -DALWAYS="\"$1\"" && gamed --check f.so; }
$ check 'hint print'
...faulty printed: hello \x1b[2J
...FAILED: it prints nothing
gamed: f.so: it printed ... bytes; a game does no I/O, and tells the player things with say()
[1]
$ check 'destroy abort' 2>&1 | tail -1; check 'reveal exit' 2>&1 | tail -1
gamed: f.so: in destroy(), it crashed (Aborted)
gamed: f.so: it called exit() with status 0

## check-under-gdb (needs gdb)
$ "$SRC/tests/support/build-plugin.sh" f.so tests/plugins/faulty.c -g
# It stands at the breakpoint for longer than a callback is otherwise allowed.
$ GAMED_PLUGIN_TIMEOUT=0.1 ASAN_OPTIONS=detect_leaks=0 gdb -nx -batch -ex 'set breakpoint pending on' -ex 'tbreak faulty.c:apply' -ex run -ex 'shell sleep 0.3' -ex continue --args gamed --check f.so
...Temporary breakpoint 1, apply (...faulty keeps to the plugin interface.
...exited normally]

## undo-across-stored-chunks
$ gamectl new oregon -q; yes 'left
> right' | head -100 | gamectl move -q -
$ (echo 'undo 90'; yes 'move up
> move down' | head -100) | gamectl batch >/dev/null; gamectl stop; gamectl log | sort | uniq -c | xargs
50 down 5 left 5 right 50 up
