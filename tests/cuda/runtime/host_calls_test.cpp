// How the host drives a GPU, where that decides only the time. The linker sends the library's calls
// through here.
#include <algorithm>
#include <functional>
#include <map>
#include <mutex>

#include "cuda/self_test.hpp"
#include "support/msm_fixture.hpp"

namespace warpmsm::testing {

cudaError_t real_create(cudaEvent_t* event, unsigned flags) asm("__real_cudaEventCreateWithFlags");
cudaError_t real_record(cudaEvent_t event, cudaStream_t stream) asm("__real_cudaEventRecord");
cudaError_t real_query(cudaEvent_t event) asm("__real_cudaEventQuery");
cudaError_t real_wait(cudaEvent_t event) asm("__real_cudaEventSynchronize");
cudaError_t real_stream_wait(cudaStream_t stream) asm("__real_cudaStreamSynchronize");
cudaError_t real_copy(void* to, const void* from, std::size_t bytes, cudaMemcpyKind kind,
                      cudaStream_t stream) asm("__real_cudaMemcpyAsync");

cudaError_t noted_create(cudaEvent_t* event, unsigned flags) asm("__wrap_cudaEventCreateWithFlags");
cudaError_t noted_record(cudaEvent_t event, cudaStream_t stream) asm("__wrap_cudaEventRecord");
cudaError_t noted_query(cudaEvent_t event) asm("__wrap_cudaEventQuery");
cudaError_t noted_wait(cudaEvent_t event) asm("__wrap_cudaEventSynchronize");
cudaError_t noted_stream_wait(cudaStream_t stream) asm("__wrap_cudaStreamSynchronize");
cudaError_t noted_copy(void* to, const void* from, std::size_t bytes, cudaMemcpyKind kind,
                       cudaStream_t stream) asm("__wrap_cudaMemcpyAsync");

namespace {

struct Calls {
  /// While this is set, no work ends before it is waited for.
  bool is_gpu_slow = false;
  int sleeping_waits = 0;
  int spinning_waits = 0;
  /// In order: 'c' for each event with a timer that is created, and 'r' for each that is recorded.
  std::string timers{};
  std::size_t largest_upload = 0;
};

std::mutex calls_mutex;
Calls calls;

/// It is never destroyed, since the library still waits for its events at exit.
std::map<cudaEvent_t, unsigned>& event_flags() {
  static auto* const flags = new std::map<cudaEvent_t, unsigned>;
  return *flags;
}

class HostCalls : public MsmFixture {
 protected:
  static Calls during(const std::function<void()>& work) {
    calls = {.is_gpu_slow = true};
    work();
    return std::exchange(calls, {});
  }
};
WARPMSM_ON_GROUPS(HostCalls, std::vector{MsmFixture::typical_groups().front()});

TEST_P(HostCalls, SleepThroughLongWaits) {
  const Terms terms = random_terms(5);
  const Calls seen = during([&] {
    expect_right(terms);
    const auto points = oracle().points(terms.logs);
    const Scalars kept(group(), raw(terms.scalars), options());
    Bases(group(), points, options()).submit(kept).result();
    Bases(group(), points, {.device = "cpu"}).msm(kept);
    mul(group(), points, kept, mul_options());
  });
  EXPECT_GE(seen.sleeping_waits, 6);
  EXPECT_EQ(seen.spinning_waits, 0);
}

TEST_P(HostCalls, SendAShortUploadInPieces) {
  const auto scalars = raw(std::vector(1 << 16, Scalar{1}));
  const Calls seen = during([&] { Scalars(group(), scalars, options()); });
  EXPECT_EQ(seen.largest_upload, scalars.size() / 8);
}

TEST_P(HostCalls, MakeNoTimerBetweenTheLapsOfTheRace) {
  const math::Form form = entry().info().native_form;
  const cuda::GpuGroup gpu{entry().group, form, entry().kernels(form), cuda::Device::get({})};
  if (!gpu.has_tensor_method()) GTEST_SKIP() << "this card has no tensor method";
  gpu.device->races.erase(&gpu.kernels);
  EXPECT_EQ(during([&] { cuda::race(gpu, plan::kNoLimit); }).timers,
            std::string(12, 'c') + std::string(12, 'r'));
}

}  // namespace

cudaError_t noted_create(cudaEvent_t* event, unsigned flags) {
  const cudaError_t status = real_create(event, flags);
  const std::lock_guard lock(calls_mutex);
  event_flags()[*event] = flags;
  if (calls.is_gpu_slow && (flags & cudaEventDisableTiming) == 0) calls.timers += 'c';
  return status;
}

cudaError_t noted_record(cudaEvent_t event, cudaStream_t stream) {
  const std::lock_guard lock(calls_mutex);
  if (calls.is_gpu_slow && (event_flags()[event] & cudaEventDisableTiming) == 0)
    calls.timers += 'r';
  return real_record(event, stream);
}

cudaError_t noted_query(cudaEvent_t event) {
  return calls.is_gpu_slow ? cudaErrorNotReady : real_query(event);
}

cudaError_t noted_wait(cudaEvent_t event) {
  {
    const std::lock_guard lock(calls_mutex);
    ++((event_flags()[event] & cudaEventBlockingSync) != 0 ? calls.sleeping_waits
                                                           : calls.spinning_waits);
  }
  return real_wait(event);
}

cudaError_t noted_stream_wait(cudaStream_t stream) {
  {
    const std::lock_guard lock(calls_mutex);
    ++calls.spinning_waits;
  }
  return real_stream_wait(stream);
}

cudaError_t noted_copy(void* to, const void* from, std::size_t bytes, cudaMemcpyKind kind,
                       cudaStream_t stream) {
  if (kind == cudaMemcpyHostToDevice) {
    const std::lock_guard lock(calls_mutex);
    calls.largest_upload = std::max(calls.largest_upload, bytes);
  }
  return real_copy(to, from, bytes, kind, stream);
}

}  // namespace warpmsm::testing
