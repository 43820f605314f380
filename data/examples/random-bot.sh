#!/bin/sh
# Plays any game at random:  gamectl eval GAME --bot 'random-bot.sh [SEED]'
dice=${1:-1}
set -f
while IFS= read -r view; do
    moves=${view#*\"moves\":\[}
    IFS=,
    # shellcheck disable=SC2086 # one argument for each move
    set -- ${moves%%\]*}
    dice=$(((dice * 1103515245 + 12345) % 2147483648))
    shift $((dice / 65536 % $#))
    move=${1#\"}
    printf '%s\n' "${move%\"}"
done
