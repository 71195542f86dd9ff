// The multiples of some points by every digit, so that a digit costs one addition and no bucket.
#pragma once

#include <algorithm>
#include <cstddef>
#include <span>

#include "host/cpu/pair_queue.hpp"

namespace warpmsm::host {

/// `table` has a row of `width` points for each digit from 1 up, and the first row is given. This
/// fills the other rows of the columns from `begin` to `end`. Each round doubles the rows that are
/// known, so the inversions grow only with their logarithm.
template <class F>
void fill_digit_table(std::span<math::Affine<F>> table, std::size_t width, std::size_t begin,
                      std::size_t end, PairQueue<F>& queue) {
  const std::size_t digits = table.size() / width;
  const auto row = [&](std::size_t digit) { return &table[(digit - 1) * width]; };
  for (std::size_t known = 1; known < digits; known *= 2) {
    for (std::size_t digit = known + 1; digit <= std::min(digits, 2 * known); ++digit) {
      for (std::size_t i = begin; i < end; ++i) {
        queue.push(row(digit - known)[i], row(known)[i], row(digit)[i]);
      }
    }
    queue.flush();
  }
}

}  // namespace warpmsm::host
