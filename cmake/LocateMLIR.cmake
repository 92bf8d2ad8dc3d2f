# Finds MLIR: the one that MLIR_DIR names (variable or environment), else the
# one on CMAKE_PREFIX_PATH, else Debian's.

find_package(MLIR CONFIG QUIET HINTS /usr/lib/llvm-22 /usr/lib/llvm-21)
if(NOT MLIR_FOUND)
  message(FATAL_ERROR
    "MLIR was not found. Install MLIR 21 or 22 and pass "
    "-DMLIR_DIR=PREFIX/lib/cmake/mlir, or let utils/run set everything up.")
endif()
if(NOT LLVM_VERSION_MAJOR MATCHES "^(21|22)$")
  message(FATAL_ERROR
    "MLIR 21 or 22 is needed, but ${MLIR_DIR} is MLIR ${LLVM_PACKAGE_VERSION}.")
endif()
if(NOT TARGET MLIR OR NOT TARGET LLVM)
  message(FATAL_ERROR
    "The MLIR in ${MLIR_DIR} has no shared libMLIR and libLLVM. "
    "Build it with -DLLVM_LINK_LLVM_DYLIB=ON -DMLIR_LINK_MLIR_DYLIB=ON.")
endif()
message(STATUS "Using MLIR ${LLVM_PACKAGE_VERSION} from ${MLIR_DIR}")

# What code needs in order to use MLIR. The installed package records no path
# of it: MLIRReshapeConfig.cmake looks for MLIR again.
add_library(MLIRReshapeUpstream INTERFACE)
separate_arguments(llvm_definitions NATIVE_COMMAND "${LLVM_DEFINITIONS}")
target_compile_features(MLIRReshapeUpstream INTERFACE cxx_std_17)
target_compile_definitions(MLIRReshapeUpstream INTERFACE ${llvm_definitions})
target_include_directories(MLIRReshapeUpstream SYSTEM INTERFACE
  "$<BUILD_INTERFACE:${LLVM_INCLUDE_DIRS};${MLIR_INCLUDE_DIRS}>")
target_link_libraries(MLIRReshapeUpstream INTERFACE MLIR LLVM)
if(NOT LLVM_ENABLE_RTTI)
  target_compile_options(MLIRReshapeUpstream INTERFACE
    $<$<COMPILE_LANGUAGE:CXX>:-fno-rtti>)
endif()
