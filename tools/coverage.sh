#!/usr/bin/env bash
# coverage.sh BUILD: lists the lines of a think under `game` rules that no random machine reaches.
# The tests with machines of their own are left out, since they would hide what the generators miss.
set -euo pipefail
cd "$(dirname "$0")/.."

find "$1" -name '*.gcda' -delete
"$1/bin/engine-tests" random_machines_test -silent
"$1/bin/engine-tests" optimising_test -silent thePassesChangeNothing atEverySizeAroundTheEndOfAWord
gcovr --root . --filter 'core/compiler/(rules|passes)/' --filter 'core/vm/(assembler|interpreter|runner)' "$1"
