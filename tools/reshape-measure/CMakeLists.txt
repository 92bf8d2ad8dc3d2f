# The stopwatch of utils/benchmark. It is not installed.
mlir_reshape_add_executable(reshape-measure
  Census.cpp
  PassTimer.cpp
  StockPatterns.cpp
  reshape-measure.cpp)
target_link_libraries(reshape-measure PRIVATE MLIRReshapeToolCommon)
