#pragma once

#include <chrono>
#include <utility>
#include <vector>

#include "core/requests.hpp"
#include "cuda/runtime/runtime.hpp"

namespace warpmsm::cuda {

/// Two events, to record before and after some work.
struct TimedSpan {
  /// Waits for the work.
  double seconds() const {
    synchronize(stop);
    const DeviceGuard guard(start.get_deleter().ordinal);
    float milliseconds = 0;
    check(cudaEventElapsedTime(&milliseconds, start.get(), stop.get()), "read a timer");
    return milliseconds / 1e3;
  }

  Event start = make_event(cudaEventDefault);
  Event stop = make_event(cudaEventDefault);
};

/// Times the stages of one MSM with events, if anyone asked for the times.
class StageTimer {
 public:
  explicit StageTimer(core::StageTimes* times) : times_(times) {}

  /// Runs `enqueue`, and charges the work that it queues on `stream` to `stage`.
  template <class Enqueue>
  void time(const char* stage, Stream stream, const Enqueue& enqueue) {
    if (times_ == nullptr) return enqueue();
    const TimedSpan& span = spans_.emplace_back(stage, TimedSpan{}).second;
    record(span.start, stream);
    enqueue();
    record(span.stop, stream);
  }

  /// Runs the last stage, on the host, and reports all the times.
  template <class Work>
  auto finish(const char* stage, const Work& work) {
    if (times_ == nullptr) return work();
    const auto start = std::chrono::steady_clock::now();
    auto result = work();
    (*times_)[stage] +=
        std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    for (const auto& [name, span] : spans_) (*times_)[name] += span.seconds();
    return result;
  }

 private:
  core::StageTimes* times_;
  std::vector<std::pair<const char*, TimedSpan>> spans_;
};

}  // namespace warpmsm::cuda
