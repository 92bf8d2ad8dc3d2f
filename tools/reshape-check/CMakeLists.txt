# The checker proper, which the random test also uses.
add_library(MLIRReshapeCheck STATIC
  Array.cpp
  Checker.cpp
  Executable.cpp
  Inputs.cpp
  Lowering/Decompose.cpp
  Lowering/Gathers.cpp
  Lowering/Globals.cpp
  Lowering/GuardOps.cpp
  Lowering/Guards.cpp
  Lowering/Lowering.cpp
  Lowering/Normalize.cpp
  Lowering/Reshapes.cpp
  Lowering/SmallFloats.cpp
  Runtime.cpp
  Supervisor.cpp)
mlir_reshape_configure_target(MLIRReshapeCheck)
target_include_directories(MLIRReshapeCheck PUBLIC .)
target_link_libraries(MLIRReshapeCheck PUBLIC
  MLIRExecutionEngine mlir_c_runner_utils)

# The program carries the schedule library, so it works wherever it is put.
set(library_path "${PROJECT_SOURCE_DIR}/transform-scripts/library.mlir")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${library_path}")
file(READ "${library_path}" library_text)
file(CONFIGURE OUTPUT ScheduleLibrary.inc
  CONTENT "R\"mlir(@library_text@)mlir\"\n" @ONLY)

mlir_reshape_add_executable(reshape-check Payload.cpp reshape-check.cpp)
target_include_directories(reshape-check PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
target_link_libraries(reshape-check PRIVATE
  MLIRReshapeCheck MLIRReshapeToolCommon)
