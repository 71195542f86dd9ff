// The LaneKernels on any LaneSet. They are mostly the formulas for one point, over a field of
// eight.
#pragma once

#include <algorithm>
#include <memory>
#include <vector>

#include "host/cpu/lanes/lane_kernels.hpp"
#include "host/cpu/lanes/lane_pair_adder.hpp"
#include "host/cpu/ntt/lane_tiles.hpp"
#include "math/curve/equation.hpp"
#include "math/lanes/lane_fp.hpp"
#include "math/lanes/lane_values.hpp"

namespace warpmsm::host {

template <class G, math::LaneSet Lanes>
class KernelsOn final : public LaneKernels<G> {
  using typename LaneKernels<G>::Affine;
  using typename LaneKernels<G>::Stored;
  using typename LaneKernels<G>::Point;
  using LaneFp = math::LaneFp<typename G::Base, Lanes>;
  using Values = math::LaneValues<LaneFp>;
  using Wide = math::Coordinate<G, LaneFp>;
  using Form = ChainForm<G, Wide>;
  using WideStored = typename Form::Stored;
  using WidePoint = typename Form::Point;

 public:
  static const LaneKernels<G>* instance() {
    static const KernelsOn kernels;
    return &kernels;
  }

  std::unique_ptr<PairAdder<FastField<G>>> pair_adder() const override {
    return std::make_unique<LanePairAdder<FastField<G>, Wide>>(batch_curve_a<G>());
  }

  const TileArithmetic* ntt_tiles() const override {
    using Scalar = typename G::Scalar;
    if constexpr (HasLongTransforms<Scalar>) return &LaneTiles<Scalar, Lanes>::instance();
    return nullptr;
  }

  bool complete_and_check(const math::Eight<Affine*>& points, bool compressed) const override {
    math::Eight<const Affine*> sources;
    std::ranges::copy(points, sources.begin());
    auto wide = Values::template gather<math::AffinePoint<G, Wide>>(sources);
    if (!math::complete_and_check<G>(wide, compressed)) return false;
    if (compressed) Values::scatter(wide, points);
    return true;
  }

  bool are_in_subgroup(const math::Eight<const Affine*>& points) const override {
    return is_in_subgroup<G, Wide>(Values::template gather<DecodedPoint<G, Wide>>(points));
  }

  void run_chain(const math::Chain& chain, const math::Eight<const Affine*>& points,
                 const math::Eight<Point*>& products) const override {
    Values::scatter(math::run_chain<G>(chain, gather(points)), products);
  }

  void run_chains(const math::Eight<math::Chain>& chains, const math::Eight<const Affine*>& points,
                  const math::Eight<Point*>& products) const override {
    const std::vector<WideStored> table = odd_multiples(gather(points));
    WidePoint product{};
    for (int i = 0; i < chains[0].size; ++i) {
      if (chains[0].steps[i].base == math::kDouble) product = product.doubled();
      math::Eight<math::Step> steps;
      math::LaneMask adds;
      for (int lane = 0; lane < math::kLanes; ++lane) {
        steps[lane] = chains[lane].steps[i];
        adds.set(lane, steps[lane].digit != 0);
      }
      if (!in_any_lane(adds)) continue;
      const WideStored addend = look_up(table, steps);
      WidePoint sum = product;
      if (!sum.add_if_free(addend)) sum.add_finite(addend);
      Values::replace(product, adds, sum);
    }
    Values::scatter(product, products);
  }

  void write_images([[maybe_unused]] Spaced<Affine> points,
                    [[maybe_unused]] Stored* images) const override {
    if constexpr (math::IsEdwards<G>) {
      const auto items_of = [&](std::size_t eight) {
        Items items;
        for (int lane = 0; lane < math::kLanes; ++lane) {
          items[lane] = std::min(eight * math::kLanes + lane, points.size - 1);
        }
        return items;
      };
      std::vector<DecodedPoint<G, Wide>> wide(util::divide_up(points.size, math::kLanes));
      for (std::size_t i = 0; i < wide.size(); ++i) {
        wide[i] = Values::template gather<DecodedPoint<G, Wide>>(
            pick(points.first, items_of(i), points.step));
      }
      const auto stored = stored_as<BatchForm<G, Wide>>(wide);
      for (std::size_t i = 0; i < stored.size(); ++i) {
        Values::scatter(stored[i], pick(images, items_of(i)));
      }
    }
  }

  void write_multiples(const plan::Recoding& table, const math::Eight<const Stored*>& bases,
                       math::Eight<Stored*> multiples) const override {
    using Batch = BatchForm<G, Wide>;
    std::vector<WidePoint> points(table.points_per_base());
    table.write_multiples(Batch::to_point(Values::template gather<math::Affine<Wide>>(bases)),
                          points.data());
    for (const auto& multiple : stored_as<Batch>(points)) {
      Values::scatter(multiple, multiples);
      for (Stored*& next : multiples) ++next;
    }
  }

 private:
  static WideStored gather(const math::Eight<const Affine*>& points) {
    return Form::from_affine(Values::template gather<DecodedPoint<G, Wide>>(points));
  }

  template <class Target, class From>
  static auto stored_as(const std::vector<From>& points) {
    std::vector<typename Target::Stored> stored(points.size());
    math::convert_batch<Target>(points.data(), points.size(), stored.data());
    return stored;
  }

  static std::vector<WideStored> odd_multiples(const WideStored& point) {
    std::vector<WidePoint> multiples(math::kMaxOddMultiples, Form::to_point(point));
    const WidePoint twice = multiples[0].doubled();
    for (int i = 1; i < math::kMaxOddMultiples; ++i) (multiples[i] = multiples[i - 1]) += twice;
    return stored_as<Form>(multiples);
  }

  /// The point that each lane's step adds.
  static WideStored look_up(const std::vector<WideStored>& table,
                            const math::Eight<math::Step>& steps) {
    math::LaneMask takes[math::kMaxOddMultiples];
    math::LaneMask negates;
    for (int lane = 0; lane < math::kLanes; ++lane) {
      takes[steps[lane].multiple()].set(lane, true);
      negates.set(lane, steps[lane].digit < 0);
    }
    WideStored addend = table[0];
    for (int i = 1; i < math::kMaxOddMultiples; ++i) {
      if (in_any_lane(takes[i])) Values::replace(addend, takes[i], table[i]);
    }
    Values::replace(addend, negates, -addend);
    if constexpr (G::kHasGlv) {
      if (steps[0].of_image) return math::times_cube_root<G>(addend);
    }
    return addend;
  }
};

}  // namespace warpmsm::host
