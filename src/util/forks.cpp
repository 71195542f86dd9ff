#include "util/forks.hpp"

#include <pthread.h>

namespace warpmsm::util {
namespace {

constinit std::mutex fork_mutex;

/// This runs as the library loads. On first use, it could itself be cut in two by a fork.
[[gnu::constructor]] void make_forks_wait() {
  const auto unlock = [] { fork_mutex.unlock(); };
  pthread_atfork([] { fork_mutex.lock(); }, unlock, unlock);
}

}  // namespace

std::unique_lock<std::mutex> hold_off_forks() { return std::unique_lock(fork_mutex); }

}  // namespace warpmsm::util
