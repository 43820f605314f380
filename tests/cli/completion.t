# Tab among many matches and within quotes, and other guesses at what was meant.

## many-matches
$ { seq -f 'new ninja --name run-a%03g' 300; echo 'new ninja --name run-b'; echo 'new ninja --name other'; } | gamectl batch >/dev/null
$ gamectl __complete use r | sed -n '1p; 100,$p'
run-a001
run-a100
run-b
$ gamectl __complete use run-a1 | uniq | wc -l; gamectl __complete -m o; gamectl __complete use x
100
other

## within-quotes (needs bash)
$ tab() { bash -c '. "$SRC/data/completion/gamectl"; typed=$1; shift; COMP_WORDS=(gamectl "$@"); COMP_CWORD=$#
>   _gamectl gamectl "$typed"; IFS=,; echo "${COMPREPLY[*]}"' - "$@"; }
$ gamectl new ninja -q --name temple; gamectl new oregon -q
$ tab ni new '"ni'; tab ore "'new'" "'ore"; tab '' move '"'; tab 'te\m' use 'te\m'
ninja
oregon
up,left
temple
$ tab al --color = '"al'; tab --color=al '"--color=al'; tab '2 ' -m '"temple"' move '"2 '
always
--color=always
2 1,2 2,2 3

## play-takes-a-game-or-a-file
$ gamectl __complete play o; gamectl __complete play maps/
oregon
:files

## a-game-is-not-a-command
$ gamectl oregon; test -e state
gamectl: oregon is a game, not a command; did you mean `gamectl play oregon`?
[1]
$ gamectl start; gamectl ninja --json
{"error":{"name":"usage","message":"ninja is a game, not a command; did you mean `gamectl play ninja`?"}}
[2]
