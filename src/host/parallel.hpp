#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <future>
#include <vector>

namespace warpmsm::host {

/// Calls task(0) to task(count - 1) on up to `threads` threads, the caller's among them. No thread
/// outlives the call, so a fork afterwards is safe.
template <class Task>
void parallel_for(std::size_t count, int threads, const Task& task) {
  std::atomic<std::size_t> next = 0;
  const auto work = [&] {
    for (std::size_t i = next++; i < count; i = next++) task(i);
  };
  std::vector<std::future<void>> helpers;
  for (std::size_t i = 1; i < std::min<std::size_t>(threads, count); ++i) {
    helpers.push_back(std::async(std::launch::async, work));
  }
  work();
  for (auto& helper : helpers) helper.get();
}

/// Calls task(begin, end) on consecutive ranges of `grain` items that cover [0, count).
template <class Task>
void parallel_ranges(std::size_t count, std::size_t grain, int threads, const Task& task) {
  parallel_for((count + grain - 1) / grain, threads,
               [&](std::size_t i) { task(i * grain, std::min(count, (i + 1) * grain)); });
}

}  // namespace warpmsm::host
