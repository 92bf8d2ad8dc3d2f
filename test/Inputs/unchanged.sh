#!/usr/bin/env bash
# unchanged.sh FILE [FLAG...] runs the script in each part of FILE, or the passes
# that the flags name. It fails unless the diagnostics are the expected ones and
# the IR stays exactly as it was, with its locations.
set -euo pipefail
file=$1
shift
(($#)) || set -- --transform-interpreter

# A part whose script fails prints no IR, so this reads the dumps of the passes.
dump() {
  reshape-opt "$file" --split-input-file --verify-diagnostics -o /dev/null \
    --mlir-print-op-generic --mlir-print-local-scope --mlir-print-debuginfo "$@" 2>&1 |
    grep -v -e '^// -----//' -e '^$'
}
reshape-opt "$file" --split-input-file --verify-diagnostics "$@" -o /dev/null
before=$(dump "$@" --mlir-print-ir-before-all)
after=$(dump "$@" --mlir-print-ir-after-all)
diff -u <(echo "$before") <(echo "$after")
