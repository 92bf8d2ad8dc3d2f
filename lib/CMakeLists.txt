mlir_reshape_add_library(
  Registration.cpp
)
