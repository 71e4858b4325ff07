#!/bin/sh
# Makes encodings/runs.jsonl and the report again. Delete that file first, or it only adds what is missing.
set -e
cd "$(dirname "$0")"
mkdir -p encodings
run() { ziggusat bench run "$@" --timeout 3 -o encodings/runs.jsonl; }

run towers-small --solvers varisat,cadical
run towers-small --encodings integer,bitvector --engines auto,native
run towers-large --encodings maximum,heights,pairwise,diagram --engines auto,native
run towers-large --encodings maximum --solvers varisat
run towers-large --encodings maximum --amo sequential,commander,product
run towers-large --encodings maximum --cardinality totalizer
run towers-large --encodings maximum --redundant false
run towers-hard --query unique --encodings maximum,heights,pairwise,diagram --engines auto,native
run towers-hard --query unique --encodings integer,bitvector
run npuzzle-large
run npuzzle-large --encodings address --redundant false
ziggusat bench report encodings/runs.jsonl --out-dir encodings
