configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)
configure_file(unit/lit.site.cfg.py.in unit/lit.site.cfg.py @ONLY)

find_package(GTest CONFIG)
if(NOT TARGET GTest::gmock)
  message(WARNING "GoogleTest and GoogleMock were not found: no tests are built.")
  return()
endif()
find_program(MLIR_RESHAPE_LIT NAMES lit llvm-lit
  HINTS "${LLVM_TOOLS_BINARY_DIR}" PATHS /usr/lib/llvm-22/bin)

# mlir_reshape_add_unittest(NAME SOURCE...) declares a GoogleTest program. lit
# runs it with the other tests if NAME ends in "Tests".
function(mlir_reshape_add_unittest name)
  mlir_reshape_add_executable(${name} ${ARGN})
  target_link_libraries(${name} PRIVATE GTest::gmock GTest::gtest_main)
  # In a unity build GCC takes the file of a fixture for a header.
  target_compile_options(${name} PRIVATE
    $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
  set_target_properties(${name} PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/test/unit")
endfunction()

add_subdirectory(CAPI)
add_subdirectory(random)
add_subdirectory(unit)
add_subdirectory(../examples/embedding embedding)
