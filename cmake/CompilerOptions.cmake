# Flags for every target of this project. They are the same for all, so that
# all can share one precompiled header.

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_EXTENSIONS OFF)
add_compile_options(-fPIC -fno-semantic-interposition -fno-exceptions
  -Wall -Wextra -Wno-unused-parameter)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # MLIR's headers are too long for this check, and GCC says so at length.
  add_compile_options(-Wno-misleading-indentation)
endif()
if(LLVM_ENABLE_ASSERTIONS)
  add_compile_options(-UNDEBUG)
endif()
if(MLIR_RESHAPE_WERROR)
  add_compile_options(-Werror)
endif()

# MLIR identifies a trait by the address of a static variable in a header, and
# failing that by the trait's name, which GCC and Clang spell differently. Only
# default visibility lets the loader merge our variable with libMLIR's, so that
# hasTrait<> is right whichever compiler built libMLIR.
set(CMAKE_CXX_VISIBILITY_PRESET default)

if(MLIR_RESHAPE_SANITIZE)
  set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
  add_compile_options(${sanitizers} -fno-omit-frame-pointer -g1 -UNDEBUG)
  add_link_options(${sanitizers})
  # Stock mlir-opt must preload the runtime, so it has to be a shared library.
  set(runtime libasan.so)
  if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
    set(runtime libclang_rt.asan-${CMAKE_SYSTEM_PROCESSOR}.so)
    add_link_options(-shared-libsan)
  endif()
  execute_process(COMMAND "${CMAKE_CXX_COMPILER}" -print-file-name=${runtime}
    OUTPUT_VARIABLE MLIR_RESHAPE_ASAN_RUNTIME OUTPUT_STRIP_TRAILING_WHITESPACE)
  if(NOT EXISTS "${MLIR_RESHAPE_ASAN_RUNTIME}")
    message(FATAL_ERROR "${CMAKE_CXX_COMPILER} has no ${runtime}. "
      "Debian has it in libclang-rt-22-dev for Clang 22.")
  endif()
  cmake_path(GET MLIR_RESHAPE_ASAN_RUNTIME PARENT_PATH CMAKE_BUILD_RPATH)
endif()

find_program(MLIR_RESHAPE_CCACHE ccache)
if(MLIR_RESHAPE_CCACHE AND NOT DEFINED CMAKE_CXX_COMPILER_LAUNCHER)
  # Without these settings ccache gives up on precompiled headers.
  set(CMAKE_CXX_COMPILER_LAUNCHER "${CMAKE_COMMAND}" -E env
    CCACHE_SLOPPINESS=pch_defines,time_macros CCACHE_DEPEND=1
    "${MLIR_RESHAPE_CCACHE}")
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:SHELL:-Xclang -fno-pch-timestamp>")
endif()
