mlir_reshape_add_executable(reshape-lsp-server reshape-lsp-server.cpp)
target_link_libraries(reshape-lsp-server PRIVATE MLIRReshapeToolCommon)
