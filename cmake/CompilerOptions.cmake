# Flags for every target of this project. They are the same for all, so that
# all can share one precompiled header.

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_EXTENSIONS OFF)
add_compile_options(-fPIC -fno-semantic-interposition -fno-exceptions
  -Wall -Wextra -Wno-unused-parameter)
if(MLIR_RESHAPE_WERROR)
  add_compile_options(-Werror)
endif()

find_program(MLIR_RESHAPE_CCACHE ccache)
if(MLIR_RESHAPE_CCACHE AND NOT DEFINED CMAKE_CXX_COMPILER_LAUNCHER)
  # Without these settings ccache gives up on precompiled headers.
  set(CMAKE_CXX_COMPILER_LAUNCHER "${CMAKE_COMMAND}" -E env
    CCACHE_SLOPPINESS=pch_defines,time_macros CCACHE_DEPEND=1
    "${MLIR_RESHAPE_CCACHE}")
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  add_compile_options("SHELL:-Xclang -fno-pch-timestamp")
endif()
