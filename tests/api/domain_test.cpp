// What only C++ has of a Domain. The Python tests hold its results to the definition.
#include <algorithm>

#include "support/msm_fixture.hpp"

namespace warpmsm::testing {
namespace {

using Domains = MsmFixture;
WARPMSM_ON_FEW_GROUPS(Domains);

TEST_P(Domains, InPlaceAtAnyAlignmentKeepsTheMontgomeryForm) {
  const int log = std::min(4, entry().group.field().constants().two_adicity);
  const Domain domain(group(), std::size_t{1} << log, {.device = options().device});
  const std::vector<std::uint8_t> input = raw(random_scalars(oracle(), 48));
  const NttOptions how{.coset = {7}, .output_order = "bit_reversed", .scalar_format = "montgomery"};
  std::vector<std::uint8_t> memory(input.size() + 1);
  std::ranges::copy(input, memory.begin() + 1);
  const std::span values = std::span(memory).subspan(1);

  domain.ntt_in_place({values.data(), 48}, how);
  EXPECT_TRUE(std::ranges::equal(values, domain.ntt(input, how).to_bytes("montgomery")));
  domain.intt_in_place({values.data(), 48}, {.coset = {7}, .input_order = "bit_reversed"});
  EXPECT_TRUE(std::ranges::equal(values, input));
}

TEST_P(Domains, ResultsOutliveTheirDomainAndPointsTheirInput) {
  const std::int64_t logs[]{5, 3};
  const std::int64_t sum_and_difference[]{8, 2};
  const auto [scalars, points] = [&] {
    const Domain domain(group(), 2, {.device = options().device});
    return std::pair(domain.ntt(raw({{5}, {3}})),
                     domain.ntt_points({group(), oracle().points(logs)}));
  }();
  EXPECT_EQ(scalars.to_bytes(), raw({{8}, {2}}));
  EXPECT_EQ(points.to_bytes(), oracle().points(sum_and_difference));
}

TEST_P(Domains, BadArgumentsLeaveTheValuesAlone) {
  const Domain domain(group(), 2, {.device = options().device});
  const std::vector<std::uint8_t> input = raw(random_scalars(oracle(), 4));
  std::vector<std::uint8_t> values = input;
  EXPECT_TRUE(throws("3 scalars are not whole rows of 2",
                     [&] { domain.ntt_in_place({values.data(), 3}); }));
  EXPECT_TRUE(throws("scalars are null", [&] { domain.ntt_in_place({nullptr, 4}); }));
  EXPECT_TRUE(throws("exceed any memory",
                     [&] { domain.ntt_in_place({values.data(), std::size_t{1} << 63}); }));
  EXPECT_TRUE(throws("raw or montgomery", [&] {
    domain.ntt_in_place({values.data(), 4}, {.scalar_format = "big_endian"});
  }));
  EXPECT_TRUE(throws("only for values on a GPU",
                     [&] { domain.ntt_in_place({values.data(), 4, false, &values}); }));
  for (const FieldConstant& coset : {order(group()), FieldConstant(100, 1)}) {
    EXPECT_TRUE(throws("the coset must be below",
                       [&] { domain.ntt_in_place({values.data(), 4}, {.coset = coset}); }));
  }
  domain.ntt_in_place({nullptr, 0});
  EXPECT_EQ(values, input);
}

}  // namespace
}  // namespace warpmsm::testing
