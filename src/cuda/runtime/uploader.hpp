#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "codec/formats.hpp"
#include "cuda/runtime/locked_device.hpp"

namespace warpmsm::cuda {

/// What each of these elements takes of the scratch on its way to the GPU.
template <class Format>
std::uint64_t staged_bytes(const codec::View<Format>& elements) {
  return elements.gpu ? 0 : elements.format.bytes;
}

/// Lays elements from the host's memory end to end on a GPU, in few copies, on the copy stream.
class Uploader {
 public:
  Uploader(const LockedDevice& locked, std::uint8_t* destination)
      : locked_(locked), next_(destination) {}

  /// Returns where the elements will be on the GPU after `finish`. Those that are there already
  /// stay put.
  template <class Format>
  codec::View<Format> add(const codec::View<Format>& view) {
    if (view.gpu || view.format.bytes == 0) return view;
    const std::size_t bytes = view.format.bytes;
    const std::uint8_t* place = next_ + gathered_.size();
    if (view.size * bytes < kShortCopy) {
      for (std::size_t i = 0; i < view.size; ++i) {
        gathered_.insert(gathered_.end(), view[i], view[i] + bytes);
      }
      if (gathered_.size() >= kMaxGathered) finish();
    } else {
      finish();
      send({view.data, view.size, bytes, view.stride},
           view.stride == bytes && is_pinned(view.data));
    }
    return {place, view.size, view.format, bytes, gpu_};
  }

  /// Queues what remains. The vector is pageable, so it has been read when the copy call returns.
  void finish() {
    if (!gathered_.empty()) {
      send({gathered_.data(), gathered_.size(), 1, 1}, gathered_.size() < kShortCopy);
    }
    gathered_.clear();
  }

 private:
  /// Starting a copy to the device takes about as long as moving this much within the host.
  static constexpr std::size_t kShortCopy = 32 << 10;
  /// Short lists are gathered into one copy, which goes out while they are still in the cache.
  static constexpr std::size_t kMaxGathered = 1 << 20;

  void send(const StagingRing::HostElements& elements, bool directly) {
    const std::size_t bytes = elements.count * elements.bytes;
    if (!directly || !try_copy_to_device(next_, elements.first, bytes, locked_.copy_stream())) {
      locked_.send(elements, next_);
    }
    next_ += bytes;
  }

  const LockedDevice& locked_;
  int gpu_ = current_device();
  std::uint8_t* next_;
  std::vector<std::uint8_t> gathered_;
};

}  // namespace warpmsm::cuda
