#include "cuda/runtime/staging_ring.hpp"

#include <algorithm>
#include <cstring>

#include "util/parallel.hpp"

namespace warpmsm::cuda {
namespace {

constexpr std::size_t kSlotBytes = 2 << 20;

/// One core copies about a quarter of what the bus carries.
constexpr int kMaxThreads = 4;

/// A short upload goes in this many pieces, so that the bus starts when the first has been copied.
/// Sending a piece of under kLeastPieceBytes would take longer than copying it.
constexpr std::size_t kFewestPieces = 8;
constexpr std::size_t kLeastPieceBytes = 128 << 10;

/// Copying this much takes about as long as waking a thread.
constexpr std::size_t kBytesForEachThread = 512 << 10;

}  // namespace

void StagingRing::send(const HostElements& elements, std::uint8_t* to, Stream stream, int threads) {
  const int ordinal = current_device();
  const std::size_t bytes = elements.count * elements.bytes;
  const std::size_t piece = std::clamp(bytes / kFewestPieces, kLeastPieceBytes, kSlotBytes);
  const auto useful =
      static_cast<int>(std::clamp<std::size_t>(bytes / kBytesForEachThread, 1, kMaxThreads));
  util::parallel_ranges(elements.count, piece / elements.bytes, std::min(threads, useful),
                        [&](std::size_t begin, std::size_t end) {
                          const DeviceGuard guard(ordinal);  // For the threads that are new.
                          send_one({elements.first + begin * elements.stride, end - begin,
                                    elements.bytes, elements.stride},
                                   to + begin * elements.bytes, stream);
                        });
}

void StagingRing::send_one(const HostElements& elements, std::uint8_t* to, Stream stream) {
  Slot& slot = slots_[next_++ % slots_.size()];
  const std::lock_guard lock(slot.mutex);
  if (!slot.emptied) slot.emptied = make_event();
  if (!slot.memory) slot.memory = allocate_pinned(kSlotBytes);
  synchronize(slot.emptied);

  const auto [first, count, bytes, stride] = elements;
  if (stride == bytes) {
    std::memcpy(slot.memory.get(), first, count * bytes);
  } else {
    for (std::size_t i = 0; i < count; ++i) {
      std::memcpy(slot.memory.get() + i * bytes, first + i * stride, bytes);
    }
  }
  copy_to_device(to, slot.memory.get(), count * bytes, stream);
  record(slot.emptied, stream);
}

void StagingRing::release() {
  for (Slot& slot : slots_) {
    if (slot.memory) wait_ignoring_errors(slot.emptied);
    slot.memory.reset();
  }
}

}  // namespace warpmsm::cuda
