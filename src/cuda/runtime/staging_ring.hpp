#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <mutex>

#include "cuda/runtime/runtime.hpp"

namespace warpmsm::cuda {

/// A ring of pinned staging buffers, through which pageable input reaches a GPU. Threads fill some
/// of them while the bus empties others.
class StagingRing {
 public:
  struct HostElements {
    const std::uint8_t* first;
    std::size_t count;
    std::size_t bytes;
    std::size_t stride;
  };

  /// Packs the elements at `to`, on the current device. They have been read when this returns.
  void send(const HostElements& elements, std::uint8_t* to, Stream stream, int threads);

  /// Waits for the copies.
  void release();

 private:
  struct Slot {
    std::mutex mutex;
    PinnedBuffer memory;
    Event emptied;
  };

  /// Fills one slot, and sends each `piece` elements as soon as they are in it.
  void send_one(const HostElements& elements, std::size_t piece, std::uint8_t* to, Stream stream);

  std::array<Slot, 8> slots_;
  std::atomic<std::size_t> next_ = 0;
};

}  // namespace warpmsm::cuda
