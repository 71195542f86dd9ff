#include "streams.hpp"

#include <chrono>
#include <deque>
#include <map>
#include <memory>

#include "block.hpp"
#include "devices.hpp"

namespace harness {
namespace {

using Clock = std::chrono::steady_clock;

struct Queue {
  int ordinal = 0;
  std::deque<std::function<void()>> waiting{};
  std::uint64_t done = 0;

  std::uint64_t queued() const { return done + waiting.size(); }
  cudaError_t status() const { return devices()[ordinal].lasting_error; }

  cudaError_t run_until(std::uint64_t count) {
    for (; done < count; ++done) {
      if (status() == cudaSuccess) waiting.front()();
      waiting.pop_front();
    }
    return status();
  }
};

/// The place in a stream where an event was recorded.
struct Mark {
  std::shared_ptr<Queue> queue;
  std::uint64_t place = 0;
  std::shared_ptr<Clock::time_point> time;

  bool has_passed() const { return !queue || queue->done >= place; }
  cudaError_t reach() const { return queue ? queue->run_until(place) : cudaSuccess; }
};

auto& streams = *new std::map<cudaStream_t, std::shared_ptr<Queue>>;
auto& default_streams = *new std::map<int, cudaStream_t>;
int waiting_host_functions = 0;

cudaStream_t make_stream() {
  const auto queue = std::make_shared<Queue>(Queue{current_ordinal()});
  return streams.emplace(reinterpret_cast<cudaStream_t>(queue.get()), queue).first->first;
}

/// The legacy stream and those of the threads are all one here. No other stream waits for it.
const std::shared_ptr<Queue>& queue_of(cudaStream_t stream) {
  if (stream == nullptr || stream == cudaStreamLegacy || stream == cudaStreamPerThread) {
    cudaStream_t& shared = default_streams[current_ordinal()];
    if (shared == nullptr) shared = make_stream();
    stream = shared;
  }
  const auto found = streams.find(stream);
  if (found == streams.end()) fail("a call names a stream that does not exist");
  return found->second;
}

}  // namespace

cudaError_t enqueue(cudaStream_t stream, std::function<void()> work) {
  Queue& queue = *queue_of(stream);
  queue.waiting.push_back(std::move(work));
  return report(queue.status());
}

cudaError_t finish(cudaStream_t stream) {
  Queue& queue = *queue_of(stream);
  return report(queue.run_until(queue.queued()));
}

cudaError_t finish_device(int ordinal) {
  for (const auto& [stream, queue] : streams) {
    if (queue->ordinal == ordinal) queue->run_until(queue->queued());
  }
  return report(devices()[ordinal].lasting_error);
}

cudaError_t launch(Grid grid, cudaStream_t stream, std::function<void()> thread) {
  constexpr std::size_t kMaxSharedBytes = 48 << 10;
  const auto lock = lock_runtime();
  if (queue_of(stream)->ordinal != current_ordinal()) return report(cudaErrorInvalidResourceHandle);
  if (grid.blocks == 0 || grid.threads == 0 || grid.threads > kMaxBlockThreads ||
      grid.shared_bytes > kMaxSharedBytes) {
    return report(cudaErrorInvalidConfiguration);
  }
  static std::uint64_t launches = 0;
  if (++launches == setting("FAIL_LAUNCH")) {
    return enqueue(stream,
                   [&device = current_device()] { device.lasting_error = cudaErrorLaunchFailure; });
  }
  const bool miscomputes = launches >= setting("MISCOMPUTE", UINT64_MAX);
  return enqueue(stream, [=, work = std::move(thread)] { run_grid(grid, miscomputes, work); });
}

}  // namespace harness

using namespace harness;

struct CUevent_st {
  int ordinal;
  bool has_timer;
  Mark mark{};
  bool was_asked = false;
};

cudaError_t cudaStreamCreateWithFlags(cudaStream_t* stream, unsigned flags) {
  if (flags != cudaStreamNonBlocking) fail("only non-blocking streams are provided");
  const auto lock = lock_runtime();
  *stream = make_stream();
  return cudaSuccess;
}

cudaError_t cudaStreamDestroy(cudaStream_t stream) {
  const auto lock = lock_runtime();
  const cudaError_t status = finish(stream);
  streams.erase(stream);
  return status;
}

cudaError_t cudaStreamGetDevice(cudaStream_t stream, int* device) {
  const auto lock = lock_runtime();
  *device = queue_of(stream)->ordinal;
  return cudaSuccess;
}

cudaError_t cudaStreamSynchronize(cudaStream_t stream) {
  const auto lock = lock_runtime();
  return finish(stream);
}

cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned /*flags*/) {
  const auto lock = lock_runtime();
  if (event->mark.has_passed()) return cudaSuccess;
  return enqueue(stream, [mark = event->mark] { mark.reach(); });
}

cudaError_t cudaLaunchHostFunc(cudaStream_t stream, void (*function)(void*), void* argument) {
  const auto lock = lock_runtime();
  ++waiting_host_functions;
  return enqueue(stream, [=] {
    function(argument);
    --waiting_host_functions;
  });
}

cudaError_t cudaDeviceSynchronize() {
  const auto lock = lock_runtime();
  return finish_device(current_ordinal());
}

cudaError_t cudaEventCreateWithFlags(cudaEvent_t* event, unsigned flags) {
  *event = new CUevent_st{current_ordinal(), (flags & cudaEventDisableTiming) == 0};
  return cudaSuccess;
}

cudaError_t cudaEventDestroy(cudaEvent_t event) {
  delete event;
  return cudaSuccess;
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream) {
  const auto lock = lock_runtime();
  const std::shared_ptr<Queue>& queue = queue_of(stream);
  if (queue->ordinal != event->ordinal) return report(cudaErrorInvalidResourceHandle);
  const auto time = std::make_shared<Clock::time_point>();
  event->mark = {queue, queue->queued() + 1, time};
  event->was_asked = false;
  return enqueue(stream, [time] { *time = Clock::now(); });
}

/// The first answer is "not yet", and asking again runs the work, so that a loop of queries ends. A
/// query must not run a host function, which may be waiting for the caller.
cudaError_t cudaEventQuery(cudaEvent_t event) {
  const auto lock = lock_runtime();
  const bool may_run = std::exchange(event->was_asked, true) && waiting_host_functions == 0;
  return may_run || event->mark.has_passed() ? report(event->mark.reach()) : cudaErrorNotReady;
}

cudaError_t cudaEventSynchronize(cudaEvent_t event) {
  const auto lock = lock_runtime();
  return report(event->mark.reach());
}

cudaError_t cudaEventElapsedTime(float* milliseconds, cudaEvent_t start, cudaEvent_t end) {
  const auto lock = lock_runtime();
  for (cudaEvent_t event : {start, end}) {
    if (!event->has_timer || !event->mark.queue) return report(cudaErrorInvalidResourceHandle);
    if (!event->mark.has_passed()) return report(cudaErrorNotReady);
  }
  *milliseconds =
      std::chrono::duration<float, std::milli>(*end->mark.time - *start->mark.time).count();
  return cudaSuccess;
}
