# eval: --resume and --save, as a class changes.

## only-what-changed-is-played
$ mkdir class; bot() { printf '#!/bin/sh\necho started >&2; yes %s\n' "$2" >class/$1; chmod +x class/$1; }; bot ada exit; bot bob '1 1'
$ grade() { gamectl eval ninja --bots class --bot-wrapper env --resume notes --format '{bot} {seed} {status}' "$@" 2>&1 >rows | grep -v confines; }
$ seeds() { cut -d' ' -f2 rows | uniq; }
$ grade --secret-seeds 5; seeds >first
ada: started
bob: started
$ bot abe exit; grade; seeds | cmp - first
gamectl: took 10 finished matches from notes
abe: started
$ bot bob exit; grade; seeds | cmp - first; grep -c 'bob.*quit' rows
gamectl: took 10 finished matches from notes
bob: started
5
$ rm class/a*; grade; seeds | cmp - first; wc -l <rows
gamectl: took 5 finished matches from notes
5
# The seeds outlast every hand-in that has played them.
$ rm class/bob; bot zoe exit; grade; seeds | cmp - first
gamectl: took 0 finished matches from notes
zoe: started

## the-seeds-of-a-class
$ mkdir class; printf '#!/bin/sh\nyes exit\n' >class/ada; chmod +x class/ada
$ seeds() { gamectl eval ninja --bots class --bot-wrapper env --format '{seed}' "$@" 2>/dev/null | uniq; }
$ { seeds; seeds; } | sort -u | awk '$1 > 1000000' | wc -l
200
$ seeds --seeds 7,3..4 --resume notes | xargs; seeds --resume notes | xargs; seeds --seeds 7,3..5 --resume notes >/dev/null; seeds --resume notes | xargs
7 3 4
7 3 4
7 3 4 5
$ gamectl eval ninja --bot :hint --seeds 8..9 --json >rows; seeds --baseline rows | xargs
8 9

## a-file-that-a-command-names
$ mkdir bin; PATH=$PWD/bin:$PATH; echo 'yes exit' | tee script bin/on-path >data; chmod +x bin/*
$ grade() { gamectl eval ninja --bot 'sh script' --bot 'on-path --weights=data 2> log' --bot 'sh<~/script' --seeds 1..2 --resume notes -q; }
$ grade; for file in log script bin/on-path data; do echo >>$file; grade; done
gamectl: took 6 finished matches from notes
gamectl: took 2 finished matches from notes
gamectl: took 4 finished matches from notes
gamectl: took 4 finished matches from notes
$ grade() { gamectl eval ninja --bot 'sh "$HOME/script"' --bot 'sh script>&1' --bot "sh -c 'sh script'" --seeds 1 --resume others -q; }
$ grade; grade; echo >>script; grade
gamectl: took 3 finished matches from others
gamectl: took 0 finished matches from others

## a-lost-export-is-played-again
$ grade() { gamectl eval ninja --bot :random --seeds 1..5 --resume notes --save out -q; }; grade; cp -r out whole
$ rm out/1.json; : >out/2.json; echo '{}' >out/3.json; cp out/5.json out/4.json; grade; diff -r out whole; grade
gamectl: took 1 finished match from notes
gamectl: took 5 finished matches from notes

## a-folder-never-mixes-two-runs
$ mkdir class; for name in ada bob; do printf '#!/bin/sh\necho started >&2; yes exit\n' >class/$name; done; chmod +x class/*
$ grade() { gamectl eval ninja --bots class --bot-wrapper env --secret-seeds 3 --save out -q "$@" 2>&1 | grep -v confines; }
$ count() { for dir in out/* out/.earlier/*/*; do echo $dir $(ls $dir | wc -l) $(cat $dir/stderr.log); done; }
$ grade; grade --resume notes; echo >>class/bob; grade --resume notes; count
gamectl: moved the earlier results of 2 hand-ins to out/.earlier/1
gamectl: took 3 finished matches from notes
gamectl: moved the earlier results of 1 hand-in to out/.earlier/2
out/ada 4 started
out/bob 4 started
out/.earlier/1/ada 4 started
out/.earlier/1/bob 4 started
out/.earlier/2/bob 4 started
# A change that is taken back is a new run too, and a folder is known without its log.
$ cp class/ada class/bob; grade --resume notes; rm out/*/stderr.log; grade
gamectl: took 3 finished matches from notes
gamectl: moved the earlier results of 1 hand-in to out/.earlier/3
gamectl: moved the earlier results of 2 hand-ins to out/.earlier/4

## a-class-file-of-a-release
# These lines are what 0.3.0 wrote, but for the scores, which show whether a match is played again.
$ mkdir class; echo 'yes exit' | tee script class/ada >class/bob; chmod +x class/*; sum=$(sha256sum script | cut -c1-12)
$ cat >notes <<END
> {"eval_resume":1,"run":["the game ninja (rules 1)","--secret-seeds","--move-timeout 5","--max-turns 10000","--bot-wrapper 'env'","'sh script' as bot 1","the bot ada (checksum $sum)","the bot bob (checksum $sum)"]}
> [{"place":0,"player":0,"seed":77,"status":"quit","score":7,"turn":1},{"place":0,"player":1,"seed":77,"status":"quit","score":8,"turn":1},{"place":0,"player":2,"seed":77,"status":"quit","score":9,"turn":1}]
> END
$ grade() { gamectl eval ninja --bot 'sh script' --bots class --bot-wrapper env --secret-seeds 1 --resume notes --format '{seed}:{score}' 2>/dev/null | xargs; }
$ mv class/ada .; grade; mv ada class; grade; echo | tee -a script >>class/bob; grade
77:7 77:9
77:7 77:8 77:9
77:0 77:8 77:0
