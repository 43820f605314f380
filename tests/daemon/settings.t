# gamed.conf, the variables and the options.

## bad-file
$ mkdir -p .config/gamed; try() { printf "$1" >.config/gamed/gamed.conf; gamectl start; }
$ try '[gamed]\nsnyc=true\n'
gamectl: cannot start the daemon: .../.config/gamed/gamed.conf: unknown key 'snyc'; the keys are state-dir, socket, sync, ...
[3]
$ try '[gamed]\nsync=maybe\n'; try '[gamed]\nsync[de]=1\n'; GAMED_MEMORY=1 try '[gamed]\nmemory=lots\n'
...gamed.conf: sync is 'maybe'; give true or false
...gamed.conf: unknown key 'sync[de]'; ...
...gamed.conf: memory is 'lots'; give 0 to 2047, in MiB
[3]
$ for line in isolate=some plugin-timeout=0 plugin-timeout=nan plugin-memory=0 plugin-path=/a:b state-dir=here; do try "[gamed]\n$line"; done
...gamed.conf: isolate is 'some'; give auto, all or none
...gamed.conf: plugin-timeout is '0'; give seconds, above 0 and up to 86400
...gamed.conf: plugin-timeout is 'nan'; ...
...gamed.conf: plugin-memory is '0'; give 1 to ..., in MiB
...gamed.conf: plugin-path is '/a:b'; a path must begin with / or ~/
...gamed.conf: state-dir is 'here'; a path must begin with / or ~/
[3]
$ try 'sync=1\n'; try '[game]\nsync=1\n'; try '[gamed]\nsync\033\n'; try '\377\376[\000g\000'; ls state
...gamed.conf: the line [gamed] must come before the first key
...gamed.conf: unknown group [game]; the only one is [gamed]
...gamed.conf: ...sync\x1b...
...gamed.conf: it holds a NUL byte; save it as UTF-8 text
$ try ''; try 'nonsense'; gamed --version; gamectl stop --json
gamed ...
{"stopped":true}
$ GAMED_STATE_DIR= gamectl list
gamectl: .../gamed.conf: ...nonsense...
[2]

## bad-variable-or-option
$ GAMED_PLUGIN_TIMEOUT=soon gamed; GAMED_MEMORY=2048 gamed; gamed --isolate=most; gamed --map m; gamed --check p.so --set size
gamed: GAMED_PLUGIN_TIMEOUT is 'soon'; give seconds, above 0 and up to 86400
gamed: GAMED_MEMORY is '2048'; give 0 to 2047, in MiB
gamed: --isolate is 'most'; give auto, all or none
gamed: --map and --set go with --check
gamed: --set takes NAME=VALUE, not 'size'
[2]

## a-misspelt-switch
$ GAMED_SYNC=flase gamectl start
gamectl: cannot start the daemon: GAMED_SYNC is 'flase'; give true or false
[3]

## comments-in-the-file
$ unset GAMED_STATE_DIR GAMED_ISOLATE; mkdir -p .config/gamed
$ printf '[gamed] # mine\nstate-dir = ~/a#1  # local disk\nmemory = 5\t# MiB\nisolate = # none\nplugin-path = ~/p #~/q\n' >.config/gamed/gamed.conf
$ gamectl start --format '{state_dir} {memory} {isolate} {plugin_path}' | sed "s|$PWD/||g"; gamectl stop; ls
a#1 5 auto p
a#1
$ mv 'a#1' 'a#1  # local disk'; gamectl list; gamed; ls
gamectl: .../gamed.conf: state-dir means .../a#1, since # begins a comment, but there is a store in '.../a#1  # local disk'; give that folder the shorter name
gamed: .../gamed.conf: state-dir means ...
a#1  # local disk

## places-in-the-file
$ export XDG_CONFIG_HOME=$PWD/c; mkdir -p c/gamed; printf '\357\273\277[gamed]\r\nstate-dir = ~/kept \r\nsocket=~/s\r' >c/gamed/gamed.conf
$ where() { gamectl start --format '{state_dir} {socket}' "$@" | sed "s|$PWD/||g"; }
$ GAMED_STATE_DIR= where; where --state-dir kept; where
kept s
kept s
state state/socket
$ GAMED_STATE_DIR= gamectl stop --json
{"stopped":true}

## a-state-home-and-the-file
$ unset GAMED_STATE_DIR; mkdir -p .config/gamed; printf '[gamed]\nsocket=~/s\n' >.config/gamed/gamed.conf
$ gamectl new ninja -q; XDG_STATE_HOME=$PWD/xdg gamectl rm --older-than 0; gamectl list -q; gamectl stop
gamectl: the daemon on .../s keeps its matches in .../.local/state/gamed, not .../xdg/gamed; ...
ninja-1

## the-daemon-of-another-directory
$ gamectl new ninja -q --name real; gamectl backup b.db; pid=$(gamectl status --format '{pid}'); export GAMED_SOCKET=$PWD/state/socket
$ GAMED_STATE_DIR=mine gamectl rm --older-than 0
gamectl: the daemon on .../state/socket keeps its matches in .../state, not .../mine; leave the socket out, or name that directory
[2]
$ for work in 'move exit' 'play' start stop 'stop --force' 'backup c.db' 'restore b.db' repair 'eval ninja --bot :random'; do
>   GAMED_STATE_DIR=mine gamectl $work; gamectl --state-dir mine $work; done 2>&1 | uniq -c
     18 gamectl: the daemon on ...
$ for work in 'rm real' stop 'restore b.db'; do GAMED_STATE_DIR= XDG_STATE_HOME=$PWD/xdg gamectl $work; done 2>&1 | grep -c 'not .*/xdg/gamed; '
3
$ GAMED_STATE_DIR= gamectl list -q; GAMED_STATE_DIR= XDG_STATE_HOME=$PWD/xdg gamectl list -q --socket state/socket
real
real
$ echo 'rm real' | GAMED_STATE_DIR=mine gamectl batch; unset GAMED_SOCKET
{"error":{"name":"usage","message":"the daemon on ...
$ mkdir mine; ln -s ../state/socket mine; { gamectl --state-dir mine rm real; GAMED_STATE_DIR=mine gamectl --socket state/socket rm real; } 2>&1 | grep -c 'not .*/mine; '
2
$ ln -s state same; gamectl --state-dir same --socket state/socket get status; test "$(gamectl status --format '{pid}')" = $pid
playing

## plugin-path
$ "$SRC/tests/support/build-plugin.sh" p/pig.so data/template/pig.c; mkdir -p .config/gamed
$ printf '[gamed]\nplugin-path=/nowhere:~/p\n' >.config/gamed/gamed.conf; gamed --games | xargs
ninja oregon pig
$ export GAMED_PLUGIN_PATH=elsewhere; gamed --games | xargs; gamed --games --plugin-dir p | xargs
ninja oregon
ninja oregon pig

## in-force
$ unset GAMED_ISOLATE; mkdir -p .config/gamed
$ show() { gamectl status --format '{sync} {memory} {plugin_path} {isolate} {plugin_timeout} {plugin_memory}' | sed "s|$PWD/||g"; gamectl stop; }
$ gamectl start; show
true 48 - auto 10 1024
$ printf '[gamed]\nsync=off\nmemory=1\nplugin-path=~/f\nisolate=all\nplugin-timeout=0.5\nplugin-memory=100\n' >.config/gamed/gamed.conf
$ GAMED_SYNC= gamectl start; show
false 1 f all 0.5 100
$ variables='GAMED_SYNC=1 GAMED_MEMORY=2 GAMED_PLUGIN_PATH=v:w GAMED_ISOLATE=none GAMED_PLUGIN_TIMEOUT=2 GAMED_PLUGIN_MEMORY=200'
$ env $variables gamectl start; show
true 2 v:w none 2 200
$ env $variables GAMED_SYNC=0 gamed --background --sync --memory 3 --plugin-dir o --isolate auto --plugin-timeout 3 --plugin-memory 300; show
true 3 o:v:w auto 3 300

## words-in-any-case
$ unset GAMED_ISOLATE; mkdir -p .config/gamed; printf '[gamed]\nisolate = ALL\nsync = False\n' >.config/gamed/gamed.conf
$ GAMED_ISOLATE=All gamectl start --format '{isolate} {sync}'; gamectl stop; GAMED_ISOLATE=NONE gamectl start --format '{isolate}'
all false
none

## unmet-variables
$ unset GAMED_ISOLATE; GAMED_PLUGIN_PATH=a:b GAMED_MEMORY=5 gamectl new oregon -q
$ GAMED_SYNC=0 gamectl move l --format '{turn}'
gamectl: GAMED_SYNC has no effect on a daemon that is running; put the setting in gamed.conf and run `gamectl stop`
1
$ GAMED_SYNC=on GAMED_MEMORY=05 GAMED_PLUGIN_PATH=$PWD/b/ GAMED_ISOLATE=auto GAMED_PLUGIN_TIMEOUT=10.0 gamectl start
$ for setting in MEMORY=x PLUGIN_PATH=b:c ISOLATE=all PLUGIN_TIMEOUT=1 PLUGIN_MEMORY=1; do env GAMED_$setting gamectl start; done 2>&1 | cut -d' ' -f2 | xargs
GAMED_MEMORY GAMED_PLUGIN_PATH GAMED_ISOLATE GAMED_PLUGIN_TIMEOUT GAMED_PLUGIN_MEMORY
$ GAMED_PLUGIN_PATH=$PWD gamectl start 2>&1 | grep -c 'no effect'
1
$ GAMED_SYNC=no gamectl start --json >/dev/null
{"warning":{"message":"GAMED_SYNC has no effect ..."}}
$ GAMED_SYNC=0 gamectl eval ninja --bot :random --seeds 1..4 --jobs 3 -q 2>&1 | grep -c GAMED_SYNC
1

## status-shows-damage
$ gamectl new ninja -q; gamectl status | grep -c damage; gamectl stop; : >state/store.db; gamectl start --format '{damage}'
0
...`gamectl repair`...
