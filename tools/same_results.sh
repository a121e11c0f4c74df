#!/usr/bin/env bash
# same_results.sh FIRST SECOND...: compares what two builds make of every example. SECOND may be `wine PROGRAM`.
#
# Both run each scenario to its end, and print its hash and its changes of state. Both check and test each document, and
# export its code. Diagrams are left out, as they depend on the version of Graphviz.
set -euo pipefail
cd "$(dirname "$0")/.."
first=$1
second=("${@:2}")
results=$(mktemp -d)
trap 'rm -r "$results"' EXIT
compared=0
different=0

compare() {
    "$first" "$@" >"$results/first" 2>&1 &
    "${second[@]}" "$@" >"$results/second" 2>&1 </dev/null || echo "exit status $?" >>"$results/second"
    wait $! || echo "exit status $?" >>"$results/first"
    compared=$((compared + 1))
    cmp -s "$results"/{first,second} && return
    different=$((different + 1))
    echo "Different: $*"
}

names() {
    python3 -c 'import json, sys; [print(one["name"]) for one in json.load(open(sys.argv[1])).get(sys.argv[2], [])]' "$@"
}

for example in resources/examples/*.sandtable; do
    while read -r scenario; do
        compare run "$example" --scenario "$scenario" --json
    done < <(names "$example" scenarios)
    compare test "$example" --json
    compare check "$example" --json
    while read -r machine; do
        for target in lua cpp rpgmaker; do
            compare export "$example" --to $target --machine "$machine"
        done
    done < <(names "$example" machines)
done
echo "$different of $compared results differ."
((different == 0))
