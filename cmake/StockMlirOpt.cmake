# Writes libexec/mlir-opt, through which utils/run and the tests start the stock
# mlir-opt that can load this build's plugin.

set(preload "")
if(MLIR_RESHAPE_SANITIZE)
  set(preload "LD_PRELOAD='${MLIR_RESHAPE_ASAN_RUNTIME}' ")
endif()
file(GENERATE OUTPUT "${PROJECT_BINARY_DIR}/libexec/mlir-opt"
  CONTENT "#!/bin/sh\n${preload}exec '${LLVM_TOOLS_BINARY_DIR}/mlir-opt' \"$@\"\n"
  FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE
    GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
