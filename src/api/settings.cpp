#include "api/settings.hpp"

#include <sched.h>

#include <algorithm>
#include <thread>

#include "core/text.hpp"

namespace warpmsm::api {
namespace {

/// The cores that this process may use, which in a container may be few of the machine's.
int available_cores() {
  cpu_set_t cores;
  if (sched_getaffinity(0, sizeof cores, &cores) == 0) return CPU_COUNT(&cores);
  return static_cast<int>(std::max(1U, std::thread::hardware_concurrency()));
}

}  // namespace

core::Settings settings_from(const Options& options) {
  if (options.threads < 0) core::refuse("threads must be positive, not ", options.threads);
  if (options.window != 0 &&
      (options.window < core::kMinWindow || options.window > core::kMaxWindow)) {
    core::refuse("window must be from ", core::kMinWindow, " to ", core::kMaxWindow, ", not ",
                 options.window);
  }
  return {.threads = options.threads != 0 ? options.threads : available_cores(),
          .overrides = {.window = options.window}};
}

}  // namespace warpmsm::api
