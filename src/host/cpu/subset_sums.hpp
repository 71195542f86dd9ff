// The sums of random subsets of some points, on the CPU. plan/scalars/subsets.hpp has the method.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "host/cpu/lanes/lane_kernels.hpp"
#include "host/cpu/projective_buckets.hpp"
#include "host/decode_points.hpp"
#include "plan/cpu_planner.hpp"
#include "util/random_stream.hpp"

namespace warpmsm::host {

template <class G>
class SubsetSums {
  using Form = FastForm<G>;
  using Stored = typename Form::Stored;
  using Sum = typename Form::Sum;
  static constexpr std::size_t kInBlock = util::RandomStream::kWordsInBlock;

 public:
  /// Gives plan::kSubsets sums. Point i belongs to the subsets whose bits are set in word i of
  /// `random`.
  static std::vector<Sum> of(Spaced<Stored> points, const util::RandomStream& random,
                             const plan::CpuSubsetPlan& plan, const LaneKernels<G>* lanes,
                             const util::Progress& progress) {
    const std::size_t share = util::divide_up(points.size, plan.threads * kInBlock) * kInBlock;
    std::vector<std::vector<Sum>> of_shares(util::divide_up(points.size, share));
    util::parallel_for(
        of_shares.size(), plan.threads,
        [&](std::size_t i) {
          const Spaced<Stored> own =
              points.slice(i * share, std::min(share, points.size - i * share));
          const SubsetSums task{own, random, i * share / kInBlock, plan.digits,
                                progress.part(own.size, points.size)};
          of_shares[i] = task.run(lanes);
        },
        progress);
    std::vector<Sum> sums(plan::kSubsets);
    for (const std::vector<Sum>& parts : of_shares) {
      for (std::size_t i = 0; i < sums.size(); ++i) sums[i] += parts[i];
    }
    return sums;
  }

 private:
  SubsetSums(Spaced<Stored> points, const util::RandomStream& random, std::uint64_t first_block,
             plan::SubsetDigits digits, const util::Progress& progress)
      : points_(points),
        random_(random),
        first_block_(first_block),
        digits_(digits),
        progress_(progress) {}

  /// The digit 0 needs no bucket.
  std::uint32_t buckets_in_set() const { return digits_.buckets() - 1; }

  std::vector<Sum> run([[maybe_unused]] const LaneKernels<G>* lanes) const {
    const std::uint32_t count = digits_.sets() * buckets_in_set();
    std::vector<Sum> sums;
    if constexpr (math::IsEdwards<G>) {
      ProjectiveBuckets<Form> buckets(count);
      fill(buckets);
      for (std::uint32_t first = 0; first < count; first += buckets_in_set()) {
        append_folded(sums, digits_.window,
                      [&](std::uint32_t i) { return buckets.sum(first + i); });
      }
    } else {
      with_affine_buckets(lanes, [&](const auto& make_buckets) {
        auto buckets = make_buckets(count);
        fill(buckets);
        // Halving keeps all but a few of the additions affine.
        const Halving halving(buckets_in_set());
        const auto halves = halving.apply(buckets, {buckets_in_set(), nullptr});
        for (std::uint32_t first = 0; first < halves.size();) {
          for (const int bits : {halving.low_bits, digits_.window - halving.low_bits}) {
            append_folded(sums, bits, [&](std::uint32_t i) {
              return Form::to_point(value_of(halves.content(first + i)));
            });
            first += (1U << bits) - 1;
          }
        }
      });
    }
    return sums;
  }

  /// A run of the points fills one set after another, so that each set stays in the cache.
  template <class Buckets>
  void fill(Buckets& buckets) const {
    constexpr std::size_t kRun = 1 << 15;
    EntryQueue queue(buckets);
    for (std::size_t first = 0; first < points_.size; first += kRun) {
      const Spaced<Stored> run = points_.slice(first, std::min(kRun, points_.size - first));
      const std::vector<std::uint64_t> bits = draw(run, first_block_ + first / kInBlock);
      for (int set = 0; set < digits_.sets(); ++set) {
        const std::uint32_t start = set * buckets_in_set();
        queue.push_for_each(run.size, 1, [&, digits = digits_](std::size_t i, const auto& push_if) {
          const std::uint32_t digit = digits.digit(bits[i], set);
          push_if(digit != 0, {&run[i], start + digit - 1, false});
        });
        progress_.advance(run.size, points_.size * digits_.sets());
      }
    }
    queue.flush();
  }

  /// The identity is put in no subset, since it would slow the lanes down.
  std::vector<std::uint64_t> draw(Spaced<Stored> run, std::uint64_t block) const {
    std::vector<std::uint64_t> bits;
    bits.reserve(run.size + kInBlock);
    while (bits.size() < run.size)
      std::ranges::copy(random_.block(block++), std::back_inserter(bits));
    for (std::size_t i = 0; i < run.size; ++i) {
      if (!fits_lanes(run[i])) bits[i] = 0;
    }
    return bits;
  }

  /// Appends the sum for each bit of a digit, from the lowest. bucket(i) is for the digit i + 1.
  static void append_folded(std::vector<Sum>& sums, int bits, const auto& bucket) {
    std::vector<Sum> by_digit(std::size_t{1} << bits);
    for (std::uint32_t digit = 1; digit < by_digit.size(); ++digit)
      by_digit[digit] = bucket(digit - 1);
    const std::size_t first = sums.size();
    sums.resize(first + bits);
    for (int bit = bits - 1; bit >= 0; --bit) {
      const std::size_t half = std::size_t{1} << bit;
      for (std::size_t i = 0; i < half; ++i) {
        sums[first + bit] += by_digit[half + i];
        if (i != 0) by_digit[i] += by_digit[half + i];
      }
    }
  }

  Spaced<Stored> points_;
  const util::RandomStream& random_;
  std::uint64_t first_block_;
  plan::SubsetDigits digits_;
  util::Progress progress_;
};

}  // namespace warpmsm::host
