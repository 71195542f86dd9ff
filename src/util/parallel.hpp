#pragma once

#include <cstddef>
#include <functional>

#include "util/progress.hpp"

namespace warpmsm::util {

/// Calls task(0) to task(count - 1) on up to `threads` threads, the caller's among them.
/// The tasks must advance `progress` themselves.
void parallel_for(std::size_t count, int threads, const std::function<void(std::size_t)>& task,
                  const Progress& progress = {});

/// Calls task(begin, end) on consecutive ranges of `grain` items that cover [0, count), and
/// advances `progress` by each.
void parallel_ranges(std::size_t count, std::size_t grain, int threads,
                     const std::function<void(std::size_t, std::size_t)>& task,
                     const Progress& progress = {});

/// The lowest bad index below `count`, or else `count`. search(begin, end) gives the same for one
/// range of `grain` items. Every range before the answer has been searched.
std::size_t find_first(std::size_t count, std::size_t grain, int threads, const Progress& progress,
                       const std::function<std::size_t(std::size_t, std::size_t)>& search);

}  // namespace warpmsm::util
