#!/usr/bin/env bash
# Lints the Lua and JavaScript that exports include and the benchmarks' Lua, and checks the types of the crew's source
# and of the design document's script.
set -euo pipefail
cd "$(dirname "$0")/.."

luacheck --quiet --codes resources/runtimes tests/bench

# eslint takes no pattern for globals, so the placeholders are listed.
placeholders=$(grep -rhoE --include='*.js' --include='*.mjs' '\w*__[A-Z][A-Za-z0-9]*__\w*' resources/runtimes | sort -u | paste -sd ,)
# Only Debian's own build of Node looks in the folder where Debian keeps eslint's modules.
NODE_PATH=/usr/share/nodejs eslint --format unix --max-warnings 0 --ext .js,.mjs --global "$placeholders" \
    resources/runtimes

for project in whole html; do
    NODE_PATH=/usr/share/nodejs tsc --project "resources/runtimes/$project"
done
