#!/bin/sh
# Runs one lit file. lit finds its configuration in the folder that prefixes
# the path, and resolves the rest against the configured source root.
exec "$WEFT_TOOLCHAIN_DIR/bin/lit" --verbose --workers=1 "tools/lit/$1"
