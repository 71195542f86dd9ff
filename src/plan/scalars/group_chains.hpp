// Which chain each group runs.
#pragma once

#include "math/curve/edwards_chain.hpp"
#include "math/curve/jacobian.hpp"
#include "math/curve/multiples.hpp"
#include "math/scalar/binary_chains.hpp"
#include "plan/scalars/chain_search.hpp"

namespace warpmsm::plan {

template <class G>
using ScalarOf = typename math::Modulus<typename G::Scalar>::Int;

/// Neither Edwards group's field has the spare bits for a dedicated square.
inline ChainCosts edwards_costs() { return ChainCosts::on_edwards(1); }

inline constexpr int kNafWidth = 5;

/// The chain that multiplies any point of the subgroup by k, which is below r.
template <class G>
math::Chain chain_for(const ScalarOf<G>& k, [[maybe_unused]] bool searches) {
  if constexpr (math::IsEdwards<G>) {
    const auto [magnitude, negative] = math::centered<typename G::Scalar>(k);
    math::Chain chain = cheapest_chain(magnitude, edwards_costs(), searches);
    if (negative) chain.negate();
    return chain;
  } else if constexpr (G::kHasGlv) {
    return math::naf_chain<ScalarOf<G>>(math::Glv<typename G::Scalar>::split(k), kNafWidth);
  } else {
    static_assert(ScalarOf<G>::kBits < math::Chain::kMaxSteps, "a chain has a step for each bit");
    return math::naf_chain<ScalarOf<G>>(std::array{math::centered<typename G::Scalar>(k)},
                                        kNafWidth);
  }
}

/// k * p for one point of the subgroup. as_affine() gives the same point, and is called only if k
/// is long enough for a chain to make up for its preparation.
template <class G, class Form>
typename Form::Point product_of(const typename Form::Point& p, const ScalarOf<G>& k,
                                const auto& as_affine) {
  constexpr int kMostBitsWithoutChain = 12;
  const auto [magnitude, negative] = math::centered<typename G::Scalar>(k);
  if (magnitude.bit_length() <= kMostBitsWithoutChain)
    return math::multiple(negative ? -p : p, magnitude);
  return math::run_chain<G>(chain_for<G>(k, false), Form::from_affine(as_affine()));
}

/// Appends a chain whose steps are of the same kinds for every k, so that a warp stays
/// together. `narrow_bits` is that of the scalar's format.
template <class G>
WARPMSM_INLINE void append_regular_chain(const ScalarOf<G>& k, int narrow_bits,
                                         math::Chain& chain) {
  using Scalar = typename G::Scalar;
  std::array<math::Signed<ScalarOf<G>>, 2> parts{math::centered<Scalar>(k)};
  int count = 1;
  int bits = narrow_bits != 0 ? narrow_bits : math::Modulus<Scalar>::kBits - 1;
  if constexpr (G::kHasGlv) {
    if (narrow_bits == 0) {
      parts = math::Glv<Scalar>::split(k);
      count = 2;
      bits = math::Glv<Scalar>::kHalfBits - 1;
    }
  }
  math::append_regular_steps(parts.data(), count, bits, chain);
}

}  // namespace warpmsm::plan
