# Where games run.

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
$ export GAMED_PLUGIN_PATH=p; "$SRC/tests/support/build-plugin.sh" p/faulty.so tests/plugins/faulty.c
$ echo '1 2 x' >bad; for game in ninja oregon faulty; do printf '%s\n' "rules $game" "generate $game --seed 3" \
>   "new $game bad" "new $game --set no=1" "new $game --random --seed 3" hint solve 'move ☃' 'move 1 1' 'move up' 'move step' \
>   'show --turn 0' fork undo 'undo 9' 'move exit' 'move up' review export; done >script
$ for which in all none; do rm -rf state; GAMED_ISOLATE=$which gamectl batch <script >$which; gamectl stop; done; cmp all none; wc -l <all
57

## no-room-for-any-file
$ gamectl new ninja -q; gamectl stop; (ulimit -f 0; GAMED_ISOLATE=all gamed --background 2>/dev/null); gamectl get turn --no-start
0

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
