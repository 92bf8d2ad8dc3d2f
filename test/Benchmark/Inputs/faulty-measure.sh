#!/usr/bin/env bash
# reshape-measure, but the last negation in the IR that it writes is wrong.
set -euo pipefail
reshape-measure "$@"
if [[ ${1:-} == -o ]]; then
  sed -z -i 's/\(.*\)arith\.negf/\1math.absf/' "$2"
fi
