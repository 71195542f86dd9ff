#include "plan/scalars/bucket_set.hpp"

#include <algorithm>
#include <bit>
#include <stdexcept>

#include "math/scalar/signed_digits.hpp"

namespace warpmsm::plan {
namespace {

/// Whether the exponents of 2 and 3 in x > 0 have an even sum. Every positive integer is 1, 2 or
/// 3 times such a number.
bool is_plain(std::uint32_t x) {
  int exponents = std::countr_zero(x);
  for (; x % 3 == 0; x /= 3) ++exponents;
  return exponents % 2 == 0;
}

/// What the top window of r holds.
std::uint32_t top_digit(const math::GroupInfo& group, int window) {
  const int lowest = window * (math::window_count(group.scalar_bits, window) - 1);
  std::uint32_t digit = 0;
  for (int bit = group.scalar_bits - 1; bit >= lowest; --bit) {
    digit = 2 * digit + (group.order[bit / 32] >> (bit % 32) & 1);
  }
  return digit;
}

}  // namespace

std::vector<std::uint32_t> bucket_set_weights(const math::GroupInfo& group, int window) {
  const std::uint32_t q = 1U << window;
  std::vector<bool> kept(q + 1);
  for (std::uint32_t x = 1; x <= q / 2; ++x) kept[x] = is_plain(x);

  // q - 2i and q - 3i are reached with a carry from a weight i that is *still* kept. The paper
  // tests the original set instead, which leaves digits uncovered.
  for (std::uint32_t i = q / 4; i < q / 2; ++i) {
    if (kept[i]) kept[q - 2 * i] = false;
  }
  for (std::uint32_t i = q / 6; i < q / 4; ++i) {
    if (kept[i]) kept[q - 3 * i] = false;
  }

  const std::uint32_t top = top_digit(group, window) + 1;  // With the carry into it.
  std::vector<std::uint32_t> weights;
  for (std::uint32_t x = 1; x <= std::max(q / 2, top); ++x) {
    if (kept[x] || (x <= top && is_plain(x))) weights.push_back(x);
  }
  return weights;
}

std::vector<Decomposition> decompose_digits(const std::vector<std::uint32_t>& weights, int window) {
  const std::uint32_t q = 1U << window;
  std::vector<Decomposition> table(q + 1);
  for (const bool carries : {true, false}) {  // In this order, so that no carry wins.
    for (std::uint32_t bucket = 0; bucket <= weights.size(); ++bucket) {
      for (std::uint32_t multiplier = 1; multiplier <= 3; ++multiplier) {
        const std::uint32_t value = bucket == 0 ? 0 : multiplier * weights[bucket - 1];
        if (value <= q) table[carries ? q - value : value] = {bucket, multiplier, carries};
      }
    }
  }
  if (std::ranges::any_of(table, [](Decomposition d) { return d.multiplier() == 0; })) {
    throw std::logic_error("the bucket set does not cover every digit");
  }
  return table;
}

}  // namespace warpmsm::plan
