# eval: a directory of bots.

## every-executable-file-under-its-name
$ mkdir class class/notes; bot() { printf '#!/bin/sh\nyes %s\n' "$2" >"class/$1"; chmod +x "class/$1"; }
$ bot zoe exit; bot "o'neil \$(touch ran); x" '1 1'; bot "$(printf 'a\033[2J\nb')" exit; bot -v exit
$ echo hello >class/README; ln -s nowhere class/gone; mkfifo -m 755 class/pipe
$ gamectl eval ninja --bots class --bot :random --seeds 1 --format '{bot}: {status}'; test ! -e ran
gamectl: warning: passed over class/README: it is not executable; chmod +x makes it so
gamectl: warning: passed over class/gone: it is a link to nothing
gamectl: warning: passed over class/notes: it is a directory
gamectl: warning: passed over class/pipe: it is not a regular file
:random: lost
-v: quit
a\x1b[2J\nb: quit
o'neil $(touch ran); x: lost
zoe: quit
$ gamectl eval ninja --bots class/notes --bot :random; gamectl eval ninja --bots class/zoe
gamectl: class/notes has no executable file
gamectl: --bots takes a directory: ...class/zoe...Not a directory
[1]
# A class of one is still a class.
$ cp class/zoe class/notes; gamectl eval ninja --bots class/notes --seeds 1 --json
{"bot":"zoe","seed":1,"status":"quit","score":0,"turn":1,"forfeit":null,"refused":null,"reason":null,"fault":null,"cause":null,"game":"ninja","options":{},"map":"generated"}
$ gamectl eval ninja --bots class --bots class/notes 2>&1 | tail -1
gamectl: two bots are named zoe; rename class/notes/zoe

## the-wrapper
$ mkdir class; echo 'yes "$MOVE"' >'class/a b'; chmod +x class/*
$ gamectl eval ninja --bots class --bot-wrapper 'env MOVE=exit sh' --bot 'yes "${MOVE:-1 1}"' --seeds 1 --format '{bot}: {status} {forfeit}'
yes "${MOVE:-1 1}": lost -
a b: quit -
$ gamectl eval ninja --bot cat --bot-wrapper nice
gamectl: --bot-wrapper is for the files of --bots; with --bot, put it in the command
[2]

## standard-error-has-a-name
$ mkdir class; echo 'printf "I am " >&2; while read -r _; do printf "%s\nI am " "$0" >&2; echo exit; done' | tee class/ada >class/bob; chmod +x class/*
$ gamectl eval ninja --bots class --bot 'echo hm >&2; yes exit' --seeds 1..2 -q
ada: I am class/ada
ada: I am class/ada
ada: I am
bob: I am class/bob
bob: I am class/bob
bob: I am
echo hm >&2; yes exit: hm
# A second run begins the logs anew. A command's number gives way to a file of that name.
$ mv class/bob class/1; for run in 1 2; do gamectl eval ninja --bots class --bot :random --seeds 1..2 -q --save out; done
gamectl: moved the earlier results of 2 hand-ins to out/.earlier/1
$ find out/* -type f | LC_ALL=C sort | xargs; cat out/ada/stderr.log
out/1/1.json out/1/2.json out/1/stderr.log out/1_/1.json out/1_/2.json out/ada/1.json out/ada/2.json out/ada/stderr.log
I am class/ada
I am class/ada
I am

## forfeits-are-explained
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

## the-replay-is-a-command
$ mkdir class; printf 'echo 0' >"class/o'neil x"; printf 'echo exit; yes 1 1' >class/worst; chmod +x class/*
$ gamectl eval ninja --bots class --bot :hint --seeds 1..4 --save 'my out' | tail -1 | tee command
gamectl play --review 'my out/o'\''neil x/1.json'
$ sh command </dev/null | grep -c 'Where would you'
1
# A match that was played to its end shows more than one that was given up.
$ rm class/o*; gamectl eval ninja --bots class --bot :hint --seeds 1..4 --save out | tail -1
gamectl play --review out/worst/2.json

## a-bad-first-line-is-explained
$ mkdir class; bot() { printf "$2" >class/$1; chmod +x class/$1; }
$ bot bare 'for line in (1, 2):\n'; bot mac '#! /opt/nowhere/python3 -u\n'; bot marked '\357\273\277#!/usr/bin/perl\r\nprint(1);\r\n'
$ gamectl eval ninja --bots class --seeds 1 --format '{bot}: {cause}' 2>/dev/null
bare: it exited with status 2; ...; also, it has no #! line, so it was run as a shell script
mac: its first line asks for /opt/nowhere/python3, which is not installed
marked: ...it has a byte-order mark and Windows line ends; save it as plain UTF-8 with Unix ones (LF)
