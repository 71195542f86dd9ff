// What the CPU back end can do to eight points at once. Everything goes in and out in its usual
// form, so no other code, and no file, knows of 52-bit limbs.
#pragma once

#include <memory>

#include "host/cpu/affine_buckets.hpp"
#include "host/cpu/lanes/eights.hpp"
#include "host/cpu/native_points.hpp"
#include "host/cpu/ntt/tile_arithmetic.hpp"
#include "host/cpu/single_pair_adder.hpp"
#include "host/decode_points.hpp"
#include "plan/scalars/recoding.hpp"

namespace warpmsm::host {

/// The functions that take eight points are for in_eights, since their lanes may diverge.
template <class G>
class LaneKernels {
 public:
  using Affine = DecodedPoint<G>;
  using Stored = BatchPoint<G>;
  using Point = typename ChainForm<G>::Point;

  virtual std::unique_ptr<PairAdder<FastField<G>>> pair_adder() const = 0;

  /// Null if the scalar field has no use for them.
  virtual const TileArithmetic* ntt_tiles() const = 0;

  /// Whether all pass math::complete_and_check.
  virtual bool complete_and_check(const math::Eight<Affine*>& points, bool compressed) const = 0;

  virtual bool are_in_subgroup(const math::Eight<const Affine*>& points) const = 0;

  virtual void run_chain(const math::Chain& chain, const math::Eight<const Affine*>& points,
                         const math::Eight<Point*>& products) const = 0;

  /// The chains must differ in their digits alone, as those of plan::append_regular_chain do.
  virtual void run_chains(const math::Eight<math::Chain>& chains,
                          const math::Eight<const Affine*>& points,
                          const math::Eight<Point*>& products) const = 0;

  /// For an Edwards curve: writes each point in BatchForm, with one inversion.
  virtual void write_images(Spaced<Affine> points, Stored* images) const = 0;

  /// Writes each base's points of the table.
  virtual void write_multiples(const plan::Recoding& table, const math::Eight<const Stored*>& bases,
                               math::Eight<Stored*> multiples) const = 0;

 protected:
  ~LaneKernels() = default;
};

/// The kernels for this processor, or null if it has no lanes or the user has set
/// WARPMSM_NO_IFMA.
template <class G>
const LaneKernels<G>* lane_kernels();

/// Its additions go to the lanes unless those are null.
template <class G>
std::shared_ptr<PairAdder<FastField<G>>> pair_adder(const LaneKernels<G>* lanes) {
  if (lanes != nullptr) return lanes->pair_adder();
  return std::make_shared<SinglePairAdder<FastField<G>>>(batch_curve_a<G>());
}

template <class G>
AffineBuckets<BatchForm<G>> affine_buckets(std::size_t count, const LaneKernels<G>* lanes) {
  return {count, pair_adder(lanes)};
}

/// The identity would part ways with the other lanes, except on an Edwards curve.
template <class Stored>
bool fits_lanes(const Stored& point) {
  if constexpr (requires { point.is_identity(); }) return !point.is_identity();
  return true;
}

}  // namespace warpmsm::host
