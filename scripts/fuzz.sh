#!/usr/bin/env bash
# scripts/fuzz.sh [SECONDS] [TARGET...]: fuzzes each target for SECONDS (default 600), one per core.
# The Rust targets run under AddressSanitizer, and need `cargo install cargo-fuzz --locked`. The
# `declarations` target is JavaScript, and needs `npm run build`.
set -euo pipefail
cd "$(dirname "$0")/.."

seconds=${1:-600}
[[ $seconds =~ ^[1-9][0-9]*$ ]] || { echo "SECONDS must be a positive integer, not $seconds" >&2; exit 2; }
targets=("${@:2}")
[ ${#targets[@]} -gt 0 ] || mapfile -t targets < <(cargo fuzz list; echo declarations)

# Sanitizers are unstable in rustc; this allows them without a nightly toolchain.
export RUSTC_BOOTSTRAP=1
export seconds

# The default of one codegen unit makes the build several times slower.
run_cargo_fuzz() { cargo fuzz "$1" --debug-assertions --codegen-units 16 "${@:2}"; }

# Each batch has a new seed, which it prints.
fuzz_declarations() {
  local deadline=$((SECONDS + seconds))
  while ((SECONDS < deadline)); do
    node __test__/support/cli-fuzz.js "$SRANDOM" 20000 || return
  done
}

fuzz_target() {
  local log=fuzz/target/logs/$1.log
  # By default inputs lengthen so slowly that a short run never fills a SIMD block.
  local flags=(-max_total_time="$seconds" -max_len=1500 -len_control=0 -dict=fuzz/tokens.dict)
  local command=(run_cargo_fuzz run "$1" -- "${flags[@]}")
  [ "$1" != declarations ] || command=(fuzz_declarations)
  if "${command[@]}" >"$log" 2>&1; then echo "ok      $1: $(tail -n 1 "$log")"
  else echo "FAILED  $1: see $log"; return 1; fi
}

[ "${targets[*]}" = declarations ] || run_cargo_fuzz build
mkdir -p fuzz/target/logs
export -f run_cargo_fuzz fuzz_declarations fuzz_target
printf '%s\n' "${targets[@]}" | xargs -P "$(nproc)" -I{} bash -c 'fuzz_target {}'
