// A scalar field on a GPU.
#pragma once

#include <memory>

#include "cuda/gpu_group.hpp"

namespace warpmsm::cuda {

class GpuField final : public core::FieldBackend {
 public:
  explicit GpuField(GpuGroup gpu) : gpu_(std::move(gpu)) {}

  core::KeptScalars compute(const core::VectorJob& job,
                            const core::Settings& settings) const override;
  core::Room reserve(std::uint64_t bytes) const override;
  codec::ScalarView copy_in(codec::ScalarView elements, std::uint8_t* to,
                            const core::Settings& settings) const override;
  void write(const core::VectorJob& job, std::uint8_t* results,
             const core::Settings& settings) const override;
  std::vector<int> lengths_of(codec::ScalarView scalars, const util::Sample& sample) const override;
  std::unique_ptr<core::Transformer> prepare(const core::Roots& roots,
                                             const core::Settings& settings) const override;

 private:
  GpuGroup gpu_;
};

/// Queues the job, whose operands on the host go by way of `staging`, one for each. The copy stream
/// must already wait for the scratch.
void queue_vector_job(const GpuGroup& gpu, const core::VectorJob& job, std::uint8_t* results,
                      std::span<std::uint8_t* const> staging, plan::FirstFault* first_zero,
                      const LockedDevice& locked);

/// Scalars on the locked GPU, for a kernel to write.
class NewScalars {
 public:
  NewScalars(const GpuGroup& gpu, std::uint64_t count, codec::ScalarFormat format,
             const LockedDevice& locked);

  std::uint8_t* data() const { return data_; }

  /// Waits until they are written, after which they are ready on any stream.
  core::KeptScalars finish();

 private:
  const GpuGroup& gpu_;
  const LockedDevice& locked_;
  std::uint8_t* data_;
  core::KeptScalars kept_;
};

/// Input on a GPU that the library does not hold is ready in the order of the default stream.
inline Stream stream_for_scalars(codec::ScalarView a, codec::ScalarView b = {}) {
  return stream_for(a.gpu || b.gpu);
}

}  // namespace warpmsm::cuda
