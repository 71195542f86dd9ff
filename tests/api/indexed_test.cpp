// Index lists, kept scalars, addends and the algebra of points, in C++ and in C.
#include <random>
#include <thread>

#include "support/msm_fixture.hpp"
#include "warpmsm/interop.hpp"
#include "warpmsm/warpmsm.h"

namespace warpmsm::testing {
namespace {

class Indexed : public MsmFixture {
 protected:
  Indexed() {
    std::mt19937 random;
    for (std::int16_t& index : indices_) {
      index = static_cast<std::int16_t>(random() % terms_.logs.size());
      picked_.push_back(terms_.logs[index]);
    }
    scalars_.resize(indices_.size(), scalars_.back());
    expected_ = oracle().sum(picked_, scalars_);
    plain_ = oracle().sum(picked_, std::vector(picked_.size(), Scalar{1}));
  }

  core::IndexList list() const {
    return {{reinterpret_cast<const std::uint8_t*>(indices_.data()), indices_.size(),
             codec::index_format("int16")},
            terms_.logs.size()};
  }

  Terms terms_ = awkward_terms();
  std::vector<std::uint8_t> points_ = oracle().points(terms_.logs);
  std::vector<std::int16_t> indices_ = std::vector<std::int16_t>(150);
  std::vector<std::int64_t> picked_;
  std::vector<Scalar> scalars_ = terms_.scalars;
  math::RawPoint expected_;
  math::RawPoint plain_;
};
WARPMSM_ON_TYPICAL_GROUPS(Indexed);

TEST_P(Indexed, ABindingsBatchMustBeOfOneKind) {
  const Bases bases(group(), points_, options());
  const auto scalars = raw(scalars_);
  const interop::Terms weighted{scalars, 0, Indices(indices_)};
  EXPECT_EQ(interop::msm_batch(bases, {weighted, weighted}, {}).back().to_bytes("raw"), expected_);
  for (const interop::Terms& other :
       {interop::Terms{Bytes()}, {std::nullopt, 0, Indices(indices_)}}) {
    EXPECT_TRUE(throws("row 1 is of another kind",
                       [&] { interop::msm_batch(bases, {weighted, other}, {}); }));
  }
}

TEST_P(Indexed, InEveryPlan) {
  const std::vector<plan::Overrides> plans{
      {.window = 5, .sets_per_pass = 20, .rows_per_pass = 1, .max_chunk = 70, .glv = false},
      {.first_chunk = 20, .glv = true, .sorts_by_counting = true},
      {.window = 6, .max_chunk = 110, .streams_bases = true, .sorts_by_counting = false}};
  const core::Row weighted{view(scalars_), 0, list()};
  const core::Row plain{{nullptr, indices_.size(), codec::kOnes}, 0, list()};
  for (const plan::Overrides& overrides : plans) {
    const core::Settings settings = settings_for(overrides);
    const core::Table bases =
        table(points_, {.points = overrides.streams_bases ? 2 : 1}, overrides);
    EXPECT_EQ(bases.msm(std::vector(2, weighted), settings), std::vector(2, expected_));
    EXPECT_EQ(bases.submit(plain, settings).get(), plain_);
  }
}

TEST_P(Indexed, InCpp) {
  const Bases bases(group(), points_, options());
  std::optional<Scalars> kept(std::in_place, group(), in_place(scalars_), options());
  EXPECT_EQ(bases.msm_indexed(std::nullopt, indices_).to_bytes(), plain_);
  EXPECT_EQ(bases.msm_batch_indexed({*kept, Bytes()}, {indices_, {indices_.data(), 0}}),
            (std::vector{Point::from_bytes(group(), expected_), Point::identity(group())}));
  const Future future = bases.submit_indexed(kept->slice(0, indices_.size()), indices_);
  kept.reset();
  while (!future.done()) std::this_thread::yield();
  EXPECT_EQ(future.result().to_bytes(), expected_);

  indices_[140] = -1;
  EXPECT_TRUE(throws("position 140 ", [&] { bases.msm_indexed(std::nullopt, indices_); }));
  EXPECT_TRUE(throws("not 'raw'", [&] { bases.msm_indexed(std::nullopt, {points_, "raw"}); }));
}

TEST_P(Indexed, PointsAndAddendsInCpp) {
  const auto multiples = [](const std::vector<std::int64_t>& logs) {
    return oracle().points(logs);
  };
  const Point g = Point::generator(group());
  EXPECT_EQ((-g - g.times(raw({{4}}))).to_bytes(), multiples({-5}));
  EXPECT_TRUE(throws("one scalar", [&] { g.times(raw({{4}, {5}})); }));

  const auto spaced = with_gaps(multiples({1, 2, 10, 20}), point_bytes(group()), 3);
  const PointSet both(group(), Bytes::strided(spaced.data(), 4, point_bytes(group()) + 3));
  Options folding = mul_options();
  folding.plus = both.slice(0, 2).bytes();
  EXPECT_EQ(mul(group(), both.slice(2, 2), raw({{3}}), folding), multiples({31, 62}));
  const auto in_memory = g.to_bytes("montgomery");
  const auto raw_g = g.to_bytes();
  Options adding = mul_options();
  adding.plus = raw_g;
  EXPECT_EQ(mul(group(), PointSet(group(), in_memory, "montgomery"), raw({{3}}), adding),
            multiples({4}));
  EXPECT_TRUE(throws("only for mul", [&] { return Bases(group(), both, folding); }));
  EXPECT_TRUE(throws("only for mul", [&] { msm(group(), both.slice(0, 1), raw({{3}}), folding); }));
}

TEST_P(Indexed, InC) {
  const auto input = [](const void* data, std::size_t count, const char* format = nullptr) {
    return warpmsm_input{sizeof(warpmsm_input), data, count, 0, format, 0};
  };
  warpmsm_error error{};
  const auto ok = [&](warpmsm_status status) {
    return ::testing::AssertionResult(status == WARPMSM_OK) << error.message;
  };
  const std::string device = options().device;
  warpmsm_options settings{};
  settings.struct_size = sizeof settings;
  settings.device = device.c_str();
  math::RawPoint sum(expected_.size());
  const warpmsm_output output{sizeof output, sum.data(), sum.size(), nullptr};
  const char* const name = group().c_str();

  scalars_.insert(scalars_.begin(), Scalar{9});
  const auto encoded = raw(scalars_);
  const warpmsm_input points = input(points_.data(), terms_.logs.size());
  const warpmsm_input all = input(encoded.data(), scalars_.size());
  const warpmsm_input indices = input(indices_.data(), indices_.size(), "int16");
  warpmsm_bases* bases = nullptr;
  warpmsm_scalars* kept = nullptr;
  ASSERT_TRUE(ok(warpmsm_bases_new(name, &points, &settings, &bases, &error)));
  ASSERT_TRUE(ok(warpmsm_scalars_new(name, &all, &settings, &kept, &error)));
  warpmsm_input rest = *warpmsm_scalars_input(kept);
  rest = {sizeof rest,    static_cast<const char*>(rest.data) + rest.stride,
          rest.count - 1, rest.stride,
          rest.format,    rest.on_gpu};

  EXPECT_TRUE(ok(warpmsm_bases_msm_indexed(bases, &rest, &indices, &output, &error)));
  EXPECT_EQ(sum, expected_);
  EXPECT_TRUE(ok(warpmsm_bases_msm_batch_indexed(bases, nullptr, &indices, 1, &output, &error)));
  EXPECT_EQ(sum, plain_);
  warpmsm_future* future = nullptr;
  ASSERT_TRUE(ok(warpmsm_bases_submit_indexed(bases, &rest, &indices, nullptr, &future, &error)));
  warpmsm_scalars_free(kept);
  while (warpmsm_future_done(future) == 0) std::this_thread::yield();
  EXPECT_TRUE(ok(warpmsm_future_result(future, &output, &error)));
  EXPECT_EQ(sum, expected_);
  warpmsm_future_free(future);
  EXPECT_EQ(warpmsm_bases_msm_indexed(bases, &rest, &indices, &output, &error), WARPMSM_BAD_INPUT);
  EXPECT_STREQ(error.message, "the scalars have been freed");
  warpmsm_bases_free(bases);

  ASSERT_TRUE(ok(warpmsm_generator(name, &output, &error)));
  const math::RawPoint g = sum;
  const warpmsm_input generator = input(g.data(), 1);
  const warpmsm_input nine = input(encoded.data(), 1);
  EXPECT_TRUE(
      ok(warpmsm_mul_plus(name, &generator, &nine, &generator, &settings, &output, &error)));
  EXPECT_EQ(sum, oracle().points(std::vector<std::int64_t>{10}));
  Scalar r{1};
  EXPECT_TRUE(ok(warpmsm_order(name, &r, sizeof r, &error)));
  EXPECT_EQ(r, oracle().order());
  EXPECT_EQ(warpmsm_order(name, &r, 31, &error), WARPMSM_BAD_INPUT);
}

}  // namespace
}  // namespace warpmsm::testing
