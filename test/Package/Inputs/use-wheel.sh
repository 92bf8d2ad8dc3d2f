#!/usr/bin/env bash
# use-wheel.sh wheel|git SOURCE_DIR
# Installs the Python package as a user would, outside the checkout, and runs the
# JAX example with it.
set -euo pipefail
# shellcheck source=utils/setup.sh
source "$2/utils/setup.sh"
install_python
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# A repository of the working tree, so that uncommitted changes are tested.
git init -q -b main origin
cp -r "$root"/{CMakeLists.txt,LICENSE,README.md,pyproject.toml} origin
cp -r "$root"/{cmake,include,lib,python,tools,transform-scripts} origin
git -C origin add .
git -C origin -c user.name=test -c user.email=test@localhost commit -qm Snapshot

"$python_prefix/bin/python" -m venv --system-site-packages --without-pip venv
pip() { venv/bin/python -m pip "$@" --no-index >&2; }
# To optimize the library would take most of the time.
building=(--no-build-isolation "-Ccmake.define.CMAKE_CXX_FLAGS_RELEASE=-O0 -DNDEBUG")
case $1 in
wheel)
  pip wheel "${building[@]}" --no-deps --wheel-dir wheels ./origin
  pip install wheels/mlir_reshape-*-py3-none-linux_*.whl
  ;;
git) pip install "${building[@]}" "git+file://$work/origin" ;;
esac

rm -rf origin
ls venv/lib/python*/site-packages/mlir_reshape
venv/bin/python -B "$root/examples/from_jax.py"
venv/bin/python -B "$root/test/Python/donate.py" 2>&1
