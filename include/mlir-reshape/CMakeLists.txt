mlir_reshape_tablegen(Interfaces/RegroupOpInterface.td
  Interfaces/RegroupOpInterface.h.inc -gen-op-interface-decls)
mlir_reshape_tablegen(Interfaces/RegroupOpInterface.td
  Interfaces/RegroupOpInterface.cpp.inc -gen-op-interface-defs)
