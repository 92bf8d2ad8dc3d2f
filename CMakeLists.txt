cmake_minimum_required(VERSION 3.21)
# LLVM's package runs C checks, so C has to be enabled.
project(MLIRReshape VERSION 0.1.0 LANGUAGES C CXX
  DESCRIPTION "Transform ops that remove reshapes from linalg and tensor code")

option(MLIR_RESHAPE_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(MLIR_RESHAPE_WERROR "Treat compiler warnings as errors" OFF)
option(MLIR_RESHAPE_SANITIZE "Build with ASan, UBSan and assertions" OFF)

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
endif()
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")

include(GNUInstallDirs)
include(cmake/LocateMLIR.cmake)
include(cmake/CompilerOptions.cmake)
include(cmake/Targets.cmake)
include(cmake/Launchers.cmake)

add_subdirectory(include/mlir-reshape)
add_subdirectory(lib)
if(PROJECT_IS_TOP_LEVEL)
  add_subdirectory(tools)
  include(cmake/Install.cmake)
else()
  add_subdirectory(tools EXCLUDE_FROM_ALL)
  set(MLIRReshape_SCRIPTS_DIR "${PROJECT_SOURCE_DIR}/transform-scripts"
    CACHE INTERNAL "The folder of library.mlir and the worked schedules")
endif()
if(MLIR_RESHAPE_BUILD_TESTS)
  add_subdirectory(test)
endif()
