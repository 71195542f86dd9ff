// Adds a batch of pairs of affine points on any processor, with one inversion.
#pragma once

#include <bit>
#include <cstddef>
#include <ranges>
#include <span>

#include "host/cpu/pair_adder.hpp"
#include "host/cpu/slope.hpp"
#include "math/field/powers.hpp"
#include "util/huge_pages.hpp"

namespace warpmsm::host {

/// It is right for any pair: the identity, and equal or opposite points too.
template <class F>
class SinglePairAdder final : public PairAdder<F> {
  using Proxy = typename Slope<F>::Proxy;

 public:
  explicit SinglePairAdder(const F& a) : a_(a) {}

  [[gnu::noinline, gnu::flatten]] bool add(std::span<const PointPair<F>> pairs) override {
    constexpr std::size_t kFetchDistance = 16;
    // One more line holds the product of them all. Growing again would fault in new pages.
    if (lines_.size() <= pairs.size()) lines_.resize(std::bit_ceil(pairs.size()) + 1);
    Line* next = lines_.data();
    next->earlier = Proxy::one();
    for (std::size_t i = 0; i < pairs.size(); ++i) {
      fetch_pair(pairs, i + kFetchDistance);
      if (!draw(pairs[i], *next)) continue;
      next->run.prepare();
      next[1].earlier = next->earlier * next->run.proxy();
      ++next;
    }
    const std::span lines(lines_.data(), next);
    if (lines.empty()) return true;
    Proxy inverse = math::inverse(next->earlier);
    // In separate loops, the processor finds independent products to overlap.
    for (Line& line : std::views::reverse(lines)) line.rise = line.divide(inverse);
    for (Line& line : lines) line.x = square(line.rise) - line.x;
    for (std::size_t i = 0; i < lines.size(); ++i) {
      if (const std::size_t later = i + kFetchDistance / 2; later < lines.size()) {
        prefetch(lines[later].sum);
        prefetch(lines[later].first);
      }
      const Line& line = lines[i];
      *line.sum = {line.x, line.rise * (line.first->x - line.x) - line.first->y};
    }
    return lines.size() < pairs.size();
  }

 private:
  struct Line : Slope<F> {
    /// First that of both points together, and then that of their sum.
    F x;
    const math::Affine<F>* first;
    math::Affine<F>* sum;
  };

  /// A pair whose sum needs no slope gets it at once, and then this returns false.
  bool draw(const PointPair<F>& pair, Line& line) const {
    const math::Affine<F>& first = *pair.first.get();
    const math::Affine<F>& second = *pair.second.get();
    const F y = choose(pair.subtracts(), -second.y, second.y);
    if (first.is_identity() || second.is_identity()) [[unlikely]] {
      *pair.sum = second.is_identity() ? first : math::Affine<F>{second.x, y};
      return false;
    }
    line.run.value = second.x - first.x;
    line.rise = y - first.y;
    if (line.run.value.is_zero()) [[unlikely]] {  // One zero would spoil the whole batch.
      line.run.value = y + first.y;
      if (line.run.value.is_zero()) {
        *pair.sum = {};
        return false;
      }
      const F xx = square(first.x);
      line.rise = xx + xx + xx + a_;
    }
    line.x = first.x + second.x;
    line.first = &first;
    line.sum = pair.sum;
    return true;
  }

  F a_;
  util::LargeVector<Line> lines_;
};

}  // namespace warpmsm::host
