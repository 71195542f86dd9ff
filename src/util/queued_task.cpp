#include "util/queued_task.hpp"

#include <atomic>
#include <chrono>
#include <deque>
#include <future>
#include <mutex>
#include <utility>

#include "util/cores.hpp"
#include "util/forks.hpp"
#include "util/thread_pool.hpp"

namespace warpmsm::util {

struct QueuedTask::State {
  explicit State(std::function<void()> work) : task(std::move(work)) {}

  /// True for the first caller alone, who decides whether the task runs.
  bool claim() { return !is_claimed.exchange(true); }

  void run_unless_claimed() {
    if (claim()) task();
  }

  std::packaged_task<void()> task;
  std::shared_future<void> done = task.get_future();
  std::atomic<bool> is_claimed = false;
};

namespace {

/// It borrows its workers from the pool, and gives each back when no task is left.
class TaskQueue {
 public:
  /// False if no thread will serve it.
  bool push(const std::shared_ptr<QueuedTask::State>& task) {
    const std::lock_guard lock(mutex_);
    if (workers_ < available_cores() && run_on_pool([this] { serve(); })) ++workers_;
    if (workers_ == 0) return false;
    waiting_.push_back(task);
    return true;
  }

 private:
  void serve() {
    while (const auto task = pop()) task->run_unless_claimed();
  }

  /// Null ends the worker.
  std::shared_ptr<QueuedTask::State> pop() {
    const std::lock_guard lock(mutex_);
    if (waiting_.empty()) {
      --workers_;
      return nullptr;
    }
    auto task = std::move(waiting_.front());
    waiting_.pop_front();
    return task;
  }

  std::mutex mutex_;
  std::deque<std::shared_ptr<QueuedTask::State>> waiting_;
  int workers_ = 0;
};

}  // namespace

QueuedTask::QueuedTask(std::function<void()> work)
    : state_(std::make_shared<State>(std::move(work))) {
  if (!one_for_each_process<TaskQueue>().push(state_)) state_->run_unless_claimed();
}

QueuedTask::~QueuedTask() {
  if (state_ && !state_->claim()) state_->done.wait();
}

bool QueuedTask::is_done() const {
  return state_->done.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
}

void QueuedTask::finish() const {
  state_->run_unless_claimed();
  state_->done.get();
}

}  // namespace warpmsm::util
