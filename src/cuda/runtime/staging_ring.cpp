#include "cuda/runtime/staging_ring.hpp"

#include <algorithm>
#include <cstring>

#include "util/parallel.hpp"
#include "util/rounding.hpp"

namespace warpmsm::cuda {
namespace {

constexpr std::size_t kSlotBytes = 2 << 20;

/// One core copies about a quarter of what the bus carries.
constexpr int kMaxThreads = 4;

/// Copying this much takes about as long as waking a thread.
constexpr std::size_t kLeastBytesForAThread = 512 << 10;

/// A short upload goes in this many pieces, so that the bus starts when the first
/// has been copied. Sending a piece of under kLeastPieceBytes would take longer than copying it.
constexpr std::size_t kFewestPieces = 8;
constexpr std::size_t kLeastPieceBytes = 128 << 10;

}  // namespace

void StagingRing::send(const HostElements& elements, std::uint8_t* to, Stream stream, int threads) {
  const int ordinal = current_device();
  threads = std::min(threads, kMaxThreads);
  const auto share = [&](std::size_t parts, std::size_t least_bytes) {
    return std::clamp(util::divide_up(elements.count, parts), least_bytes / elements.bytes,
                      kSlotBytes / elements.bytes);
  };
  const std::size_t piece = share(kFewestPieces, kLeastPieceBytes);
  util::parallel_ranges(elements.count, share(threads, kLeastBytesForAThread), threads,
                        [&](std::size_t begin, std::size_t end) {
                          const DeviceGuard guard(ordinal);  // For the threads that are new.
                          send_one({elements.first + begin * elements.stride, end - begin,
                                    elements.bytes, elements.stride},
                                   piece, to + begin * elements.bytes, stream);
                        });
}

void StagingRing::send_one(const HostElements& elements, std::size_t piece, std::uint8_t* to,
                           Stream stream) {
  Slot& slot = slots_[next_++ % slots_.size()];
  const std::lock_guard lock(slot.mutex);
  if (!slot.emptied) slot.emptied = make_event();
  if (!slot.memory) slot.memory = allocate_pinned(kSlotBytes);
  synchronize(slot.emptied);

  const auto [first, count, bytes, stride] = elements;
  for (std::size_t begin = 0; begin < count; begin += piece) {
    const std::size_t some = std::min(piece, count - begin);
    std::byte* const staged = slot.memory.get() + begin * bytes;
    if (stride == bytes) {
      std::memcpy(staged, first + begin * bytes, some * bytes);
    } else {
      for (std::size_t i = 0; i < some; ++i)
        std::memcpy(staged + i * bytes, first + (begin + i) * stride, bytes);
    }
    copy_to_device(to + begin * bytes, staged, some * bytes, stream);
  }
  record(slot.emptied, stream);
}

void StagingRing::release() {
  for (Slot& slot : slots_) {
    if (slot.memory) wait_ignoring_errors(slot.emptied);
    slot.memory.reset();
  }
}

}  // namespace warpmsm::cuda
