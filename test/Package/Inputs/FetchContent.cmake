# The CMakeLists.txt of a project that fetches mlir-reshape from URL.
cmake_minimum_required(VERSION 3.21)
project(Fetcher LANGUAGES C CXX)

# The parent has MLIR already, and mlir-reshape must not search for another.
find_package(MLIR CONFIG REQUIRED)
set(CMAKE_DISABLE_FIND_PACKAGE_MLIR ON)

include(FetchContent)
FetchContent_Declare(MLIRReshape GIT_REPOSITORY "${URL}" GIT_TAG main)
FetchContent_MakeAvailable(MLIRReshape)

if(NOT EXISTS "${MLIRReshape_SCRIPTS_DIR}/library.mlir")
  message(FATAL_ERROR "MLIRReshape_SCRIPTS_DIR does not hold the schedules")
endif()
add_subdirectory(embedding)
