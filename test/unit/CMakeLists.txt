mlir_reshape_add_unittest(ReshapeUnitTests
  AxisSolverTest.cpp
  ExtentTest.cpp
  OpPlanTest.cpp
  RegistrationTest.cpp
  ReshapePathTest.cpp
  RewritesTest.cpp
)
