#!/usr/bin/env bash
# Links programs to the shared library of each release, and runs them on today's. Run it as ./dev ports released.
set -euo pipefail
cd "$(dirname "$0")/../.."
root=$PWD new=$PWD/build/src/sim
for release in 0.1.0:4e495b4 0.2.0:88a8b25; do
    version=${release%:*} old=$root/build/released/${release%:*}
    mkdir -p "$old"
    git -C "$root" archive "${release#*:}" | tar -x -C "$old"
    cmake -S "$old" -B "$old/build" -G Ninja -DTARN_VIEWER=OFF -DBUILD_SHARED_LIBS=ON -DTARN_INSTALL=OFF >/dev/null
    cmake --build "$old/build" >/dev/null
    cd "$old/tests/compatibility/$version"
    for source in ./*.c "$old"/examples/{floating_box,wake,open_sea,dam_break}.c; do
        [[ -f $source ]] || continue
        cc -std=c11 -I"$old/src/sim/include" "$source" -L"$old/build/src/sim" -ltarn -lm -o program
        LD_LIBRARY_PATH=$new ldd program | grep -F "$new/libtarn.so.0" >/dev/null
        LD_LIBRARY_PATH=$new LD_BIND_NOW=1 ./program >/dev/null
        echo "$version: ${source##*/} runs"
    done
done
