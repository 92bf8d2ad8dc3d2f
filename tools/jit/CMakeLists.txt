# The library behind mlir-reshape-c/JIT.h and the Python package.
add_library(MLIRReshapeJIT SHARED
  Arrays.cpp
  Call.cpp
  Checks.cpp
  HoistChecks.cpp
  JIT.cpp
  MachineCode.cpp
  Pipeline.cpp
  Run.cpp
  Session.cpp
  Signature.cpp)
add_library(MLIRReshape::JIT ALIAS MLIRReshapeJIT)
mlir_reshape_configure_target(MLIRReshapeJIT)
target_link_libraries(MLIRReshapeJIT PRIVATE
  MLIRReshapeToolCommon MLIRExecutionEngineUtils mlir_c_runner_utils ${CMAKE_DL_LIBS})
# Its users need nothing of MLIR's.
set_target_properties(MLIRReshapeJIT PROPERTIES
  INTERFACE_LINK_LIBRARIES ""
  INTERFACE_INCLUDE_DIRECTORIES "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>"
  INSTALL_RPATH_USE_LINK_PATH ON)

# It is opened only for a function with threads, so the build does not need it.
find_library(MLIR_RESHAPE_OPENMP NAMES libomp.so.5 omp
  HINTS "${LLVM_LIBRARY_DIR}" "${Python_ROOT_DIR}/lib" DOC "LLVM's OpenMP runtime")
set(openmp libomp.so.5)
if(MLIR_RESHAPE_OPENMP)
  set(openmp "${MLIR_RESHAPE_OPENMP}")
endif()
set_source_files_properties(MachineCode.cpp PROPERTIES
  COMPILE_DEFINITIONS MLIR_RESHAPE_OPENMP="${openmp}")

# With build/python on its path, Python finds the package of this build.
set(package "${PROJECT_BINARY_DIR}/python/mlir_reshape")
file(GLOB modules "${PROJECT_SOURCE_DIR}/python/mlir_reshape/*.py")
file(MAKE_DIRECTORY "${package}")
foreach(path IN LISTS modules ITEMS "${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/libMLIRReshapeJIT.so")
  cmake_path(GET path FILENAME name)
  file(CREATE_LINK "${path}" "${package}/${name}" SYMBOLIC)
endforeach()
if(SKBUILD)
  install(TARGETS MLIRReshapeJIT LIBRARY DESTINATION mlir_reshape COMPONENT python)
endif()
