#include "support/msm_fixture.hpp"

#include <algorithm>
#include <cstdlib>

#include "api/input/arguments.hpp"

namespace warpmsm::testing {

std::vector<std::string> MsmFixture::typical_groups(const std::vector<std::string>& also) {
  std::vector<std::string> typical = groups();
  std::erase_if(typical, [&](const std::string& name) {
    return name != "bls12_381_g1" && name != "bls12_377_g1" && !name.starts_with("bn254") &&
           std::ranges::count(also, name) == 0;
  });
  return sweeps() || typical.empty() ? groups() : typical;
}

std::vector<std::string> MsmFixture::groups_for_ranges() {
  std::vector<std::string> few = groups();
  std::erase_if(few, [](const auto& name) { return name != "bls12_377_g1" && name != "bn254_g1"; });
  return sweeps() || few.empty() ? typical_groups() : few;
}

std::vector<std::string> MsmFixture::with_cofactor(std::vector<std::string> names) {
  std::erase_if(names, [](const auto& name) { return !api::find_group(name).info().has_cofactor; });
  return names;
}

bool MsmFixture::sweeps() {
  return std::getenv("WARPMSM_TEST_EVERY_GROUP") != nullptr;  // NOLINT(concurrency-mt-unsafe)
}

std::string MsmFixture::usual_method() {
  const char* method = std::getenv("WARPMSM_TEST_METHOD");  // NOLINT(concurrency-mt-unsafe)
  return method != nullptr ? method : "integer";
}

core::Settings MsmFixture::settings_for(plan::Overrides overrides) {
  if (!overrides.gpu_method) overrides.gpu_method = plan::gpu_method(usual_method());
  return {.overrides = overrides};
}

std::vector<std::uint8_t> MsmFixture::with_gaps(Bytes packed, std::size_t size, std::size_t gap) {
  std::vector<std::uint8_t> spread(packed.size() / size * (size + gap) - gap, 0xff);
  for (std::size_t i = 0; i < packed.size() / size; ++i) {
    std::copy_n(packed.data() + i * size, size, &spread[i * (size + gap)]);
  }
  return spread;
}

Terms MsmFixture::random_terms(std::size_t count, Distribution distribution) {
  return {distinct_logs(count), random_scalars(oracle(), count, distribution)};
}

Terms MsmFixture::awkward_terms() {
  const Scalar r = oracle().order();
  const Scalar one{1};
  const Scalar repeated = random_scalars(oracle(), 1).front();
  Terms terms = random_terms(9);
  for (const Scalar& scalar : {Scalar{}, one, r - one, r, r + one, r >> 1, (r >> 1) + one,
                               Scalar{} - one, repeated, r - repeated}) {
    for (const std::int64_t log : {0, 1, 1, 2, -4, 3, 3, -3}) terms.add(log, scalar);
  }
  return terms;
}

void MsmFixture::expect_right(const Terms& terms, const Options& settings) {
  SCOPED_TRACE(::testing::Message() << terms.logs.size() << " terms, window " << settings.window);
  const auto points = oracle().points(terms.logs);
  const auto expected = oracle().sum(terms.logs, terms.scalars);
  EXPECT_EQ(msm(group(), points, raw(terms.scalars), settings).to_bytes(), expected);
  EXPECT_EQ(Bases(group(), points, settings).msm(raw(terms.scalars)).to_bytes(), expected);
}

void MsmFixture::expect_right(const Terms& terms, const plan::Overrides& overrides) {
  const auto points = oracle().points(terms.logs);
  const auto expected = oracle().sum(terms.logs, terms.scalars);
  EXPECT_EQ(backend()->msm({view(points)}, {view(terms.scalars)}, settings_for(overrides)),
            expected);
  EXPECT_EQ(sum(table(points, {}, overrides), terms.scalars, overrides), expected);
}

codec::PointView MsmFixture::view(const std::vector<std::uint8_t>& points) {
  return api::view_points(entry().info(), points, "raw");
}

codec::ScalarView MsmFixture::view(std::span<const Scalar> scalars) {
  return api::view_scalars(entry().info(), in_place(scalars), "raw");
}

std::unique_ptr<core::Backend> MsmFixture::backend() {
  return api::open_backend(entry(), options().device, 0);
}

core::Table MsmFixture::table(const std::vector<std::uint8_t>& points, plan::TableRequest request,
                              const plan::Overrides& overrides) {
  return {entry().info(),         *backend(), view(points), codec::Validation::kOnCurve, request,
          settings_for(overrides)};
}

math::RawPoint MsmFixture::sum(const core::Table& table, std::span<const Scalar> scalars,
                               const plan::Overrides& overrides) {
  const core::Row row{view(scalars)};
  return table.msm({&row, 1}, settings_for(overrides)).front();
}

std::vector<std::size_t> MsmFixture::around_thresholds(
    std::size_t limit, const std::function<std::vector<std::uint64_t>(std::size_t)>& shape) {
  const char* setting = std::getenv("WARPMSM_TEST_MAX_TERMS");  // NOLINT(concurrency-mt-unsafe)
  if (setting != nullptr) limit = std::stoull(setting);

  std::vector<std::size_t> sizes;
  for (std::size_t start = 1; start < limit;) {
    const std::size_t end = std::min(limit, start + 1 + start / 8);
    std::size_t below = start;
    std::size_t above = end;
    if (shape(below) != shape(above)) {
      while (above - below > 1) {
        const std::size_t middle = (below + above) / 2;
        (shape(middle) == shape(start) ? below : above) = middle;
      }
      sizes.insert(sizes.end(), {below, above});
    }
    start = above;
  }
  return sizes;
}

}  // namespace warpmsm::testing
