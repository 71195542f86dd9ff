#include "util/progress.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

namespace warpmsm::util {

namespace {

thread_local bool in_callback = false;
thread_local ThreadsLock* held_lock = nullptr;

}  // namespace

void refuse_call_from_callback() {
  if (in_callback) {
    throw std::logic_error("a progress callback must not start work, or release memory");
  }
}

ThreadsLock::ThreadsLock() { held_lock = this; }
ThreadsLock::~ThreadsLock() { held_lock = nullptr; }

ThreadsLock* pause_call() noexcept {
  in_callback = false;
  if (held_lock != nullptr) held_lock->let_go();
  return std::exchange(held_lock, nullptr);
}

void resume_call(ThreadsLock* lock) noexcept {
  if (lock != nullptr) lock->take_back();
  held_lock = lock;
  in_callback = true;
}

void Progress::advance(std::size_t some, std::size_t all) const {
  if (is_watched()) tracker_->advance(part(some, all).share_);
}

ProgressTracker::ProgressTracker(const ProgressCallback& callback, std::size_t total)
    : callback_(callback), total_(total) {
  refuse_call_from_callback();
  if (!is_silent()) report(0);
}

void ProgressTracker::finish() {
  if (!is_silent()) report(total_);
}

void ProgressTracker::advance(double share) {
  if (cancelled_) throw std::runtime_error("the call was cancelled");
  const double done = (done_ += share) * static_cast<double>(total_);
  if (std::this_thread::get_id() != caller_ || Clock::now() < next_report_) return;
  // Work that has to be repeated would pass the total.
  report(std::min(static_cast<std::size_t>(done), total_ - 1));
}

void ProgressTracker::report(std::size_t done) {
  in_callback = true;
  try {
    callback_(done, total_);
  } catch (...) {
    in_callback = false;
    cancelled_ = true;
    throw;
  }
  in_callback = false;
  next_report_ = Clock::now() + kProgressInterval;
}

}  // namespace warpmsm::util
