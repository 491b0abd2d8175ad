#!/usr/bin/env bash
# Builds HEAD in a new clone with an empty cache. That weft must pass an
# execution test, and write the same object with no environment as this one.
# Its release must equal this checkout's, and outlive the clone and the cache.
set -euo pipefail

checkout=$(readlink -f "$(dirname "$0")/../..")
(cd "$checkout" && ./bazelw build //:weft //:release)

scratch=$(mktemp -d)
clone=$scratch/weft
export XDG_CACHE_HOME=$scratch/cache
git clone --quiet "file://$checkout" "$clone"
cd "$clone"
remove_clone() {
  (cd "$clone" && ./bazelw shutdown)
  chmod -R u+w "$XDG_CACHE_HOME"
  rm -rf "$clone" "$XDG_CACHE_HOME"
}
trap '[[ ! -d $clone ]] || remove_clone; rm -rf "$scratch"' EXIT
./bazelw test //:weft //tests/execution:basic/saxpy.{native,emulated}
./bazelw build //:release
cmp bazel-bin/weft.tar.gz "$checkout/bazel-bin/weft.tar.gz"
./bazelw run //:install -- "$scratch/prefix"

cd "$scratch"
compile=(-O2 -I"$clone" -c "$clone/tests/execution/basic/saxpy.c")
env -i "$clone/bazel-bin/weft" "${compile[@]}" -o fresh.o
"$checkout/bazel-bin/weft" "${compile[@]}" -o here.o
cmp fresh.o here.o

remove_clone
env -i prefix/bin/weft -O2 prefix/share/doc/weft/examples/blobs.c -lm -o blobs
./blobs
