# The stopwatch of utils/benchmark. It is not installed.
mlir_reshape_add_executable(reshape-measure
  Census.cpp
  PassTimer.cpp
  ProgramTimer.cpp
  StockPatterns.cpp
  reshape-measure.cpp)
target_link_libraries(reshape-measure PRIVATE
  MLIRReshapeCheck MLIRReshapeToolCommon MLIRExecutionEngine mlir_c_runner_utils)
