#!/usr/bin/env bash
# Prints a linker script that exports what some of LLVM's tools share with libLLVM.
#
#   symbols.sh FOLDER TOOL...
set -euo pipefail

cd "$1"
symbols=$(./llvm-nm --dynamic --just-symbol-name "${@:2}" | LC_ALL=C sort -u)
imported=$(sed -n 's/@LLVM_.*//p' <<<"$symbols")
# The tools' copies of inline functions and their statics must replace the library's.
inline=$(grep -x '_Z[^@]*' <<<"$symbols")
echo "EXTERN($imported)"
echo "VERSION { LLVM_21.1 { global: ${imported//$'\n'/; }; ${inline//$'\n'/; }; local: *; }; }"
