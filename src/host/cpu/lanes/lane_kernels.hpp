// What the CPU back end can do to eight points at once. Everything goes in and out in its usual
// form, so no other code, and no file, knows of 52-bit limbs.
#pragma once

#include <memory>

#include "host/cpu/affine_buckets.hpp"
#include "host/cpu/lanes/eights.hpp"
#include "host/cpu/lanes/lane_buckets.hpp"
#include "host/cpu/native_points.hpp"
#include "plan/scalars/recoding.hpp"

namespace warpmsm::host {

/// The functions that take eight points are for in_eights, since their lanes may diverge.
template <class G>
class LaneKernels {
 public:
  using Affine = math::AffinePoint<G, FastField<G>>;
  using Stored = typename FastForm<G>::Stored;
  using Point = typename FastForm<G>::Point;

  /// An Edwards curve has none.
  virtual std::unique_ptr<PairAdder<FastField<G>>> pair_adder() const = 0;

  /// Whether all pass math::complete_and_check.
  virtual bool complete_and_check(const math::Eight<Affine*>& points, bool compressed) const = 0;

  virtual bool are_in_subgroup(const math::Eight<const Stored*>& points) const = 0;

  virtual void run_chain(const math::Chain& chain, const math::Eight<const Stored*>& points,
                         const math::Eight<Point*>& products) const = 0;

  /// The chains must differ in their digits alone, as those of plan::append_regular_chain do.
  virtual void run_chains(const math::Eight<math::Chain>& chains,
                          const math::Eight<const Stored*>& points,
                          const math::Eight<Point*>& products) const = 0;

  /// Writes each base's points of the table.
  virtual void write_multiples(const plan::Recoding& table, const math::Eight<const Stored*>& bases,
                               math::Eight<Stored*> multiples) const = 0;

 protected:
  ~LaneKernels() = default;
};

/// The kernels for this processor, or null if it has no lanes. Tests put a model here.
template <class G>
const LaneKernels<G>*& lane_kernels();

/// Returns use(make_buckets), where make_buckets(count) gives the faster kind of affine buckets.
template <class G, class Use>
auto with_affine_buckets(const LaneKernels<G>* lanes, const Use& use) {
  using F = FastField<G>;
  if (lanes == nullptr) return use([](std::size_t count) { return AffineBuckets<F>(count); });
  return use([lanes](std::size_t count) { return LaneBuckets<F>(count, lanes->pair_adder()); });
}

/// The identity would part ways with the other lanes, except on an Edwards curve.
template <class Stored>
bool fits_lanes(const Stored& point) {
  if constexpr (requires { point.is_identity(); }) {
    return !point.is_identity();
  } else {
    return true;
  }
}

}  // namespace warpmsm::host
