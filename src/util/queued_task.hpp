// Work that runs in the background without keeping a thread, so that any amount of it may wait.
#pragma once

#include <functional>
#include <memory>

namespace warpmsm::util {

/// Tasks start in the order that they are made, and at most one for each core runs at once.
class QueuedTask {
 public:
  struct State;

  /// If the system has no thread to spare, this does the work before it returns.
  explicit QueuedTask(std::function<void()> work);
  QueuedTask(QueuedTask&&) = default;

  /// Waits for the work if it has begun, and otherwise drops it.
  ~QueuedTask();

  bool is_done() const;

  /// Waits for the work, or does it here if it has not begun. Throws what it threw.
  void finish() const;

 private:
  std::shared_ptr<State> state_;
};

}  // namespace warpmsm::util
