# shellcheck shell=bash
# The set-up that utils/run, utils/test and .ci/run share: install what is
# missing, configure, build. It prints to standard error and reads no input.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd -P)
build=$(realpath -m "${MLIR_RESHAPE_BUILD_DIR:-$root/build}")
cache=${XDG_CACHE_HOME:-$HOME/.cache}/mlir-reshape

debian_prefix=/usr/lib/llvm-22
debian_mlir=(libmlir-22-dev mlir-22-tools llvm-22-dev llvm-22-tools clang-22)
conda_prefix=$cache/conda
conda_mlir=(mlir=21 llvmdev=21 lit)
python_prefix=$cache/python
conda_python=(python=3.12 numpy ml_dtypes llvm-openmp pip scikit-build-core mypy
  'jaxlib=0.10.2=cpu*' jax einops)
# shellcheck disable=SC2034 # For utils/lint and .ci/run.
unity_build=(-DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=32)
PATH=$PATH:$conda_prefix/bin

say() { echo "mlir-reshape: $*" >&2; }

die() {
  say "error: $*"
  exit 1
}

have() { command -v "$1" >/dev/null; }

# Whether the prefix $1 holds all the parts of MLIR that the build needs.
has_mlir() {
  [[ -f $1/lib/cmake/mlir/MLIRConfig.cmake && -x $1/bin/mlir-opt &&
    -f $1/lib/cmake/llvm/LLVMConfig.cmake ]]
}

has_header() {
  [[ -f /usr/include/$1 || -f /usr/local/include/$1 ||
    -f $conda_prefix/include/$1 ]]
}

# Fails, having installed nothing, without root or if a package is unknown.
install_debian() {
  [[ $(id -u) == 0 ]] && have apt-get || return 1
  say "installing with apt-get: $*"
  # One unreachable source fails the update, but need not stop the install.
  apt-get update -qq >&2 || true
  DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -q --no-install-recommends "$@" >&2
}

# install_conda PREFIX PACKAGE...
install_conda() {
  local prefix=$1 verb=create
  shift
  have micromamba || return 1
  [[ -d $prefix/conda-meta ]] && verb=install
  say "installing from conda-forge into $prefix: $*"
  micromamba "$verb" -y -p "$prefix" -c conda-forge "$@" >&2
}

install_missing() {
  local debian=() conda=()
  need() { debian+=("$1") conda+=("$2"); }

  if [[ -n ${MLIR_DIR:-} ]]; then
    [[ -f $MLIR_DIR/MLIRConfig.cmake ]] ||
      die "MLIR_DIR is '$MLIR_DIR', which holds no MLIRConfig.cmake;" \
        "it should look like PREFIX/lib/cmake/mlir"
    have lit || have "$MLIR_DIR/../../../bin/lit" ||
      have "$debian_prefix/bin/lit" || need llvm-22-tools lit
  elif ! has_mlir "$debian_prefix"; then
    debian+=("${debian_mlir[@]}")
    has_mlir "$conda_prefix" || conda+=("${conda_mlir[@]}")
  fi
  [[ -n ${CXX:-} ]] || have c++ || need g++ cxx-compiler
  have cmake || need cmake cmake
  have ninja || need ninja-build ninja
  has_header gtest/gtest.h || need libgtest-dev gtest
  has_header gmock/gmock.h || need libgmock-dev gmock

  ((${#debian[@]} == 0)) || install_debian "${debian[@]}" ||
    ((${#conda[@]} == 0)) || install_conda "$conda_prefix" "${conda[@]}" ||
    die "could not install what the build needs. Do one of these, then try again:
  - on Debian 12 or later: sudo apt-get install ${debian[*]}
  - anywhere, without root: put micromamba on PATH (https://mamba.readthedocs.io);
    this script then takes from conda-forge: ${conda[*]}
  - with your own MLIR 21 or 22: export MLIR_DIR=PREFIX/lib/cmake/mlir"
}

# Installs the Python of the tests and the benchmark, with what they import.
install_python() {
  local stamp=$python_prefix/conda-meta/wanted.txt
  [[ -f $stamp && $(<"$stamp") == "${conda_python[*]}" ]] && return
  install_conda "$python_prefix" "${conda_python[@]}" </dev/null ||
    die "put micromamba on PATH (https://mamba.readthedocs.io), to install: ${conda_python[*]}"
  echo "${conda_python[*]}" >"$stamp"
}

# Prints the value of the variable $1 in the CMake cache.
cached() { sed -n "s/^$1:[A-Z]*=//p" "$build/CMakeCache.txt"; }

# Whether $build was configured for this checkout and the MLIR asked for, with
# programs that are still there.
is_configured() {
  [[ -f $build/build.ninja || -f $build/Makefile ]] &&
    [[ -f $build/CMakeCache.txt && $(cached CMAKE_HOME_DIRECTORY) -ef $root ]] &&
    [[ $(cached MLIR_DIR) -ef ${MLIR_DIR:-$(cached MLIR_DIR)} ]] || return 1
  local name path
  for name in CMAKE_COMMAND CMAKE_MAKE_PROGRAM CMAKE_CXX_COMPILER \
    MLIR_RESHAPE_CCACHE; do
    path=$(cached "$name")
    [[ $path == *-NOTFOUND ]] || have "$path" || return 1
  done
}

# configure [CMAKE_FLAG...] configures $build from scratch.
configure() {
  install_missing
  local mlir_dir=${MLIR_DIR:-} flags=()
  if [[ -z $mlir_dir ]]; then
    mlir_dir=$conda_prefix/lib/cmake/mlir
    has_mlir "$debian_prefix" && mlir_dir=$debian_prefix/lib/cmake/mlir
  fi
  # Any compiler works, but Clang gains most from the precompiled header.
  if [[ -z ${CXX:-} && $mlir_dir -ef $debian_prefix/lib/cmake/mlir ]] &&
    have clang++-22; then
    flags+=(-DCMAKE_C_COMPILER=clang-22 -DCMAKE_CXX_COMPILER=clang++-22)
  fi
  [[ $(/sbin/ldconfig -p) == *libomp.so.5* ]] ||
    flags+=("-DMLIR_RESHAPE_OPENMP=$python_prefix/lib/libomp.so")
  rm -rf "$build/CMakeCache.txt" "$build/CMakeFiles" "$build/build.ninja"
  cmake -S "$root" -B "$build" -G Ninja "-DMLIR_DIR=$(realpath "$mlir_dir")" \
    "${flags[@]}" "$@" >&2 || die "could not configure $build"
}

# set_up [TARGET] builds TARGET, or everything. Silent if there is no work.
set_up() {
  mkdir -p "$build"
  (
    # Several runs at once must not build over each other.
    flock 9
    is_configured || configure
    if [[ -f $build/build.ninja ]] &&
      [[ $("$(cached CMAKE_MAKE_PROGRAM)" -C "$build" -n "$@") == *"no work to do"* ]]; then
      exit
    fi
    say "building in $build"
    cmake --build "$build" --parallel "$(nproc)" --target "${1:-all}" >&2 9>&- ||
      die "the build failed"
  ) </dev/null 9>"$build/.lock"
}
