#!/bin/sh
# Plays ninja from the view alone:  gamectl eval ninja --bot ninja-bot.sh
# Each ninja takes the hardest unsearched room within reach, and leaves the easy ones to the rest.
while IFS= read -r view; do
    ninja=${view#*\"ninja\":}
    ninja=${ninja%%,*}
    team=$view
    while [ $((ninja -= 1)) -ge 0 ]; do team=${team#*\"search\":}; done
    search=${team%%,*}

    rooms=${view#*\"map\":}
    hardest=-2
    for move in '1 1' '1 2' '1 3' '2 1' '2 2' '2 3' '3 1' '3 2' '3 3'; do
        rooms=${rooms#*\"}
        room=${rooms%%\"*}
        rooms=${rooms#*\"}
        case $room in
        TRAP) continue ;;
        *s) needs=${room%s} ;;
        *) needs=-1 ;; # searched, and at least harmless
        esac
        [ "$needs" -le "$search" ] || needs=-1
        if [ "$needs" -gt "$hardest" ]; then hardest=$needs best=$move; fi
    done
    echo "$best"
done
