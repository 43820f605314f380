# eval: each hand-in has a room of its own.

## a-fresh-copy-and-a-clean-environment (needs Landlock)
# Each process plays one match, and leaves a mess that only its owner could clear up.
$ mkdir -p class/ada tmp; echo exit >class/ada/move; cat >class/ada/bot <<'END'
> #!/bin/sh
> [ "$HOME" = "$PWD" ] && [ "$TMPDIR" = "$PWD" ] && echo $(ls) "${SECRET-}${GAMED_STATE_DIR-}." >&2
> touch scratch && cp -p move "$(mktemp)" && cat move && rm move; umask 477; mkdir locked; : >locked/in; echo refused
> END
$ SECRET=x TMPDIR=tmp gamectl eval ninja --bots class --seeds 1..4 --format '{status}' 2>&1 | grep -v 'too many' | sort; ls class/ada tmp
ada: bot move .
ada: bot move .
quit
quit
quit
quit
class/ada:
bot
move

tmp:

## no-way-out (needs Landlock)
$ mkdir class shared; gamectl start; sleep 600 & pid=$!; exec 9<shared
$ $CC -D_GNU_SOURCE -DVICTIM="\"$PWD/notes\"" -DALLOWED="\"$PWD/shared/data\"" -DPID=$pid \
>   -DSOCKET="\"$(gamectl status --format '{socket}')\"" -o class/bot "$SRC/tests/eval/intruder.c"
$ $CC -D_GNU_SOURCE -shared -fPIC -o old.so "$SRC/tests/eval/old-kernel.c" -ldl; export ASAN_OPTIONS=$ASAN_OPTIONS:verify_asan_link_order=0
$ echo precious | tee notes >shared/data; touch -d @0 notes shared/data; chmod 600 notes shared/data
$ for abi in 1 3 99; do LANDLOCK_ABI=$abi LD_PRELOAD=$PWD/old.so gamectl eval ninja --bots class --bot-allow shared --seeds 1 -q; done
bot: tried
bot: tried
bot: tried
$ stat -c '%a %Y %s' notes shared/data
600 0 9
600 0 9
# Without a room, these ways work.
$ gamectl eval ninja --bots class --bot-wrapper env --seeds 1 -q 2>&1 | sed 's/^bot: //' | xargs; kill $pid
gamectl: with --bot-wrapper, eval itself confines nothing read list write create truncate empty touch link remove daemon tcp udp datagrams signal keeper renice prlimit shm tried

## a-kernel-without-landlock
$ $CC -D_GNU_SOURCE -shared -fPIC -o old.so "$SRC/tests/eval/old-kernel.c" -ldl; export ASAN_OPTIONS=$ASAN_OPTIONS:verify_asan_link_order=0
$ mkdir class; printf '#!/bin/sh\nyes exit\n' >class/ada; gamectl start
$ grade() { LANDLOCK_ABI=0 LD_PRELOAD=$PWD/old.so gamectl eval ninja --bots class --seeds 1 --save out --format '{status}' "$@"; }
$ grade; test -e out
gamectl: cannot give the hand-ins a room: this kernel has no Landlock; `--bot-wrapper env` runs them without one, with all your rights
[1]
$ grade --bot-wrapper env
gamectl: with --bot-wrapper, eval itself confines nothing
quit

## only-the-keeper-loads-libseccomp
$ cd "$BUILD"; grep -l libseccomp.so gamectl gamed ctl/gamectl-play ctl/gamectl-keeper
ctl/gamectl-keeper

## nobody-reads-a-classmate (needs Landlock)
$ mkdir class; printf '#!/bin/sh\nyes exit\n' >class/ada; chmod +x class/ada; cat >class/bob <<END
> #!/bin/sh
> for file in class/ada out/ada/1.json notes state/store.db; do cat $PWD/\$file >/dev/null 2>&1 && echo read \$file >&2; done
> exec $PWD/class/ada
> END
$ gamectl eval ninja --bots class --seeds 1 --save out --resume notes --format '{bot}: {cause}' 2>/dev/null; grep -c ^read out/bob/stderr.log
ada: -
bob: ...Permission denied; its room has no network, and lets it change only its own folder and read only the system and what --bot-allow adds
0
[1]
$ printf '#!/bin/sh\necho "$(cat %s/class/ada)"\n' $PWD >class/bob; gamectl eval ninja --bots class --seeds 1 --format '{cause}' 2>/dev/null
-
its move '' was refused: ...; its room has no network, ...

## what-must-be-out-of-reach (needs Landlock)
$ mkdir -p class/ada open bin; printf '#!/bin/sh\nyes exit\n' >class/ada/bot; ln -s open link; gamectl generate ninja >open/map
$ grade() { gamectl eval ninja --bots class --seeds 1 -q "$@" 2>&1 | sed "s,$PWD,.,g"; }
$ grade --bot-allow .; grade --bot-allow class; grade --bot-allow class/ada; grade --bot-allow state
gamectl: hand-ins may read ., so ./state/store.db would be in their reach; keep them apart
gamectl: hand-ins may read ./class, so ./class/* would be in their reach; keep them apart
gamectl: hand-ins may read ./class/ada, so ./class/ada would be in their reach; keep them apart
gamectl: hand-ins may read ./state, so ./state/store.db would be in their reach; keep them apart
$ grade --bot-allow open --save link/new/out; grade --bot-allow link --resume open/notes; grade --bot-allow open open/map; TMPDIR=open grade --bot-allow open
gamectl: hand-ins may read ./open, so ./open/new/out/.earlier would be in their reach; keep them apart
gamectl: hand-ins may read ./open, so ./open/notes would be in their reach; keep them apart
gamectl: hand-ins may read ./open, so ./open/map would be in their reach; keep them apart
gamectl: hand-ins may read ./open, so ./open/gamed-room-XXXXXX would be in their reach; keep them apart
$ PATH=$PATH:$PWD/bin grade --save bin/out; grade --resume class/ada/notes; grade --save class; ls -A open bin class/ada | xargs
gamectl: hand-ins may read ./bin, so ./bin/out/.earlier would be in their reach; keep them apart
gamectl: the hand-in class/ada would hold ./class/ada/notes; keep them apart
gamectl: the hand-in class/ada would hold ./class/ada; keep them apart
bin: class/ada: bot open: map
$ grade --bot-allow nowhere; grade --bot-allow open --bot-wrapper env; gamectl eval ninja --bot cat --bot-memory 99
gamectl: --bot-allow is 'nowhere', which does not exist
gamectl: --bot-memory and --bot-allow are for the room of a hand-in, and --bot-wrapper takes its place
gamectl: --bot-memory and --bot-allow are for the room of a hand-in, and a --bot has none
[2]

## the-path-opens-only-software (needs Landlock)
$ mkdir -p class bin lib .local/bin .local/share course/bin course/lib tools/bin tools/lib; ln -s ../tools/bin/tool bin/tool
$ for file in notes lib/a .local/bin/a .local/share/a course/marks course/lib/a tools/bin/tool tools/lib/a; do echo $file >$file; done
$ printf '#!/bin/sh\ncd %s; cat notes */marks lib/a .local/bin/a .local/share/a course/marks course/lib/a bin/tool tools/lib/a >&2 2>&-; yes exit\n' $PWD >class/ada
$ PATH=$PATH:.:$PWD:$PWD/bin:$PWD/.local/bin:$PWD/course/bin gamectl eval ninja --bots class --seeds 1 -q
ada: .local/bin/a
ada: course/lib/a
ada: tools/bin/tool
ada: tools/lib/a

## bounds (needs Landlock)
$ mkdir class; bot() { printf '#!/bin/sh\n%s && yes exit\n' "$2" >class/$1; }
$ bot file 'dd if=/dev/zero of=big bs=1 count=1 seek=300M'; bot memory 'perl -e "\$n = 1e8; \$x = q(x) x \$n"'
$ bot forks 'for n in $(seq 2000); do sleep 600 & done'
$ grade() { gamectl eval ninja --bots class --seeds 1 --move-timeout 100 --format '{bot}: {cause}' "$@" 2>/dev/null; }
$ grade --bot-memory 64
file: ...; a file in its room may have 256 MiB at most
forks: ...; its room has a limit on processes and threads...
memory: ...; its room has 64 MiB of memory, which --bot-memory raises
$ rm class/f*; bot more 'perl -e "\$n = 1.1e9; \$x = q(x) x \$n"'; grade
memory: -
more: ...; its room has 1024 MiB of memory, which --bot-memory raises

## ordinary-work-in-its-folder (needs Landlock)
$ mkdir -p class/ada; cd class/ada; printf '#!/bin/sh\nyes exit\n' >engine; tar cf all.tar engine
$ printf '#!/bin/sh -e\nmkdir new; tar xf all.tar -C new; cp -p engine copy; chmod +x engine; exec ./engine\n' >bot; cd ../..
$ grade() { gamectl eval ninja --bots class --seeds 1 --format '{status} {cause}' "$@"; }; grade; grade --bot-wrapper env 2>/dev/null
quit -
quit -

## c (needs Landlock)
$ mkdir -p class/ada; cd class/ada; echo 'int puts(const char *); int main(void) { return puts("exit") < 0; }' >bot.c
$ $CC -c bot.c; $CC bot.o; chmod -x a.out; cd ../..; gamectl eval ninja --bots class --seeds 1 --format '{status} {cause}'
quit -

## python (needs Landlock) (needs python3 -m venv --help)
$ mkdir class; cat >class/ada.py <<'END'
> #!/usr/bin/env python3
> import asyncio, pathlib, shutil, sys, tempfile
> print(sys.prefix, file=sys.stderr); tempfile.TemporaryFile(); asyncio.run(asyncio.sleep(0))
> pathlib.Path("a").touch(); shutil.copy2("a", "b")
> for line in sys.stdin: print("exit", flush=True)
> END
$ grade() { gamectl eval ninja --bots class --seeds 1 --move-timeout 100 --format '{cause}' 2>&1; }
$ grade | grep -vFx "ada.py: $(python3 -c 'import sys; print(sys.prefix)')"
-
$ for how in --symlinks --copies; do rm -rf venv; python3 -m venv --without-pip $how venv; PATH=$PWD/venv/bin:$PATH grade; done
ada.py: .../venv
-
ada.py: .../venv
-
# A version manager's shim picks the version by a setting that the room does not have.
$ mkdir -p manager/shims; printf '#!/bin/sh\nexec "$VERSION/bin/python3" "$@"\n' >manager/shims/python3; chmod +x manager/shims/*
$ VERSION=$PWD/venv PATH=$PWD/manager/shims:$PATH grade
ada.py: .../venv
-

## node (needs Landlock) (needs node)
$ mkdir -p class/ada; echo 'exports.move = "exit";' >class/ada/moves.js; cat >class/ada/bot.js <<'END'
> #!/usr/bin/env node
> require("readline").createInterface({input: process.stdin}).on("line", () => console.log(require("./moves.js").move));
> END
$ gamectl eval ninja --bots class --seeds 1 --move-timeout 100 --format '{status} {cause}'
quit -

## java (slow) (needs Landlock) (needs javac)
$ mkdir -p class/ada; printf '#!/bin/sh\njava Bot.java\n' >class/ada/run.sh; cat >class/ada/Bot.java <<'END'
> class Bot { public static void main(String[] words) throws Exception { java.io.File.createTempFile("bot", ""); System.out.println("exit"); } }
> END
$ gamectl eval ninja --bots class --seeds 1 --move-timeout 100 --format '{status} {cause}' 2>/dev/null
quit -

## a-class-of-500 (slow) (needs Landlock)
# The limit on processes counts those that the user already has.
$ mkdir class; for n in $(seq 500); do printf '#!/bin/sh\nwhile read -r _; do echo exit; done\n' >class/$n; done
$ gamectl start; used=0; until prlimit --nproc=$((used + 32)) sh -c ': | :' 2>/dev/null; do used=$((used + 32)); done
$ prlimit --nproc=$((used + 256)) --nofile=256 gamectl eval ninja --bots class -j4 --seeds 1..3 --summary --format '{rank} {forfeits}' | uniq -c
    500 1 0

## root-keeps-no-powers (needs Landlock) (needs root)
# Its interpreter is in a folder that only root may enter.
$ mkdir class; mkdir -m 700 bin; install -m 700 /bin/sh bin/shell; cat >class/ada <<'END'
> #!/usr/bin/env shell
> id -u >&2; cat /etc/shadow; for n in $(seq 2000); do sleep 600 & done; yes exit
> END
$ PATH=$PWD/bin:$PATH gamectl eval ninja --bots class --seeds 1 --move-timeout 100 --format '{cause}' 2>&1 | grep -v 'fork$'
ada: 65534
ada: cat: /etc/shadow: Permission denied
...; its room has a limit on processes and threads...
