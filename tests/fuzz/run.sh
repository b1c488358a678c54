#!/usr/bin/env bash
# Run through `./run fuzz [SECONDS [TARGET...]]`. Corpora, logs and findings stay in build/fuzz.
set -euo pipefail
seconds=${1:-180}
shift || true

cmake --preset fuzz >/dev/null
cmake --build build/fuzz --target fuzzer
cd build/fuzz
fuzz() {
    mkdir -p "corpus/$1"
    local status=0
    tests/fuzz/fuzzer "--target=$1" "corpus/$1" "-max_total_time=$2" -timeout=20 "-artifact_prefix=$1-" >"$1.log" 2>&1 || status=1
    echo "$1: $(grep -E '^Done|^SUMMARY|^artifact_prefix' "$1.log" | tr '\n' ' ')"
    return $status
}
export -f fuzz
[[ $# -gt 0 ]] || mapfile -t targets < <(tests/fuzz/fuzzer)
printf '%s\n' "${targets[@]:-$@}" | xargs -P "$(nproc)" -I{} bash -c "fuzz {} $seconds"
