mlir_reshape_add_executable(reshape-opt reshape-opt.cpp)
target_link_libraries(reshape-opt PRIVATE MLIRReshapeToolCommon)
