cmake_minimum_required(VERSION 3.21)
# Also a project of its own, which the tests of the package build.
if(NOT TARGET MLIRReshape::CAPI)
  project(CHost LANGUAGES C)
  find_package(MLIRReshape REQUIRED)
endif()

add_executable(reshape-c-host registration.c)
foreach(dialect Func Linalg Math Tensor TransformDialect
    TransformDialectTransforms)
  target_link_libraries(reshape-c-host PRIVATE $<TARGET_FILE:MLIRCAPI${dialect}>)
endforeach()
target_link_libraries(reshape-c-host PRIVATE MLIRReshape::CAPI)

add_executable(reshape-from-c ../../examples/from_c.c)
target_link_libraries(reshape-from-c PRIVATE MLIRReshape::JIT)
