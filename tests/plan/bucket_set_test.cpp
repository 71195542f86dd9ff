// The library's bucket sets and addition counts, against those of Luo, Fu and Gong (Tables 3 and
// 6), and the same construction worked independently for BN254 and BLS12-377.
#include "plan/scalars/bucket_set.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <map>

#include "math/curve/multiples.hpp"
#include "math/groups/all_groups.hpp"
#include "plan/scalars/recoding.hpp"

namespace warpmsm::plan {
namespace {

template <class G>
constexpr math::GroupInfo kInfo{
    "", 1, 0, 0, 32, math::Modulus<typename G::Scalar>::kBits, G::Scalar::kModulus.words, false};
constexpr std::array kGroups{kInfo<math::bls12_381_g1>, kInfo<math::bn254_g1>,
                             kInfo<math::bls12_377_g1>};
constexpr const math::GroupInfo& kBls12381 = kGroups[0];

std::uint32_t largest_gap(const std::vector<std::uint32_t>& weights) {
  std::uint32_t gap = weights.front();
  for (std::size_t i = 1; i < weights.size(); ++i) gap = std::max(gap, weights[i] - weights[i - 1]);
  return gap;
}

TEST(BucketSet, SizesAndGaps) {
  struct Expected {
    int windows;
    std::uint32_t size, gap;  // The size counts the weight zero.
  };
  const std::vector<std::array<Expected, 3>> from_window_10{
      {{{26, 218, 6}, {26, 217, 6}, {26, 216, 6}}},
      {{{24, 427, 6}, {24, 427, 6}, {23, 698, 4}}},
      {{{22, 857, 6}, {22, 856, 6}, {22, 856, 6}}},
      {{{20, 1725, 6}, {20, 1714, 6}, {20, 1709, 6}}},
      {{{19, 3417, 6}, {19, 3416, 6}, {19, 3416, 6}}},
      {{{17, 17312, 4}, {17, 8561, 6}, {17, 7223, 6}}},
      {{{16, 18343, 6}, {16, 14690, 6}, {16, 14055, 6}}},
      {{{15, 69249, 4}, {15, 34236, 6}, {15, 28898, 6}}},
      {{{15, 54618, 6}, {15, 54617, 6}, {15, 54617, 6}}},
      {{{14, 109244, 6}, {14, 109233, 6}, {14, 109228, 6}}},
      {{{13, 220931, 6}, {13, 219491, 6}, {13, 218856, 6}}},
      {{{13, 436906, 6}, {13, 436905, 6}, {13, 436905, 6}}},
      {{{12, 874437, 6}, {12, 874077, 6}, {12, 873919, 6}}},
  };
  for (int window = 10; window <= 22; ++window) {
    for (std::size_t i = 0; i < kGroups.size(); ++i) {
      SCOPED_TRACE(::testing::Message() << "window " << window << ", group " << i);
      const Expected expected = from_window_10[window - 10][i];
      const Recoding recoding = Recoding::with_bucket_set(kGroups[i], window);
      EXPECT_EQ(recoding.windows, expected.windows);
      EXPECT_EQ(recoding.buckets + 1, expected.size);
      EXPECT_EQ(largest_gap(bucket_set_weights(kGroups[i], window)), expected.gap);
    }
  }
  const auto weights = bucket_set_weights(kBls12381, 10);
  EXPECT_EQ(std::vector(weights.begin(), weights.begin() + 13),
            (std::vector<std::uint32_t>{1, 4, 5, 6, 7, 9, 11, 13, 16, 17, 19, 20, 23}));
  EXPECT_EQ(weights.back(), 509);
}

TEST(BucketSet, EveryDigitOfEveryWindowDecomposes) {
  for (const math::GroupInfo& group : kGroups) {
    for (int window = kMinWindow; window <= kMaxWindow; ++window) {
      const auto weights = bucket_set_weights(group, window);
      EXPECT_LE(largest_gap(weights), kBucketSetGap);
      const auto digits = decompose_digits(weights, window);
      ASSERT_EQ(digits.size(), (1U << window) + 1);
      for (std::uint32_t digit = 0; digit < digits.size(); ++digit) {
        const Decomposition d = digits[digit];
        const std::uint32_t product =
            d.bucket() == 0 ? 0 : d.multiplier() * weights[d.bucket() - 1];
        ASSERT_EQ(d.carries() ? (1U << window) - product : product, digit);
      }
    }
  }
}

/// An integer that stands for a point, and counts the additions in which neither side is zero.
struct Counted {
  static inline std::uint64_t additions = 0;
  std::uint64_t value = 0;

  void operator+=(const Counted& other) {
    additions += value != 0 && other.value != 0 ? 1 : 0;
    value += other.value;
  }
  Counted doubled() const { return {2 * value}; }
};

/// What the library's running sum spends on one full set of buckets.
std::uint64_t reduction_additions(const math::GroupInfo& group, const Recoding& recoding) {
  const auto values = recoding.bucket_set ? bucket_set_weights(group, recoding.window)
                                          : std::vector<std::uint32_t>();
  const Weights weights = Weights::of(recoding, values.data());
  math::WeightedSum<Counted, kBucketSetGap> sum;
  std::uint64_t expected = 0;
  Counted::additions = 0;
  for (std::uint32_t bucket = recoding.buckets; bucket-- > 0;) {
    sum.add(weights[bucket], Counted{1});
    expected += weights[bucket];
  }
  EXPECT_EQ(sum.total().value, expected);
  return Counted::additions;
}

/// With no zero digit and every bucket in use. A bucket's first point is free.
std::uint64_t additions(const math::GroupInfo& group, const Recoding& recoding, int log_terms) {
  return (std::uint64_t{1} << log_terms) * recoding.windows +
         recoding.sets * (reduction_additions(group, recoding) - recoding.buckets);
}

/// The paper counts 2^(window - 1) for a set of signed digits, two more than it takes.
std::uint64_t as_the_paper_counts(const Recoding& recoding, int log_terms) {
  return additions(kBls12381, recoding, log_terms) + std::uint64_t{2} * recoding.sets;
}

TEST(BucketSet, AdditionCounts) {
  struct Count {
    std::uint64_t additions;
    int window;
  };
  struct Expected {
    Count pippenger, full_table;
    std::array<Count, 3> bucket_set;
  };
  const std::vector<Expected> from_2_to_the_10{
      {{36864, 8}, {24576, 12}, {{{22207, 13}, {22196, 13}, {22191, 13}}}},
      {{66560, 10}, {45056, 13}, {{{42331, 14}, {42330, 14}, {42041, 15}}}},
      {{119808, 10}, {86016, 13}, {{{81243, 14}, {78195, 15}, {76857, 15}}}},
      {{221184, 11}, {163840, 14}, {{{149417, 16}, {145764, 16}, {145129, 16}}}},
      {{405504, 12}, {294912, 16}, {{{280489, 16}, {276836, 16}, {274660, 17}}}},
      {{737280, 13}, {557056, 16}, {{{542633, 16}, {525758, 17}, {520420, 17}}}},
      {{1392640, 13}, {1081344, 16}, {{{1026750, 19}, {1017278, 17}, {1011940, 17}}}},
      {{2621440, 16}, {2097152, 18}, {{{1924869, 20}, {1923429, 20}, {1922794, 20}}}},
      {{4718592, 16}, {3932160, 19}, {{{3628805, 20}, {3627365, 20}, {3626730, 20}}}},
      {{8912896, 16}, {7340032, 20}, {{{7036677, 20}, {7035237, 20}, {7034602, 20}}}},
      {{17301504, 16}, {14155776, 20}, {{{13457351, 22}, {13456991, 22}, {13456833, 22}}}},
      {{33030144, 19}, {27262976, 22}, {{{26040263, 22}, {26039903, 22}, {25923568, 23}}}},
  };
  for (int log = 10; log <= 21; ++log) {
    SCOPED_TRACE(log);
    const auto& [pippenger, full_table, bucket_set] = from_2_to_the_10[log - 10];
    EXPECT_EQ(as_the_paper_counts(Recoding::signed_digits(kBls12381, pippenger.window), log),
              pippenger.additions);
    EXPECT_EQ(as_the_paper_counts(Recoding::signed_digits(kBls12381, full_table.window, 1000), log),
              full_table.additions);
    for (std::size_t i = 0; i < kGroups.size(); ++i) {
      const auto count = [&](int window) {
        return additions(kGroups[i], Recoding::with_bucket_set(kGroups[i], window), log);
      };
      const int best = bucket_set[i].window;
      EXPECT_EQ(count(best), bucket_set[i].additions);
      EXPECT_LE(count(best), std::min(count(best - 1), count(best + 1)));
    }
  }
}

TEST(BucketSet, AgainstAPlainTableOfEqualMemory) {
  const std::array<int, 8> points_per_base{3, 6, 12, 18, 24, 36, 48, 60};
  const std::map<int, std::array<double, 8>> percent_more_additions{
      {12, {2.0, 0.9, 0.5, 3.3, 1.3, -1.6, -2.5, -5.5}},
      {16, {8.1, 4.2, 0.7, 5.2, 3.5, 3.5, -2.1, -2.1}},
      {20, {1.4, -0.2, -1.1, 1.0, -0.6, -4.9, -4.9, -4.9}},
  };
  std::map<int, std::uint64_t> per_set;
  for (int window = 8; window <= 22; ++window) {
    const Recoding recoding = Recoding::with_bucket_set(kBls12381, window);
    per_set[window] = reduction_additions(kBls12381, recoding) - recoding.buckets;
  }
  for (const auto& [log, percents] : percent_more_additions) {
    for (std::size_t i = 0; i < percents.size(); ++i) {
      double plain = 1e18;
      double with_set = 1e18;
      for (const auto& [window, set_cost] : per_set) {
        const Recoding table = Recoding::signed_digits(kBls12381, window, points_per_base[i]);
        const int sets = Recoding::signed_digits(kBls12381, window, points_per_base[i] / 3).sets;
        const std::uint64_t entries = (std::uint64_t{1} << log) * table.windows;
        plain = std::min(plain,
                         static_cast<double>(entries + std::uint64_t{table.buckets} * table.sets));
        with_set = std::min(with_set, static_cast<double>(entries + set_cost * sets));
      }
      EXPECT_NEAR(100 * (with_set / plain - 1), percents[i], 0.05)
          << log << ", " << points_per_base[i];
    }
  }
}

}  // namespace
}  // namespace warpmsm::plan
