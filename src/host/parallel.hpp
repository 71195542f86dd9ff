#pragma once

#include <cstddef>
#include <functional>

namespace warpmsm::host {

/// Calls task(0) to task(count - 1) on up to `threads` threads, the caller's among them. No thread
/// outlives the call, so a fork afterwards is safe.
void parallel_for(std::size_t count, int threads, const std::function<void(std::size_t)>& task);

/// Calls task(begin, end) on consecutive ranges of `grain` items that cover [0, count).
void parallel_ranges(std::size_t count, std::size_t grain, int threads,
                     const std::function<void(std::size_t, std::size_t)>& task);

}  // namespace warpmsm::host
