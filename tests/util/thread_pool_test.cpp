#include "util/thread_pool.hpp"

#include <gtest/gtest.h>
#include <sys/wait.h>
#include <unistd.h>

#include <atomic>
#include <set>
#include <thread>
#include <vector>

#include "util/cores.hpp"
#include "util/parallel.hpp"
#include "util/queued_task.hpp"

namespace warpmsm::util {
namespace {

void run_in_background(const std::function<void()>& work) {
  std::optional<BackgroundTask> task = BackgroundTask::start(work);
  if (!task) FAIL() << "no thread could start";
  task->rethrow();
}

TEST(ThreadPool, KeepsItsThreadsBetweenTasks) {
  constexpr std::size_t kTasks = 1000;
  std::set<pid_t> threads;
  for (std::size_t i = 0; i < kTasks; ++i) {
    run_in_background([&] { threads.insert(gettid()); });
  }
  EXPECT_FALSE(threads.contains(gettid()));
  EXPECT_LT(threads.size(), kTasks / 10);
}

TEST(ThreadPool, TasksMayStartTasksAndThrow) {
  std::atomic<int> done = 0;
  parallel_for(5, 5, [&](std::size_t) { parallel_for(7, 4, [&](std::size_t) { ++done; }); });
  EXPECT_EQ(done, 35);
  EXPECT_THROW(run_in_background([] { throw std::range_error("of a task"); }), std::range_error);
}

TEST(QueuedTask, RunsUnaskedAndOnlyOnce) {
  std::promise<void> ran;
  const QueuedTask task([&] {
    ran.set_value();
    throw std::range_error("of a task");
  });
  ran.get_future().wait();
  EXPECT_THROW(task.finish(), std::range_error);
}

TEST(QueuedTask, BehindBusyWorkersItIsDoneByItsReaderOrDropped) {
  std::promise<void> release;
  const std::shared_future<void> released = release.get_future();
  std::vector<QueuedTask> busy;
  while (std::ssize(busy) < available_cores()) {
    busy.emplace_back([&] { released.wait(); });
  }
  std::vector<pid_t> threads;
  const auto note_thread = [&] { threads.push_back(gettid()); };
  {
    const QueuedTask dropped(note_thread);
  }
  QueuedTask(note_thread).finish();
  release.set_value();
  EXPECT_EQ(threads, std::vector{gettid()});
}

TEST(ThreadPool, ServesAForkedChild) {
  run_in_background([] {});  // This leaves an idle thread, which the child lacks.
  const pid_t child = fork();
  if (child == 0) {
    alarm(20);
    int status = 1;
    run_in_background([&] { status = 0; });
    _exit(status);
  }
  int status = -1;
  EXPECT_EQ(waitpid(child, &status, 0), child);
  EXPECT_EQ(status, 0);
}

}  // namespace
}  // namespace warpmsm::util
