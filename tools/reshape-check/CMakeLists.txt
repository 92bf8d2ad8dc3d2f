# The checker proper, which the random test also uses.
add_library(MLIRReshapeCheck STATIC
  Array.cpp
  Checker.cpp
  Executable.cpp
  Inputs.cpp
  Lowering/Decompose.cpp
  Lowering/Gathers.cpp
  Lowering/Globals.cpp
  Lowering/Lowering.cpp
  Lowering/Normalize.cpp
  Lowering/Reshapes.cpp
  Lowering/SmallFloats.cpp
  Runtime.cpp
  Supervisor.cpp)
mlir_reshape_configure_target(MLIRReshapeCheck)
target_include_directories(MLIRReshapeCheck PUBLIC .)
target_link_libraries(MLIRReshapeCheck PUBLIC
  MLIRReshapeToolCommon MLIRExecutionEngine mlir_c_runner_utils)

mlir_reshape_add_executable(reshape-check Payload.cpp reshape-check.cpp)
target_link_libraries(reshape-check PRIVATE
  MLIRReshapeCheck MLIRReshapeToolCommon)
