# eval: ranks, gaps, the shape of a row, and spreadsheets.

## equal-bots-share-a-rank
$ grade() { gamectl eval ninja --bot 'yes exit' --bot :random --bot 'yes  exit' --bot :random --bot :hint --seeds 1..5 "$@"; }
$ grade --summary --format '{rank} {bot}'
1 :hint
2 :random
2 :random
4 yes exit
4 yes  exit
$ grade | awk 'NR > 1 && NR < 7 { print $1 }' | xargs
1 2 2 4 4

## a-gap-in-score
# Neither bot wins, but one finds relics.
$ grade() { gamectl eval ninja --bot 'yes exit' --bot :random --seeds 1..40 "$@"; }
$ grade | sed -n 3p
   2       0    0.0%      0.0-8.8%     0.00         0  score, p<0.001  yes exit
$ grade --summary --format '{p_value} {score_p_value}' >two; cat two
- -
1 ...e-0...
# Three bots make three pairs.
$ grade --bot 'yes  exit' --summary --format '{p_value} {score_p_value}' | paste - two | awk 'NR == 2 { printf "%d %.3f\n", $1, $2 / $4 }'
1 3.000
