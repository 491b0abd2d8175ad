#!/usr/bin/env bash
# Builds a program with and without weft's vectorizer, runs both, and shows the gain.
#
#   demo.sh WEFT FILE.c
set -euo pipefail
shopt -s inherit_errexit

weft=$1 source=$2
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

build() {
  local program=$1
  shift
  echo "\$ weft -O3 -march=native $* $source -lm -o $program"
  "$weft" -O3 -march=native "$@" "$source" -lm -o "$scratch/$program"
}

# Prints the fewest microseconds of three runs, and keeps the program's output.
best_time() {
  local start
  for _ in 1 2 3; do
    start=${EPOCHREALTIME//[.,]/}
    "$scratch/$1" >"$scratch/$1.txt"
    echo $((${EPOCHREALTIME//[.,]/} - start))
  done | sort -n | head -n 1
}

build with-weft -Rpass=weft
build without-weft -fno-weft
with=$(best_time with-weft)
without=$(best_time without-weft)

echo "\$ ./with-weft"
cat "$scratch/with-weft.txt"
cmp "$scratch/with-weft.txt" "$scratch/without-weft.txt"
tenths=$(((without * 10 + with / 2) / with))
printf '\nwithout weft %5d ms\nwith weft    %5d ms    %d.%dx as fast, with the same output\n' \
  $((without / 1000)) $((with / 1000)) $((tenths / 10)) $((tenths % 10))
