// The CPU back end: the bucket method with signed digits, a window to a thread.
#pragma once

#include <cstdint>
#include <cstdlib>
#include <memory>
#include <span>
#include <vector>

#include "core/backend.hpp"
#include "core/codecs.hpp"
#include "host/import.hpp"
#include "host/parallel.hpp"
#include "math/digits.hpp"
#include "math/fp.hpp"
#include "math/limbs64.hpp"
#include "math/multiples.hpp"
#include "math/xyzz.hpp"

namespace warpmsm::host {

template <class G>
class CpuBases final : public core::ResidentBases {
  using F = math::Fp<typename G::Base, math::Limbs64>;
  using Fr = math::Fp<typename G::Scalar, math::Limbs64>;
  using Affine = math::Affine<F>;
  using Xyzz = math::Xyzz<F>;
  using Digits = math::SignedDigits<typename G::Scalar>;
  using Recoded = typename Digits::Recoded;

 public:
  static constexpr const char* kDevice = "cpu";

  CpuBases(const core::GroupInfo& group, core::PointView points, core::Validation validation,
           int threads)
      : group_(group), points_(import_points<G, F>(points, validation, threads)) {}

  core::RawPoint msm(core::ScalarView scalars, std::size_t offset,
                     const core::Settings& settings) const override {
    const auto plan = core::plan_cpu(group_, scalars.size, settings.threads, settings.overrides);
    const Digits digits(plan.window);
    const std::vector<Recoded> recoded = recode(scalars, digits, plan.threads);

    const std::size_t windows = digits.count();
    std::vector<Xyzz> sums(windows * plan.parts);
    parallel_for(sums.size(), plan.threads, [&](std::size_t task) {
      const std::size_t begin = scalars.size * (task / windows) / plan.parts;
      const std::size_t end = scalars.size * (task / windows + 1) / plan.parts;
      sums[task] = window_sum(std::span(points_).subspan(offset + begin, end - begin),
                              std::span(recoded).subspan(begin, end - begin), digits,
                              static_cast<int>(task % windows));
    });
    for (std::size_t task = windows; task < sums.size(); ++task) sums[task % windows] += sums[task];

    const Xyzz total = math::join_windows<Xyzz>(std::span(sums).first(windows), plan.window);
    return core::PointCodec<G, F>::raw(total.to_affine());
  }

 private:
  static std::vector<Recoded> recode(core::ScalarView scalars, const Digits& digits, int threads) {
    std::vector<Recoded> recoded(scalars.size);
    parallel_ranges(scalars.size, 8192, threads, [&](std::size_t begin, std::size_t end) {
      for (std::size_t i = begin; i < end; ++i) {
        recoded[i] = digits.recode(core::decode_scalar<Fr>(scalars[i], scalars.format));
      }
    });
    return recoded;
  }

  static Xyzz window_sum(std::span<const Affine> points, std::span<const Recoded> scalars,
                         const Digits& digits, int window) {
    // Only the buckets in use are ever touched, so a wide window costs little on a few terms.
    const std::uint32_t heaviest = 1U << (digits.width() - 1);
    const auto buckets = std::make_unique_for_overwrite<Xyzz[]>(heaviest + 1);
    std::vector<std::uint8_t> used(heaviest + 1);

    for (std::size_t i = 0; i < points.size(); ++i) {
      const std::int32_t digit = digits.digit(scalars[i], window);
      if (digit == 0) continue;
      const std::int32_t weight = std::abs(digit);
      if (used[weight] == 0) buckets[weight] = {};
      used[weight] = 1;
      buckets[weight] += digit < 0 ? -points[i] : points[i];
    }

    math::WeightedSum<Xyzz> sum;
    for (std::uint32_t weight = heaviest; weight > 0; --weight) {
      if (used[weight] != 0) sum.add(weight, buckets[weight]);
    }
    return sum.total();
  }

  core::GroupInfo group_;
  std::vector<Affine> points_;
};

}  // namespace warpmsm::host
