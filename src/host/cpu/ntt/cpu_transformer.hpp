// The number-theoretic transform on the CPU, in passes over tiles. See plan/ntt_planner.hpp.
#pragma once

#include <optional>

#include "host/cpu/ntt/cpu_field.hpp"
#include "plan/ntt_planner.hpp"
#include "util/huge_pages.hpp"

namespace warpmsm::host {

class CpuTransformer final : public core::Transformer {
 public:
  CpuTransformer(const CpuField& field, const core::Roots& roots, int threads);

  core::KeptScalars run(const core::Transform& transform, codec::ScalarView input,
                        std::uint64_t count, const core::Settings& settings) const override;
  void run_in_place(const core::Transform& transform, const core::Rows& rows,
                    const core::Settings& settings) const override;

 private:
  /// Values in the form from which the tiles load their factors.
  using Factors = util::LargeVector<std::uint8_t>;

  /// A position's scale is `low` at its low bits, times `high` at the rest unless that is empty.
  struct Scales {
    Factors low;
    Factors high;
    int low_bits;
  };

  class Tile;

  Factors factors_of(const core::BitProducts& list, std::uint64_t count, int threads) const;
  std::optional<Scales> scales_for(const core::Transform& transform) const;

  /// The input is as wide as r and little-endian. It may lie where the results go.
  void write(const core::Transform& transform, codec::ScalarView input, std::uint8_t* results,
             int threads) const;

  CpuField field_;
  std::size_t bytes_;
  plan::TwiddleTable table_;
  Factors twiddles_;
  Factors root_;
  Factors minus_one_;
};

}  // namespace warpmsm::host
