add_library(MLIRReshapePlugin MODULE Plugin.cpp)
mlir_reshape_configure_target(MLIRReshapePlugin)
target_link_libraries(MLIRReshapePlugin PRIVATE MLIRReshape::TransformOps)
set_target_properties(MLIRReshapePlugin PROPERTIES PREFIX "")
