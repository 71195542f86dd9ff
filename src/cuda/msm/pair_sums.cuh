// The affine method runs this before accumulation. It adds neighbouring entries of a bucket in
// affine coordinates, at five products and a square each. A worker goes over its own slice in
// rounds, with one inversion a round, and each round about halves the slice. Pairs that share an x,
// or may hold the identity, are left to XYZZ.
#pragma once

#include "cuda/msm/accumulate.cuh"

namespace warpmsm::cuda {

/// With fewer pairs, a round saves less than its inversion costs.
inline constexpr std::uint32_t kMinPairsInRound = 10;

template <class G, class F>
class PairRounds {
  using Point = math::Affine<F>;

 public:
  __device__ __forceinline__ PairRounds(const AccumulateStage& stage, Slice slice)
      : stage_(stage), slice_(slice) {}

  __device__ __forceinline__ std::uint32_t end() const { return slice_.end; }

  /// Returns how many pairs it added.
  __device__ __forceinline__ std::uint32_t add_pairs() {
    const std::uint32_t first = pairs_;
    F inverse = find_pairs().inverted();
#pragma unroll 1
    for (std::uint32_t pair = pairs_; __any_sync(kAllLanes, pair > first) != 0;) {
      if (pair > first) finish_pair(--pair, inverse);
    }
    return pairs_ - first;
  }

 private:
  /// What a sum's place holds until the sum is known. A pair's dx is the difference of its two x.
  struct PendingPair {
    F product;  // The product of the dx of the earlier pairs.
    std::uint32_t signed_points[2];
  };

  __device__ __forceinline__ std::uint32_t place_of(std::uint32_t pair) const {
    return pair * stage_.output.partial_sums.count + thread_index();
  }

  __device__ __forceinline__ PendingPair& pending(std::uint32_t pair) const {
    return *reinterpret_cast<PendingPair*>(stage_.derived_points + sizeof(Point) * place_of(pair));
  }

  __device__ __forceinline__ const Point& point_of(std::uint32_t signed_point) const {
    return cuda::point_of<Workers<G>, Point>(stage_, signed_point);
  }

  /// Replaces each pair by one entry, for the place of its sum. Returns the product of their dx.
  __device__ __forceinline__ F find_pairs() {
    std::uint32_t* const keys = stage_.sorted.keys;
    std::uint32_t* const signed_points = stage_.sorted.signed_points;
    F product = F::one();
    std::uint32_t kept = slice_.begin;
    for (std::uint32_t next = slice_.begin;;) {
      F dx;
      bool found = false;
      for (; !found && next < slice_.end; next += found ? 2 : 1, ++kept) {
        std::uint32_t signed_point = signed_points[next];
        if (next + 1 < slice_.end && keys[next] == keys[next + 1]) {
          const F x = point_of(signed_point).x;
          const F other_x = point_of(signed_points[next + 1]).x;
          dx = other_x - x;
          found = !dx.is_zero() && !x.is_zero() && !other_x.is_zero();
        }
        if (found) {
          pending(pairs_) = {product, {signed_point, signed_points[next + 1]}};
          signed_point = 2 * (plan::kFirstDerivedPoint + place_of(pairs_++));
        }
        keys[kept] = keys[next];
        signed_points[kept] = signed_point;
      }
      if (__any_sync(kAllLanes, found) == 0) break;
      if (found) product = product * dx;
    }
    slice_.end = kept;
    return product;
  }

  /// `inverse` is that of the product of the dx up to this pair's, and then of those before it.
  __device__ __forceinline__ void finish_pair(std::uint32_t pair, F& inverse) const {
    const PendingPair work = pending(pair);
    Point p = point_of(work.signed_points[0]);
    Point q = point_of(work.signed_points[1]);
    if (work.signed_points[0] % 2 != 0) p = -p;
    if (work.signed_points[1] % 2 != 0) q = -q;
    const F slope = inverse * work.product * (q.y - p.y);
    inverse = inverse * (q.x - p.x).after(slope);
    const F x = square(slope) - p.x - q.x;
    reinterpret_cast<Point&>(pending(pair)) = {x, slope * (p.x - x) - p.y};
  }

  const AccumulateStage& stage_;
  Slice slice_;
  std::uint32_t pairs_ = 0;
};

template <class G, class F>
__global__ void __launch_bounds__(kThreadsPerSm<G>, 1) add_pairs(AccumulateStage stage) {
  const Slice slice = Slice::of(stage, thread_index());
  PairRounds<G, F> rounds(stage, slice);
  std::uint32_t expected = (slice.end - slice.begin) / 2;
  while (__any_sync(kAllLanes, expected >= kMinPairsInRound) != 0) {
    expected = rounds.add_pairs() / 2;
  }
  if (thread_index() < stage.output.partial_sums.count) {
    stage.slice_ends[thread_index()] = rounds.end();
  }
}

}  // namespace warpmsm::cuda
