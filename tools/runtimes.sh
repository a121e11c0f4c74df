#!/usr/bin/env bash
# runtimes.sh find|fetch godot4|dotnet: prints the path of a program that exports are tested in and Debian 12 lacks.
#
# One that is named in GODOT4 or is on the PATH comes first. Failing that, `fetch` unpacks one into the user's cache,
# which leaves the system's packages alone. Exits with 1 if there is none.
set -euo pipefail
export DOTNET_CLI_TELEMETRY_OPTOUT=1
cache=${XDG_CACHE_HOME:-$HOME/.cache}/sandtable/runtimes

find_godot4() {
    local program
    for program in "${GODOT4:-}" godot4 godot "$cache/godot4/godot4"; do
        if [[ $("$program" --headless --version 2>/dev/null) == 4.* ]]; then
            command -v "$program"
            return
        fi
    done
    return 1
}

# Debian sid's package, with everything down to its C library, and a script that starts it through sid's loader.
fetch_godot4() {
    local folder=$cache/godot4 mirror package loader
    # shellcheck disable=SC2016 # The variable is apt's.
    mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)
    [[ -n $mirror ]]
    rm -rf "$folder"
    mkdir -p "$folder"/apt/{lists/partial,archives/partial,none}
    touch "$folder/apt/status"
    echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror sid main" >"$folder/apt/sources.list"
    local apt=(apt-get -qq -o "Dir::State=$folder/apt" -o "Dir::State::status=$folder/apt/status"
        -o "Dir::Cache=$folder/apt" -o "Dir::Etc::SourceList=$folder/apt/sources.list"
        -o "Dir::Etc::SourceParts=$folder/apt/none")
    "${apt[@]}" update --error-on=any
    "${apt[@]}" install -y --download-only --no-install-recommends godot
    for package in "$folder"/apt/archives/*.deb; do
        dpkg-deb -x "$package" "$folder/root"
    done
    rm -r "$folder/apt"
    loader=$(find "$folder/root/usr/lib" -name 'ld-linux*' -type f -print -quit)
    printf '#!/usr/bin/env bash\nexec %q --library-path %q %q "$@"\n' \
        "$loader" "${loader%/*}:${loader%/*}/pulseaudio" "$folder/root/usr/bin/godot" >"$folder/godot4"
    chmod +x "$folder/godot4"
}

find_dotnet() {
    local program
    for program in dotnet "$cache/dotnet/lib/dotnet/dotnet"; do
        if [[ $("$program" --list-sdks 2>/dev/null) =~ (^|$'\n')([89]|[1-9][0-9])\. ]]; then
            command -v "$program"
            return
        fi
    done
    return 1
}

fetch_dotnet() {
    rm -rf "$cache/dotnet"
    micromamba create --yes --quiet --prefix "$cache/dotnet" --override-channels --channel conda-forge dotnet-sdk
}

case ${1:-}-${2:-} in
find-godot4 | find-dotnet)
    "find_$2"
    ;;
fetch-godot4 | fetch-dotnet)
    mkdir -p "$cache"
    # Several checkouts share the cache.
    exec 9>"$cache/$2.lock"
    flock 9
    "find_$2" && exit
    echo "Fetching $2 into $cache" >&2
    "fetch_$2" >&2
    "find_$2"
    ;;
*)
    echo "Usage: runtimes.sh find|fetch godot4|dotnet" >&2
    exit 2
    ;;
esac
