// The C interface, as a C caller uses it.
#include <pthread.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <thread>

#include "support/msm_fixture.hpp"
#include "util/text.hpp"
#include "warpmsm/warpmsm.h"

namespace warpmsm::testing {
namespace {

class CApi : public MsmFixture {
 protected:
  void TearDown() override {
    warpmsm_bases_free(bases_);
    std::filesystem::remove(path_);
  }

  static warpmsm_input input(const void* data, std::size_t count, std::size_t stride = 0,
                             const char* format = nullptr) {
    return {sizeof(warpmsm_input), data, count, stride, format, 0};
  }

  /// Room for that many raw points in `sums_`.
  const warpmsm_output* output(std::size_t count = 1) {
    sums_.assign(count * entry().info().raw_point_bytes(), 0xff);
    output_ = {sizeof output_, sums_.data(), sums_.size(), nullptr};
    return &output_;
  }

  ::testing::AssertionResult is(warpmsm_status status, warpmsm_status expected = WARPMSM_OK,
                                std::string_view cause = "") const {
    const bool named = std::string_view(error_.message).find(cause) != std::string_view::npos;
    return ::testing::AssertionResult(status == expected && named) << status << error_.message;
  }

  const char* group_ = group().c_str();
  Terms terms_ = random_terms(6);
  std::vector<std::uint8_t> encoded_ = oracle().points(terms_.logs);
  math::RawPoint expected_ = oracle().sum(terms_.logs, terms_.scalars);
  warpmsm_input points_ = input(encoded_.data(), 6);
  warpmsm_input scalars_ = input(terms_.scalars.data(), 6, sizeof(Scalar));
  warpmsm_options options_ = [] {
    warpmsm_options zeroed{};
    zeroed.struct_size = sizeof zeroed;
    zeroed.device = std::get<1>(GetParam()).c_str();
    return zeroed;
  }();
  std::string path_ = util::concat(::testing::TempDir(), "warpmsm_c_", getpid());
  warpmsm_bases* bases_ = nullptr;
  std::vector<std::uint8_t> sums_;
  warpmsm_output output_{};
  warpmsm_error error_{};
};
WARPMSM_ON_TYPICAL_GROUPS(CApi);

TEST_P(CApi, OneShotAndAddition) {
  ASSERT_TRUE(is(warpmsm_msm(group_, &points_, &scalars_, &options_, output(), &error_)));
  EXPECT_EQ(sums_, expected_);

  std::size_t bytes = 0;
  ASSERT_TRUE(is(warpmsm_point_bytes(group_, "arkworks_compressed", &bytes, &error_)));
  std::vector<std::uint8_t> sum(bytes);
  const warpmsm_output compressed{sizeof compressed, sum.data(), bytes, "arkworks_compressed"};
  ASSERT_TRUE(is(warpmsm_add(group_, &points_, &compressed, &error_)));
  EXPECT_EQ(Point::from_bytes(group(), sum, compressed.format).to_bytes(),
            oracle().sum(terms_.logs, std::vector(6, Scalar{1})));
}

TEST_P(CApi, TheMethodIsAnOption) {
  options_.method = "fastest";
  EXPECT_TRUE(is(warpmsm_msm(group_, &points_, &scalars_, &options_, output(), &error_),
                 WARPMSM_BAD_INPUT, "unknown method 'fastest'"));
  options_.method = "integer";
  ASSERT_TRUE(is(warpmsm_msm(group_, &points_, &scalars_, &options_, output(), &error_)));
  EXPECT_EQ(sums_, expected_);
}

TEST_P(CApi, ProductsInAnyFormat) {
  const std::int8_t minus_one = -1;
  const warpmsm_input scalar = input(&minus_one, 1, 0, "int8");
  ASSERT_TRUE(is(warpmsm_mul(group_, &points_, &scalar, &options_, output(6), &error_)));
  for (std::int64_t& log : terms_.logs) log = -log;
  const auto negatives = oracle().points(terms_.logs);
  EXPECT_EQ(sums_, negatives);

  output_.format = "montgomery";
  ASSERT_TRUE(is(warpmsm_mul(group_, &points_, &scalar, &options_, &output_, &error_)));
  EXPECT_EQ(mul(group(), sums_, raw({{1}}), {.point_format = "montgomery"}), negatives);
  EXPECT_TRUE(is(warpmsm_mul(group_, &points_, &scalar, &options_, output(5), &error_),
                 WARPMSM_BAD_INPUT, "needs 6 times"));
}

TEST_P(CApi, BasesFromBirthToFile) {
  options_.precompute = "2";
  ASSERT_TRUE(is(warpmsm_bases_new(group_, &points_, &options_, &bases_, &error_)));
  ASSERT_TRUE(is(warpmsm_bases_save(bases_, path_.c_str(), &error_)));
  warpmsm_bases_free(bases_);
  options_.precompute = nullptr;
  ASSERT_TRUE(is(warpmsm_bases_load(path_.c_str(), &options_, &bases_, &error_)));
  EXPECT_EQ(warpmsm_bases_size(bases_), 6);
  EXPECT_EQ(warpmsm_bases_group(bases_), group());
  EXPECT_TRUE(std::string_view(warpmsm_bases_device(bases_)).starts_with(options_.device));
  EXPECT_STREQ(warpmsm_bases_precompute(bases_), options().device == "reference" ? "1" : "2");

  ASSERT_TRUE(is(warpmsm_bases_msm(bases_, &scalars_, 0, output(), &error_)));
  EXPECT_EQ(sums_, expected_);

  const std::vector<std::int16_t> values{1, 1};
  const std::vector rows(2, input(values.data(), 1, 0, "int16"));
  const std::vector<std::size_t> offsets{2, 3};
  ASSERT_TRUE(
      is(warpmsm_bases_msm_batch(bases_, rows.data(), offsets.data(), 2, output(2), &error_)));
  EXPECT_EQ(sums_, oracle().points(std::span(terms_.logs).subspan(2, 2)));

  warpmsm_future* future = nullptr;
  ASSERT_TRUE(is(warpmsm_bases_submit(bases_, &scalars_, nullptr, 0, &future, &error_)));
  warpmsm_bases_free(std::exchange(bases_, nullptr));
  EXPECT_TRUE(is(warpmsm_future_result(future, output(), &error_)));
  EXPECT_EQ(sums_, expected_);
  warpmsm_future_free(future);
  EXPECT_TRUE(is(warpmsm_release_memory(&error_)));
}

TEST_P(CApi, EachKindOfErrorHasItsStatus) {
  const auto run = [&] {
    return warpmsm_msm(group_, &points_, &scalars_, &options_, output(), &error_);
  };
  encoded_.back() ^= 1;
  EXPECT_TRUE(is(run(), WARPMSM_BAD_INPUT, "index 5"));
  options_.device = "cuda:64";
  EXPECT_TRUE(is(run(), WARPMSM_DEVICE_ERROR));
  points_.stride = 7;
  EXPECT_TRUE(is(run(), WARPMSM_BAD_INPUT, "a stride of 7"));
  points_ = input(encoded_.data(), SIZE_MAX / 8);
  EXPECT_TRUE(is(run(), WARPMSM_BAD_INPUT, "exceed any memory"));
  points_.struct_size = 0;
  EXPECT_TRUE(is(run(), WARPMSM_BAD_INPUT, "struct_size of the points is 0"));
  EXPECT_TRUE(
      is(warpmsm_add(group_, &points_, output(0), &error_), WARPMSM_BAD_INPUT, "output has 0"));
  EXPECT_TRUE(is(warpmsm_bases_msm(nullptr, &scalars_, 0, output(), &error_), WARPMSM_BAD_INPUT,
                 "the bases must not be NULL"));
  EXPECT_TRUE(
      is(warpmsm_bases_load(path_.c_str(), nullptr, &bases_, &error_), WARPMSM_FILE_ERROR, path_));
  EXPECT_EQ(warpmsm_msm(nullptr, nullptr, nullptr, nullptr, nullptr, nullptr), WARPMSM_BAD_INPUT);
}

TEST_P(CApi, ANewerCallersStructsAreRead) {
  struct Newer {
    warpmsm_input known;
    std::size_t unknown;
  };
  scalars_.struct_size = sizeof(Newer);
  std::vector rows(2, Newer{scalars_, 0});
  ASSERT_TRUE(is(warpmsm_bases_new(group_, &points_, &options_, &bases_, &error_)));
  const auto run = [&] {
    return warpmsm_bases_msm_batch(bases_, &rows[0].known, nullptr, 2, output(2), &error_);
  };
  ASSERT_TRUE(is(run()));
  EXPECT_TRUE(std::ranges::equal(std::span(sums_).last(expected_.size()), expected_));
  rows[1].unknown = 1;
  EXPECT_TRUE(is(run(), WARPMSM_BAD_INPUT, "row 1: the scalars"));
}

// Compiled programs pass these sizes, so they must still be read once a struct has grown.
TEST_P(CApi, TheReleasedStructSizesAreRead) {
  output();
  points_.struct_size = scalars_.struct_size = 48;
  options_.struct_size = 72;
  options_.row_length = 5;  // It lies past that size, and `msm` would refuse it.
  output_.struct_size = 32;
  ASSERT_TRUE(is(warpmsm_msm(group_, &points_, &scalars_, &options_, &output_, &error_)));
  EXPECT_EQ(sums_, expected_);
}

TEST_P(CApi, ProgressCancelsAndMemoryIsLimited) {
  std::size_t stop_at = 7;
  options_.progress_context = &stop_at;
  options_.progress = [](void* context, std::size_t done, std::size_t /*total*/) {
    return done >= *static_cast<std::size_t*>(context) ? 1 : 0;
  };
  const auto run = [&] {
    return warpmsm_msm(group_, &points_, &scalars_, &options_, output(), &error_);
  };
  ASSERT_TRUE(is(warpmsm_memory_needed(group_, 6, nullptr, &options_.memory_limit, &error_)));
  ASSERT_TRUE(is(run()));
  EXPECT_EQ(sums_, expected_);
  options_.memory_limit = 1;
  EXPECT_TRUE(is(run(), options().device == "cuda" ? WARPMSM_OUT_OF_MEMORY : WARPMSM_OK));
  stop_at = 0;
  EXPECT_TRUE(is(run(), WARPMSM_CANCELLED, "cancelled"));
}

TEST_P(CApi, AStructSizeMayNotDropOrSplitAField) {
  for (const std::size_t size : {40, 64, 71, 73, 79}) {
    options_.struct_size = size;
    EXPECT_TRUE(is(warpmsm_msm(group_, &points_, &scalars_, &options_, output(), &error_),
                   WARPMSM_BAD_INPUT, "struct_size of the options"));
  }
}

TEST_P(CApi, AProgressCallbackMayThrowAnythingOrEndItsThread) {
  const auto run = [&] {
    return warpmsm_msm(group_, &points_, &scalars_, &options_, output(), &error_);
  };
  // NOLINTNEXTLINE(bugprone-std-exception-baseclass): that is what is tested.
  options_.progress = [](void*, std::size_t, std::size_t) -> int { throw 42; };
  EXPECT_TRUE(is(run(), WARPMSM_OTHER_ERROR, "the progress callback threw"));

  options_.progress = [](void*, std::size_t, std::size_t) -> int { pthread_exit(nullptr); };
  std::thread(run).join();
  options_.progress = nullptr;
  ASSERT_TRUE(is(run()));
  EXPECT_EQ(sums_, expected_);
}

/// A .wtns file with the values 1, 2 and 3.
std::vector<std::uint8_t> witness_file(const std::vector<std::uint8_t>& order) {
  std::vector<std::uint8_t> file{'w', 't', 'n', 's'};
  const auto append = [&](std::initializer_list<std::size_t> numbers, std::size_t bytes) {
    for (const std::size_t number : numbers) {
      file.push_back(number);
      file.resize(file.size() + bytes - 1);
    }
  };
  append({2, 2, 1, order.size() + 8, 0, order.size()}, 4);
  file.insert(file.end(), order.begin(), order.end());
  append({3, 2, 3 * order.size(), 0}, 4);
  append({1, 2, 3}, order.size());
  return file;
}

TEST_P(CApi, ASliceOfAWitnessInMemoryKnowsItsField) {
  const Bases bases(group(), encoded_, options());
  const auto expected = bases.msm(std::vector<std::uint8_t>{2, 3}, 0, "uint8").to_bytes();
  points_.count = 2;
  for (const bool is_own_field : {true, false}) {
    std::vector<std::uint8_t> field = order(group());
    field[0] ^= is_own_field ? 0 : 2;
    const std::vector<std::uint8_t> file = witness_file(field);
    warpmsm_set* set = nullptr;
    ASSERT_TRUE(is(warpmsm_parse_wtns(file.data(), file.size(), &set, &error_)));
    warpmsm_input slice = *warpmsm_set_input(set);
    slice.data = static_cast<const char*>(slice.data) + slice.stride;
    slice.count = 2;
    const std::string format = slice.format;  // A binding may keep the text in its own string.
    slice.format = format.c_str();
    const auto status = warpmsm_msm(group_, &points_, &slice, &options_, output(), &error_);
    warpmsm_set_free(set);

    const ScalarSet part = io::parse_wtns(file).slice(1, 2);
    EXPECT_EQ(part.order(), field);
    if (is_own_field) {
      EXPECT_EQ(sums_, expected);
      EXPECT_EQ(bases.msm(part.bytes()).to_bytes(), expected);
    } else {
      EXPECT_TRUE(is(status, WARPMSM_BAD_INPUT, "the witness is in the field of order 0x"));
      EXPECT_THROW(bases.msm(part.bytes()), std::invalid_argument);
    }
  }
}

TEST_P(CApi, AWitnessSharesABatchWithRawAndKeptScalars) {
  const std::vector<std::uint8_t> file = witness_file(order(group()));
  warpmsm_set* set = nullptr;
  warpmsm_scalars* kept = nullptr;
  ASSERT_TRUE(is(warpmsm_parse_wtns(file.data(), file.size(), &set, &error_)));
  ASSERT_TRUE(is(warpmsm_scalars_new(group_, warpmsm_set_input(set), &options_, &kept, &error_)));
  ASSERT_TRUE(is(warpmsm_bases_new(group_, &points_, &options_, &bases_, &error_)));
  std::vector rows(3, *warpmsm_set_input(set));
  rows[1].format = "raw";
  rows[2] = *warpmsm_scalars_input(kept);
  EXPECT_TRUE(is(warpmsm_bases_msm_batch(bases_, rows.data(), nullptr, 3, output(3), &error_)));
  const auto sum =
      oracle().sum(std::span(terms_.logs).first(3), std::vector<Scalar>{{1}, {2}, {3}});
  for (std::size_t row = 0; row < rows.size(); ++row) {
    EXPECT_TRUE(std::ranges::equal(std::span(sums_).subspan(row * sum.size(), sum.size()), sum));
  }
  warpmsm_scalars_free(kept);
  warpmsm_set_free(set);
}

TEST_P(CApi, KeptScalarsAreKnownByTheirHandle) {
  ASSERT_TRUE(is(warpmsm_bases_new(group_, &points_, &options_, &bases_, &error_)));
  const auto keep = [&](warpmsm_scalars*& kept) {
    EXPECT_TRUE(is(warpmsm_scalars_new(group_, &scalars_, &options_, &kept, &error_)));
    return *warpmsm_scalars_input(kept);
  };
  const auto run = [&](const warpmsm_input& scalars) {
    return warpmsm_bases_msm(bases_, &scalars, 0, output(), &error_);
  };
  warpmsm_scalars* first = nullptr;
  warpmsm_scalars* second = nullptr;
  const warpmsm_input of_first = keep(first);
  const warpmsm_input of_second = keep(second);

  warpmsm_input stray = of_first;
  stray.data = of_second.data;
  EXPECT_TRUE(is(run(stray), WARPMSM_BAD_INPUT, "starts outside its scalars"));
  stray.data = static_cast<const char*>(of_first.data) + 1;
  EXPECT_TRUE(is(run(stray), WARPMSM_BAD_INPUT, "must start at one of them"));
  stray.data = static_cast<const char*>(of_first.data) + of_first.stride;
  EXPECT_TRUE(is(run(stray), WARPMSM_BAD_INPUT, "6 scalars at offset 1 do not fit"));

  warpmsm_scalars_free(first);
  EXPECT_TRUE(is(run(of_first), WARPMSM_BAD_INPUT, "the scalars have been freed"));
  for (warpmsm_input copy : {keep(first), of_second}) {
    const std::string handle = copy.format;
    copy.format = handle.c_str();
    EXPECT_TRUE(is(run(copy)));
    EXPECT_EQ(sums_, expected_);
  }
  warpmsm_scalars_free(first);
  warpmsm_scalars_free(second);
}

using KeptScalars = std::unique_ptr<warpmsm_scalars, decltype(&warpmsm_scalars_free)>;

/// On the roots 1 and -1, the polynomial 5 + x has the values 6 and 4, and on their coset by 2, 7
/// and 3.
TEST_P(CApi, TransformsAndTheAlgebraBetweenThem) {
  warpmsm_domain* domain = nullptr;
  const std::int8_t minus_one = -1;
  const warpmsm_input root = input(&minus_one, 1, 0, "int8");
  const std::int8_t one = 1;
  const warpmsm_input lesser_root = input(&one, 1, 0, "int8");
  EXPECT_TRUE(is(warpmsm_domain_new(group_, 2, nullptr, &lesser_root, &options_, &domain, &error_),
                 WARPMSM_BAD_INPUT, "does not have the order 2"));
  EXPECT_TRUE(is(warpmsm_domain_new(group_, 2, &scalars_, nullptr, &options_, &domain, &error_),
                 WARPMSM_BAD_INPUT, "the generator must be one scalar, not 6"));
  ASSERT_TRUE(is(warpmsm_domain_new(group_, 2, nullptr, &root, &options_, &domain, &error_)));
  const std::unique_ptr<warpmsm_domain, decltype(&warpmsm_domain_free)> owner(domain,
                                                                              warpmsm_domain_free);
  EXPECT_TRUE(std::string_view(warpmsm_domain_device(domain)).starts_with(options_.device));

  const auto made = [&](auto function, auto... arguments) {
    warpmsm_scalars* scalars = nullptr;
    EXPECT_TRUE(is(function(arguments..., &scalars, &error_)));
    return KeptScalars(scalars, warpmsm_scalars_free);
  };
  const auto written = [&](const KeptScalars& scalars, std::size_t count = 2,
                           decltype(&warpmsm_scalars_sum) write = warpmsm_scalars_to_bytes) {
    std::vector<std::uint8_t> bytes(count * entry().info().scalar_bytes);
    const warpmsm_output room{sizeof room, bytes.data(), bytes.size(), nullptr};
    EXPECT_TRUE(is(write(scalars.get(), &room, &error_)));
    return bytes;
  };
  const std::uint8_t small[]{5, 1, 2, 1, 0};
  const warpmsm_input polynomial = input(small, 2, 0, "uint8");
  const warpmsm_input two = input(small + 2, 1, 0, "uint8");
  const warpmsm_input swapped = input(small + 3, 2, 0, "uint8");
  const warpmsm_ntt_options on_coset{sizeof on_coset, &two, nullptr, "bit_reversed"};

  const KeptScalars a = made(warpmsm_ntt, domain, &polynomial, &on_coset);
  const KeptScalars b = made(warpmsm_scalars_new_canonical, group_, &polynomial, &options_);
  EXPECT_EQ(written(a), raw({{7}, {3}}));
  EXPECT_EQ(written(made(warpmsm_intt, domain, warpmsm_scalars_input(a.get()), &on_coset)),
            written(b));
  EXPECT_EQ(written(made(warpmsm_scalars_add, a.get(), b.get())), raw({{12}, {4}}));
  EXPECT_EQ(written(made(warpmsm_scalars_subtract, a.get(), b.get())), raw({{2}, {2}}));
  EXPECT_EQ(written(made(warpmsm_scalars_multiply, a.get(),
                         made(warpmsm_scalars_inverse, a.get()).get())),
            raw({{1}, {1}}));
  EXPECT_EQ(written(made(warpmsm_scalars_pick, a.get(), &swapped)), raw({{3}, {7}}));
  EXPECT_EQ(written(a, 1, warpmsm_scalars_sum), raw({{10}}));
  EXPECT_EQ(written(made(warpmsm_domain_elements, domain), 1, warpmsm_scalars_sum), raw({{0}}));
  warpmsm_scalars* refused = nullptr;
  EXPECT_TRUE(is(warpmsm_scalars_new_canonical(group_, &root, &options_, &refused, &error_),
                 WARPMSM_BAD_INPUT, "not canonical"));

  std::vector<std::uint8_t> own = raw({{5}, {1}});
  const warpmsm_values values{sizeof values, own.data(), 2, 0, nullptr};
  ASSERT_TRUE(is(warpmsm_ntt_in_place(domain, &values, nullptr, &error_)));
  EXPECT_EQ(own, raw({{6}, {4}}));
  ASSERT_TRUE(is(warpmsm_intt_in_place(domain, &values, nullptr, &error_)));
  EXPECT_EQ(own, raw({{5}, {1}}));

  const std::vector<std::uint8_t> before = oracle().points(std::vector<std::int64_t>{5, 1});
  const std::vector<std::uint8_t> after = oracle().points(std::vector<std::int64_t>{7, 3});
  points_ = input(before.data(), 2);
  EXPECT_TRUE(is(warpmsm_ntt_points(domain, &points_, &on_coset, output(1), &error_),
                 WARPMSM_BAD_INPUT, "needs 2 times"));
  ASSERT_TRUE(is(warpmsm_ntt_points(domain, &points_, &on_coset, output(2), &error_)));
  EXPECT_EQ(sums_, after);
  points_.data = after.data();
  ASSERT_TRUE(is(warpmsm_intt_points(domain, &points_, &on_coset, output(2), &error_)));
  EXPECT_EQ(sums_, before);
}

TEST_P(CApi, ListsAndSets) {
  EXPECT_EQ(warpmsm_group(0), groups().front());
  EXPECT_EQ(warpmsm_group(groups().size()), nullptr);
  EXPECT_EQ(warpmsm_device(0) == nullptr, devices().empty());

  std::ofstream(path_) << "0\n1\n" << std::string(192, 'c') << '\n';
  warpmsm_set* set = nullptr;
  ASSERT_TRUE(is(warpmsm_read_kzg_setup(path_.c_str(), "g2_monomial", &set, &error_)));
  const warpmsm_input found = *warpmsm_set_input(set);
  EXPECT_STREQ(warpmsm_set_group(set), "bls12_381_g2");
  EXPECT_STREQ(found.format, "zcash_compressed");
  EXPECT_EQ(found.count * found.stride, 96);
  EXPECT_EQ(static_cast<const std::uint8_t*>(found.data)[95], 0xcc);
  warpmsm_set_free(set);
  EXPECT_TRUE(
      is(warpmsm_read_ptau(path_.c_str(), nullptr, &set, &error_), WARPMSM_BAD_INPUT, "a .ptau"));
  EXPECT_TRUE(
      is(warpmsm_read_zkey(path_.c_str(), nullptr, &set, &error_), WARPMSM_BAD_INPUT, "a .zkey"));
  EXPECT_TRUE(is(warpmsm_read_wtns(path_.c_str(), &set, &error_), WARPMSM_BAD_INPUT, "a .wtns"));
  EXPECT_TRUE(is(warpmsm_read_halo2_params(path_.c_str(), nullptr, &set, &error_),
                 WARPMSM_BAD_INPUT, "kind of file is not known"));
  for (const auto parse : {warpmsm_parse_ptau, warpmsm_parse_zkey, warpmsm_parse_halo2_params}) {
    EXPECT_TRUE(is(parse("z", 1, nullptr, &set, &error_), WARPMSM_BAD_INPUT, "cut short"));
  }
  EXPECT_TRUE(
      is(warpmsm_parse_kzg_setup(nullptr, 1, nullptr, &set, &error_), WARPMSM_BAD_INPUT, "null"));
  EXPECT_EQ(set, nullptr);
}

}  // namespace
}  // namespace warpmsm::testing
