#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "codec/formats.hpp"
#include "cuda/gpu_backend.hpp"

namespace warpmsm::cuda {

/// Keeps copies of input that lies on one GPU, for work that runs elsewhere.
class HostCopies {
 public:
  /// `gpu` is where the work runs, if not on the host. `stream` is the caller's, if any.
  explicit HostCopies(std::optional<int> gpu, void* stream = nullptr)
      : gpu_(gpu), stream_(stream) {}

  /// Returns the same elements, where the work can read them for as long as this object lives.
  template <class Format>
  codec::View<Format> make_readable(codec::View<Format> view) {
    if (!view.gpu || view.gpu == gpu_) return view;
    auto& copy = copies_.emplace_back((view.size - 1) * view.stride + view.format.bytes);
    download(copy, view.data, *view.gpu, stream_);
    view.data = copy.data();
    view.gpu.reset();
    return view;
  }

 private:
  std::optional<int> gpu_;
  void* stream_;
  std::vector<std::vector<std::uint8_t>> copies_;
};

}  // namespace warpmsm::cuda
