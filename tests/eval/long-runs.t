# eval: slow matches, interruptions, and taking a run up again.

## a-slow-match-holds-up-no-other
# The bot stalls on the map of seed 1, and says so once the last seed has been saved.
$ gamectl new ninja --random --seed 1 --format '{state}' >slow; mkfifo stalled
$ cat >bot <<'END'
> read -r slow <slow
> while read -r view; do
>     [ "$view" != "$slow" ] || { until [ -e "$1" ]; do sleep 0.05; done; echo >stalled; exec sleep 600; }
>     echo exit
> done
> END
$ gamectl eval ninja --bot 'sh bot saved/40.json' --bot-format '{state}' --seeds 1..40 -j2 --move-timeout 20 --save saved >out 2>&1 &
$ { timeout 20 cat stalled; kill $!; wait $!; } >/dev/null 2>&1; sed -n '1p; $p' out; ls saved | wc -l
matches:    39
gamectl: warning: interrupted after 39 of 40 matches
39
# Nor another bot's match on the same seed, which is saved, but counts only with the whole seed.
$ gamectl eval ninja --bot 'sh bot both/2/5.json' --bot :random --bot-format '{state}' --seeds 1..5 -j2 --move-timeout 20 \
>   --save both --format '{seed}' >out 2>&1 &
$ { timeout 20 cat stalled; kill $!; wait $!; } >/dev/null 2>&1; xargs <out; ls both/2 | xargs
2 2 3 3 4 4 5 5 gamectl: warning: interrupted after 9 of 10 matches
1.json 2.json 3.json 4.json 5.json

## rows-wait-in-order (slow)
# The first match waits until the other job has played all that it may.
$ cat >bot <<'END'
> if mkdir first 2>/dev/null; then cat others-done; exec yes exit; fi
> while read -r _; do echo exit; done; : >others-done
> END
$ mkfifo others-done; gamectl eval ninja --bot 'sh bot' -j2 --move-timeout 100 --bot-format {turn} --format {seed} --seeds 1..5000 >rows
$ seq 5000 | cmp - rows

## a-summary-that-nobody-reads (slow)
$ mkfifo rows; exec 5<>rows; head -c 65536 /dev/zero >&5
$ gamectl eval ninja --bot 'kill $PPID; sleep 600' --bot :random --seeds 1 --move-timeout 600 2>&5 & wait $! 2>/dev/null
[143]

## a-run-is-taken-up-again
# Each bot counts its matches. While `fuse` exists, the ninth ends eval with the signal in it.
$ mkdir class; cat >class/ada <<'END'
> while read -r turn; do
>     [ $turn != 0 ] || { echo >>played; echo match >&2; }
>     [ $(wc -l <played) != 9 ] || [ ! -e fuse ] || { kill -$(cat fuse) $(cat pid); exec sleep 600; }
>     echo "$((turn % 3 + 1)) ${#0}" | sed 's/9$/1/; s/10$/2/'
> done
> END
$ cp class/ada class/bert; chmod +x class/*
$ grade() { : >played; sh -c 'echo $$ >pid; exec gamectl eval ninja --bots class --bot :random --bot-format {turn} --move-timeout 100 \
>   --bot-wrapper env --against-best --seeds 1..7 --save out "$@" 2>said' - "$@"; grep -v confines said >&2 || :; }
$ grade >summary; rm -r out; grade --json >rows; mv out whole
$ for signal in INT KILL; do
>   rm -rf out notes; echo $signal >fuse; grade --resume notes >/dev/null 2>&1; rm fuse
>   grade --resume notes | cmp - summary; wc -l <played; diff -r -x stderr.log -x .earlier out whole; wc -l <out/bert/stderr.log
> done 2>&1 | grep -v Killed
gamectl: took 8 finished matches from notes
6
8
gamectl: took 8 finished matches from notes
6
8
$ grade --resume notes --json -j3 | cmp - rows; wc -l <played
{"warning":{"message":"took 21 finished matches from notes"}}
0
# Wherever a line is cut, the run is whole again, and so is the file.
$ cp notes full; for size in 5 60 $(($(wc -c <full) - 1)) $(($(wc -c <full) - 20)); do
>   head -c $size full >notes; grade --resume notes 2>/dev/null | cmp - summary; cmp notes full
> done
$ sed -i '3s/seed/weed/' notes; grade --resume notes | cmp - summary; wc -l <played
gamectl: warning: line 3 of notes is damaged, and is passed over
gamectl: took 20 finished matches from notes
1

## more-seeds-than-last-time
$ grade() { gamectl eval oregon --bot :random --format '{seed} {turn}' "$@"; }
$ grade --seeds 1..5 --resume notes >/dev/null; grade --seeds 1..9 >whole
$ grade --seeds 1..9 --resume notes | cmp - whole; grade --seeds 1 --resume notes >/dev/null
gamectl: took 5 finished matches from notes
gamectl: took 1 finished match from notes

## a-long-file-is-taken-up (slow)
$ grade() { gamectl eval ninja --bot 'yes exit' --bot 'yes 1 1' --seeds 1..3000 --json --resume notes -j2; }
$ grade >whole; head -5000 notes >part; mv part notes; grade | cmp - whole
{"warning":{"message":"took 4998 finished matches from notes"}}

## the-file-of-another-run-is-refused (needs Landlock)
$ mkdir class; echo 'yes exit' >class/ada; chmod +x class/ada; gamectl generate ninja --builtin >map
$ grade() { gamectl eval --bots class --resume notes -q --seeds 1..2 "$@"; }
$ grade ninja --set hours=3; cp notes before
$ grade oregon; grade ninja map --set hours=4; grade ninja --set hours=3 --bot cat --move-timeout 1; grade ninja --set hours=3 --seeds 2..3
gamectl: notes is from another run; it has the game ninja (rules 1), --set hours=3; this one has the game oregon (rules 1); remove it to start anew
gamectl: notes is from another run; it has --set hours=3; this one has a map (checksum ...), --set hours=4; remove it to start anew
gamectl: notes is from another run; it has --move-timeout 5; this one has --move-timeout 1; remove it to start anew
gamectl: notes is from another run; it has seed 1 where this one has 2; remove it to start anew
[1]
$ cmp notes before
$ printf precious >notes; grade ninja; cat notes; echo
gamectl: notes was not written by --resume; name a new file
precious
$ for file in class - nowhere/notes; do grade ninja --resume $file; done
gamectl: --resume is 'class'; give a regular file
gamectl: --resume is '-'; give a regular file
gamectl: cannot open nowhere/notes: No such file or directory
[1]
$ gamectl eval ninja --resume busy --seeds 1 -q --move-timeout 100 --bot 'gamectl eval ninja --bot cat --resume busy; echo exit'
gamectl: busy is in use by another eval

## a-command-that-fails-at-once-can-be-corrected
$ echo 'yes exit' >bot; grade() { gamectl eval ninja --bot ./bot --resume notes --seeds 1..2 --format '{seed} {forfeit}' "$@"; }
$ grade --set hours=99 2>/dev/null; grade 2>/dev/null; chmod +x bot; grade
1 -
2 -

## secret-seeds-outlast-a-kill
# The bot kills eval in its third match.
$ cat >fatal <<'END'
> while read -r _; do
>     echo >>played
>     [ $(wc -l <played) != 3 ] || { kill -9 $(cat pid); exec sleep 600; }
>     echo exit
> done
> END
$ grade() { sh -c 'echo $$ >pid; exec gamectl eval ninja --bot :random --bot "sh fatal" --secret-seeds 4 --resume notes \
>   --move-timeout 100 --format {seed}' | uniq; }
$ { grade >first; } 2>/dev/null; grade >seeds; head -2 seeds | cmp - first; sort -u seeds | wc -l
gamectl: took 4 finished matches from notes
4

## the-file-of-a-release-is-taken-up
$ cat "$SRC/tests/frozen/third/resume.jsonl" >notes; grade() { gamectl eval ninja --bot :random --seeds 1..3 "$@"; }
$ grade >whole; grade --resume notes | cmp - whole
gamectl: took 2 finished matches from notes
$ cat "$SRC/tests/frozen/fourth/resume.jsonl" >notes; grade --resume notes | cmp - whole
gamectl: took 2 finished matches from notes

## the-order-of-directories-does-not-matter (needs Landlock)
$ mkdir a b; echo 'yes 1 1' >a/ada; echo 'exit 3' >b/bob; chmod +x a/* b/*
$ grade() { gamectl eval ninja --seeds 1..3 --resume notes --save out --format '{bot} {forfeit}' "$@"; }
$ grade --bots a --bots b >first; grade --bots b --bots a --save out/ | cmp - first
gamectl: took 6 finished matches from notes

## a-mended-bot-gets-secret-seeds
$ grade() { gamectl eval ninja --bot ./bot --resume notes --secret-seeds 2 --format '{forfeit}'; }
$ grade 2>/dev/null; echo 'yes exit' >bot; chmod +x bot; grade
-
-

## best-play-outlasts-a-dropped-bot
# It fails only once the other has played a later seed.
$ echo 'until grep -qs place.:1, notes; do sleep 0.05; done; exit 127' >late
$ grade() { gamectl eval ninja --bot 'sh late' --bot :random --move-timeout 100 --seeds 1..6 --against-best --resume notes "$@" 2>/dev/null | grep ^best; }
$ grade -j4; grade
best play:  ... (6 of 6 proven)
best play:  ... (6 of 6 proven)
