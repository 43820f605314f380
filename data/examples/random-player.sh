#!/bin/sh
# Plays a match of any game at random, a command at a time:  random-player.sh GAME [MAP]
GAMECTL_MATCH=$(gamectl new "$@" -d) || exit
export GAMECTL_MATCH
while gamectl is playing; do
    dice=$(od -An -N2 -tu2 /dev/urandom)
    move=$(gamectl moves | awk -v dice="$dice" '{ move[NR] = $0 } END { print move[dice % NR + 1] }')
    gamectl move -q "$move" || exit
done
gamectl get match status score
