#!/usr/bin/env bash
# Unpacks the release into a prefix: ./bazelw run //:install -- PREFIX
set -euo pipefail

if [[ $# != 1 || -z $1 || $1 == -* ]]; then
  echo "usage: ./bazelw run //:install -- PREFIX" >&2
  exit 2
fi
archive=$PWD/weft.tar.gz
cd "$BUILD_WORKING_DIRECTORY"
mkdir -p "$1"
cd "$1"
tar --extract --gzip --strip-components=1 --no-same-owner --no-overwrite-dir \
  --keep-directory-symlink <"$archive"
echo "Installed $PWD/bin/weft"
