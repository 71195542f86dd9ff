// Straus's method, for a few terms: each point gets a small table of odd multiples, and all share
// one chain of doublings.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdlib>
#include <span>
#include <vector>

#include "host/cpu/bucket_method.hpp"
#include "host/cpu/native_points.hpp"
#include "math/curve/batch_inversion.hpp"
#include "math/scalar/glv.hpp"
#include "math/scalar/wnaf.hpp"

namespace warpmsm::host {

/// P, 3P, 5P, ... for each term's point, `count` of each.
template <class G>
auto odd_multiples(Multiples<BatchPoint<G>> bases, std::span<const Term<typename G::Scalar>> terms,
                   std::size_t count) {
  std::vector<typename ChainForm<G>::Stored> table(terms.size() * count);
  if constexpr (!math::IsEdwards<G>) {
    if (count == 1) {
      std::ranges::transform(terms, table.begin(),
                             [&](const auto& term) { return *bases.of(term.base); });
      return table;
    }
  }
  std::vector<typename ChainForm<G>::Point> multiples;
  for (const auto& term : terms) {
    auto multiple = BatchForm<G>::to_point(*bases.of(term.base));
    const auto twice = multiple.doubled();
    multiples.push_back(multiple);
    for (std::size_t i = 1; i < count; ++i) multiples.push_back(multiple += twice);
  }
  math::convert_batch<ChainForm<G>>(multiples.data(), multiples.size(), table.data());
  return table;
}

template <class G>
auto sum_by_straus(Multiples<BatchPoint<G>> bases, std::span<const Term<typename G::Scalar>> terms,
                   int width, bool glv) {
  struct NafDigit {
    int position;
    std::size_t multiple;
    bool negative;
  };
  const std::size_t each = std::size_t{1} << (width - 2);
  auto table = odd_multiples<math::AdditionGroup<G>>(bases, terms, each);
  const std::size_t images = table.size();
  if constexpr (G::kHasGlv) {
    for (std::size_t i = 0; glv && i < images; ++i) {
      table.push_back(math::times_cube_root<G>(table[i]));
    }
  }

  std::vector<NafDigit> steps;
  const auto add_steps = [&](const auto& magnitude, bool negative, std::size_t first) {
    math::for_each_naf_digit(magnitude, width, [&](int position, int digit) {
      steps.push_back({position, first + std::abs(digit) / 2, negative != (digit < 0)});
    });
  };
  for (std::size_t i = 0; i < terms.size(); ++i) {
    const auto& [magnitude, negative] = terms[i].scalar;
    if (!glv) {
      add_steps(magnitude, negative, i * each);
    } else if constexpr (G::kHasGlv) {
      const auto [first, second] = math::Glv<typename G::Scalar>::split(magnitude);
      add_steps(first.magnitude, negative != first.negative, i * each);
      add_steps(second.magnitude, negative != second.negative, i * each + images);
    }
  }
  std::ranges::sort(steps, std::greater{}, &NafDigit::position);

  typename ChainForm<G>::Sum sum{};
  for (std::size_t i = 0; i < steps.size(); ++i) {
    const auto point = steps[i].negative ? -table[steps[i].multiple] : table[steps[i].multiple];
    if (!sum.add_if_free(point)) sum.add_finite(point);
    const int next = i + 1 < steps.size() ? steps[i + 1].position : 0;
    for (int position = steps[i].position; position > next; --position) sum = sum.doubled();
  }
  return sum;
}

}  // namespace warpmsm::host
