// Each arithmetic of the CPU's tiles, against the reference, which the Python tests hold to the
// definition.
#include <bit>

#include "support/each_lane_set.hpp"
#include "support/msm_fixture.hpp"

namespace warpmsm::testing {
namespace {

class CpuNtt : public MsmFixture {
 protected:
  static void expect_as_the_reference(int most_log, std::vector<std::uint8_t> (*make)(std::size_t),
                                      std::size_t rows) {
    const core::ScalarField& field = entry().group.field();
    const core::ScalarField::Constants& constants = field.constants();
    const int log = std::min(most_log, constants.two_adicity);
    const core::Roots roots{log, field.power(constants.generator, constants.order >> log)};
    const std::vector<std::uint8_t> input = make(rows << log);
    for (const core::Transform& transform : {core::Transform{false, true, false},
                                             {false, false, false, {9}},
                                             {true, true, true, {9}},
                                             {true, false, true}}) {
      const auto results_of = [&](const core::Backend& backend) {
        std::vector<std::uint8_t> values = input;
        backend.open_field()->prepare(roots, {})->run_in_place(
            transform, {values.data(), rows << log, false}, {.threads = 3});
        return values;
      };
      const std::vector<std::uint8_t> expected = results_of(*entry().open_reference(entry().group));
      with_each_cpu(group(),
                    [&](const core::Backend& cpu) { EXPECT_TRUE(results_of(cpu) == expected); });
    }
  }

  static std::vector<std::uint8_t> uniform(std::size_t count) {
    return raw(random_scalars(oracle(), count));
  }

  /// Sums of the largest words grow as fast as any can, and against zeros so do differences.
  static std::vector<std::uint8_t> extremes(std::size_t count) {
    const std::size_t each = entry().info().scalar_bytes;
    std::vector<std::uint8_t> bytes(count * each, 0xff);
    for (std::size_t i = count / 2; i < count; ++i) {
      if (std::popcount(i) % 2 == 0) std::fill_n(&bytes[i * each], each, 0);
    }
    return bytes;
  }
};

std::vector<std::string> one_group_of_each_order() {
  std::vector<std::string> names = groups();
  if (names.size() > 3)
    std::erase_if(names, [](const std::string& name) { return name.ends_with("_g2"); });
  return names;
}
INSTANTIATE_TEST_SUITE_P(, CpuNtt,
                         ::testing::Combine(::testing::ValuesIn(one_group_of_each_order()),
                                            ::testing::Values("cpu")),
                         MsmFixture::case_name);

TEST_P(CpuNtt, TheDeepestTileOnTheLargestWords) { expect_as_the_reference(10, extremes, 8); }
TEST_P(CpuNtt, TwoPassesWithHalfATable) { expect_as_the_reference(11, uniform, 1); }
TEST_P(CpuNtt, RowsThatLeaveLanesSpare) { expect_as_the_reference(2, uniform, 11); }

}  // namespace
}  // namespace warpmsm::testing
