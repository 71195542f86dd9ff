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
    const std::uint8_t* place = next_ + gathered_.size() + run_.size();
    if (view.stride == bytes) {
      append({view.data, view.size * bytes});
    } else {
      for (std::size_t i = 0; i < view.size; ++i) append({view[i], bytes});
    }
    return {place, view.size, view.format, bytes, current_device()};
  }

  /// Queues the copies that remain.
  void finish() {
    if (!gathered_.empty()) end_run();
    send_gathered();
    send(run_);
    run_ = {};
  }

 private:
  using Piece = std::span<const std::uint8_t>;

  /// Starting a copy to the device takes about as long as moving this much within the host.
  static constexpr std::size_t kShortRun = 32 << 10;
  /// Gathered pieces go on while they are still in the cache.
  static constexpr std::size_t kMaxGathered = 1 << 20;

  void append(Piece piece) {
    if (piece.data() != run_.data() + run_.size()) end_run();
    run_ = {run_.empty() ? piece.data() : run_.data(), run_.size() + piece.size()};
  }

  void end_run() {
    if (run_.size() < kShortRun) {
      gathered_.insert(gathered_.end(), run_.begin(), run_.end());
      if (gathered_.size() >= kMaxGathered) send_gathered();
    } else {
      send_gathered();
      send(run_);
    }
    run_ = {};
  }

  /// The vector is pageable, so it has been read when the call returns.
  void send_gathered() {
    send(gathered_);
    gathered_.clear();
  }

  void send(Piece piece) {
    if (!piece.empty()) copy_to_device(next_, piece.data(), piece.size(), stream_);
    next_ += piece.size();
  }

  // What is still to be sent to `next_`: the gathered bytes, and then a run of the caller's.
  std::uint8_t* next_;
  std::vector<std::uint8_t> gathered_;
  Piece run_;
  Stream stream_;
};

}  // namespace warpmsm::cuda
