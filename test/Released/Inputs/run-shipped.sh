#!/usr/bin/env bash
# run-shipped.sh SOURCE_DIR COMMIT runs each script of that commit on the
# attention example, with the library of that commit, and compares the results.
set -euo pipefail
payload=$1/examples/attention.mlir
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
git -C "$1" archive "$2:transform-scripts" | tar -x -C "$work"

for script in "$work"/*.mlir; do
  [[ $script != */library.mlir ]] || continue
  reshape-opt "$payload" -o "$work/out" \
    "--transform-preload-library=transform-library-paths=$work/library.mlir,$script" \
    --transform-interpreter
  reshape-check "$payload" "$work/out"
done
