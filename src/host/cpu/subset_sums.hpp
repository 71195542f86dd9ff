// The sums of random subsets of some points, on the CPU. plan/scalars/subsets.hpp has the method.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "host/cpu/bucket_method.hpp"
#include "host/cpu/edwards_points.hpp"
#include "host/cpu/lanes/lane_kernels.hpp"
#include "host/decode_points.hpp"
#include "plan/cpu/cpu_planner.hpp"
#include "util/random_stream.hpp"

namespace warpmsm::host {

template <class G>
class SubsetSums {
  using Form = BatchForm<G>;
  using Stored = typename Form::Stored;
  using Sum = typename Form::Sum;
  static constexpr std::size_t kInBlock = util::RandomStream::kWordsInBlock;

 public:
  /// Gives plan::kSubsets sums. Point i belongs to the subsets whose bits are set in word i of
  /// `random`.
  static std::vector<Sum> of(Spaced<DecodedPoint<G>> points, const util::RandomStream& random,
                             const plan::CpuSubsetPlan& plan, const LaneKernels<G>* lanes,
                             const util::Progress& progress) {
    if constexpr (math::IsEdwards<G>) {
      const auto images = images_of<G>(points, lanes, plan.threads, progress);
      return SubsetSums({images.data(), images.size()}, random, plan).sums(plan, lanes, progress);
    } else {
      return SubsetSums(points, random, plan).sums(plan, lanes, progress);
    }
  }

 private:
  /// The identity is put in no subset, since it would slow the lanes down.
  SubsetSums(Spaced<Stored> points, const util::RandomStream& random,
             const plan::CpuSubsetPlan& plan)
      : points_(points),
        digits_(plan.digits),
        bits_(util::large_vector<std::uint64_t>(points.size + kInBlock)) {
    util::parallel_ranges(points.size, 2 * kTermsPerPassTask, plan.threads,
                          [&](std::size_t begin, std::size_t end) {
                            for (std::size_t i = begin; i < end; ++i) {
                              if (i % kInBlock == 0)
                                std::ranges::copy(random.block(i / kInBlock), &bits_[i]);
                              if (!fits_lanes(points[i])) bits_[i] = 0;
                            }
                          });
  }

  std::vector<Sum> sums(const plan::CpuSubsetPlan& plan, const LaneKernels<G>* lanes,
                        const util::Progress& progress) const {
    std::vector<Sum> all = sum_sets<Sum>(
        {digits_.sets(), buckets_in_set(), points_.size, digits_.window}, plan.threads,
        [&](std::size_t count) { return affine_buckets(count, lanes); },
        [&](auto&&... part) { queue_part(part...); }, [&](auto& buckets) { return fold(buckets); },
        progress);
    all.resize(plan::kSubsets);
    return all;
  }

  /// The digit 0 needs no bucket.
  std::uint32_t buckets_in_set() const { return digits_.buckets() - 1; }

  void queue_part(auto& queue, plan::SetPart part, std::uint32_t first_bucket) const {
    const Spaced<Stored> some = points_.slice(part.first_term, part.terms);
    const std::uint64_t* bits = &bits_[part.first_term];
    // The captures are copies, so that the compiler knows that no store to the queue changes them.
    queue.push_for_each(some.size, 1, [=, digits = digits_](std::size_t i, const auto& push_if) {
      const std::uint32_t digit = digits.digit(bits[i], part.set);
      push_if(digit != 0, {&some[i], first_bucket + digit - 1, false});
    });
  }

  /// Gives a sum for each bit of each set.
  std::vector<Sum> fold(auto& buckets) const {
    std::vector<Sum> sums;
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
    return sums;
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
  plan::SubsetDigits digits_;
  util::LargeVector<std::uint64_t> bits_;
};

}  // namespace warpmsm::host
