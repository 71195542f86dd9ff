#include "util/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <vector>

#include "util/thread_pool.hpp"

namespace warpmsm::util {

void parallel_for(std::size_t count, int threads, const std::function<void(std::size_t)>& task,
                  const Progress& progress) {
  std::atomic<std::size_t> next = 0;
  const auto work = [&] {
    try {
      for (std::size_t i = next++; i < count; i = next++) task(i);
    } catch (...) {
      next = count;  // Spares the other threads the rest.
      throw;
    }
  };
  std::vector<BackgroundTask> helpers;
  while (helpers.size() + 1 < std::min<std::size_t>(threads, count)) {
    auto helper = BackgroundTask::start(work);
    if (!helper) break;
    helpers.push_back(std::move(*helper));
  }
  work();
  for (auto& helper : helpers) {
    helper.wait(progress);
    helper.rethrow();
  }
}

void parallel_ranges(std::size_t count, std::size_t grain, int threads,
                     const std::function<void(std::size_t, std::size_t)>& task,
                     const Progress& progress) {
  const auto run_range = [&](std::size_t i) {
    const std::size_t end = std::min(count, (i + 1) * grain);
    task(i * grain, end);
    progress.advance(end - i * grain, count);
  };
  parallel_for((count + grain - 1) / grain, threads, run_range, progress);
}

std::size_t find_first(std::size_t count, std::size_t grain, int threads, const Progress& progress,
                       const std::function<std::size_t(std::size_t, std::size_t)>& search) {
  std::atomic<std::size_t> lowest = count;
  parallel_ranges(
      count, grain, threads,
      [&](std::size_t begin, std::size_t end) {
        const std::size_t found = begin < lowest ? search(begin, end) : end;
        std::size_t known = lowest;
        while (found < std::min(end, known) && !lowest.compare_exchange_weak(known, found)) {
        }
      },
      progress);
  return lowest;
}

}  // namespace warpmsm::util
