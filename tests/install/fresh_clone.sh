#!/usr/bin/env bash
# Builds HEAD in a new clone with an empty cache. That weft must pass an
# execution test, and write the same object with no environment as this one.
set -euo pipefail

checkout=$(readlink -f "$(dirname "$0")/../..")
(cd "$checkout" && ./bazelw build //:weft)

scratch=$(mktemp -d)
clone=$scratch/weft
export XDG_CACHE_HOME=$scratch/cache
git clone --quiet "$checkout" "$clone"
cd "$clone"
trap 'cd "$clone" && ./bazelw shutdown; chmod -R u+w "$scratch"; rm -rf "$scratch"' EXIT
./bazelw test //:weft //tests/execution:basic/saxpy.{native,emulated}

cd "$scratch"
compile=(-O2 -I"$clone" -c "$clone/tests/execution/basic/saxpy.c")
env -i "$clone/bazel-bin/weft" "${compile[@]}" -o fresh.o
"$checkout/bazel-bin/weft" "${compile[@]}" -o here.o
cmp fresh.o here.o
