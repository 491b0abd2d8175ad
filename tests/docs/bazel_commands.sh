#!/usr/bin/env bash
# Has Bazel analyse the targets of each `./bazelw` command in the manual. A test
# cannot start Bazel on its own checkout, and some of these run for an hour.
set -euo pipefail

cd "$(dirname "$0")/../.."
grep -ohE '\./bazelw (build|run|test) [^`#|]*' ./*.md docs/*.md |
  grep -oE ' //[^ ]*' | sort -u | xargs ./bazelw build --nobuild
