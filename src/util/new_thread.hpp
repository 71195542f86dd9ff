#pragma once

#include <functional>

namespace warpmsm::util {

/// Runs `work`, which must not throw, on a detached thread. False if the system cannot spare a
/// thread, or the memory that one needs before it can report an error.
bool try_start_thread(std::function<void()> work);

}  // namespace warpmsm::util
