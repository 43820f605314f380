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
gamectl: warning: interrupted after 39 of 40 seeds
39
# Nor another bot's match on the same seed, which is saved, but counts only with the whole seed.
$ gamectl eval ninja --bot 'sh bot both/2/5.json' --bot :random --bot-format '{state}' --seeds 1..5 -j2 --move-timeout 20 \
>   --save both --format '{seed}' >out 2>&1 &
$ { timeout 20 cat stalled; kill $!; wait $!; } >/dev/null 2>&1; xargs <out; ls both/2 | xargs
2 2 3 3 4 4 5 5 gamectl: warning: interrupted after 4 of 5 seeds
1.json 2.json 3.json 4.json 5.json

## rows-wait-in-order-and-in-bounded-memory (slow)
# The first match waits until all the others are over, and then notes how large eval has grown.
$ cat >bot <<'END'
> if mkdir first 2>/dev/null; then cat others-done; grep VmHWM /proc/$(cat pid)/status | tr -cd 0-9 >peak; exec yes exit; fi
> while read -r _; do echo exit; done; : >others-done
> END
$ mkfifo others-done; mkdir tmp; export ASAN_OPTIONS=$ASAN_OPTIONS:quarantine_size_mb=0
$ grade() { rm -rf first; TMPDIR=${2:-tmp} sh -c 'echo $$ >pid; exec gamectl eval ninja --bot "sh bot" -j2 --move-timeout 100 \
>   --bot-format {turn} --format {seed} --seeds 1..$0' $1; }
$ grade 5000 >rows; seq 5000 | cmp - rows; few=$(cat peak)
$ grade 25000 >rows; seq 25000 | cmp - rows; echo $(($(cat peak) - few < 2000)); ls tmp
1
$ grade 5000 nowhere | wc -l
gamectl: cannot keep finished matches in nowhere: No such file or directory
2...

## a-summary-that-nobody-reads (slow)
$ mkfifo rows; exec 5<>rows; head -c 65536 /dev/zero >&5
$ gamectl eval ninja --bot 'kill $PPID; sleep 600' --bot :random --seeds 1 --move-timeout 600 2>&5 & wait $! 2>/dev/null
[143]
