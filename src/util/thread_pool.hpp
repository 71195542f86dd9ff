// Threads that are kept between tasks, since starting one takes as long as a few terms of an MSM.
// The pool starts on first use, grows whenever all its threads are busy, and shrinks when they
// idle. A forked child starts a pool of its own.
#pragma once

#include <functional>
#include <future>
#include <optional>
#include <utility>

#include "util/progress.hpp"

namespace warpmsm::util {

/// Runs `work`, which must not throw, on a detached thread. False if the system cannot spare a
/// thread, or the memory that one needs before it can report an error.
bool try_start_thread(std::function<void()> work);

/// For work that nobody waits for. False if the system has no thread to spare.
bool run_on_pool(std::function<void()> work);

/// A task that runs on a thread of the pool, from the moment it is made. Destroying it waits for
/// it.
class BackgroundTask {
 public:
  /// Gives nothing if the system has no thread to spare. The work is then the caller's to do.
  static std::optional<BackgroundTask> start(std::function<void()> work);

  BackgroundTask(BackgroundTask&&) = default;
  ~BackgroundTask();

  /// Waits for the task, and meanwhile lets `progress` report what other threads have done.
  void wait(const Progress& progress) const;

  /// Throws what the task threw, if anything. Call it once.
  void rethrow() { done_.get(); }

 private:
  explicit BackgroundTask(std::future<void> done) : done_(std::move(done)) {}

  std::future<void> done_;
};

}  // namespace warpmsm::util
