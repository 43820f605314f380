# eval: a directory of bots.

## every-program-under-its-name (needs Landlock)
$ mkdir class class/.git class/__MACOSX; bot() { printf '#!/bin/sh\nyes %s\n' "$2" >"class/$1"; }
$ bot zoe exit; bot "o'neil \$(touch ran); x" '1 1'; bot "$(printf 'a\033[2J\nb')" exit; bot -v exit; bot a=b exit
$ echo hello >class/README; ln -s nowhere class/gone; mkfifo -m 755 class/pipe
$ grade() { gamectl eval ninja --bots class --bot :random --seeds 1 --format '{bot}: {status} {forfeit}' "$@"; }
$ grade | tee rows; grade --bot-wrapper env 2>/dev/null | cmp - rows; test ! -e ran
gamectl: warning: passed over class/.git: it is hidden, or was left by a tool
gamectl: warning: passed over class/README: it has no #! line, and is not executable
gamectl: warning: passed over class/__MACOSX: it is hidden, or was left by a tool
gamectl: warning: passed over class/gone: it is a link to nothing
gamectl: warning: passed over class/pipe: it is not a regular file
:random: lost -
-v: quit -
a\x1b[2J\nb: quit -
a=b: quit -
o'neil $(touch ran); x: lost -
zoe: quit -
$ mkdir class/late; gamectl eval ninja --bots class/late --bot :random; gamectl eval ninja --bots class/zoe
gamectl: class/late has no hand-in
gamectl: --bots takes a directory: ...class/zoe...Not a directory
[1]
# A class of one is still a class.
$ cp class/zoe class/late; gamectl eval ninja --bots class/late --seeds 1 --json
{"bot":"zoe","seed":1,"status":"quit","score":0,"turn":1,"forfeit":null,"refused":null,"reason":null,"fault":null,"cause":null,"game":"ninja","options":{},"map":"generated"}
$ gamectl eval ninja --bots class --bots class/late 2>&1 | tail -1
gamectl: two bots are named zoe; rename class/late/zoe

## a-folder-is-a-hand-in (needs Landlock)
# Each program's move is its own name.
$ put() { for file; do mkdir -p "class/${file%/*}"; printf '#!/bin/sh\nyes %s\n' "${file##*/}" >"class/$file"; done; }
$ put 'Lee, Ann/bot' 'Lee, Ann/bot.sh' dotted/Bot.py dotted/Bot.py~ dotted/a.sh only/main.sh only/.hook only/tests/bot
$ put wrapped/project/bot.py wrapped/__MACOSX/bot.py two/a.sh two/b.sh twins/bot.js twins/bot.py piped/bot
$ mkdir class/empty class/source class/thief; echo 'int main;' | tee class/only/bot.c >class/source/bot.c; chmod +x class/*/bot.c
$ put dotted/bot.py.bak linked/v1.py linked/v2.py; ln -s v2.py class/linked/bot.py; put stray/clean.sh; sed -i 's/^yes/:/' class/stray/*
$ echo 'print(1)' | tee class/bare.py >class/only.c
$ ln -s ../only/main.sh class/thief/bot; mkfifo class/piped/pipe
$ grade() { gamectl eval ninja --bots class --seeds 1..2 --format '{bot}: {forfeit}: {cause}' "$@" | sed 's/ was refused.*//' | sort -u; }
$ grade | tee rows; grade --bot-wrapper env 2>/dev/null | cmp - rows
gamectl: warning: passed over class/only.c: it has no #! line, and is not executable
Lee, Ann: illegal-move: its move 'bot'
bare.py: bot-exited: it is no program; a script must begin with a #! line, and nothing is compiled or unpacked
dotted: illegal-move: its move 'Bot.py'
empty: bot-exited: its folder is empty
linked: illegal-move: its move 'v2.py'
only: illegal-move: its move 'main.sh'
piped: bot-exited: it cannot be copied: class/piped/pipe is not a regular file
source: bot-exited: its folder has no program; a script must begin with a #! line, and nothing is compiled or unpacked
stray: bot-exited: it exited with status 0; clean.sh was taken for its program
thief: bot-exited: its folder has no program; ...
twins: bot-exited: its folder has several programs, such as bot.js and bot.py; name one of them bot
two: bot-exited: its folder has several programs, such as a.sh and b.sh; name one of them bot
wrapped: illegal-move: its move 'bot.py'

## any-change-to-a-folder-counts (needs Landlock)
$ mkdir -p class/ada/data class/bob; printf '#!/bin/sh\nyes exit\n' >class/ada/bot; echo 1 >class/ada/data/a; cd class
$ grade() { gamectl eval ninja --bots . --seeds 1..2 --resume ../notes --save out -q 2>&1 | grep -o 'took [0-9]*'; }
$ grade; for change in 'touch ada/bot' 'echo 2 >ada/data/a' 'mv ada/data/a ada/data/b' ': >ada/.hidden' 'cp ada/bot bob'; do eval "$change"; grade; done | xargs
took 4 took 2 took 2 took 2 took 2

## the-wrapper
$ mkdir class; echo 'yes "$MOVE"' >'class/a b'; chmod +x class/*
$ gamectl eval ninja --bots class --bot-wrapper 'env MOVE=exit sh' --bot 'yes "${MOVE:-1 1}"' --seeds 1 --format '{bot}: {status} {forfeit}'
gamectl: with --bot-wrapper, eval itself confines nothing
yes "${MOVE:-1 1}": lost -
a b: quit -
$ gamectl eval ninja --bot cat --bot-wrapper nice
gamectl: --bot-wrapper is for the files of --bots; with --bot, put it in the command
[2]

## standard-error-has-a-name (needs Landlock)
$ mkdir class; echo 'printf "I am " >&2; while read -r _; do printf "%s\nI am " "$0" >&2; echo exit; done' | tee class/ada >class/bob; chmod +x class/*
$ gamectl eval ninja --bots class --bot 'echo hm >&2; yes exit' --seeds 1..2 -q
ada: I am ./ada
ada: I am ./ada
ada: I am
bob: I am ./bob
bob: I am ./bob
bob: I am
echo hm >&2; yes exit: hm
# A second run begins the logs anew. A command's number gives way to a file of that name.
$ mv class/bob class/1; for run in 1 2; do gamectl eval ninja --bots class --bot :random --seeds 1..2 -q --save out; done
gamectl: moved the earlier results of 2 hand-ins to out/.earlier/1
$ find out/* -type f | LC_ALL=C sort | xargs; cat out/ada/stderr.log
out/1/1.json out/1/2.json out/1/stderr.log out/1_/1.json out/1_/2.json out/ada/1.json out/ada/2.json out/ada/stderr.log
I am ./ada
I am ./ada
I am

## forfeits-are-explained (needs Landlock)
$ mkdir class; bot() { printf "$2" >class/$1; chmod +x class/$1; }
$ bot crlf '#!/bin/sh\r\nyes exit\r\n'; bot crlf-env '#!/usr/bin/env sh\r\nyes exit\r\n'; bot crlf-bare 'while true; do\r\nyes\r\ndone\r\n'
$ bot crashes '#!/bin/sh\necho step 1 >&2; echo step 2 >&2; kill -SEGV $$\n'
$ bot exits '#!/bin/sh\nprintf "Traceback\\nNameError: x\\033\\n\\n" >&2; exit 1\n'
$ bot once '#!/bin/sh\nread -r _; echo exit\n'; bot illegal '#!/bin/sh\nyes 0\n'; bot fine '#!/bin/sh\nyes exit\n'
$ gamectl eval ninja --bots class --seeds 4..6 --save out 2>/dev/null | sed '1,/^matches/d; /^$/d'
bot:        crashes
forfeits:   3 (bot-exited 3)
bot-exited: seed 4: it was killed by SIGSEGV (Segmentation fault); its last line on standard error was: step 2
bot:        crlf
forfeits:   3 (bot-exited 3)
bot-exited: seed 4: it has Windows line ends; save it with Unix ones (LF)
bot:        crlf-bare
forfeits:   3 (bot-exited 3)
bot-exited: seed 4: it exited with status 2; ...; also, it has Windows line ends; save it with Unix ones (LF)
bot:        crlf-env
forfeits:   3 (bot-exited 3)
bot-exited: seed 4: it has Windows line ends; save it with Unix ones (LF)
bot:        exits
forfeits:   3 (bot-exited 3)
bot-exited: seed 4: it exited with status 1; its last line on standard error was: NameError: x\x1b
bot:        illegal
forfeits:   3 (illegal-move 3)
refused:    seed 4: '0' is not a room...
bot:        once
forfeits:   1 (bot-exited 1)
bot-exited: seed 5: it exited with status 0
To replay a match that once lost:
gamectl play --review out/once/4.json
$ gamectl eval ninja --bots class --seeds 4 --format '{bot}: {cause}' 2>/dev/null | grep '^crlf:\|^fine\|^illegal'
crlf: it has Windows line ends; save it with Unix ones (LF)
fine: -
illegal: its move '0' was refused: '0' is not a room: give a row and a column, each 1 to 3
$ gamectl eval ninja --bot class/crlf
gamectl: cannot start the bot 'class/crlf': it has Windows line ends; save it with Unix ones (LF)
[1]

## silence-is-explained (slow)
$ why() { gamectl eval ninja --seeds 1 --move-timeout 1.5 --format '{cause}' -j6 "$@"; }
$ why --bot "perl -ne 'print qq(exit\n)'" --bot 'read -r _; printf exit; cat >/dev/null' --bot 'sleep 600' \
>   --bot 'read -r _; echo 1 1; cat >/dev/null' --bot 'exec >&-; exec sleep 600' --bot :random
it read its view and printed nothing in 1.5 s; flush the output after each move, and do not wait for more input
it printed no whole line in 1.5 s; end each move with a newline
it did not read its view in 1.5 s
it answered earlier views, but not this one in 1.5 s
it closed its output
-
$ why --bot :random --max-turns 2
it used up its turns without ending the match; it may be going in circles

## the-replay-is-a-command (needs Landlock)
$ mkdir class; printf 'echo 0' >"class/o'neil x"; printf 'echo exit; yes 1 1' >class/worst; chmod +x class/*
$ gamectl eval ninja --bots class --bot :hint --seeds 1..4 --save 'my out' | tail -1 | tee command
gamectl play --review 'my out/o'\''neil x/1.json'
$ sh command </dev/null | grep -c 'Where would you'
1
$ for name in 'a\\b %s' 'new\n%%s\\line\033' 'Ren\351e "$x"'; do
>   mv class/o* "class/o$(printf "$name")"; rm -rf ./-out; gamectl eval ninja --bots class --seeds 1..4 --save=-out | tail -1 >command
>   grep -c '[^ -~]' command; sh command </dev/null | grep -c 'Where would you'
> done | xargs
0 1 0 1 0 1
# A match that was played to its end shows more than one that was given up.
$ rm class/o*; gamectl eval ninja --bots class --bot :hint --seeds 1..4 --save out | tail -1
gamectl play --review out/worst/2.json

## a-bad-first-line-is-explained (needs Landlock)
$ mkdir class; bot() { printf "$2" >class/$1; chmod +x class/$1; }
$ bot bare 'for line in (1, 2):\n'; bot mac '#! /opt/nowhere/python3 -u\n'; bot marked '\357\273\277#!/usr/bin/perl\r\nprint(1);\r\n'
$ gamectl eval ninja --bots class --seeds 1 --format '{bot}: {cause}' 2>/dev/null
bare: it exited with status 2; ...; also, it has no #! line, so it was run as a shell script
mac: its first line asks for /opt/nowhere/python3, which is not installed
marked: ...it has a byte-order mark and Windows line ends; save it as plain UTF-8 with Unix ones (LF)
