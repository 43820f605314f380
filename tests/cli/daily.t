# The game of the day. It is about noon in the first zone, so no test runs across midnight.

## new-makes-it-once-and-then-takes-it-up
$ export TZ=XYZ$(($(date -u +%-H) - 12)); today=oregon-$(date +%F)
$ test "$(gamectl new oregon --daily --format '{match} {turn}')" = "$today 0"
$ test "$(gamectl export --format '{seed} {map}')" = "$(gamectl generate oregon --seed "$(date +%Y%m%d)" --format '{seed} {map}')"
$ gamectl hint | gamectl move -q -; gamectl new ninja -q
$ test "$(gamectl new oregon --daily -d)" = "$today"; gamectl get game
ninja
$ printf '%s\n' 'new oregon --daily' show 'new ninja --daily' show | gamectl batch --format '{game} {turn}'; gamectl get match
oregon 1
oregon 1
ninja 0
ninja 0
ninja-2
$ gamectl new oregon --daily --format '{turn}'; gamectl get game; gamectl list -q | wc -l
1
oregon
3

## the-date-is-the-local-one
$ hour=$(date -u +%-H); for zone in XYZ$((hour - 12)) XYZ$((hour > 11 ? hour - 36 : hour + 12)); do
>   test "$(TZ=$zone gamectl new ninja --daily -d)" = "ninja-$(TZ=$zone date +%F)" || echo "$zone"; done
$ test "$(gamectl list -q | wc -l)" -gt 1

## it-is-the-same-for-everyone
$ gamectl new ninja --daily --seed 1; gamectl new ninja --daily --set hours=9; gamectl new ninja --daily --name mine
gamectl: --daily is the same for everyone, so it takes no --seed
gamectl: --daily is the same for everyone, so it takes no --set
gamectl: --daily is the same for everyone, so it takes no --name
[2]
$ gamectl generate ninja >map; gamectl new ninja map --daily
gamectl: give a map or --daily, not both
[2]
$ gamectl new nija --daily; gamectl list
gamectl: there is no game 'nija'...
