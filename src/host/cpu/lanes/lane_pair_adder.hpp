// Adds a batch of pairs of affine points, eight at a time, with one inversion.
#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <span>
#include <type_traits>
#include <vector>

#include "host/cpu/lanes/lane_chords.hpp"
#include "host/cpu/single_pair_adder.hpp"
#include "plan/cpu/cpu_planner.hpp"
#include "util/rounding.hpp"

namespace warpmsm::host {

/// `Wide` is F in lanes.
template <class F, class Wide>
class LanePairAdder final : public PairAdder<F> {
  using Pairs = std::span<const PointPair<F>>;
  using Proxy = typename LaneChords<Wide>::Proxy;
  using Values = math::LaneValues<Proxy>;

 public:
  explicit LanePairAdder(const F& a) : one_by_one_(a) {
    math::Eight<const F*> sources;
    sources.fill(&a);
    Values::gather_scaled(a_, sources);
    a_ = Values::scaled(a_);
  }

  bool add(Pairs pairs) override {
    if (pairs.size() < kFewestPairs) return one_by_one_.add(pairs);
    const std::size_t count = util::divide_up(pairs.size(), math::kLanes);
    left_out_.clear();
    lines_[0].chords.earlier() = Proxy::one();
    for (std::size_t i = 0; i < count; ++i) draw(i, pairs);
    // In separate loops, the processor finds independent products to overlap.
    Proxy inverse = math::inverse(lines_[count].chords.earlier());
    for (std::size_t i = count; i-- > 0;) lines_[i].chords.divide(inverse);
    for (const Line& line : std::span(lines_.get(), count)) line.chords.write_sums(line.sums);
    return !left_out_.empty() && one_by_one_.add(left_out_);
  }

 private:
  /// Fewer do not repay the lanes' dearer inversion.
  static constexpr std::size_t kFewestPairs = 4;
  static constexpr std::size_t kFetchDistance = 24;

  struct Line {
    LaneChords<Wide> chords;
    math::Eight<void*> sums;
  };

  static_assert(std::is_trivially_default_constructible_v<Line>);

  /// Lanes past the end repeat the last pair. Those that have no chord are set aside.
  void draw(std::size_t index, Pairs pairs) {
    Line& line = lines_[index];
    const std::size_t begin = index * math::kLanes;
    EightPairs eight;
    math::LaneMask subtracts;
    for (int lane = 0; lane < math::kLanes; ++lane) {
      fetch_pair(pairs, begin + lane + kFetchDistance);
      const PointPair<F>& pair = pairs[std::min(begin + lane, pairs.size() - 1)];
      eight.firsts[lane] = pair.first.get();
      eight.seconds[lane] = pair.second.get();
      line.sums[lane] = pair.sum;
      subtracts.set(lane, pair.subtracts());
    }
    eight.subtracts = subtracts;
    const math::LaneMask left_out = line.chords.draw(eight, a_, lines_[index + 1].chords.earlier());
    if (!in_any_lane(left_out)) return;
    for (int lane = 0; lane < math::kLanes; ++lane) {
      if (!left_out.has(lane)) continue;
      line.sums[lane] = &discarded_;
      if (begin + lane < pairs.size()) left_out_.push_back(pairs[begin + lane]);
    }
  }

  Wide a_;
  /// There is one more, for the product of them all.
  std::unique_ptr<Line[]> lines_ =
      std::make_unique_for_overwrite<Line[]>(plan::kAffineBatch / math::kLanes + 1);
  std::vector<PointPair<F>> left_out_;
  SinglePairAdder<F> one_by_one_;
  math::Affine<F> discarded_;
};

}  // namespace warpmsm::host
