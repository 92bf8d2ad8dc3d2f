mlir_reshape_tablegen(Interfaces/RegroupOpInterface.td
  Interfaces/RegroupOpInterface.h.inc -gen-op-interface-decls)
mlir_reshape_tablegen(Interfaces/RegroupOpInterface.td
  Interfaces/RegroupOpInterface.cpp.inc -gen-op-interface-defs)
mlir_reshape_tablegen(TransformOps/ReshapeTransformOps.td
  TransformOps/ReshapeTransformOps.h.inc -gen-op-decls)
mlir_reshape_tablegen(TransformOps/ReshapeTransformOps.td
  TransformOps/ReshapeTransformOps.cpp.inc -gen-op-defs)
mlir_reshape_tablegen(Passes.td Passes.h.inc -gen-pass-decls -name Reshape)
