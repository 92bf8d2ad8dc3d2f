#!/usr/bin/env bash
# idempotent.sh FILE FLAG... fails unless the passes that the flags name give the
# same output on every run, and change nothing when they run again.
set -euo pipefail
file=$1
shift

once=$(reshape-opt "$file" "$@")
twice=$(reshape-opt "$file" "$@" "$@")
diff -u <(echo "$once") <(echo "$twice")
