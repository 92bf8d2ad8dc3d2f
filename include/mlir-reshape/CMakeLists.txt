# For example:
# mlir_reshape_tablegen(TransformOps/ReshapeTransformOps.td
#   TransformOps/ReshapeTransformOps.h.inc -gen-op-decls)
