# gamed --check.

## check-passes-good-games (slow)
$ "$SRC/tests/support/build-plugin.sh" pig.so data/template/pig.c
$ "$SRC/tests/support/build-plugin.sh" mines.so data/template/mines.c
$ for plugin in "$BUILD"/plugins/.libs/*.so pig.so mines.so; do gamed --check "$plugin" >out && tail -1 out; nm -D --defined-only "$plugin" | grep -c ' T '; done
ninja keeps to the plugin interface.
1
oregon keeps to the plugin interface.
1
pig keeps to the plugin interface.
1
mines keeps to the plugin interface.
1

## check-tries-scenes (slow)
$ check() { "$SRC/tests/support/build-plugin.sh" t.so tests/plugins/towers.c -DFAULT=$1 && gamed --check t.so 2>&1 | tail -1; }
$ for fault in NONE TOO_FEW_CELLS TOO_MANY_CELLS NO_ROWS UNLISTED_MOVE UNKNOWN_COLOR CHANGES_STATE INVALID_UTF8 CRASHES_WHEN_WHOLE; do check $fault; done
towers keeps to the plugin interface.
gamed: t.so: ...it gave a board too few cells
gamed: t.so: ...it added a cell that no board has room for
gamed: t.so: ...it added a board with a size out of range, or a key that is not one character
gamed: t.so: its scene has the move 'd', which it does not list
gamed: t.so: its scene has the style 'bold on bleu'; gamed/game.h lists the words of a style
gamed: t.so: it gave two scenes for the same turn
gamed: t.so: ...it gave text that is not valid UTF-8
gamed: t.so: it crashed (Aborted)

## check-catches-faults (slow)
$ check() { "$SRC/tests/support/build-plugin.sh" c.so tests/plugins/counter.c -DFAULT=$1 && gamed --check c.so; }
$ check NONE
...counter keeps to the plugin interface.
$ check GLOBAL_STATE
...c.so: playing a second match in between changed this one: it has global state
[1]
$ check OWN_RANDOMNESS
...c.so: the same seed and moves gave another view: it has randomness of its own...
[1]
$ check REFUSAL_CHANGES_STATE
...c.so: it refused the move '...', but changed its state
[1]
$ check LISTED_MOVE_REFUSED
...c.so: it offered the move '...' and then refused it...
[1]
$ check ACCEPTS_JUNK
...c.so: it accepted '...', which it does not list
[1]
$ check CRASH
FAILED: every listed move is accepted, and every view is sound
  seed: 0
  map: none
  moves: ...two
gamed: c.so: it crashed (Aborted)
[1]
$ check INVALID_UTF8
...it gave text that is not valid UTF-8
[1]
$ check ROLLS_WHILE_DESCRIBING
...it used a host function from a callback that may not use it
[1]
$ check WRONG_ABI
...c.so: it is built for plugin ABI 2, and this gamed has ABI 1; rebuild it
[1]

## check-tries-the-chances-of-moves (slow)
$ check() { "$SRC/tests/support/build-plugin.sh" s.so tests/plugins/safe.c -DFAIR -DLOWEST=5 "$@" && gamed --check s.so 2>&1 | grep 'chance'; }
$ check -DRATES=0.5
passed: each move has one chance, and the hint has its own
$ check -DRATES=2; check '-DRATES=g_random_double()'; check -DRATES=0.5 -DRIGHT=0.9
FAILED: each move has one chance, and the hint has its own
gamed: s.so: ...gave a chance of winning that is not from 0 to 1
FAILED: each move has one chance, and the hint has its own
gamed: s.so: it gave two chances or scores for the move '...'
FAILED: each move has one chance, and the hint has its own
gamed: s.so: hint() and move_chance() gave different chances for the hint '6 6 6 6'

## check-catches-a-hang (slow)
$ "$SRC/tests/support/build-plugin.sh" c.so tests/plugins/counter.c -DFAULT=HANG; gamed --check c.so
...  moves: ...c.so: it hangs: no answer in 3 seconds
[1]
$ gamed --check c.so --plugin-timeout 10 2>&1 | tail -1
gamed: c.so: it hangs: no answer in 10 seconds

## check-bounds-a-game-that-never-ends (slow)
$ "$SRC/tests/support/build-plugin.sh" c.so tests/plugins/counter.c -DGOAL=1000000 -DMOST_MOVES=70000; gamed --check c.so | tail -1
counter keeps to the plugin interface.

## check-catches-late-faults (slow)
# Random play counts to 200 in about 133 moves.
$ check() { "$SRC/tests/support/build-plugin.sh" c.so tests/plugins/counter.c -DGOAL=1000000 -DFROM=200 -DFAULT=$1 && gamed --check c.so 2>&1 >/dev/null; }
$ for fault in CRASH LISTED_MOVE_REFUSED OWN_RANDOMNESS ACCEPTS_JUNK REFUSAL_CHANGES_STATE; do check $fault; done
gamed: c.so: it crashed (Aborted)
gamed: c.so: it offered the move '...' and then refused it...
gamed: c.so: the same seed and moves gave another view...
gamed: c.so: it accepted '...', which it does not list
gamed: c.so: it refused the move '...', but changed its state
[1]

## check-shows-progress-on-a-terminal (needs script)
$ "$SRC/tests/support/build-plugin.sh" c.so tests/plugins/counter.c -DGOAL=1
$ script -qec 'gamed --check c.so' /dev/null | tr '\r\033' '\n^' | grep 'same match' | sed -n '1p;26p;$p'
^[Kthe same seed gives the same match: 0%
^[Kthe same seed gives the same match: 50%
^[Kpassed: the same seed gives the same match

## check-loads-as-the-daemon-does
$ export GAMED_PLUGIN_PATH=p; mkdir -p p/lib; echo 'int helper;' | ${CC:-cc} -shared -fPIC -x c -o p/lib/libhelper.so -
$ "$SRC/tests/support/build-plugin.sh" p/pig.so data/template/pig.c -Wl,--no-as-needed -Lp/lib -lhelper '-Wl,-rpath,$ORIGIN/lib'
$ gamed --check p/pig.so; gamectl reload | grep pig | cut -f4
FAILED: the plugin loads
gamed: p/pig.so: it does not load: libhelper.so: cannot open shared object file...so $ORIGIN finds nothing
it does not load: libhelper.so: cannot open shared object file...so $ORIGIN finds nothing

## check-takes-a-map-and-options (slow)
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

## check-finds-quiet-faults (slow)
$ check() { "$SRC/tests/support/build-plugin.sh" f.so tests/plugins/faulty.c -DALWAYS="\"$1\"" && gamed --check f.so; }
$ check 'hint print'
...faulty printed: hello \x1b[2J
...FAILED: it prints nothing
gamed: f.so: it printed ... bytes; a game does no I/O, and tells the player things with say()
[1]
$ check 'destroy abort' 2>&1 | tail -1; check 'reveal exit' 2>&1 | tail -1
gamed: f.so: in destroy(), it crashed (Aborted)
gamed: f.so: it called exit() with status 0

## check-under-gdb (slow) (needs gdb)
$ "$SRC/tests/support/build-plugin.sh" f.so tests/plugins/faulty.c -g
# It stands at the breakpoint for longer than a callback is otherwise allowed.
$ GAMED_PLUGIN_TIMEOUT=0.1 ASAN_OPTIONS=detect_leaks=0 gdb -nx -batch -ex 'set breakpoint pending on' -ex 'tbreak faulty.c:apply' -ex run -ex 'shell sleep 0.3' -ex continue --args gamed --check f.so
...Temporary breakpoint 1, apply (...faulty keeps to the plugin interface.
...exited normally]
