# The installed package, which can be moved, and its CPack archive.

include(CMakePackageConfigHelpers)
set(package_dir "${CMAKE_INSTALL_LIBDIR}/cmake/MLIRReshape")
set(scripts_dir "${CMAKE_INSTALL_DATADIR}/mlir-reshape/transform-scripts")

set_target_properties(MLIRReshapeTransformOps PROPERTIES EXPORT_NAME TransformOps)
set_target_properties(MLIRReshapeUpstream PROPERTIES EXPORT_NAME Upstream)
set_target_properties(MLIRReshapeCAPI PROPERTIES EXPORT_NAME CAPI)
set_target_properties(MLIRReshapeJIT PROPERTIES EXPORT_NAME JIT)
install(TARGETS MLIRReshapeTransformOps MLIRReshapeCAPI MLIRReshapeJIT
  MLIRReshapeUpstream
  EXPORT MLIRReshapeTargets
  INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(EXPORT MLIRReshapeTargets
  NAMESPACE MLIRReshape:: DESTINATION "${package_dir}")

set(programs reshape-check reshape-opt reshape-run reshape-lsp-server)
if(has_shared_mlir)
  list(APPEND programs MLIRReshapePlugin MLIRReshapePluginImpl)
endif()
set_target_properties(${programs} PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS ${programs} LIBRARY DESTINATION "${CMAKE_INSTALL_LIBDIR}")

install(DIRECTORY include/ "${PROJECT_BINARY_DIR}/include/"
  TYPE INCLUDE
  FILES_MATCHING PATTERN "*.h" PATTERN "*.h.inc" PATTERN "*.td"
  PATTERN CMakeFiles EXCLUDE)
install(DIRECTORY transform-scripts/ DESTINATION "${scripts_dir}")
install(FILES LICENSE DESTINATION "${CMAKE_INSTALL_DATADIR}/mlir-reshape")

configure_package_config_file(cmake/MLIRReshapeConfig.cmake.in
  package/MLIRReshapeConfig.cmake
  INSTALL_DESTINATION "${package_dir}" PATH_VARS scripts_dir)
write_basic_package_version_file(package/MLIRReshapeConfigVersion.cmake
  COMPATIBILITY SameMajorVersion)
install(DIRECTORY "${PROJECT_BINARY_DIR}/package/" DESTINATION "${package_dir}")

set(CPACK_GENERATOR TGZ)
set(CPACK_PACKAGE_NAME mlir-reshape)
set(CPACK_SYSTEM_NAME "mlir${LLVM_VERSION_MAJOR}-${CMAKE_SYSTEM_PROCESSOR}")
set(CPACK_SOURCE_IGNORE_FILES "/\\\\.git/" "/build[^/]*/")
include(CPack)
