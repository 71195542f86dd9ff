#include "util/thread_pool.hpp"

#include <chrono>
#include <condition_variable>
#include <deque>
#include <mutex>

#include "util/forks.hpp"

namespace warpmsm::util {
namespace {

constexpr std::chrono::seconds kIdleLifetime{1};

using Task = std::packaged_task<void()>;

class ThreadPool {
 public:
  /// A task never queues behind another, so a task may itself start tasks and wait for them.
  /// False if no thread can serve it.
  bool start(Task task) {
    std::unique_lock lock(mutex_);
    if (idle_threads_ <= waiting_.size()) {
      if (!try_start_thread([this] { serve(); })) return false;
      ++idle_threads_;
    }
    waiting_.push_back(std::move(task));
    lock.unlock();
    has_task_.notify_one();
    return true;
  }

 private:
  void serve() {
    std::unique_lock lock(mutex_);
    while (has_task_.wait_for(lock, kIdleLifetime, [this] { return !waiting_.empty(); })) {
      Task task = std::move(waiting_.front());
      waiting_.pop_front();
      --idle_threads_;
      lock.unlock();
      std::exchange(task, {})();  // Its captures are destroyed outside the lock too.
      lock.lock();
      ++idle_threads_;
    }
    --idle_threads_;
  }

  std::mutex mutex_;
  std::condition_variable has_task_;
  std::deque<Task> waiting_;
  std::size_t idle_threads_ = 0;
};

}  // namespace

bool run_on_pool(std::function<void()> work) {
  return one_for_each_process<ThreadPool>().start(Task(std::move(work)));
}

std::optional<BackgroundTask> BackgroundTask::start(std::function<void()> work) {
  Task task(std::move(work));
  std::future<void> done = task.get_future();
  if (!one_for_each_process<ThreadPool>().start(std::move(task))) return std::nullopt;
  return BackgroundTask(std::move(done));
}

BackgroundTask::~BackgroundTask() {
  if (done_.valid()) done_.wait();
}

void BackgroundTask::wait(const Progress& progress) const {
  while (done_.wait_for(kProgressInterval) == std::future_status::timeout) progress.poll();
}

}  // namespace warpmsm::util
