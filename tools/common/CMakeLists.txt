# The programs carry these two, so they work wherever they are put.
foreach(name library.mlir cpu-lowering.txt)
  set(path "${PROJECT_SOURCE_DIR}/transform-scripts/${name}")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${path}")
  file(READ "${path}" text)
  file(CONFIGURE OUTPUT ${name}.inc CONTENT "R\"mlir(@text@)mlir\"\n" @ONLY)
endforeach()

add_library(MLIRReshapeToolCommon STATIC
  Guards/GuardBuilder.cpp
  Guards/GuardOps.cpp
  Guards/GuardReshapes.cpp
  HostMachine.cpp
  RegisterEverything.cpp
  ScheduleLibrary.cpp)
mlir_reshape_configure_target(MLIRReshapeToolCommon)
target_include_directories(MLIRReshapeToolCommon
  PUBLIC . PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
target_link_libraries(MLIRReshapeToolCommon PUBLIC MLIRReshape::TransformOps)

set(components MLIRLspServerLib MLIROptLib MLIRTransformDialectTransforms)
foreach(group DIALECT CONVERSION EXTENSION TRANSLATION)
  get_property(libraries GLOBAL PROPERTY MLIR_${group}_LIBS)
  list(APPEND components ${libraries})
endforeach()
# Those of MLIR's own tests would bring libMLIR along.
list(FILTER components EXCLUDE REGEX "Test")
foreach(part Dialects Extensions Passes)
  list(APPEND components $<TARGET_NAME_IF_EXISTS:MLIRRegisterAll${part}>)
endforeach()
mlir_reshape_link_mlir(MLIRReshapeToolCommon ${components})
