// What AffineBuckets need: the sums of a batch of pairs of affine points.
#pragma once

#include <cstdint>
#include <span>

#include "host/cpu/entry_queue.hpp"
#include "math/curve/affine.hpp"

namespace warpmsm::host {

/// The address of a point, with two flags in its low bits. The default refers to none.
template <class F>
class PointRef {
  using Point = math::Affine<F>;

 public:
  PointRef() = default;
  PointRef(const Point* point, bool negated, bool is_sum)
      : bits_(reinterpret_cast<std::uintptr_t>(point) | (negated ? 1 : 0) | (is_sum ? 2 : 0)) {}

  bool is_set() const { return bits_ != 0; }
  /// Whether it stands for minus that point.
  bool is_negated() const { return (bits_ & 1) != 0; }
  /// Whether the point is a sum that the buckets own. Any other is a base, and must not be written.
  bool is_sum() const { return (bits_ & 2) != 0; }

  Point* get() const {
    return reinterpret_cast<Point*>(bits_ & ~std::uintptr_t{3});  // NOLINT(*-no-int-to-ptr)
  }

  /// `condition ? a : b`, without a branch.
  friend PointRef choose(bool condition, PointRef a, PointRef b) {
    b.bits_ ^= (a.bits_ ^ b.bits_) & (0 - std::uintptr_t{condition});
    return b;
  }

 private:
  std::uintptr_t bits_;
};

/// The sum is written with the first point's sign taken out, and may replace either point.
template <class F>
struct PointPair {
  PointRef<F> first, second;
  math::Affine<F>* sum;
  std::uint32_t bucket;

  bool subtracts() const { return first.is_negated() != second.is_negated(); }
};

/// Asks the cache for the points of the ith pair, if there is one.
template <class F>
[[gnu::always_inline]] inline void fetch_pair(std::span<const PointPair<F>> pairs, std::size_t i) {
  if (i >= pairs.size()) return;
  prefetch(pairs[i].first.get());
  prefetch(pairs[i].second.get());
}

/// It adds on y^2 = x^3 + ax + b, and is given `a` when it is made.
template <class F>
class PairAdder {
 public:
  virtual ~PairAdder() = default;

  /// Takes up to plan::kAffineBatch pairs. Returns false only if no sum is the identity.
  virtual bool add(std::span<const PointPair<F>> pairs) = 0;
};

}  // namespace warpmsm::host
