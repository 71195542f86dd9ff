// The reference back end: short, plain and slow. It shares no multiplication, addition law or
// recoding with the other two.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <vector>

#include "core/backend.hpp"
#include "core/codecs.hpp"
#include "host/import.hpp"
#include "host/parallel.hpp"
#include "math/barrett.hpp"
#include "math/multiples.hpp"
#include "math/projective.hpp"

namespace warpmsm::host {

template <class G>
class ReferenceBases final : public core::ResidentBases {
  using F = math::BarrettFp<typename G::Base>;
  using Fr = math::BarrettFp<typename G::Scalar>;
  using Point = math::Projective<G, F>;

 public:
  static constexpr const char* kDevice = "reference";

  ReferenceBases(const core::GroupInfo& group, core::PointView points, core::Validation validation,
                 int threads)
      : group_(group), points_(import_points<G, F>(points, validation, threads)) {}

  core::RawPoint msm(core::ScalarView encoded, std::size_t offset,
                     const core::Settings& settings) const override {
    std::vector<typename Fr::Int> scalars(encoded.size);
    for (std::size_t i = 0; i < encoded.size; ++i) {
      scalars[i] = core::decode_scalar<Fr>(encoded[i], encoded.format);
    }

    const auto plan = core::plan_cpu(group_, encoded.size, settings.threads, settings.overrides);
    std::vector<Point> sums(core::divide_up(group_.scalar_bits, plan.window));
    parallel_for(sums.size(), plan.threads, [&](std::size_t window) {
      std::map<std::uint32_t, Point, std::greater<>> buckets;
      for (std::size_t i = 0; i < scalars.size(); ++i) {
        const auto digit = scalars[i].bits(static_cast<int>(window) * plan.window, plan.window);
        if (digit != 0) buckets[digit] += Point::from_affine(points_[offset + i]);
      }
      math::WeightedSum<Point> sum;
      for (const auto& [weight, bucket] : buckets) sum.add(weight, bucket);
      sums[window] = sum.total();
    });
    return core::PointCodec<G, F>::raw(math::join_windows<Point>(sums, plan.window).to_affine());
  }

 private:
  core::GroupInfo group_;
  std::vector<math::Affine<F>> points_;
};

}  // namespace warpmsm::host
