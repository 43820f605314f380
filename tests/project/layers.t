# The folders form layers.

## no-circle
$ cd "$SRC"; rank() { case $1 in common) echo -1;; loop) echo 0;; streams|keeper) echo 1;; game|client) echo 2;; engine|cli) echo 3;;
>   store|commands|eval) echo 4;; match|play) echo 5;; methods) echo 6;; check|rpc) echo 7;; *) echo 8;; esac; }
$ grep -o '^#include "[a-z.]*/' daemon/*/*.[ch] ctl/*/*.[ch] | sed 's|^[a-z]*/\([a-z]*\)/.*"\(.*\)/|\1 \2|' | sort -u |
>   while read -r from to; do [ "$from" = "$to" ] || [ "$(rank "$from")" -gt "$(rank "$to")" ] || echo "$from includes $to"; done
$ grep -l '^#include "\(table\|help\|complete\|log\|background\|commandline\).h"' ctl/*/*.[ch] daemon/*/*.[ch]
ctl/play/main.c
$ grep -l '^#include "play/' ctl/*.[ch]
[1]

## no-circle-among-files
# A source file and its header count as one. tsort names the members of any circle.
$ cd "$SRC"; grep -o '^#include "[^"]*"' daemon/*.[ch] daemon/*/*.[ch] ctl/*.[ch] ctl/*/*.[ch] |
>   sed -E 's,^([a-z]+/)?([a-z]+/)([a-z]+)\.[ch]:#include "(.*)\.h",\2\3 \2\4,; s, [a-z]+/([a-z]+/), \1,' |
>   tsort | grep -c '^engine/job$'
1

## the-games-stand-apart-from-their-helpers
# Each line is an object and one that it calls. Only plugin.o joins a game to its folders.
$ for game in ninja oregon; do
>   objects=$(cd "$SRC/plugins/$game"; find . -name '*.c' | sed 's,\([^/]*\)c$,.libs/\1o,')
>   cd "$BUILD/plugins/$game"; nm -Ag $objects | sed 's,\.libs/,,; s,^\./,,; s,\.o:[0-9a-f]*,,' |
>     awk '$2 == "U" { calls[$1, $3] } $2 == "T" { home[$3] = $1 }
>       END { for (c in calls) { split(c, p, SUBSEP); if (p[2] in home) print p[1], home[p[2]] } }' | sort -u >"$HOME/calls"
>   tsort "$HOME/calls" | head -1; grep '^[a-z]* .*/' "$HOME/calls" | cut -d' ' -f1 | uniq
> done
plugin
plugin
plugin
plugin

## nothing-above-the-engine-sees-a-plugin
$ cd "$SRC"; grep -lw 'GamedGame\|Replay\|Host' daemon/*.[ch] daemon/check/*.[ch] daemon/match/*.[ch] daemon/methods/*.[ch] daemon/store/*.[ch]
[1]
$ grep -ilw 'ninja\|oregon' daemon/*.[ch] daemon/*/*.[ch]
[1]
