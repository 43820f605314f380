# eval: the grader's own trouble costs no bot a mark.

## no-more-bots-than-jobs
# Each bot notes how many others are alive when it starts.
$ mkdir class alive; cat >bot <<'END'
> #!/bin/sh
> for other in alive/*; do [ -e /proc/${other#alive/} ] && echo; done | wc -l >>counts; : >alive/$$
> while read -r _; do echo exit; done
> END
$ for n in $(seq 8); do install bot class/$n; done
$ for jobs in 1 2; do
>   gamectl eval ninja --bots class --bot 'sh bot' --bot 'sh bot' --bot-wrapper env --seeds 1..5 -j$jobs -q 2>/dev/null
>   echo $(($(sort -n counts | tail -1) < jobs)); rm counts
> done
1
1

## a-hand-in-plays-alike-with-any-number-of-jobs
$ mkdir class; for name in a b c; do install "$SRC/data/examples/random-bot.sh" class/$name; done
$ grade() { gamectl eval ninja --bots class --bot-wrapper env --seeds 1..30 --json "$@" 2>/dev/null; }
$ grade >one; grade -j3 | cmp - one; wc -l <one
90

## a-timeout-in-a-crowd-is-played-again-alone
# The first process stalls in its second match, and the others note it if they start while it is there.
$ cat >bot <<'END'
> if mkdir stalled 2>/dev/null; then read -r _; echo exit; exec sleep 600; fi
> while read -r _; do echo exit; done
> END
$ grade() { rm -rf stalled; gamectl eval ninja --seeds 1..400 --move-timeout 0.3 --start-timeout 100 --summary --format '{matches} {forfeits}' "$@"; }
$ grade --bot 'sh bot'; grade --bot 'sh bot' -j$(($(nproc) + 1)) --resume notes; test -e stalled && ! grep '"forfeit"' notes
400 1
400 0
# One that is slow by itself forfeits all the same.
$ grade --bot 'read -r _; echo 1 1; exec sleep 600' -j$(($(nproc) + 1)) --seeds 1..2
2 2

## a-bot-that-never-answers
$ grade() { : >starts; gamectl eval ninja --seeds 1..50 --move-timeout 0.2 --format '{forfeit}: {cause}' "$@" | uniq -c; wc -l <starts; }
$ grade --bot 'echo >>starts; cat >/dev/null'
      3 timeout: it ...
     47 timeout: it was not asked, since it had timed out three times without ever answering
3
# One answer is enough for it to be asked every time.
$ grade --bot 'echo >>starts; mkdir once 2>/dev/null && read -r _ && echo exit; cat >/dev/null' --seeds 1..6 --start-timeout 0.5 | tail -1
5

## too-few-descriptors
$ gamectl start; for limit in $(seq 5 2 61); do
>   (ulimit -n $limit; exec gamectl eval ninja --bot 'yes exit' -j4 --seeds 1..8 --resume notes$limit --summary --format '{forfeits}') >out 2>&1
>   echo $? $(tr -d 1-9 <out | cut -d';' -f2)
> done | uniq; ! grep -s '"forfeit"' notes*
1 raise `ulimit -n`, or lower --jobs
0 0

## too-few-processes (needs root)
# A user of its own has no other processes. The limit rises, so each fork in turn is the one that fails.
$ user=$((100000 + $$)); chown $user .; as_user() { setpriv --reuid=$user --regid=$user --clear-groups "$@"; }
$ grade() { limit=$1; shift; as_user prlimit --nproc=$limit gamectl eval ninja --summary --format '{forfeits}' "$@"; }
$ as_user gamectl start; for limit in $(seq 2 24); do
>   grade $limit --bot 'yes exit | cat | cat' -j2 --seeds 1..4 --resume notes$limit 2>/dev/null; echo status $?
> done | sort -u; ! grep -s '"forfeit"' notes*
0
status 0
status 1
# There are enough for most bots, but not for this one.
$ grade 80 --seeds 1 --bot 'for n in $(seq 90); do sleep 600 & done; yes exit' 2>&1 | tail -1; as_user gamectl stop
gamectl: too few processes are left to run ...; raise `ulimit -u`

## a-lack-of-processes-in-company
# Its first process cannot fork, and so makes another move without forfeiting.
$ cat >bot <<'END'
> if mkdir first 2>/dev/null; then while read -r _; do echo "bot: 2: Cannot fork" >&2; echo 1 1; done; fi
> while read -r _; do echo exit; done
> END
$ mkdir class; printf '#!/bin/sh\nexec sh bot\n' >class/ada
$ grade() { rm -rf first; gamectl eval ninja --bots class --bot-wrapper env --seeds 1..3 --format '{status}' "$@" 2>/dev/null | xargs; }
$ grade -j2 --resume notes; grade -j1; ! grep lost notes
quit quit quit
lost lost lost

## a-missing-interpreter-is-made-good (needs Landlock)
$ mkdir class bin; printf '#!/usr/bin/env -S new-shell -e\nyes exit\n' >class/ada; PATH=$PATH:$PWD/bin
$ grade() { gamectl eval ninja --bots class --seeds 1 --resume notes --format '{forfeit}' 2>/dev/null; }
$ grade; ln -s /bin/sh bin/new-shell; grade
bot-exited
-

## a-wrapper-that-starts-nothing
$ mkdir class; printf '#!/bin/sh\nexit 3\n' >class/ada; printf '#!/bin/sh\nyes exit\n' >class/bob; chmod +x class/*
$ grade() { gamectl eval ninja --bots class --seeds 1..3 --resume notes --format '{bot} {forfeit}' --bot-wrapper 'sh wrap' 2>errors | sort -u; tail -1 errors; }
$ echo 'echo no namespaces >&2; exit 1' >wrap; grade; wc -c <notes
gamectl: no hand-in has started under --bot-wrapper; for bob, it exited with status 1; its last line on standard error was: no namespaces
0
$ echo 'echo no such image; exit 1' >wrap; grade; wc -c <notes
gamectl: no hand-in has started under --bot-wrapper; for bob, its move 'no such image' was refused: ...
0
$ echo 'exec "$@"' >wrap; grade | head -2
ada bot-exited
bob -
# Once it has worked, a late hand-in that cannot start is graded, but not noted.
$ cp class/ada class/cy; grade | head -3; grep -c 'the bot ada' notes; ! grep 'the bot cy' notes
ada bot-exited
bob -
cy bot-exited
3

## a-wrapper-that-has-gone
$ mkdir class; printf '#!/bin/sh\nyes exit\n' >class/ada; printf '#!/bin/sh\nexec "$@"\n' >wrap; chmod +x wrap
$ grade() { gamectl eval ninja --bots class --seeds 1 --resume notes -q --bot-wrapper ./wrap 2>&1 | tail -1; }
$ grade >/dev/null; cp class/ada class/late; rm wrap; grade
gamectl: no hand-in has started under --bot-wrapper; for late, ...wrap...

## a-command-keeps-its-process
$ gamectl eval ninja --bot 'echo started >&2; yes exit' --bot 'yes exit' --seeds 1..1001 -q
echo started >&2; yes exit: started

## commands-take-turns-in-an-endless-run (slow)
$ timeout 100 gamectl eval ninja --bot 'yes exit' --bot 'yes 1 1' --seeds 1..1000000000 --format '{seed} {bot}' | head -2
1 yes exit
1 yes 1 1
