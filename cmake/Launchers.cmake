# Writes the scripts in libexec/ that start programs which load this build's code:
# `mlir-opt` is the stock one for the plugin, and `with-package PYTHON` runs a
# Python that finds mlir_reshape.

function(mlir_reshape_add_launcher name command)
  set(preload "")
  if(MLIR_RESHAPE_SANITIZE)
    set(preload "LD_PRELOAD='${MLIR_RESHAPE_ASAN_RUNTIME}' ")
  endif()
  file(GENERATE OUTPUT "${PROJECT_BINARY_DIR}/libexec/${name}"
    CONTENT "#!/bin/sh\n${preload}${command} \"$@\"\n"
    FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE
      GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
endfunction()

mlir_reshape_add_launcher(mlir-opt "exec '${LLVM_TOOLS_BINARY_DIR}/mlir-opt'")
# Python does not free all of its memory at exit.
mlir_reshape_add_launcher(with-package "ASAN_OPTIONS=detect_leaks=0:allocator_may_return_null=1 \
PYTHONPATH='${PROJECT_BINARY_DIR}/python'\${PYTHONPATH:+:$PYTHONPATH} exec")
