#include "host/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <future>
#include <vector>

namespace warpmsm::host {

void parallel_for(std::size_t count, int threads, const std::function<void(std::size_t)>& task) {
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

void parallel_ranges(std::size_t count, std::size_t grain, int threads,
                     const std::function<void(std::size_t, std::size_t)>& task) {
  parallel_for((count + grain - 1) / grain, threads,
               [&](std::size_t i) { task(i * grain, std::min(count, (i + 1) * grain)); });
}

}  // namespace warpmsm::host
