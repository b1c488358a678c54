#!/usr/bin/env bash
# Starts the programs in awkward places: an old system, a login node, and sessions whose display is not the one asked for.
# Arguments: the folder of the programs, the library that shows them 128 cores, and CMake's version. It needs a DISPLAY.
set -euxo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
export PATH="$1:$PATH"
many_cores=$2
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
export HOME=$scratch XDG_RUNTIME_DIR=$scratch
unset WAYLAND_DISPLAY XDG_SESSION_TYPE QT_QPA_PLATFORM OPENBLAS_NUM_THREADS OMP_NUM_THREADS

[[ $(phrasescope --version) == "$3" ]]
grep -qxF "version: $3" "$root/CITATION.cff"

# The toolchain has the oldest C library that the packages claim to run on.
oldest=$CONDA_PREFIX/x86_64-conda-linux-gnu/sysroot/lib64
LD_BIND_NOW=1 "$oldest/ld-linux-x86-64.so.2" --library-path "$oldest" "$1/phrasescope" --version

on_login_node() {
    ulimit -v $((4 << 20))
    exec env LD_PRELOAD="$many_cores" "$@"
}
head -n 300 "$root/resources/sample.jsonl" >rows.jsonl
(on_login_node phrasescope import p.phrasescope rows.jsonl)
(on_login_node phrasescope export p.phrasescope --what rows --out rows.parquet)

# It still works on several threads: four for 4 GiB, and the one that waits for an interrupt.
on_login_node phrasescope explore e.phrasescope rows.jsonl &
program=$!
threads=$(set +x; while grep -s Threads: /proc/$program/status; do sleep 0.02; done | cut -f2 | sort -n | tail -n 1)
wait $program
[[ $threads -ge 4 && $threads -le 8 ]]

if [[ -x $1/phrasescope-mpi ]]; then
    (on_login_node phrasescope-mpi run p.phrasescope --embedder random --extraction sentence)
fi

# The libraries load on one core, and the program then has all of them again.
mkfifo slow.jsonl
phrasescope import slow.phrasescope slow.jsonl &
program=$!
exec 3>slow.jsonl
diff <(grep Cpus_allowed: /proc/$program/status) <(grep Cpus_allowed: /proc/$$/status)
kill -KILL $program
exec 3>&-

status=0
QT_QPA_PLATFORM=wayland timeout 5 phrasescope p.phrasescope || status=$?
[[ $status -eq 124 ]] # the window opened on X, and stayed

refuses() {
    local status=0
    env -u DISPLAY "${@:2}" timeout 60 phrasescope p.phrasescope 2>errors || status=$?
    [[ $status -eq 1 ]] && grep -F "$1" errors
}
refuses "there is no display"
refuses "could not be opened with DISPLAY=$DISPLAY, QT_QPA_PLATFORM=unknown" DISPLAY="$DISPLAY" QT_QPA_PLATFORM=unknown
