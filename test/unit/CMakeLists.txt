mlir_reshape_add_unittest(ReshapeUnitTests
  RegistrationTest.cpp
)
