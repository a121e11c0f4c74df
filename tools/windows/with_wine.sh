#!/usr/bin/env bash
# with_wine.sh COMMAND...: runs a command that starts many Windows programs, in the Wine prefix that WINEPREFIX names.
set -euo pipefail
# Wine would otherwise offer to download .NET and a browser, and wait in a dialog after a crash.
export WINEDEBUG=-all WINEDLLOVERRIDES='mscoree=;mshtml=;winemenubuilder.exe=;winedbg.exe=' LC_ALL=C.UTF-8
[[ -n ${DISPLAY:-} ]] || exec xvfb-run --auto-servernum "$0" "$@"
mkdir -p "$WINEPREFIX"
# Wine's services keep the output of whatever starts them open, and ctest would wait for that.
wineserver --persistent || true
trap 'wineserver --kill' EXIT
wine wineboot >/dev/null 2>&1
wine winecfg -v win10
"$@"
