#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "cuda/device.hpp"
#include "cuda/kernels.hpp"
#include "cuda/stager.hpp"

namespace warpmsm::cuda {

/// Brings encoded points to the device chunk by chunk, unless they are there, and decodes and
/// checks them.
class Importer {
 public:
  Importer(const Kernels& kernels, core::PointView points, core::Validation validation)
      : kernels_(kernels), points_(points), validation_(validation) {}

  bool reads_host_memory() const { return !points_.gpu; }

  /// Asks for the scratch that chunks of up to `max_chunk` points need.
  void request(std::vector<Scratch::Part>& parts, std::size_t max_chunk) {
    if (reads_host_memory()) parts.emplace_back(staging_, max_chunk * points_.format.bytes);
    parts.emplace_back(first_fault_, 1);
  }

  void upload(std::size_t first, std::uint32_t count, Stream stream) {
    Stager stager(staging_, stream);
    chunk_ = stager.add(points_.slice(first, count));
    first_ = first;
    stager.finish();
  }

  /// Decodes the chunk that was uploaded last.
  void decode(std::byte* to, Stream stream) const {
    if (first_ == 0) fill(first_fault_, 0xff, sizeof kNoFault, stream);
    kernels_.run(ImportStage{chunk_.data, chunk_.stride, chunk_.format, validation_,
                             static_cast<std::uint32_t>(chunk_.size), first_, to, first_fault_},
                 stream);
  }

  /// Waits for the stream, and throws if a point was bad.
  void finish(Stream stream) const {
    FirstFault fault = kNoFault;
    copy_to_host(&fault, first_fault_, sizeof fault, stream);
    synchronize(stream);
    if (fault != kNoFault)
      core::refuse_point(fault >> 8, static_cast<core::PointFault>(fault & 0xff));
  }

 private:
  const Kernels& kernels_;
  core::PointView points_;
  core::Validation validation_;
  core::PointView chunk_;
  std::size_t first_ = 0;
  std::uint8_t* staging_ = nullptr;
  FirstFault* first_fault_ = nullptr;
};

}  // namespace warpmsm::cuda
