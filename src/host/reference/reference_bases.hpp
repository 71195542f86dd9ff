// The reference back end: short, plain and slow, so that it can check the other two. It has its own
// multiplication in Fp, addition law, subgroup test, digits and bucket sums. It shares with them
// the groups' constants, the long integers, the codecs, and the formulas for Fp2 and square roots.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <functional>
#include <map>
#include <vector>

#include "codec/point_codec.hpp"
#include "codec/scalar_codec.hpp"
#include "core/backend.hpp"
#include "host/decode_points.hpp"
#include "host/reference/barrett.hpp"
#include "host/reference/projective.hpp"
#include "util/parallel.hpp"
#include "util/text.hpp"

namespace warpmsm::host {

template <class G>
class ReferenceBases final : public core::ResidentBases {
  using Fp = math::BarrettFp<typename G::Base>;
  using F = math::Coordinate<G, Fp>;
  using Codec = codec::PointCodec<G, Fp>;
  using Fr = math::BarrettFp<typename G::Scalar>;
  using Affine = typename Codec::Affine;
  using Point = math::Projective<G, F>;
  using Buckets = std::map<std::uint32_t, Point, std::greater<>>;

 public:
  ReferenceBases(const core::Source& source, const core::Settings& settings)
      : points_(decode_points<G, Fp>(
            source, settings.threads, settings.progress, [](const Affine& point) { return point; },
            [&](Spaced<Affine> bases, const util::Progress& progress) {
              return util::find_first(bases.size, 1, settings.threads, progress,
                                      [&](std::size_t i, std::size_t next) {
                                        return has_order_r(bases[i]) ? next : i;
                                      });
            })),
        base_step_(source.base_step()) {}

  core::Sums msm(std::span<const core::Row> rows, const core::Settings& settings) const override {
    std::vector<math::RawPoint> sums;
    const std::size_t terms = core::terms_in(rows);
    for (const core::Row& row : rows) {
      sums.push_back(sum(row, settings, settings.progress.part(row.scalars.size, terms)));
    }
    return sums;
  }

  void export_points(std::size_t first, std::size_t count, std::uint8_t* raw) const override {
    for (std::size_t i = 0; i < count; ++i, raw += Codec::kRaw.bytes) {
      Codec::encode(points_[first + i], Codec::kRaw, raw);
    }
  }

  /// The products' points must be these bases.
  void mul(const core::Products& products, const core::Settings& settings) const {
    const auto addends = core::decoding_addends([&] {
      return products.addends
                 ? ReferenceBases(*products.addends, {.threads = settings.threads}).points_
                 : util::LargeVector<Affine>{};
    });
    const auto multiply = [&](std::size_t i, std::size_t /*end*/) {
      Point product =
          Point::from_affine(points_[products.has_one_point() ? 0 : i])
              .times(codec::decode_scalar<Fr>(products.scalars[products.scalars.size == 1 ? 0 : i],
                                              products.scalars.format));
      if (!addends.empty()) product += Point::from_affine(addends[addends.size() == 1 ? 0 : i]);
      Codec::encode(affine(product), Codec::kRaw, products.raw + i * Codec::kRaw.bytes);
    };
    util::parallel_ranges(products.count, 1, settings.threads, multiply, settings.progress);
  }

 private:
  static bool has_order_r(const Affine& point) {
    return Point::from_affine(point).times(G::Scalar::kModulus).is_identity();
  }

  static Affine affine(const Point& result) {
    if (result.has_failed()) {
      util::refuse(
          "a point is not in the prime-order subgroup, and the reference cannot add it. "
          "validate=\"subgroup\" names such a point");
    }
    return result.to_affine();
  }

  math::RawPoint sum(const core::Row& row, const core::Settings& settings,
                     const util::Progress& progress) const {
    const codec::ScalarView& encoded = row.scalars;
    std::vector<typename Fr::Int> scalars(encoded.size);
    for (std::size_t i = 0; i < encoded.size; ++i) {
      scalars[i] = codec::decode_scalar<Fr>(encoded[i], encoded.format);
    }

    const int usual = std::clamp(static_cast<int>(std::bit_width(encoded.size)) - 3, 2, 16);
    const int width = settings.overrides.window != 0 ? settings.overrides.window : usual;
    std::vector<Point> sums(util::divide_up(Fr::M::kBits, width));
    util::parallel_for(
        sums.size(), settings.threads,
        [&](std::size_t window) {
          Buckets buckets;
          for (std::size_t i = 0; i < scalars.size(); ++i) {
            const auto digit = scalars[i].bits(static_cast<int>(window) * width, width);
            if (digit != 0) buckets[digit] += Point::from_affine(points_[row.base(i) * base_step_]);
            progress.advance(1, scalars.size() * sums.size());
          }
          sums[window] = weighted_sum(buckets);
        },
        progress);
    Point total;
    for (std::size_t window = sums.size(); window-- > 0;) {
      total = total.times(math::Integer<1>{1U << width}) += sums[window];
    }
    return Codec::raw(affine(total));
  }

  /// The sum of digit * bucket. Going down, the running sum is added once for each step between
  /// digits.
  static Point weighted_sum(const Buckets& buckets) {
    Point running;
    Point total;
    for (auto bucket = buckets.begin(); bucket != buckets.end();) {
      const std::uint32_t digit = bucket->first;
      running += bucket->second;
      const std::uint32_t next_digit = ++bucket == buckets.end() ? 0 : bucket->first;
      total += running.times(math::Integer<1>{digit - next_digit});
    }
    return total;
  }

  /// The multiples of a loaded table lie between the bases, only so that they can be saved again.
  util::LargeVector<Affine> points_;
  std::size_t base_step_;
};

}  // namespace warpmsm::host
