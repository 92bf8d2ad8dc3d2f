add_library(MLIRReshapeRandom STATIC
  Generator/AccessRecipes.cpp
  Generator/Elements.cpp
  Generator/FusionRecipes.cpp
  Generator/GenericRecipe.cpp
  Generator/GuardRecipes.cpp
  Generator/NamedRecipes.cpp
  Generator/RegionRecipes.cpp
  Generator/ReshapeRecipes.cpp
  Generator/StateRecipes.cpp
  Generator/TensorRecipes.cpp
  Generator/Writer.cpp
  Aim.cpp
  Bits.cpp
  Inspect.cpp
  Program.cpp
  Promises.cpp
  Reducer.cpp
  Report.cpp
  Schedules.cpp
  Step.cpp
  Trial.cpp
  Witness.cpp
  Work.cpp
  ${PROJECT_SOURCE_DIR}/tools/reshape-measure/Census.cpp)
mlir_reshape_configure_target(MLIRReshapeRandom)
target_include_directories(MLIRReshapeRandom PUBLIC .
  PRIVATE ${PROJECT_SOURCE_DIR}/tools/reshape-measure)
set_property(SOURCE Schedules.cpp PROPERTY COMPILE_DEFINITIONS
  MLIR_RESHAPE_SCRIPTS="${PROJECT_SOURCE_DIR}/transform-scripts")
target_link_libraries(MLIRReshapeRandom PUBLIC
  MLIRReshapeCheck MLIRReshapeToolCommon)

mlir_reshape_add_executable(reshape-random reshape-random.cpp)
target_link_libraries(reshape-random PRIVATE MLIRReshapeRandom)

mlir_reshape_add_executable(reshape-random-asserting
  reshape-random.cpp AssertingMLIR.cpp)
target_link_libraries(reshape-random-asserting PRIVATE MLIRReshapeRandom)

mlir_reshape_add_unittest(ReshapeRandomTests PlantedFaultTest.cpp)
target_link_libraries(ReshapeRandomTests PRIVATE MLIRReshapeRandom)
