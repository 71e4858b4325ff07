#!/bin/sh
# Makes encodings/runs.jsonl and the report again. Delete that folder first, or it only adds what is missing.
set -e
cd "$(dirname "$0")"
mkdir -p encodings
run() { ziggusat bench run "$@" --shuffle 1 --repeats 2 --timeout 5 -o encodings/runs.jsonl; }

run towers-huge --encodings bounded,maximum,heights --solvers varisat
run towers-huge --encodings bounded --solvers cadical
run towers-huge --encodings bounded --solvers varisat --amo sequential,commander,product
run towers-huge --encodings bounded --solvers varisat --cardinality totalizer
run towers-huge --encodings bounded --solvers varisat --redundant false

run towers-sums --encodings bounded,maximum,heights --solvers varisat
run towers-sums --encodings bounded --solvers cadical
run towers-sums --encodings bounded --solvers varisat --cardinality totalizer

run npuzzle-hard --encodings corners,address,slack --settings in-order
run npuzzle-hard --encodings corners --settings default

# The encodings that are too slow for those suites, and the only questions whose answer is a refutation.
run towers-hard --query unique --encodings bounded,maximum,heights,pairwise,diagram --solvers varisat
run towers-hard --query unique --encodings integer,bitvector
run npuzzle-small --settings default

ziggusat bench report encodings/runs.jsonl --out-dir encodings
