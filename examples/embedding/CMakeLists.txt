cmake_minimum_required(VERSION 3.21)
project(TinyCompiler LANGUAGES CXX)

if(NOT TARGET MLIRReshape::TransformOps)
  find_package(MLIRReshape REQUIRED)
elseif(NOT TARGET mlir-tblgen)
  # A parent project has fetched mlir-reshape, which keeps MLIR to itself.
  find_package(MLIR CONFIG REQUIRED)
endif()

add_executable(tiny-compiler Tiny.cpp tiny-compiler.cpp)
target_link_libraries(tiny-compiler PRIVATE MLIRReshape::TransformOps)

add_custom_target(TinyIncGen)
add_dependencies(tiny-compiler TinyIncGen)
# The target's include folders also hold the .td files of MLIR and mlir-reshape.
set(folders $<TARGET_PROPERTY:tiny-compiler,INCLUDE_DIRECTORIES>)
function(generate output)
  add_custom_command(OUTPUT ${output}
    COMMAND mlir-tblgen ${ARGN} "-I$<JOIN:${folders},;-I>"
            "${PROJECT_SOURCE_DIR}/Tiny.td" -o ${output}
    DEPENDS Tiny.td
    COMMAND_EXPAND_LISTS VERBATIM)
  target_sources(TinyIncGen PRIVATE ${output})
endfunction()
generate(TinyDialect.h.inc -gen-dialect-decls -dialect=tiny)
generate(TinyDialect.cpp.inc -gen-dialect-defs -dialect=tiny)
generate(TinyOps.h.inc -gen-op-decls)
generate(TinyOps.cpp.inc -gen-op-defs)
target_include_directories(tiny-compiler SYSTEM PRIVATE "${PROJECT_BINARY_DIR}")
