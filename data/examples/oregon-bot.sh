#!/bin/sh
# Plays oregon from the view alone:  gamectl eval oregon --bot oregon-bot.sh
# It guesses the food needed from each square to the top left corner, steps where the price plus
# that guess is least, and raises the guess of the square it leaves, so a dead end loses its charm.
# It needs a viewport of 3 or more.

# Sets $value to a field of the view.
field() {
    value=${view#*\""$1"\":}
    value=${value%%[,\}]*}
}

# consider MOVE X Y LETTER
consider() {
    case $4 in
    O) return ;;
    Z) price=-1000 ;;
    H) price=-5 ;;
    U) price=3 ;;
    B | C) price=5 ;;
    G | F | T) price=10 ;;
    D) price=15 ;;
    R) price=20 ;;
    *) price=0 ;;
    esac
    [ "$price" -lt "$food" ] || price=40
    eval "guess=\${guess_${match}_$2_$3:-$((3 * ($2 + $3)))}"
    if [ $((price + guess)) -lt "$least" ]; then least=$((price + guess)) best=$1 facing=$4; fi
}

match=0 guess=0
while IFS= read -r view; do
    field turn && [ "$value" -eq 0 ] && match=$((match + 1))
    case $view in
    *'"what":"river"'*) echo cross && continue ;;
    *'"what":"hare"'* | *'"what":"elk"'*) echo hunt && continue ;;
    *'"what":'*) # a beast: back away if it was a surprise, and weigh it like any other square
        if [ "$facing" = U ]; then echo retreat; else echo hunt; fi
        continue
        ;;
    esac
    field food && food=$value
    field x && x=$value
    field y && y=$value

    # In the viewport's text, the squares above and below are one row's length from the player.
    rows=${view#*\"viewport\":\[\"}
    before=${rows%%@*} after=${rows#*@} row=${rows%%\"*} gap='??'
    while [ -n "$row" ]; do row=${row#?} gap="$gap?"; done
    # shellcheck disable=SC2295 # the gap is a pattern
    above=${before%$gap} below=${after#$gap}

    least=1000000
    consider up "$x" $((y - 1)) "${above#"${above%?}"}"
    consider left $((x - 1)) "$y" "${before#"${before%?}"}"
    consider down "$x" $((y + 1)) "${below%"${below#?}"}"
    consider right $((x + 1)) "$y" "${after%"${after#?}"}"
    eval "guess_${match}_${x}_$y=$((least + 3))"
    echo "$best"
done
