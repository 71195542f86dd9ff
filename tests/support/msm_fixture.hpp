#pragma once

#include <gtest/gtest.h>

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <tuple>
#include <vector>

#include "api/registry.hpp"
#include "core/table.hpp"
#include "support/oracle.hpp"
#include "warpmsm/warpmsm.hpp"

namespace warpmsm::testing {

/// Each test program defines this.
std::vector<std::string> devices_under_test();

/// The terms logs[i] * G times scalars[i].
struct Terms {
  std::vector<std::int64_t> logs;
  std::vector<Scalar> scalars;

  void add(std::int64_t log, const Scalar& scalar) {
    logs.push_back(log);
    scalars.push_back(scalar);
  }
};

/// Runs on several groups, with every device of the test program.
class MsmFixture : public ::testing::TestWithParam<std::tuple<std::string, std::string>> {
 public:
  static auto cases(const std::vector<std::string>& names) {
    return ::testing::Combine(::testing::ValuesIn(names),
                              ::testing::ValuesIn(devices_under_test()));
  }

  /// Between them these have every form of point, and the others differ in arithmetic alone. With
  /// WARPMSM_TEST_EVERY_GROUP set, all are typical.
  static std::vector<std::string> typical_groups(const std::vector<std::string>& also = {});

  /// The same for tests that go through many sizes or windows, which take long and differ little
  /// between groups. These two have both forms.
  static std::vector<std::string> groups_for_ranges();

  /// Whether that variable is set.
  static bool sweeps();

  static std::vector<std::string> with_cofactor(std::vector<std::string> names);

  static std::string case_name(const ::testing::TestParamInfo<ParamType>& info) {
    return std::get<0>(info.param) + "_" + std::get<1>(info.param);
  }

 protected:
  static const std::string& group() { return std::get<0>(GetParam()); }
  static const Oracle& oracle() { return Oracle::of(group()); }
  static const api::GroupEntry& entry() { return api::find_group(group()); }
  /// The reference's subgroup test would take several times as long as all the rest of a test.
  static Options mul_options() {
    const std::string& device = std::get<1>(GetParam());
    return {.device = device, .validate = device == "reference" ? "on_curve" : Options{}.validate};
  }
  static Options options() {
    Options settings = mul_options();
    settings.method = usual_method();
    return settings;
  }

  /// The method of the tests that name none, so that no race decides what they cover. It is
  /// WARPMSM_TEST_METHOD, or else "integer".
  static std::string usual_method();
  static core::Settings settings_for(plan::Overrides overrides);

  static std::vector<std::uint8_t> raw(const std::vector<Scalar>& scalars) {
    return oracle().raw(scalars);
  }

  /// The same where they lie, with a gap after each in most groups.
  static Bytes in_place(std::span<const Scalar> scalars) {
    return Bytes::strided(scalars.data(), scalars.size(), sizeof(Scalar));
  }

  /// Elements of `size` bytes, with `gap` bytes of ones between each and the next.
  static std::vector<std::uint8_t> with_gaps(Bytes packed, std::size_t size, std::size_t gap);

  static Terms random_terms(std::size_t count, Distribution distribution = Distribution::kUniform);

  /// Every hard case at once, so that they also meet in the same buckets.
  static Terms awkward_terms();

  /// Checks both the one-shot and the resident path.
  static void expect_right(const Terms& terms, const Options& settings = options());
  static void expect_right(const Terms& terms, const plan::Overrides& overrides);

  // Below the public API, where the planner can be overridden.
  static codec::PointView view(const std::vector<std::uint8_t>& points);
  static codec::ScalarView view(std::span<const Scalar> scalars);
  static std::unique_ptr<core::Backend> backend();
  static core::Table table(const std::vector<std::uint8_t>& points, plan::TableRequest request,
                           const plan::Overrides& overrides = {});
  static math::RawPoint sum(const core::Table& table, std::span<const Scalar> scalars,
                            const plan::Overrides& overrides = {});

  /// The sizes on both sides of each change of `shape`, up to `limit` or WARPMSM_TEST_MAX_TERMS.
  static std::vector<std::size_t> around_thresholds(
      std::size_t limit, const std::function<std::vector<std::uint64_t>(std::size_t)>& shape);
};

#define WARPMSM_ON_GROUPS(suite, names) \
  INSTANTIATE_TEST_SUITE_P(, suite, MsmFixture::cases(names), MsmFixture::case_name)
#define WARPMSM_ON_EVERY_GROUP(suite) WARPMSM_ON_GROUPS(suite, groups())
#define WARPMSM_ON_FEW_GROUPS(suite) WARPMSM_ON_GROUPS(suite, MsmFixture::groups_for_ranges())
#define WARPMSM_ON_TYPICAL_GROUPS(suite) WARPMSM_ON_GROUPS(suite, MsmFixture::typical_groups())

/// Whether `call` throws an Error with `text` in its message.
template <class Error = std::invalid_argument, class Call>
::testing::AssertionResult throws(const std::string& text, const Call& call) {
  try {
    call();
  } catch (const Error& error) {
    const std::string message = error.what();
    return ::testing::AssertionResult(message.find(text) != std::string::npos) << message;
  }
  return ::testing::AssertionFailure() << "nothing was thrown";
}

}  // namespace warpmsm::testing
