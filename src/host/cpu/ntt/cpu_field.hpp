// A scalar field on the CPU. All but its arithmetic is compiled once for every field.
#pragma once

#include <memory>

#include "core/backend.hpp"
#include "host/cpu/ntt/tile_arithmetic.hpp"

namespace warpmsm::host {

/// VectorLoops::run, for the field.
using VectorRun = std::uint64_t (*)(const core::VectorWork&, std::uint64_t, std::uint64_t);

class CpuField final : public core::FieldBackend {
 public:
  CpuField(const core::Group& group, VectorRun run, const TileArithmetic& tiles)
      : group_(group), run_(run), tiles_(tiles) {}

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

  const core::Group& group() const { return group_; }
  const TileArithmetic& tiles() const { return tiles_; }
  /// A product by it gives what the tiles load as a twiddle or a scale.
  core::Element tile_radix() const;

 private:
  /// Writes most of the results of a kMultiply that suits the lanes, and returns where the rest
  /// begin.
  std::size_t multiply_in_lanes(const core::VectorWork& work, std::size_t begin,
                                std::size_t end) const;

  const core::Group& group_;
  VectorRun run_;
  const TileArithmetic& tiles_;
};

}  // namespace warpmsm::host
