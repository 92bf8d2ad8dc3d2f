#!/usr/bin/env bash
# interior.sh N FILE fails if FILE has more than N interior reshapes.
set -euo pipefail
script=$(dirname "$0")/count-interior.mlir

count=$(reshape-opt "$2" -o /dev/null \
  "--transform-preload-library=transform-library-paths=$script" \
  --transform-interpreter=entry-point=__reshape_count_interior 2>&1 |
  grep -oP '(?<=__reshape_count )\d+')
echo "$count interior reshapes"
((count <= $1))
