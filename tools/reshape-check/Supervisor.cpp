//===- Supervisor.cpp - Work that may crash or never end ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Supervisor.h"

#include "llvm/Support/Errno.h"
#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/raw_ostream.h"

#include <array>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <poll.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace mlir;
using namespace mlir::reshape;

namespace {
/// Lives in memory that the child shares with its supervisor.
struct Status {
  std::array<char, 256> step;
  int64_t tag;
  unsigned timeout;
  bool showsProgress;
  bool finished;
};
} // namespace

/// Set in the child only.
static Status *ownStatus = nullptr;

static constexpr StringLiteral eraseLine = "\r\x1b[K";

void check::beginStep(const Twine &description, int64_t tag) {
  if (!ownStatus)
    return;
  std::snprintf(ownStatus->step.data(), ownStatus->step.size(), "%s",
                description.str().c_str());
  ownStatus->tag = tag;
  // The child ends itself, so it cannot outlive a supervisor that is killed.
  alarm(ownStatus->timeout);
}

void check::clearProgress() {
  if (ownStatus && ownStatus->showsProgress)
    llvm::errs() << eraseLine;
}

/// Returns when the other end of `lifeline` closes.
static void showProgressUntilExit(int lifeline, const Status &status) {
  pollfd closed{lifeline, POLLIN, 0};
  for (unsigned seconds = 1; poll(&closed, 1, 1000) == 0; ++seconds)
    llvm::errs() << eraseLine << '[' << seconds << " s] " << status.step.data()
                 << '\r';
  llvm::errs() << eraseLine;
}

static check::Ending describeEnding(int waitStatus, const Status &status) {
  if (status.finished && WIFEXITED(waitStatus))
    return {WEXITSTATUS(waitStatus), std::nullopt};
  bool timedOut = WIFSIGNALED(waitStatus) && WTERMSIG(waitStatus) == SIGALRM;
  std::string cause = "stopped on a fatal error";
  if (timedOut)
    cause = llvm::formatv("timed out after {0} s", status.timeout);
  else if (WIFSIGNALED(waitStatus))
    cause = llvm::formatv("crashed ({0})", strsignal(WTERMSIG(waitStatus)));
  return {0, check::Death{cause + " while " + status.step.data(), timedOut,
                          status.tag}};
}

check::Ending check::supervise(function_ref<int()> work, unsigned timeout,
                               bool showProgress) {
  auto refuse = [] {
    return Ending{0, Death{"cannot start a process: " + llvm::sys::StrError(),
                           false, -1}};
  };
  void *shared = mmap(nullptr, sizeof(Status), PROT_READ | PROT_WRITE,
                      MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  std::array<int, 2> lifeline{};
  if (shared == MAP_FAILED || pipe(lifeline.data()) != 0)
    return refuse();
  auto *status = new (shared) Status{{}, -1, timeout, showProgress, false};

  llvm::outs().flush();
  pid_t child = fork();
  if (child == 0) {
    ownStatus = status;
    beginStep("starting", -1);
    int result = work();
    status->finished = true;
    std::exit(result);
  }
  close(lifeline[1]);
  Ending ending = refuse();
  if (child > 0) {
    if (showProgress)
      showProgressUntilExit(lifeline[0], *status);
    int waitStatus = 0;
    llvm::sys::RetryAfterSignal(-1, waitpid, child, &waitStatus, 0);
    ending = describeEnding(waitStatus, *status);
  }
  close(lifeline[0]);
  munmap(shared, sizeof(Status));
  return ending;
}
