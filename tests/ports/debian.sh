#!/usr/bin/env bash
# Puts the tracked files on a minimal Debian of their own, under build/, and there opens ./dev run on
# each kind of desktop. Debian 12 runs all of CI too. The system is kept for next time, and the copy is not.
# Run it as ./dev ports.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
case $1 in
debian12) suite=bookworm ;;
debian13) suite=trixie ;;
esac
system=$root/build/$1

if [[ ! -f $system/ready ]]; then
    rm -rf "$system"
    mkdir -p "$system"
    debootstrap --variant=minbase "$suite" "$system" >"$system.log"
    touch "$system/ready"
fi
# It finds and trusts the same servers as this system does.
cp /etc/resolv.conf "$system/etc/"
cp /etc/ssl/certs/ca-certificates.crt "$system/etc/host-certificates.crt"
rm -rf "$system/tarn"
mkdir "$system/tarn"
git -c safe.directory="$root" -C "$root" ls-files -z | tar -C "$root" --null -T - -c | tar -C "$system/tarn" -x

# The mounts and the processes end with their namespaces.
# shellcheck disable=SC2016 # the inner shells expand these
unshare --mount --pid --fork sh -ec 'mount -t proc proc "$0/proc"; mount --rbind /dev "$0/dev"; exec chroot "$0" "$@"' "$system" \
    env -i PATH=/usr/sbin:/usr/bin HOME=/root NODE_EXTRA_CA_CERTS=/etc/host-certificates.crt SUITE="$suite" bash -ec '
        cd /tarn
        time ./dev run --version
        if [[ $SUITE == bookworm ]]; then
            time .ci/run
        fi
        source third_party/packages.sh
        install_debian $(packages debian desktop) $(packages debian video) weston || true
        python3 -B tests/ports/desktops.py -v'
