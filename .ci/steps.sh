# shellcheck shell=bash
# Runs and counts the checks of the scripts beside this file.

cd "$(dirname "${BASH_SOURCE[0]}")/.." || exit
./bazelw version >/dev/null || exit # Installs the toolchain.

passed=0
failures=()

# check NAME COMMAND...
check() {
  echo "== $1"
  if "${@:2}"; then
    passed=$((passed + 1))
  else
    failures+=("$1")
  fi
}

# check_tests NAME ARGUMENTS...: runs `./bazelw test`, and counts each test.
check_tests() {
  echo "== $1"
  local log status failed
  log=$(mktemp)
  ./bazelw test --keep_going --test_summary=short --color=no --curses=no \
    --show_progress_rate_limit=30 "${@:2}" | tee "$log"
  status=${PIPESTATUS[0]}
  passed=$((passed + $(grep -cE '^//\S+ .*PASSED in' "$log")))
  mapfile -t failed < <(grep -E '^//\S+ .*(FAILED|TIMEOUT|NO STATUS)' "$log" | cut -d ' ' -f 1)
  rm "$log"
  if ((status != 0)); then
    failures+=("${failed[@]:-$1}")
  fi
}

finish() {
  local failure
  for failure in "${failures[@]}"; do
    echo "FAILED: $failure"
  done
  echo "$passed passed, ${#failures[@]} failed"
  exit $((${#failures[@]} > 0))
}
