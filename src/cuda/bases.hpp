// Bases, and their table, in a GPU's memory.
#pragma once

#include <cstddef>
#include <utility>

#include "core/backend.hpp"
#include "cuda/engine.hpp"
#include "cuda/pipeline.hpp"

namespace warpmsm::cuda {

class GpuBases final : public core::ResidentBases {
 public:
  GpuBases(Engine engine, const core::Recoding& table)
      : engine_(std::move(engine)), table_(table) {}

  /// False if a point does not exist in the engine's form.
  bool import(const core::Source& source, const core::Overrides& overrides);

  core::Results msm(std::span<const core::Row> rows, const core::Settings& settings) const override;
  std::future<core::Results> submit(const core::Row& row,
                                    const core::Settings& settings) const override;
  void export_points(std::size_t first, std::size_t count, std::size_t step,
                     std::uint8_t* raw) const override;

 private:
  void upload_bucket_set(const Turn& turn);
  PointSource source() const;
  std::byte* point(std::size_t i) const { return points_.get() + i * engine_.stored_bytes(); }

  Engine engine_;
  core::Recoding table_;
  Buffer points_;
  Buffer bucket_set_weights_;
  Buffer bucket_set_digits_;
};

}  // namespace warpmsm::cuda
