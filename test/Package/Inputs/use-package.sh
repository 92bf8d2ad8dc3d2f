#!/usr/bin/env bash
# use-package.sh install|archive|fetch SOURCE_DIR
# use-package.sh released SOURCE_DIR COMMIT
# Takes the package as a user would, in a folder outside the checkout, and takes
# the reshapes out of the attention example with it.
set -euo pipefail
source_dir=$(realpath "$2")
build=$MLIR_RESHAPE_BUILD_DIR
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
cp -r "$source_dir/examples/embedding" "$source_dir/examples/attention.mlir" .
(cd "$source_dir" && cp -r --parents test/CAPI examples/from_c.c "$work")
prefix="$work/moved here"

# The installed package has to find MLIR by itself.
mlir_dir=${MLIR_DIR:?}
unset MLIR_DIR

# build_compiler SOURCE_DIR CMAKE_FLAG...
build_compiler() {
  cmake -S "$1" -B compiler -G Ninja "-DCMAKE_RUNTIME_OUTPUT_DIRECTORY=$work" "${@:2}"
  cmake --build compiler --parallel "$(nproc)"
} >&2

run_compiler() {
  ./tiny-compiler embedding/model.mlir 2>&1
  { ./tiny-compiler attention.mlir >compiled.mlir; } 2>&1
}

case $1 in
install)
  cmake --install "$build" --prefix "$work/installed" >&2
  mv installed "$prefix"
  ;;
released)
  rm -r embedding
  git -C "$source_dir" archive "$3:examples" embedding | tar -x
  cmake --install "$build" --prefix "$prefix" >&2
  ;;
archive)
  cpack --config "$build/CPackConfig.cmake" -B packed >&2
  mkdir "$prefix"
  tar -xzf packed/mlir-reshape-*.tar.gz -C "$prefix" --strip-components=1
  ;;
fetch)
  # A repository of the working tree, so that uncommitted changes are tested.
  git init -q -b main origin
  cp -r "$source_dir"/{CMakeLists.txt,cmake,include,lib,tools,transform-scripts} origin
  git -C origin add .
  git -C origin -c user.name=test -c user.email=test@localhost commit -qm Snapshot
  cp "$source_dir/test/Package/Inputs/FetchContent.cmake" CMakeLists.txt
  build_compiler . "-DURL=file://$work/origin" "-DMLIR_DIR=$mlir_dir" \
    -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=32 \
    -DMLIR_RESHAPE_LINK_STATIC=ON
  if ldd tiny-compiler | grep libMLIR >&2; then
    exit 1
  fi
  run_compiler
  reshape-check attention.mlir compiled.mlir
  exit
  ;;
esac

if grep -rIF -e "$source_dir" -e "$build" "$prefix" >&2; then
  echo "the package names the checkout" >&2
  exit 1
fi

build_compiler embedding "-DCMAKE_PREFIX_PATH=$prefix"
run_compiler
"$prefix/bin/reshape-check" attention.mlir compiled.mlir

cp "$prefix/share/mlir-reshape/transform-scripts/library.mlir" .
simplify=(--transform-preload-library=transform-library-paths=library.mlir
  --transform-interpreter=entry-point=reshape_simplify attention.mlir)
mlir-opt --load-dialect-plugin "$prefix"/lib*/MLIRReshapePlugin.so "${simplify[@]}" -o plugin.mlir
"$prefix/bin/reshape-opt" "${simplify[@]}" | diff plugin.mlir - >&2
{ ./tiny-compiler --keep-reshapes plugin.mlir >/dev/null; } 2>&1
"$prefix/bin/reshape-check" attention.mlir plugin.mlir
"$prefix/bin/reshape-lsp-server" --version >&2

cmake -S test/CAPI -B c-host -G Ninja "-DCMAKE_PREFIX_PATH=$prefix" >&2
cmake --build c-host >&2
c-host/reshape-c-host
c-host/reshape-from-c
