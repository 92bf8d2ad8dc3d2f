mlir_reshape_add_executable(reshape-run reshape-run.cpp)
target_link_libraries(reshape-run PRIVATE MLIRReshapeToolCommon)
