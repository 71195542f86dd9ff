#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "codec/formats.hpp"
#include "cuda/gpu_backend.hpp"

namespace warpmsm::api {

/// Keeps copies of input that lies on one GPU, for a back end that runs elsewhere.
class HostCopies {
 public:
  /// `gpu` is the back end's own, if it has one. `stream` is the caller's, if any.
  explicit HostCopies(std::optional<int> gpu, void* stream = nullptr)
      : gpu_(gpu), stream_(stream) {}

  /// Returns the same elements, where the back end can read them for as long as this object lives.
  template <class Format>
  codec::View<Format> make_readable(codec::View<Format> view) {
    if (!view.gpu || view.gpu == gpu_) return view;
    auto& copy = copies_.emplace_back((view.size - 1) * view.stride + view.format.bytes);
    cuda::download(copy, view.data, *view.gpu, stream_);
    view.data = copy.data();
    view.gpu.reset();
    return view;
  }

 private:
  std::optional<int> gpu_;
  void* stream_;
  std::vector<std::vector<std::uint8_t>> copies_;
};

}  // namespace warpmsm::api
