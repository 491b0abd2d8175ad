#!/usr/bin/env bash
# Runs one of the checkers that need no build on all its files, or with `format`
# rewrites the sources in the project's style.
#
#   lint.sh clang-format|buildifier|shellcheck|ruff|mypy|format
set -euo pipefail

cd "$(dirname "$0")/.."
PATH=${XDG_CACHE_HOME:-$HOME/.cache}/weft/toolchain/bin:$PATH

files() { git ls-files -z --cached --others --exclude-standard -- "$@"; }

# Formatting would move the line-sensitive comments of the C test programs.
on_c() { files '*.cpp' '*.h' {benchmarks,examples,tests/execution/harness}'/*.c' | xargs -0 "$@"; }
on_bazel() { files '*BUILD' '*.bzl' '*WORKSPACE' | xargs -0 "$@"; }

case ${1-} in
clang-format) on_c clang-format --dry-run -Werror ;;
buildifier)
  # These warnings ask for rule sets that only later Bazel releases use.
  on_bazel buildifier -mode=check -lint=warn \
    -warnings=-native-cc-common,-native-cc-info,-native-sh-binary,-native-sh-library,-native-sh-test
  ;;
shellcheck) files '*.sh' bazelw .ci | xargs -0 shellcheck --external-sources ;;
ruff) ruff check && ruff format --check ;;
mypy) files '*.py' ':!*_test.py' | xargs -0 mypy ;;
format)
  on_c clang-format -i
  on_bazel buildifier
  ruff format
  ;;
*)
  echo "usage: $0 clang-format|buildifier|shellcheck|ruff|mypy|format" >&2
  exit 2
  ;;
esac
