add_library(MLIRReshapePluginImpl MODULE Plugin.cpp)
mlir_reshape_configure_target(MLIRReshapePluginImpl)
# A plugin shares libMLIR with its host, however the library is linked elsewhere.
add_dependencies(MLIRReshapePluginImpl MLIRReshapeTransformOps)
target_include_directories(MLIRReshapePluginImpl PRIVATE
  "${PROJECT_SOURCE_DIR}/include")
target_link_libraries(MLIRReshapePluginImpl PRIVATE
  $<TARGET_FILE:MLIRReshapeTransformOps> MLIR LLVM)
set_target_properties(MLIRReshapePluginImpl PROPERTIES PREFIX "")

# The loader uses MLIR's headers, and must not link MLIR or LLVM.
add_library(MLIRReshapePlugin MODULE Loader.cpp)
add_dependencies(MLIRReshapePlugin MLIRReshapePluginImpl)
target_include_directories(MLIRReshapePlugin SYSTEM PRIVATE
  ${LLVM_INCLUDE_DIRS} ${MLIR_INCLUDE_DIRS})
target_compile_definitions(MLIRReshapePlugin PRIVATE
  LLVM_DISABLE_ABI_BREAKING_CHECKS_ENFORCING=1
  IMPL_FILE_NAME="$<TARGET_FILE_NAME:MLIRReshapePluginImpl>")
target_link_libraries(MLIRReshapePlugin PRIVATE ${CMAKE_DL_LIBS})
set_target_properties(MLIRReshapePlugin PROPERTIES PREFIX "")
