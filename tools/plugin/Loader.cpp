//===- Loader.cpp - Check the host, then load the plugin ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Loading a library that links libLLVM into a program with another libLLVM
// crashes in static constructors, before any check of ours could run. So the
// file that users name is this loader, which links neither LLVM nor MLIR.

#include "mlir/Tools/Plugins/DialectPlugin.h"
#include "mlir/Tools/Plugins/PassPlugin.h"
#include "llvm/Config/llvm-config.h"

#include <cstdio>
#include <cstdlib>
#include <dlfcn.h>
#include <filesystem>
#include <string>

/// Ends the program: mlir-opt would ignore a plugin that merely fails to load.
[[noreturn]] static void refuse(const std::string &reason) {
  std::fprintf(stderr, "error: MLIRReshapePlugin %s\n", reason.c_str());
  std::exit(EXIT_FAILURE);
}

static void checkHostVersion() {
  auto *getVersion =
      reinterpret_cast<void (*)(unsigned *, unsigned *, unsigned *)>(
          dlsym(RTLD_DEFAULT, "LLVMGetVersion"));
  std::string built =
      "was built for MLIR " + std::to_string(LLVM_VERSION_MAJOR);
  if (!getVersion)
    refuse(built + ", but this program does not use its shared libraries");

  unsigned major = 0;
  getVersion(&major, nullptr, nullptr);
  if (major != LLVM_VERSION_MAJOR)
    refuse(built + ", but this program uses MLIR " + std::to_string(major) +
           "; rebuild the plugin with MLIR_DIR set to this program's MLIR");
}

/// Returns the function `name` of the real plugin, which lies beside this one.
static void *loadEntryPoint(const char *name) {
  checkHostVersion();
  Dl_info self;
  dladdr(reinterpret_cast<void *>(&checkHostVersion), &self);
  std::filesystem::path path = std::filesystem::canonical(self.dli_fname)
                                   .replace_filename(IMPL_FILE_NAME);
  void *library = dlopen(path.c_str(), RTLD_NOW | RTLD_GLOBAL);
  void *entryPoint = library ? dlsym(library, name) : nullptr;
  if (!entryPoint)
    refuse(std::string("needs " IMPL_FILE_NAME " beside it: ") + dlerror());
  return entryPoint;
}

extern "C" mlir::DialectPluginLibraryInfo mlirGetDialectPluginInfo() {
  return reinterpret_cast<decltype(&mlirGetDialectPluginInfo)>(
      loadEntryPoint(__func__))();
}

extern "C" mlir::PassPluginLibraryInfo mlirGetPassPluginInfo() {
  return reinterpret_cast<decltype(&mlirGetPassPluginInfo)>(
      loadEntryPoint(__func__))();
}
