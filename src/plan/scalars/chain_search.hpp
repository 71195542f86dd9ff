// Finds cheap chains in the bases 2, 3 and 5, by the searches of Al Musa and Xu.
//
// A search takes the scalar down to 1 by steps t -> (t - digit) / base. The chain is those steps
// backwards.
#pragma once

#include <cstddef>

#include "math/field/big_int.hpp"
#include "math/scalar/chain.hpp"

namespace warpmsm::plan {

/// Below 2^255.
using ChainScalar = math::Integer<8>;

/// In products of the field.
struct ChainCosts {
  double doubling;
  double tripling;
  double quintupling;
  /// What adding P costs on top of a doubling, and on top of any other step.
  double after_doubling;
  double after_other;

  /// Those of math/curve/edwards_chain.hpp, where a square costs that many products.
  static ChainCosts on_edwards(double square) {
    return {3 + 4 * square, 9 + 3 * square, 15 + 3 * square, 7, 8};
  }

  double of(math::Step step) const;
  /// With its table. The first step is free.
  double of(const math::Chain& chain) const;
};

/// The bases are the primes up to `largest_base`. Each level of the tree adds or subtracts 1, then
/// divides out the bases, and keeps the `width` smallest values.
math::Chain tree_chain(const ChainScalar& k, int largest_base, std::size_t width);

/// Files values by their cost so far, and goes on from the `width` smallest of each file.
math::Chain dag_chain(const ChainScalar& k, int largest_base, std::size_t width,
                      const ChainCosts& costs);

math::Chain naf_chain(const ChainScalar& k, int width);

/// The cheapest of the NAFs of every width and, if asked, of the searches.
math::Chain cheapest_chain(const ChainScalar& k, const ChainCosts& costs, bool searches);

// What every recoding is made of.

/// value mod base, for a base of 2, 3 or 5.
int residue(const ChainScalar& value, int base);

/// (value - digit) / base, which must be whole.
ChainScalar undo(const ChainScalar& value, math::Step step);

/// Subtracts the digit, and divides out every base. Appends those steps.
ChainScalar strip(ChainScalar value, int digit, int largest_base, math::Chain& descent);

/// The chain whose scalar `descent` takes down to 1.
math::Chain reversed(const math::Chain& descent);

}  // namespace warpmsm::plan
