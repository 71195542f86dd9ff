// What a job keeps between being queued and being collected, while other jobs use the scratch.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <map>
#include <mutex>
#include <span>

#include "cuda/runtime/runtime.hpp"

namespace warpmsm::cuda {

/// Blocks that are not in use. Allocating one would take longer than a small MSM, and freeing one
/// would wait for the whole GPU. Sizes are powers of two, which keeps them few.
template <class Memory, Memory (*kAllocate)(std::size_t)>
class BlockPool {
 public:
  using Block = typename std::multimap<std::size_t, Memory>::node_type;

  Block take(std::size_t bytes) {
    const std::lock_guard lock(mutex_);
    const std::size_t size = std::bit_ceil(bytes);
    const auto spare = spare_.find(size);
    return spare_.extract(spare != spare_.end() ? spare : spare_.emplace(size, kAllocate(size)));
  }

  void give_back(Block block) {
    const std::lock_guard lock(mutex_);
    spare_.insert(std::move(block));
  }

  void release() {
    const std::lock_guard lock(mutex_);
    spare_.clear();
  }

 private:
  std::mutex mutex_;
  std::multimap<std::size_t, Memory> spare_;
};

struct JobBufferPools {
  BlockPool<Buffer, allocate> scalars;
  BlockPool<PinnedBuffer, allocate_pinned> sums;
};

/// One job's buffers. Their device must be current until `mark_end`, and the pools must outlive
/// them.
class JobBuffers {
 public:
  explicit JobBuffers(JobBufferPools& pools) : pools_(pools) {}
  JobBuffers(const JobBuffers&) = delete;
  JobBuffers& operator=(const JobBuffers&) = delete;

  /// Waits for the job, which may still be using the caller's memory or these buffers.
  ~JobBuffers() {
    wait_ignoring_errors(done_);
    pools_.scalars.give_back(std::move(scalars_));
    pools_.sums.give_back(std::move(sums_));
  }

  /// Gives room on the device for the job's scalars.
  std::uint8_t* reserve_scalars(std::size_t bytes) {
    scalars_ = pools_.scalars.take(bytes);
    return reinterpret_cast<std::uint8_t*>(scalars_.mapped().get());
  }

  /// Gives room for its results, which is pinned so that a copy to it does not wait.
  std::byte* reserve_sums(std::size_t bytes) {
    sums_ = pools_.sums.take(bytes);
    sum_bytes_ = bytes;
    return sums_.mapped().get();
  }

  /// The job ends with what is now queued on `stream`.
  void mark_end(Stream stream) const { record(done_, stream); }

  bool has_ended() const { return has_passed(done_); }

  /// Waits for the results.
  std::span<std::byte> wait_for_sums() const {
    synchronize(done_);
    return {sums_.mapped().get(), sum_bytes_};
  }

 private:
  JobBufferPools& pools_;
  Event done_ = make_event();
  decltype(JobBufferPools::scalars)::Block scalars_;
  decltype(JobBufferPools::sums)::Block sums_;
  std::size_t sum_bytes_ = 0;
};

}  // namespace warpmsm::cuda
