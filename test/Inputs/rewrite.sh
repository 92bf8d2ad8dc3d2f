#!/usr/bin/env bash
# rewrite.sh FILE [FLAG...] prints FILE after its script, or after the passes
# that the flags name. It fails unless the output parses, computes the same bits
# and has no dead op.
set -euo pipefail
file=$1
shift
(($#)) || set -- --transform-interpreter
after=$(mktemp)
trap 'rm "$after"' EXIT

reshape-opt "$file" --mlir-print-local-scope "$@" >"$after"
cat "$after"
reshape-check "$file" "$after" >&2
reshape-opt "$after" --mlir-print-local-scope \
  "--transform-preload-library=transform-library-paths=$(dirname "$0")/erase-dead-ops.mlir" \
  --transform-interpreter=entry-point=erase_dead_ops | diff -uB "$after" - >&2
