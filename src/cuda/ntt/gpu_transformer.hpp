// The number-theoretic transform on a GPU. See plan/ntt_planner.hpp.
#pragma once

#include "cuda/gpu_group.hpp"

namespace warpmsm::cuda {

class GpuTransformer final : public core::Transformer {
 public:
  GpuTransformer(GpuGroup gpu, const core::Roots& roots);

  core::KeptScalars run(const core::Transform& transform, codec::ScalarView input,
                        std::uint64_t count, const core::Settings& settings) const override;
  void run_in_place(const core::Transform& transform, const core::Rows& rows,
                    const core::Settings& settings) const override;

 private:
  /// It also makes the copy stream wait until the scratch is free.
  plan::VectorScratch carve_scratch(std::uint64_t row_bytes, const LockedDevice& locked) const;

  void queue_list(const core::BitProducts& list, std::uint64_t count, std::uint8_t* to,
                  std::uint8_t* staging, const LockedDevice& locked) const;
  NttScales queue_scales(const core::Transform& transform, const plan::VectorScratch& scratch,
                         const LockedDevice& locked) const;

  /// Input on the host goes by way of `staging`. Either may be where the values go.
  void queue_transform(const core::Transform& transform, codec::ScalarView input,
                       std::uint8_t* staging, const core::Rows& values,
                       const plan::VectorScratch& scratch, const LockedDevice& locked) const;

  GpuGroup gpu_;
  const core::ScalarField& field_;
  std::size_t bytes_;
  plan::TwiddleTable table_;
  /// In Montgomery form.
  core::Element root_;
  Buffer twiddles_;
};

}  // namespace warpmsm::cuda
