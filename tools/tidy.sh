#!/usr/bin/env bash
# tidy.sh BUILD [FOLDER...]: runs clang-tidy on every source and test, or on those of the given folders.
#
# Nearly all of clang-tidy's time goes to Qt's and the standard library's headers. So each library's folder is checked as
# one translation unit, and is skipped if its preprocessed text has passed before. Names in anonymous namespaces must
# therefore differ within a library.
set -euo pipefail
cd "$(dirname "$0")/.."
build=$(realpath "$1")
shift
cache=${XDG_CACHE_HOME:-$HOME/.cache}/sandtable/tidy
# Subfolders that have a main() of their own.
programs='worker|deciding|exporter'
mkdir -p "$cache" "$build/tidy"

check() {
    local unit="$build/tidy/${1//\//-}.cpp" source sources key flags
    mapfile -t sources < <(find "$1" -mindepth 1 -regextype egrep -regex ".*/($programs)" -prune -o -name '*.cpp' -print | sort)
    mapfile -t flags <"$build/tidy/flags"
    for source in "${sources[@]}"; do
        echo "#include \"$PWD/$source\" // NOLINT(bugprone-suspicious-include)"
    done >"$unit"
    key=$({ clang-tidy-19 --version | head -n 2; cat .clang-tidy "${sources[@]}"; clang++-19 -E -P "${flags[@]}" "$unit"; } |
        sed "s|$build||g; s|$PWD||g" | sha256sum | cut -c 1-40)
    [[ ! -e $cache/$key ]] || return 0
    echo "clang-tidy $1"
    clang-tidy-19 --quiet --config-file=.clang-tidy --header-filter="^$PWD/(core|editor|app|tests)/" "$unit" \
        -- "${flags[@]}" 2> >(grep -v 'warnings\? generated' >&2)
    touch "$cache/$key"
}
export -f check
export build cache programs

folders=("$@")
((${#folders[@]})) || mapfile -t folders < <(find tests app editor core -path tests/data -prune -o -name '*.cpp' -printf '%h\n' |
    sed -E "/\/($programs)$/! s|^([^/]+/[^/]+)/.*|\1|" | sort -ru)
# shellcheck disable=SC2016 # $1 is for the inner shell.
printf '%s\0' "${folders[@]}" | xargs -0 -n 1 -P "${JOBS:-$(nproc)}" bash -euo pipefail -c 'check "$1"' _
