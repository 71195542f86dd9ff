#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "core/formats.hpp"
#include "cuda/runtime.hpp"

namespace warpmsm::cuda {

/// Lays elements from the host's memory end to end on a GPU, in few copies.
class Stager {
 public:
  Stager(std::uint8_t* destination, Stream stream) : next_(destination), stream_(stream) {}

  /// Where the elements are on the GPU after `finish`. Those that are there already stay put.
  template <class Format>
  core::View<Format> add(const core::View<Format>& view) {
    if (view.gpu) return view;
    const std::size_t bytes = view.format.bytes;
    const std::uint8_t* place = next_ + gathered_.size();
    if (view.stride != bytes) {
      for (std::size_t i = 0; i < view.size; ++i) gather({view[i], bytes});
    } else if (view.size * bytes < kShortCopy) {
      gather({view.data, view.size * bytes});
    } else {
      finish();
      send({view.data, view.size * bytes});
    }
    return {place, view.size, view.format, bytes, current_device()};
  }

  /// Queues what remains. The vector is pageable, so it has been read when the copy call returns.
  void finish() {
    if (!gathered_.empty()) send(gathered_);
    gathered_.clear();
  }

 private:
  using Piece = std::span<const std::uint8_t>;

  /// Starting a copy to the device takes about as long as moving this much within the host.
  static constexpr std::size_t kShortCopy = 32 << 10;
  /// Gathered pieces go on while they are still in the cache.
  static constexpr std::size_t kMaxGathered = 1 << 20;

  void gather(Piece piece) {
    gathered_.insert(gathered_.end(), piece.begin(), piece.end());
    if (gathered_.size() >= kMaxGathered) finish();
  }

  void send(Piece piece) {
    copy_to_device(next_, piece.data(), piece.size(), stream_);
    next_ += piece.size();
  }

  std::uint8_t* next_;
  std::vector<std::uint8_t> gathered_;
  Stream stream_;
};

}  // namespace warpmsm::cuda
