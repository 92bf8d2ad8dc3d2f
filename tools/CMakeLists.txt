add_subdirectory(common)
add_subdirectory(plugin)
add_subdirectory(reshape-lsp-server)
add_subdirectory(reshape-opt)
