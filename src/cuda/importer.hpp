#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "cuda/device.hpp"
#include "cuda/kernels.hpp"

namespace warpmsm::cuda {

/// Brings encoded points to the device chunk by chunk, and decodes and checks them there.
class Importer {
 public:
  Importer(const Kernels& kernels, core::PointView points, core::Validation validation)
      : kernels_(kernels), points_(points), validation_(validation) {}

  /// Asks for the scratch that chunks of up to `max_chunk` points need.
  void request(std::vector<Scratch::Part>& parts, std::size_t max_chunk) {
    parts.emplace_back(staging_, max_chunk * points_.format.stride);
    parts.emplace_back(first_fault_, 1);
  }

  void upload(std::size_t first, std::uint32_t count, const Stream& stream) const {
    copy_to_device(staging_, points_[first], points_.slice(first, count).bytes(), stream);
  }

  /// Decodes the chunk that was uploaded last.
  void decode(std::size_t first, std::uint32_t count, std::byte* to, const Stream& stream) const {
    if (first == 0) fill(first_fault_, 0xff, sizeof kNoFault, stream);
    kernels_.run(ImportStage{staging_, points_.format, validation_, count, first, to, first_fault_},
                 stream);
  }

  /// Waits for the stream, and throws if a point was bad.
  void finish(const Stream& stream) const {
    FirstFault fault = kNoFault;
    copy_to_host(&fault, first_fault_, sizeof fault, stream);
    if (fault != kNoFault)
      core::refuse_point(fault >> 8, static_cast<core::PointFault>(fault & 0xff));
  }

 private:
  const Kernels& kernels_;
  core::PointView points_;
  core::Validation validation_;
  std::uint8_t* staging_ = nullptr;
  FirstFault* first_fault_ = nullptr;
};

}  // namespace warpmsm::cuda
