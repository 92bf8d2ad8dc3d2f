# Takes the MLIR of the parent project. Failing that, finds the one that MLIR_DIR
# names (variable or environment), else the one on CMAKE_PREFIX_PATH, else
# Debian's.

if(NOT TARGET MLIRIR)
  find_package(MLIR CONFIG QUIET HINTS /usr/lib/llvm-22 /usr/lib/llvm-21)
  if(NOT MLIR_FOUND)
    message(FATAL_ERROR
      "MLIR was not found. Install MLIR 21 or 22 and pass "
      "-DMLIR_DIR=PREFIX/lib/cmake/mlir, or let utils/run set everything up.")
  endif()
endif()
get_target_property(mlir_is_imported MLIRIR IMPORTED)
if(mlir_is_imported)
  list(APPEND CMAKE_MODULE_PATH "${MLIR_CMAKE_DIR}" "${LLVM_CMAKE_DIR}")
else()
  # A tree that builds MLIR keeps these variables in MLIR's own folders.
  get_target_property(mlir_folder MLIRIR SOURCE_DIR)
  foreach(name LLVM_VERSION_MAJOR LLVM_ENABLE_ASSERTIONS LLVM_ENABLE_RTTI
      LLVM_LINK_LLVM_DYLIB LLVM_TOOLS_BINARY_DIR MLIR_TABLEGEN_EXE
      MLIR_TABLEGEN_TARGET CMAKE_MODULE_PATH)
    get_directory_property(${name} DIRECTORY "${mlir_folder}" DEFINITION ${name})
  endforeach()
  get_directory_property(MLIR_INCLUDE_DIRS DIRECTORY "${mlir_folder}"
    INCLUDE_DIRECTORIES)
endif()
include(TableGen)
include(AddLLVM)
include(AddMLIR)

if(LLVM_VERSION_MAJOR LESS 21)
  message(FATAL_ERROR
    "MLIR 21 or later is needed, but this is MLIR ${LLVM_VERSION_MAJOR}.")
elseif(LLVM_VERSION_MAJOR GREATER 22)
  message(WARNING
    "mlir-reshape is tested with MLIR 21 and 22, but this is MLIR ${LLVM_VERSION_MAJOR}.")
endif()

option(MLIR_RESHAPE_LINK_STATIC
  "Link MLIR's component libraries even if it has a shared libMLIR" OFF)
set(has_shared_mlir ON)
if(NOT TARGET MLIR OR NOT LLVM_LINK_LLVM_DYLIB)
  set(has_shared_mlir OFF)
  set(MLIR_RESHAPE_LINK_STATIC ON)
endif()
message(STATUS "Using MLIR ${LLVM_VERSION_MAJOR} ${MLIR_DIR} "
  "(component libraries: ${MLIR_RESHAPE_LINK_STATIC})")

# What code needs in order to compile against MLIR. The installed package records
# no path of it: MLIRReshapeConfig.cmake looks for MLIR again.
add_library(MLIRReshapeUpstream INTERFACE)
separate_arguments(llvm_definitions NATIVE_COMMAND "${LLVM_DEFINITIONS}")
target_compile_features(MLIRReshapeUpstream INTERFACE cxx_std_17)
target_compile_definitions(MLIRReshapeUpstream INTERFACE ${llvm_definitions})
target_include_directories(MLIRReshapeUpstream SYSTEM INTERFACE
  "$<BUILD_INTERFACE:${LLVM_INCLUDE_DIRS};${MLIR_INCLUDE_DIRS}>")
if(NOT LLVM_ENABLE_RTTI)
  target_compile_options(MLIRReshapeUpstream INTERFACE
    $<$<COMPILE_LANGUAGE:CXX>:-fno-rtti>)
endif()

# mlir_reshape_link_mlir(TARGET COMPONENT...) links libMLIR or these parts of it.
function(mlir_reshape_link_mlir target)
  if(MLIR_RESHAPE_LINK_STATIC)
    target_link_libraries(${target} PUBLIC ${ARGN})
  else()
    target_link_libraries(${target} PUBLIC MLIR LLVM)
  endif()
endfunction()

# The execution engine is never a part of libMLIR, but may ask for it.
if(MLIR_RESHAPE_LINK_STATIC AND has_shared_mlir AND mlir_is_imported)
  set_target_properties(MLIRExecutionEngine PROPERTIES INTERFACE_LINK_LIBRARIES
    "MLIRExecutionEngineUtils;MLIRToLLVMIRTranslationRegistration;LLVM")
endif()
