# Helpers that declare this project's targets.

# Built before any source file: everything that TableGen generates.
add_custom_target(MLIRReshapeIncGen)
if(NOT mlir_is_imported)
  add_dependencies(MLIRReshapeIncGen mlir-headers)
endif()

# mlir_reshape_tablegen(Foo.td Foo.h.inc -gen-op-decls [more flags])
# Generates Foo.h.inc in the build folder that mirrors the current source
# folder. Both file names may lead into a subfolder.
function(mlir_reshape_tablegen source output)
  cmake_path(GET output PARENT_PATH folder)
  file(MAKE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/${folder}")
  set(LLVM_TARGET_DEFINITIONS ${source})
  mlir_tablegen(${output} ${ARGN}
    EXTRA_INCLUDES "${PROJECT_SOURCE_DIR}/include" ${MLIR_INCLUDE_DIRS})
  string(MAKE_C_IDENTIFIER "MLIRReshape_${output}" target)
  add_public_tablegen_target(${target})
  add_dependencies(MLIRReshapeIncGen ${target})
endfunction()

# Parsing MLIR's headers is most of the time that a source file takes.
file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/Precompiled.cpp" CONTENT "")
add_library(MLIRReshapePrecompiled OBJECT
  "${PROJECT_BINARY_DIR}/Precompiled.cpp")
target_link_libraries(MLIRReshapePrecompiled PRIVATE MLIRReshapeUpstream)
add_dependencies(MLIRReshapePrecompiled MLIRReshapeIncGen)
target_precompile_headers(MLIRReshapePrecompiled PRIVATE
  <mlir/Dialect/Affine/IR/AffineOps.h>
  <mlir/Dialect/Arith/IR/Arith.h>
  <mlir/Dialect/Func/IR/FuncOps.h>
  <mlir/Dialect/Linalg/IR/Linalg.h>
  <mlir/Dialect/MemRef/IR/MemRef.h>
  <mlir/Dialect/SCF/IR/SCF.h>
  <mlir/Dialect/Tensor/IR/Tensor.h>
  <mlir/Dialect/Transform/IR/TransformDialect.h>
  <mlir/Dialect/Transform/Interfaces/TransformInterfaces.h>
  <mlir/IR/BuiltinOps.h>
  <mlir/IR/PatternMatch.h>
  <mlir/Pass/Pass.h>)

# Gives a target MLIR, the internal headers and the precompiled header.
function(mlir_reshape_configure_target target)
  add_dependencies(${target} MLIRReshapeIncGen)
  target_include_directories(${target} PRIVATE "${PROJECT_SOURCE_DIR}/lib")
  target_link_libraries(${target} PUBLIC MLIRReshapeUpstream)
  target_precompile_headers(${target} REUSE_FROM MLIRReshapePrecompiled)
  set_target_properties(${target} PROPERTIES DEFINE_SYMBOL "")
endfunction()

# mlir_reshape_add_library(SOURCE...) declares MLIRReshape::TransformOps.
function(mlir_reshape_add_library)
  add_library(MLIRReshapeTransformOps STATIC ${ARGN})
  add_library(MLIRReshape::TransformOps ALIAS MLIRReshapeTransformOps)
  mlir_reshape_configure_target(MLIRReshapeTransformOps)
  target_include_directories(MLIRReshapeTransformOps PUBLIC
    "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>"
    "$<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include>")
  mlir_reshape_link_mlir(MLIRReshapeTransformOps
    MLIRAffineDialect MLIRAffineUtils MLIRAnalysis MLIRArithDialect MLIRArithUtils
    MLIRArithValueBoundsOpInterfaceImpl MLIRBufferizationDialect
    MLIRComplexDialect MLIRControlFlowDialect MLIRFuncDialect MLIRIR
    MLIRLinalgDialect MLIRLinalgTransforms MLIRMathDialect MLIRMemRefDialect
    MLIRMLProgramDialect MLIRParser MLIRPass MLIRQuantDialect MLIRSCFDialect
    MLIRSCFTransforms MLIRTensorDialect MLIRTensorInferTypeOpInterfaceImpl
    MLIRTensorTransforms MLIRTransformDialect MLIRTransformUtils
    MLIRVectorDialect MLIRVectorTransforms MLIRLinalgUtils MLIRMathTransforms
    MLIRRewrite MLIRTensorUtils)
endfunction()

# mlir_reshape_add_executable(NAME SOURCE...) declares a program in bin/ that
# links the library.
function(mlir_reshape_add_executable name)
  add_executable(${name} ${ARGN})
  mlir_reshape_configure_target(${name})
  target_link_libraries(${name} PRIVATE MLIRReshape::TransformOps)
endfunction()
