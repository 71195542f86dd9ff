// Tells the caller how far long work has come, and lets the caller stop it.
#pragma once

#include <atomic>
#include <chrono>
#include <cstddef>
#include <functional>
#include <thread>

namespace warpmsm::util {

using ProgressCallback = std::function<void(std::size_t done, std::size_t total)>;

/// The callback is not called more often, and a thread that only waits looks in this often.
inline constexpr std::chrono::milliseconds kProgressInterval{20};

/// Throws std::logic_error if this thread is inside the caller's progress callback. The call that
/// is reporting may hold a GPU's lock, so work that is started from there could wait for that lock
/// for ever.
void refuse_call_from_callback();

/// A lock that a thread holds while it reports progress, and that other work may need. A thread has
/// at most one at a time.
class ThreadsLock {
 public:
  ThreadsLock(const ThreadsLock&) = delete;
  ThreadsLock& operator=(const ThreadsLock&) = delete;

  /// Others may take the lock between these two, and the holder's work must survive that.
  virtual void let_go() noexcept = 0;
  virtual void take_back() noexcept = 0;

 protected:
  ThreadsLock();
  ~ThreadsLock();
};

/// From inside a progress callback, lets this thread start other work until `resume_call`, which
/// takes what this returns: the lock that the thread has let go of, or null.
ThreadsLock* pause_call() noexcept;
void resume_call(ThreadsLock* lock) noexcept;

class ProgressTracker;

/// Some share of a call's work. The default is work that nobody watches.
class Progress {
 public:
  Progress() = default;

  bool is_watched() const { return tracker_ != nullptr; }

  /// The share of `some` out of `all` of this work.
  Progress part(std::size_t some, std::size_t all) const {
    return {tracker_, share_ * static_cast<double>(some) / static_cast<double>(all)};
  }

  /// Counts that share as done, from any thread. Throws if the call has been cancelled.
  void advance(std::size_t some, std::size_t all) const;
  void poll() const { advance(0, 1); }

 private:
  friend class ProgressTracker;
  Progress(ProgressTracker* tracker, double share) : tracker_(tracker), share_(share) {}

  ProgressTracker* tracker_ = nullptr;
  double share_ = 0;
};

/// The progress of one call. The callback runs only on the thread that made this, where whatever it
/// throws ends the call. The other threads then throw too, only to stop.
class ProgressTracker {
 public:
  /// Reports the start. An empty callback, or a total of zero, reports nothing.
  ProgressTracker(const ProgressCallback& callback, std::size_t total);

  Progress progress() { return is_silent() ? Progress() : Progress(this, 1); }

  /// Reports the end, which alone has done == total.
  void finish();

 private:
  friend class Progress;
  using Clock = std::chrono::steady_clock;

  bool is_silent() const { return !callback_ || total_ == 0; }
  void advance(double share);
  void report(std::size_t done);

  const ProgressCallback& callback_;
  std::size_t total_;
  std::thread::id caller_ = std::this_thread::get_id();
  Clock::time_point next_report_;
  std::atomic<double> done_ = 0;
  std::atomic<bool> cancelled_ = false;
};

}  // namespace warpmsm::util
