// One point by many scalars. A table holds d * 2^(window * j) * P for every digit d > 0 and window
// j, at (d - 1) * windows + j, so a product is one addition for each window.
#pragma once

#include <cstdint>

#include "plan/scalars/recoding.hpp"

namespace warpmsm::plan {

/// `buckets` counts the digits, and each has `positions` entries. `narrow_bits` is that of the
/// scalars' format.
inline Recoding window_table(const math::GroupInfo& group, int window, int narrow_bits) {
  Recoding table = Recoding::signed_digits(group, window);
  if (narrow_bits != 0) table = table.cut_to(narrow_bits);
  table.sets = 1;
  table.positions = table.windows;
  return table;
}

inline std::uint64_t entries_in(const Recoding& table) {
  return std::uint64_t{table.buckets} * table.positions;
}

/// For a digit that is not zero.
WARPMSM_INLINE std::uint32_t entry_of(Digit digit, int windows) {
  return (digit.bucket - 1) * windows + digit.point;
}

template <class Sum, class ScalarParams, class Array, class Int>
WARPMSM_INLINE Sum product_by_table(Array table, int windows, const Recoder<ScalarParams>& recoder,
                                    const Int& scalar) {
  Sum sum{};
  recoder.for_each_digit(recoder.recode(scalar), 0, [&](Digit digit) {
    if (digit.bucket == 0) return;
    auto point = table[entry_of(digit, windows)];
    if (digit.negative) point = -point;
    if (!sum.add_if_free(point)) sum.add_finite(point);
  });
  return sum;
}

}  // namespace warpmsm::plan
