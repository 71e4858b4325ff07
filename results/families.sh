#!/bin/bash
# Makes the measurements of families.md, in about six minutes. A line has the formula, the answer
# of the cadical program, and its user and system seconds.
folder=$(mktemp -d)
trap 'rm -r "$folder"' EXIT
TIMEFORMAT='%U %S'

# measure FAMILY SCALE ANSWERS LIMIT SEED...
measure() {
    local family=$1 scale=$2 answers=$3 limit=$4
    shift 4
    for seed in "$@"; do
        ziggusat bench family "$family" --scale "$scale" --seed "$seed" --out-dir "$folder" \
            > "$folder/written" || exit
        for answer in $answers; do
            local name=$family-scale$scale-seed$seed-$answer
            xz -dc "$folder/$name.cnf.xz" > "$folder/plain.cnf"
            { time (ulimit -t "$limit"; cadical -q -n "$folder/plain.cnf"); } > "$folder/log" 2>&1
            echo "$name $(grep '^s ' "$folder/log" || echo stopped) $(tail -n 1 "$folder/log")"
        done
    done
}

for scale in 1 2 3; do
    measure planning $scale 'sat unsat' 5 1 2 3
    measure cages $scale 'sat unsat' 3 1 2 3
    measure skyline $scale 'sat unsat' 3 1 2 3
done
measure planning 4 'sat unsat' 10 1 2 3
measure planning 5 unsat 20 1 2
measure planning 6 unsat 50 1 2
measure planning 7 unsat 90 1
measure cages 4 'sat unsat' 5 1 2 3
measure cages 5 'sat unsat' 12 1 3
measure cages 5 unsat 70 3
measure skyline 3 unsat 20 1
measure skyline 4 unsat 70 1
