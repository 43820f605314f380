# Map files as people save them.

## same
$ cd "$SRC/tests/data/same"
$ play() { gamectl new "${1%%-*}" "$1" --seed 1 --format '{state} {messages}' && gamectl solve --json; }
$ for file in *; do [ "$(play "$file")" = "$(play "${file%%-*}-clean.txt")" ] && echo same || echo "$file"; done | uniq -c | xargs
27 same

## every-kind-for-both-games
$ play() { gamectl new "$1" - --seed 1 --format '{state} {messages}' && gamectl solve --json; }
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
$ try "iconv -t UTF-32"
$ try "{ echo 'Here it is:'; echo '\`\`\`text'; cat; echo '\`\`\`'; }"
$ try "{ echo '~~~ 1 2'; cat; echo '~~~'; echo 'I hope you like it :)'; }"
$ try "sed 's/^/>/'"
$ try "{ echo 'On 3 Mar 2025, at 10:00, you wrote:'; sed 's/^/> > /'; printf '>\n-- \nSent from my phone\n'; }"
$ for form in '&.0' '&.000' '&.' '+&' '&e0' '&00E-2' '&.000000000000000000e+00' '(&)' '[&]' '{&}' '<&>' '`&`'; do try "sed -E 's/[0-9]+/$form/g'"; done
$ try "sed 's/30/3e1/; s/^5/0.5E+1/'"
$ try "sed -E \"/:|Map|^\\\$/!{s/[^ ]/'&',/g; s/.*/[&],/}\""
$ try "sed -E '/:|Map|^\$/!{s/[^ ]/| & /g; s/\$/|\n|---|---|/}'"
$ try "sed -E 's/^(.*:)/**\1** /; s,\$, // 7 more,'"
$ try "sed 's/4/\xef\xbc\x94/g; s/Z/\xef\xbc\xba/; s/^/\xe2\x80\x8e\xe2\x94\x82/'"
$ for note in END 'The end' 'Good luck!' '1 = katana' R=RIVER 'Version 2' 2019-03-01 'Food: what you eat'; do try "{ cat; echo '$note'; }"; done
$ try "{ cat; printf '\n%s\n' LEGEND 'X is the start' 'GO ON'; }"
# The check can fail.
$ try "sed 's/30/35/; s/^5 1/5 2/'"
ninja: ...
oregon: ...

## oregon-headers
$ play() { gamectl new oregon - --format '{state} {messages}' "$@" && gamectl solve --json; }
$ file=$SRC/tests/data/same/oregon-clean.txt
$ try() { [ "$(sed "$1" "$file" | play)" = "$(play $2 <"$file")" ] || echo "$1"; }
$ for title in OREGON 'The end' GRID 'Level 2' 'Author: me' 'The map:' ===== 'Food for thought'; do try "s/^Map\$/$title/"; done
$ try '2i Made by me'
$ try 's/MapSize:4/Grid size = 4x4/; s/ViewPort/view_port/; s/Food/Initial HP/'
$ try 's/MapSize:4/Size: 4 x 4/; s/ViewPort/View/; s/Food/Food (lbs)/'
$ try '1,2d; 3s/.*/size=4, viewport=3, health=30/'
$ try '1,3s/^/- /'
# The size comes from the grid, with or without its border, and the viewport is 5.
$ try 1d
$ try '1,2d; 3s/Food/Health/' --set=viewport=5
$ try '1,2d; 3s/Food/Health/; 4,6d; $d; s/^O\(.*\)O$/\1/' --set=viewport=5
$ try 1,2d
1,2d

## ninja-headings
$ sed '1i Rooms:
> 4i Ninjas:' "$SRC/tests/data/same/ninja-clean.txt" | gamectl new ninja - --format '{team.0.search} {team.3.stealth}'
3 3

## noticed
$ cd "$SRC/tests/data/noticed"; for file in *-line.txt *-border.txt; do gamectl new "${file%%-*}" "$file" --format '{messages}'; done
Line 1 of the map is ignored, as a map cannot set the hours. For 6 instead of 2, use --set hours=6.
Line 8 of the map has land in its border, so the border is played as part of the land. Put O in the gap, or another border of O around it all.
$ gamectl get x y | xargs; gamectl move up --format '{messages}' | grep -c border
5 5
0
[1]
$ gamectl new ninja ninja-hours-line.txt --format '{hours_left}'; gamectl new ninja ninja-hours-line.txt --set hours=6 --format '{hours_left} {messages}'
2
6 -
$ notice() { sed "$2" "$SRC/tests/data/same/$1-clean.txt" | gamectl new "$1" - --format '[{messages}]' $3; }
$ for edit in '1i hours=6' '1i You have 6 hours' '1i Time limit,6' '$a Hours 6' 's/^/> /; 1i > Hours: 6.0'; do notice ninja "$edit"; done | grep -c 'Line [18] .* --set hours=6'
5
$ for title in 'Time: 6 hours' 'Time 6 h' 'Hours: 6 (long)' 'You have 6 hours for 4 relics'; do notice ninja "1i $title"; done | grep -c -e '--set hours=6'
4
$ notice ninja '1i Hours: 48'
[Line 1 ... For the most that there can be, use --set hours=24.]
$ for title in 'Hours: 2' 'After hours' 'Time 10:30' 'Timeless 3' 'Time to find 4 relics' 'Rush hour for 4 ninjas!' 'Level 3 time trial'; do notice ninja "1i $title"; done | uniq
[-]
$ notice oregon '1i Health: 50'; notice oregon '1i Health: 50' --set=food=50
[Line 1 of the map is taken for a title, so Food is 30. For 50, use --set food=50.]
[-]
$ notice oregon s/ViewPort/VeiwPort/
[Line 2 of the map is taken for a title, so ViewPort is 5. For 3, use --set viewport=3.]
$ notice oregon '2s/.*/Level: 3/'
[-]
$ notice oregon '1d; 6s/OO/ON/'
[Line 5 of the map has land in its border...]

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
ninja-rich-text.txt: line 1: found a document, or bytes that are not text; save it as plain text or CSV, in UTF-8
ninja-two-katanas.txt: line 1: found a second KATANA (item 1); expected each relic exactly once
ninja-typo-in-first-line.txt: line 1: found 'l'; expected the search value of room 1 2, a whole number from 0 to 999
ninja-utf16-no-mark.txt: found a document, or bytes that are not text; save it as plain text or CSV, in UTF-8
ninja-word.docx: found a document, or bytes that are not text; save it as plain text or CSV, in UTF-8
oregon-even-viewport.txt: line 2: found ViewPort '4'; expected an odd number from 1 to 101
oregon-food-twice.txt: line 4: found Food a second time; expected it once (line 3)
oregon-given-a-ninja-map.txt: line 1: found more than three values above the grid; expected MapSize, ViewPort and Food; this is a map for ninja, not oregon
oregon-hash-border.txt: line 6: found a border of '#', which begins a comment and so hides every row; expected the rows without it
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
...save it as plain text...
[1]
$ refuse ninja '\377\3764\000\n\000\000\330'
...save it as plain text...
[1]
$ printf '4 4 \033[2J 1 1' | gamectl new ninja -
gamectl: standard input: line 1: found '\x1b[2J'; ...
[1]
$ gamectl new ninja missing.txt; gamectl new ninja .
gamectl: cannot read missing.txt: No such file or directory
gamectl: cannot read .: Is a directory
[1]

## real-causes
$ refuse() { sed "$2" "$SRC/tests/data/same/$1-clean.txt" | gamectl new "$1" - 2>&1 | cut -d' ' -f4-; }
# A fault keeps its line and its name under what is tidied away.
$ refuse ninja 's/^/> /; 5s/5/5.5/; 1i ```'
line 6: found '5.5'; expected the stealth of ninja 2...
$ refuse oregon 's/^/> /; 9s/B/Q/; 1i ```'
line 10: found 'Q'; expected a map letter...
$ printf '4 4\r```\n> 1 x' | gamectl new ninja -
...line 3: found 'x'...
[1]
$ for food in 1.000 30.5 1e-1 30.00000000000000000001 '3)' "1'000" 1e99999999999; do refuse oregon "s/30/$food/" | cut -d';' -f1; done
line 3: found Food '1.000'
line 3: found Food '30.5'
line 3: found Food '1e-1'
line 3: found Food '30.00000000000000000001'
line 3: found Food '3)'
line 3: found Food '1'000'
line 3: found Food '1e99999999999'
$ refuse oregon s/30/30,0/; refuse ninja 's/^2 5/"2,5" 5/'
line 3: found a decimal comma...
line 5: found a decimal comma...
$ refuse ninja 's/\(.\) \(.\)/\1,\2;/g; 3s/0/7/'
line 3: found '7'; expected the item of room 3 2...
$ refuse ninja 's/.*/# & #/'; refuse oregon 's/:4/:6/; s/O/#/g; s/^/> /'
line 1: found a border of '#'...
line 6: found a border of '#'...
$ refuse oregon '1i ##########\n# OREGON #\n# TRAIL  #\n##########
> s/Z/N/'
found no Z; expected exactly one end
$ refuse ninja '2s/2/#REF!/'; refuse oregon 's,30,#N/A,'
line 2: found a spreadsheet's error...
line 3: found a spreadsheet's error...
# Data beyond the end, however it is dressed, and a mistyped row are never taken for notes.
$ for extra in '(2,2)' '2e0' '3 l' 'Ninja 5: 2 2' 'A note\n2 2'; do refuse ninja "\$a $extra"; done | grep -c 'after the last ninja'
5
$ refuse ninja '$s/.*/Good luck/'
line 7: found 'Good'; expected the search of ninja 4...
$ for extra in ONN 'O N N N N O' '\\nA note\nonnnno' 'Food: 40' '1 2 3' ONNQNO; do refuse oregon "\$a $extra" | cut -d';' -f1; done
line 12: found 7 rows in the grid
line 12: found 7 rows in the grid
line 14: found 7 rows in the grid
line 12: found 'Food:' below the grid
line 12: found '1' below the grid
line 12: found 'ONNQNO' below the grid
$ for edit in 6s/O/0/ 6s/O// '$s/O/Q/' '$s/$/ <- the border/' '6,$s/$/ W/' '1d; 8d' '1,2d; 3s/.*/30/'; do refuse oregon "$edit" | cut -d';' -f1; done
line 6: found '0'
line 6: found a row of 5 squares
line 11: found 'Q'
line 11: found '<'
line 6: found 'W'
line 9: found 5 rows in the grid
line 1: found fewer than three values above the grid

## documents
$ for start in '%%PDF-1.7\n1 0 obj\n' '%%PDF-1.7\n\201\000' 'PK\003\004\000\000xl/workbook.xml' '\320\317\021\340\000W\000' \
>   '<!doctype html>\n<p>4 4</p>' ' <?xml version="1.0"?>'; do for game in ninja oregon; do printf "$start" | gamectl new $game -; done
> done 2>&1 | grep -c 'save it as plain text or CSV'
12
$ { cat "$SRC/tests/data/refused/ninja-word.docx"; head -c 2M /dev/zero; } >big.docx; gamectl new ninja big.docx
gamectl: big.docx is over the limit of 1 MiB: found a document...
[1]
$ { printf '{\\rtf1'; yes | head -c 2M; } >big.rtf; gamectl new ninja big.rtf
gamectl: big.rtf is over the limit of 1 MiB: found a document...
[1]

## rich-text-over-the-socket (needs perl)
$ gamectl start >/dev/null; socket=$(gamectl status --format '{socket}')
$ printf '%s\n' '{"jsonrpc":"2.0","id":1,"method":"new","params":{"game":"oregon","map":"{\\rtf1\\ansi Food:3\\par ZN\\par NX}"}}' |
> perl -MIO::Socket::UNIX -e '$s = IO::Socket::UNIX->new(Peer => shift); print $s <STDIN>; print scalar <$s>' "$socket"
..."line 1: found a document, or bytes that are not text; save it as plain text or CSV, in UTF-8"..."bad-map"...

## verify-knows-every-form
$ for game in ninja oregon; do
>   for file in "$SRC/tests/data/same/$game"-*; do gamectl new $game "$file" -q && gamectl export >"$(basename "$file").json"; done
>   gamectl verify $game-*.json --map "$SRC/tests/data/same/$game-clean.txt" -q
>   for file in "$SRC/tests/data/same/$game"-*; do gamectl verify $game-clean.txt.json --map "$file" -q; done
> done
# Every number and square counts, hidden or not.
$ differs() { sed "$2" "$SRC/tests/data/same/$1-clean.txt" | gamectl verify $1-clean.txt.json --map - | grep -q 'not the assigned one' || echo "$2"; }
$ for edit in 1s/4/5/ 2s/0/5/ '1s/4 1 1/1 1 4/' 4s/3/4/ 7s/3/4/; do differs ninja "$edit"; done
$ for edit in s/30/31/ s/:3$/:5/ s/ZN/ZH/ s/ZN/NZ/ s/OR/OO/ '/Map$/,$s/D/T/'; do differs oregon "$edit"; done
$ differs oregon '$a A note'
$a A note

## a-dropped-row-is-noticed
$ for file in "$SRC"/tests/data/noticed/oregon-row-*; do gamectl new oregon "$file" --format '{x} {y} {messages}'; done
3 3 Line 6 of the map looks like a row, but is left out, as the grid is a whole square without it. Make the grid larger, or put # before the line.
3 3 Line 5 of the map looks like a row, ...
$ notice() { printf "$1" | gamectl new oregon - --format '{messages}' | cut -c1-6; }; grid='ZBH\nRRN\nECX\n'
$ for map in "Food: 9\nNnn\n$grid" "Food: 9\nNNGN\n\n$grid" "Food: 9\n$grid\nN N G N" "Food: 9\n$grid\nNN" "Food: 9\n${grid}N n n"; do notice "$map"; done | xargs
Line 2 Line 2 Line 6 Line 6 Line 5
$ for note in End Oregon Notes 'The end' '# Nnn'; do notice "Food: 9\nMap\n$grid\n$note"; done | xargs
- - - - -

## no-game-takes-the-others-map
$ cd "$SRC/tests/data"; for file in same/* noticed/*; do
>   game=$(basename "${file%%-*}"); other=$([ $game = ninja ] && echo oregon || echo ninja)
>   gamectl new $other "$file" 2>&1 | grep -q "this is a map for $game, not $other" || echo "$file"
> done

## accepted-maps-keep-their-meaning
# What the first release gave for these maps: a stored match is replayed from its text.
$ export GAMED_PLUGIN_PATH=p; "$SRC/tests/support/build-plugin.sh" p/words.so tests/plugins/words.c -I"$SRC/tests/frozen/third"
$ printf '```\n(1) 2\n1.0 2e1 +3\n>4 [5] |6| // 7\n-----\n```\nA note\v8' | gamectl new words - --seed 1
rolled 465
3: 1.0 2e1 +3
4: >4 [5] |6| // 7
5: -----
6: ```
7: A note...8

Roll?
$ printf 'Health: 50\nMap Size: 3\n(Food: 9)\nMapSize:2\nViewPort:1\nFood:7\nZN\nNX' | gamectl new oregon - --format '{food} {x}'
7 2
$ printf '4 1 7\nFOOD\nZ end\nGo on\nnnnX' | gamectl new oregon - --set viewport=9 --format '{viewport.1} {x} {y}'
OUOOUOOOO 4 4
$ { echo '(9,9) (9,9)'; echo '{\rtf1'; cat "$SRC/tests/data/same/ninja-clean.txt"; } | gamectl new ninja - --format '{map.0}'
4s,1s,3s

## an-outside-game-gets-the-tidied-map
$ export GAMED_PLUGIN_PATH=p; "$SRC/tests/support/build-plugin.sh" p/words.so tests/plugins/words.c -I"$SRC/tests/frozen/third"
$ play() { printf "$1" | gamectl new words - --seed 1 --format '{messages}' && gamectl move roll --format '{messages}'; }
$ play '\n1 20 -3\n'; play '> ```\n> (1.0, 2e1, -3.0)\n> ```'
rolled 465,2: 1 20 -3
rolled 519
rolled 465,2: 1 20 -3
rolled 519
$ gamectl export >match; echo 1 20 -3 | gamectl verify match --map - -q; echo '> 1 20 -3' | gamectl verify match --map - -q
$ echo 1 2e1 -3 | gamectl verify match --map -
...its map is not the assigned one
[1]

## a-game-that-reads-the-text-itself-gets-it-as-written
$ export GAMED_PLUGIN_PATH=p; "$SRC/tests/support/build-plugin.sh" p/words.so tests/plugins/words.c -DRAW
$ echo '> 1' | gamectl new words -
gamectl: standard input: found '>'
[1]

## limits
$ grid() { awk -v n=$1 'BEGIN { for (y = 1; y <= n; y++) { row = ""; for (x = 1; x <= n; x++) row = row (x + y == 2 ? "Z" : x + y == 2 * n ? "X" : "N"); print row } }'; }
$ { echo 256 101 1000000; grid 256; } | gamectl new oregon - --format '{x} {food}'
256 1000000
$ { echo Health: 9; grid 256 | sed "s/./'&', /g; s/.*/> [&]/"; } | gamectl new oregon - --format '{x} {food}'
256 9
$ { echo Food: 9; grid 600; } | gamectl new oregon -
...line 2: found rows of more than 258 squares...
[1]
$ { echo Food: 9; grid 2; yes A note | head -2000; } | gamectl new oregon -
...line 1260: found more than 1258 lines below the settings...
[1]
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
gamectl: /dev/zero is over the limit of 1 MiB...
[1]
