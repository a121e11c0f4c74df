#!/usr/bin/env bash
# fresh_debian.sh SUITE FOLDER [COMMAND]: tries the last commit in a clean Debian, as an ordinary user with sudo.
#
# It needs root and debootstrap. By default it runs the README's two commands, and then installs the package and runs an
# example with it. FOLDER is kept, so a second try is quicker, but no longer clean.
set -euo pipefail
suite=$1
root=$(realpath "$2")
command=${3:-'./dev run && ./dev test && ./dev package && sudo apt-get install -y -qq ./build/sandtable_*.deb &&
    sandtable test /usr/share/sandtable/examples/monster.sandtable'}

if [[ ! -e $root/home/designer ]]; then
    debootstrap --include=sudo,git,ca-certificates "$suite" "$root" "${DEBIAN_MIRROR:-http://deb.debian.org/debian}" >/dev/null
    cp /etc/hosts /etc/resolv.conf "$root/etc"
    # A package that starts a service must not do so here.
    printf '#!/bin/sh\nexit 101\n' | install /dev/stdin "$root/usr/sbin/policy-rc.d"
    chroot "$root" useradd --create-home --shell /bin/bash designer
    echo 'designer ALL=(ALL) NOPASSWD: ALL' >"$root/etc/sudoers.d/designer"
fi
git -C "$(dirname "$0")" bundle create --quiet "$root/tmp/sandtable.bundle" HEAD
chmod a+r "$root/tmp/sandtable.bundle"

# The mounts end with the command.
# shellcheck disable=SC2016 # These are for the inner shells.
unshare --mount bash -euc '
    mount --rbind /dev "$1/dev"
    mount -t proc proc "$1/proc"
    chroot "$1" su --login designer --command "git init -q -b main sandtable 2>/dev/null && cd sandtable &&
        git fetch -q /tmp/sandtable.bundle HEAD && git reset -q --hard FETCH_HEAD && $2"' _ "$root" "$command"
