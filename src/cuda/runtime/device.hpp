// What the library keeps for each GPU between calls.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <utility>

#include "cuda/gpu_backend.hpp"
#include "cuda/runtime/job_buffers.hpp"
#include "cuda/runtime/runtime.hpp"
#include "cuda/runtime/scratch.hpp"
#include "cuda/runtime/staging_ring.hpp"

namespace warpmsm::cuda {

enum class SelfTest : std::uint8_t;

/// The seconds that each arithmetic took over the same additions. See cuda/race.cpp.
struct RaceTimes {
  double integer;
  double tensor;
};

struct Device : Card {
  /// The GPU with that ordinal, or the current one. A DeviceError says why it cannot be used.
  static std::shared_ptr<Device> get(std::optional<int> ordinal);

  /// The card must be current.
  Device(Card card, std::uint32_t sms) : Card(std::move(card)), multiprocessors(sms) {
    scratch.last_use = make_event();
  }

  /// Frees the GPU memory that is only kept in case it is wanted. The caller holds the mutex.
  void release_caches() {
    scratch.release();
    job_buffers.scalars.release();
  }

  std::uint32_t multiprocessors;
  JobBufferPools job_buffers;

  /// The outcome of each self-test and race that has run. This mutex is taken before a
  /// LockedDevice.
  std::mutex self_test_mutex;
  std::map<std::pair<const Kernels*, SelfTest>, bool> self_tests_passed;
  std::map<const Kernels*, RaceTimes> races;

  // The mutex guards the rest. A LockedDevice holds it.
  std::mutex mutex;
  OwnedStream compute_stream = make_stream();
  OwnedStream copy_stream = make_stream();
  /// This orders one stream after another, and is recorded afresh each time.
  Event handover = make_event();
  Scratch scratch;
  StagingRing staging;
};

}  // namespace warpmsm::cuda
