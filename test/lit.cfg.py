"""Configuration of the lit suite. lit provides `config` and `lit_config`."""

import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import lit.formats

source = Path(config.source_dir)
build = Path(config.build_dir)
llvm_tools = Path(config.llvm_tools_dir)
corpus = source.parent / "shared" / "corpus"

config.name = "mlir-reshape"
config.test_format = lit.formats.ShTest()
config.suffixes = [".mlir", ".test"]
config.excludes = ["Inputs"]
config.test_source_root = str(source / "test")
config.test_exec_root = str(build / "test")

# conda-forge keeps FileCheck, not and split-file in libexec.
tool_dirs = [
    build / "bin",
    build / "libexec",
    llvm_tools,
    llvm_tools.parent / "libexec" / "llvm",
    Path(config.cmake).parent,
]
config.environment["PATH"] = os.pathsep.join(
    [*map(str, tool_dirs), config.environment["PATH"]]
)
# Tests of utils/run and of the package use this build.
config.environment["MLIR_RESHAPE_BUILD_DIR"] = str(build)
config.environment["MLIR_DIR"] = config.mlir_dir
config.environment["HOME"] = str(Path.home())
if "XDG_CACHE_HOME" in os.environ:
    config.environment["XDG_CACHE_HOME"] = os.environ["XDG_CACHE_HOME"]

paths = {
    "%root": source,
    "%build": build,
    "%mlir-include": config.mlir_include_dirs.split(";")[0],
    "%plugin": build / "lib" / "MLIRReshapePlugin.so",
    "%library": source / "transform-scripts" / "library.mlir",
    "%scripts": source / "transform-scripts",
    "%examples": source / "examples",
    "%utils": source / "utils",
    "%corpus": corpus,
    "%python": sys.executable,
    "%rewrite": source / "test" / "Inputs" / "rewrite.sh",
    "%unchanged": source / "test" / "Inputs" / "unchanged.sh",
    "%interior": source / "test" / "Inputs" / "interior.sh",
    "%idempotent": source / "test" / "Inputs" / "idempotent.sh",
}
config.substitutions += [(key, shlex.quote(str(path))) for key, path in paths.items()]

# `%exits N COMMAND` succeeds if the command exits with N.
config.substitutions.append(("%exits", """sh -c '"$@"; test $? -eq "$0"'"""))

# `%apply=OP` are the flags that run the entry point OP of Inputs/apply.mlir.
# `%lower` is mlir-opt with the passes that lower the output of cpu.mlir.
# These come first, as they use the paths.
apply = (
    "--transform-preload-library=transform-library-paths=%root/test/Inputs/apply.mlir "
    "--transform-interpreter=entry-point"
)
lower = r"xargs -d '\n' -a %scripts/cpu-lowering.txt mlir-opt"
config.substitutions[:0] = [("%apply", apply), ("%lower", lower)]

# `%memcheck COMMAND` fails on a use after free.
memcheck = "env" if config.sanitized else "valgrind -q --error-exitcode=1"
config.substitutions.append(("%memcheck", memcheck))

config.available_features.add(f"mlir-{config.mlir_version}")
if corpus.is_dir():
    config.available_features.add("corpus")
# The releases, whose scripts and example must go on working.
releases = {"%release-1": "b44554a", "%release-2": "6a0fce8"}
config.substitutions += releases.items()
find_releases = ["git", "rev-list", "--no-walk", *releases.values()]
if (
    shutil.which("git")
    and not subprocess.run(find_releases, cwd=source, capture_output=True).returncode
):
    config.available_features.add("history")
if config.sanitized:
    config.available_features.add("sanitizers")
elif lit_config.params.get("slow", "0") != "0":
    config.available_features.add("slow")
