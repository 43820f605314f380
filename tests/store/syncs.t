# What waits for the disk, and what a slow or failing disk does.

## a-power-cut
# Only what was synced is left: a file's bytes, and the names in a folder.
$ . "$SRC/tests/store/crash.sh"; mkdir synced; on_sync 'kept=$HOME/synced/$(stat -Lc %i "$1")
> if test -d "$1"; then ls -i "$1/" >"$kept.names"; else cat "$1" >"$kept"; fi'
$ rebuild() { mkdir "$2"; cat synced/$1.names 2>/dev/null | while read -r inode name; do
>   if test -e synced/$inode.names; then rebuild $inode "$2/$name"; else cp synced/$inode "$2/$name" 2>/dev/null; fi; done; }
$ cut_power() { crash; rm -rf after; rebuild "$(stat -c %i .)" after; rm -r new; mkdir -p after/new; mv after/new .; }
$ export GAMED_STATE_DIR=$PWD/new/state; gamectl new oregon -q; gamectl move left -q; cut_power; gamectl get turn
1
$ gamectl stop; rm -r new synced/*; gamectl new oregon -q
$ for i in $(seq 20); do gamectl move left -q; gamectl move right -q; done; cut_power; gamectl get turn; gamectl stop
40
# Without `sync` the match is lost, unless a pause has let the daemon make a checkpoint.
$ until rm -r new synced/*; GAMED_SYNC=false gamectl new oregon -q; cut_power; left=$(gamectl list -q); gamectl stop; test -z "$left"; do :; done

## a-read-waits-for-the-commit
$ . "$SRC/tests/store/crash.sh"; unset GAMED_ISOLATE; on_sync 'echo >>"$HOME/syncs"'; gamectl new oregon -q
$ for read in 'get x' log 'is playing'; do
>   : >syncs; for i in $(seq 100); do printf '%s\n' 'move left' "$read" 'move right' "$read"; done >lines
>   gamectl batch --format '{turn}' <lines >answers; test -s syncs && test "$(wc -l <syncs)" -lt 100 || wc -l syncs; sed -n '1,4p' answers | tr -d '"' | cut -c1-11 | xargs
> done
1 7 2 8
201 [left,right 202 [left,right
401 true 402 true

## a-script-in-a-worker-shares-its-commits
$ . "$SRC/tests/store/crash.sh"; export GAMED_ISOLATE=all; on_sync 'echo >>"$HOME/syncs"'; gamectl new oregon -q
$ few() { test -s syncs && test "$(wc -l <syncs)" -lt 100 || wc -l syncs; : >syncs; }
$ yes 'left
> right' | head -400 >moves; gamectl move - --format '{turn}' <moves; few
400
$ sed 's/.*/move &\nget turn\nmove ☃/' moves >lines; gamectl batch --format '{turn}' <lines | tail -2 | cut -c1-18; few
800
error illegal-move

## a-read-never-shows-what-is-not-stored
$ . "$SRC/tests/store/crash.sh"; on_sync '! test -e "$HOME/full"'; gamectl new oregon -q; touch full
$ printf '%s\n' 'move left' 'get turn' | gamectl batch | grep -c '^1$\|"turn"'; gamectl get turn; rm full
0
0

## a-backup-waits-for-a-slow-sync (slow)
# The disk takes seven seconds over one move.
$ . "$SRC/tests/store/crash.sh"; mkfifo began; on_sync 'if rm "$HOME/slow" 2>/dev/null; then : >"$HOME/began"; sleep 7; fi'
$ gamectl new oregon -q; pid=$(gamectl status --format '{pid}'); touch slow; gamectl move left -q & cat began
$ gamectl backup b.db --format '{matches}'; wait; test "$(gamectl status --format '{pid}')" = $pid
1

## a-share-that-reports-its-quota-late
$ . "$SRC/tests/store/crash.sh"; mkdir share; gamectl new oregon -q; gamectl backup share/b.db; cp share/b.db good; gamectl stop
$ on_sync 'case $(readlink "$1") in */share/*) test -e "$HOME/silent";; esac'; export LOSE_WRITES=$PWD/share
$ try() { gamectl backup share/b.db; gamectl start; gamectl backup share/b.db; gamectl move "$1" --format '{turn}'; gamectl stop; }
$ try left
gamectl: cannot write .../share/b.db...: Disk quota exceeded
gamectl: cannot write .../share/b.db...: Disk quota exceeded
1
$ touch silent; try right
gamectl: cannot write share/b.db: the store is sound, but its copy there is not (...); is that disk full?
gamectl: cannot write share/b.db: the store is sound, but its copy there is not ...
2
$ cmp good share/b.db; ls share state | xargs
share: b.db state: gamed.log lock store.db
