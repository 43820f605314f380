# Map files as people save them.

## same
$ cd "$SRC/tests/data/same"
$ play() { gamectl new "${1%%-*}" "$1" --seed 1 --format '{state}' && gamectl solve --json; }
$ for file in *; do [ "$(play "$file")" = "$(play "${file%%-*}-clean.txt")" ] && echo same || echo "$file"; done | uniq -c | xargs
28 same

## every-kind-for-both-games
$ play() { gamectl new "$1" - --seed 1 --format '{state}' && gamectl solve --json; }
$ try() { for game in ninja oregon; do
>   file=$SRC/tests/data/same/$game-clean.txt
>   [ "$(eval "$1" <"$file" | play $game)" = "$(play $game <"$file")" ] || echo "$game: $1"
> done; }
$ try "tr '\n' '\r'"
$ try "{ cat; printf '\032'; }"
$ try "{ head -c -1; printf '\032'; }"
$ try "{ printf '\376\377'; iconv -t UTF-16BE; }"
$ try "{ printf '\377\376'; { cat; printf '\032'; } | iconv -t UTF-16LE; }"
$ try "{ printf '\357\273\277'; tr A-Z a-z; }"
$ try "sed 's/^/\xa0\t /; s/\$/ \xa0# 7 \x93notes\x94/'"
$ try "sed 's/[: ]/\";\"/g; s/.*/\"&\";;\"\"/'"
$ try "sed G"
$ try "{ printf '%s\n' OREGON 'Food for thought' Map 'Temple 1' 2019-03-01 ===== '1. Week 3' 'sep=;'; cat; }"
# The check can fail.
$ try "sed 's/30/35/; s/^5 1/5 2/'"
ninja: ...
oregon: ...

## refused
$ cd "$SRC/tests/data/refused"; for file in *; do gamectl new "${file%%-*}" "$file" 2>&1 && echo accepted; done | cut -c10-
ninja-25-numbers.txt: line 7: found 25 numbers; expected 26 numbers: 9 pairs for the rooms, then 4 for the ninjas
ninja-28-numbers.txt: line 8: found '2' after the last ninja, 28 values in all; expected 26 numbers: 9 pairs for the rooms, then 4 for the ninjas
ninja-decimal-commas.csv: line 1: found a decimal comma, which is read as two numbers; expected whole numbers, such as 4 for 4,0
ninja-decimal.txt: line 5: found '2.5'; expected the search of ninja 2, a whole number from 0 to 999
ninja-empty.txt: found 0 numbers; expected 26 numbers: 9 pairs for the rooms, then 4 for the ninjas
ninja-given-an-oregon-map.txt: found 0 numbers; expected 26 numbers: 9 pairs for the rooms, then 4 for the ninjas; this is a map for oregon, not ninja
ninja-item-7.txt: line 3: found '7'; expected the item of room 3 2, a whole number from 0 to 5
ninja-letter-for-digit.txt: line 2: found 'O'; expected the item of room 2 2, a whole number from 0 to 5
ninja-negative-stealth.txt: line 5: found '-5'; expected the stealth of ninja 2, a whole number from 0 to 999
ninja-rich-text.txt: line 1: found rich text (RTF); expected plain text (save it as .txt)
ninja-two-katanas.txt: line 1: found a second KATANA (item 1); expected each relic exactly once
ninja-typo-in-first-line.txt: line 1: found 'l'; expected the search value of room 1 2, a whole number from 0 to 999
ninja-word.docx: found a Word document; expected plain text (save it as .txt)
oregon-even-viewport.txt: line 2: found ViewPort '4'; expected an odd number from 1 to 101
oregon-food-twice.txt: line 4: found Food a second time; expected it once (line 3)
oregon-given-a-ninja-map.txt: line 1: found more than three values above the grid; expected MapSize, ViewPort and Food; this is a map for ninja, not oregon
oregon-hash-border.txt: line 7: found a border of '#', which begins a comment and so hides the row; expected the rows without it
oregon-land-in-border.txt: line 9: found 'E' in the border; expected only ocean, O
oregon-missing-row.txt: line 10: found 5 rows in the grid; expected 6, for MapSize 4 and its border
oregon-no-end.txt: found no Z; expected exactly one end
oregon-no-food.txt: line 4: found 'Map' but no Food above it; expected Food: and a whole number from 1 to 1000000
oregon-row-below-grid.txt: line 12: found 7 rows in the grid; expected 6, for MapSize 4 and its border
oregon-short-row.txt: line 8: found a row of 5 squares; expected 6, for MapSize 4 and its border
oregon-start-boxed-in.txt: line 8: found only ocean around the start, X; expected land on one side
oregon-two-starts.txt: line 10: found a second X; expected exactly one start
oregon-unknown-letter.txt: line 9: found 'Q'; expected a map letter: O X Z N . R G B E H C F D T
$ gamectl list

## more-refusals
$ refuse() { printf "$2" | gamectl new "$1" - --json; }
$ refuse oregon 'Food: 3O\nMapSize:2\nViewPort:1\nZN\nNX'
{"error":{"name":"bad-map","message":"standard input: line 1: found Food '3O'; expected a whole number from 1 to 1000000","line":1}}
[1]
$ refuse oregon 'Food:1,000\nMapSize:2\nViewPort:1\nZN\nNX'
...line 1: found 2 values after Food...
[1]
$ refuse oregon '2 1 5\nZN\nNX\nNN\n'
...line 4: found 3 rows in the grid; expected 2...
[1]
$ refuse oregon '2 1 5\n'
...found 0 rows in the grid...
[1]
$ refuse oregon '3 1 5\nOOO\nOXO\nOOO\n'
...line 1: found MapSize 1 inside the border...
[1]
$ refuse ninja '4 4\n1 \000 1'
...line 2: found a NUL byte...
[1]
$ refuse ninja '\377\3764\000\n\000\000\330'
...line 2: found bytes that are not UTF-16LE...
[1]
$ printf '4 4 \033[2J 1 1' | gamectl new ninja -
gamectl: standard input: line 1: found '\x1b[2J'; ...
[1]
$ gamectl new ninja missing.txt; gamectl new ninja .
gamectl: cannot read missing.txt: No such file or directory
gamectl: cannot read .: Is a directory
[1]

## limits
$ grid() { awk -v n=$1 'BEGIN { for (y = 1; y <= n; y++) { row = ""; for (x = 1; x <= n; x++) row = row (x + y == 2 ? "Z" : x + y == 2 * n ? "X" : "N"); print row } }'; }
$ { echo 256 101 1000000; grid 256; } | gamectl new oregon - --format '{x} {food}'
256 1000000
$ { echo 257 1 1; grid 257; } | gamectl new oregon -
...line 1: found MapSize 257 inside the border; expected a whole number from 2 to 256
[1]
$ { echo 2 103 1; grid 2; } | gamectl new oregon -;  { echo 2 1 1000001; grid 2; } | gamectl new oregon -
...found ViewPort '103'; expected an odd number from 1 to 101
...found Food '1000001'; expected a whole number from 1 to 1000000
[1]
$ { cat "$SRC/tests/data/same/ninja-clean.txt"; yes '#'; } | head -c 1048576 >big; gamectl new ninja big -d
ninja-...
$ echo >>big; gamectl new ninja big --json; gamectl new ninja /dev/zero
{"error":{"name":"limit","message":"big is over the limit of 1 MiB"}}
gamectl: /dev/zero is over the limit of 1 MiB
[1]
