#!/bin/sh
# Runs the module that PYTHON_MODULE names, with the toolchain's Python.
exec "$WEFT_TOOLCHAIN_DIR/bin/python3" -B -m "$PYTHON_MODULE" "$@"
