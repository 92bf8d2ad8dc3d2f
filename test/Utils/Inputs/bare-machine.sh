#!/usr/bin/env bash
# bare-machine.sh SETUP_SCRIPT USER_ID [PROGRAM=EXIT_STATUS...]
# Runs the set-up's choice of packages on a mock machine that has no MLIR and
# only the named programs. Each of them prints its arguments.
set -euo pipefail
# shellcheck source=utils/setup.sh
source "$1"
debian_prefix=$PWD/absent
conda_prefix=$PWD/conda
user_id=$2
id() { echo "$user_id"; }
for program in "${@:3}"; do
  eval "${program%=*}() { echo \"ran ${program%=*} \$*\"; return ${program#*=}; }"
done
unset MLIR_DIR
PATH=$PWD/absent install_missing
