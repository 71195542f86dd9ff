#include "cuda/self_test.hpp"

#include <algorithm>
#include <vector>

#include "core/known_terms.hpp"
#include "cuda/bases/gpu_bases.hpp"
#include "cuda/gpu_backend.hpp"
#include "cuda/mul/multiplier.hpp"
#include "cuda/ntt/known_transforms.hpp"
#include "util/text.hpp"

namespace warpmsm::cuda {
namespace {

constexpr std::uint64_t kLeastSelfTestBytes = 64 << 10;

/// The logs repeat from 0 up, so that the identity, and equal and opposite points, all meet in the
/// buckets.
core::KnownTerms colliding_terms(const core::Group& group, std::size_t count,
                                 std::string_view scalar_format) {
  constexpr std::size_t kDistinctPoints = 17;
  core::KnownTerms terms(group, scalar_format);
  std::vector<math::RawPoint> multiples{group.info().identity()};
  for (std::size_t i = 0; i < count; ++i) {
    const std::uint64_t log = (i + 1) % kDistinctPoints;
    if (log == multiples.size())
      multiples.push_back(group.add(multiples.back(), group.generator()));
    std::ranges::copy(multiples[log], terms.append({&log, 1}));
  }
  return terms;
}

/// Its 6000 digits are more than CUB sorts in one block, so the sort is that of a large job. Each
/// slice is long enough for the affine method to add pairs, and ends inside a bucket.
bool sums_rightly(GpuGroup gpu, plan::GpuMethod method, core::Settings settings) {
  constexpr std::size_t kTerms = 96;
  gpu.methods.trust(method);
  settings.overrides = {
      .window = 4, .slices = 160, .segment_length = 4, .gpu_method = method, .glv = true};
  auto terms = colliding_terms(gpu.group, kTerms, "raw");
  GpuBases bases(gpu, {});
  bases.import(terms.source(kTerms), settings);
  const auto is_right = [&](bool sorts_by_counting) {
    const core::Row row{terms.scalars(kTerms)};
    settings.overrides.sorts_by_counting = sorts_by_counting;
    return bases.msm({&row, 1}, settings).front() == terms.sum(kTerms);
  };
  if (!is_right(false)) return false;
  if (method != plan::GpuMethod::kInteger) return true;  // The methods share the counting sort.
  // An eighth of the scalars stay wide. Of the rest, about half keep one byte and the others none.
  for (std::size_t i = 0; i < kTerms; ++i) {
    if (i % 8 != 0) terms.shorten(i, i % 2);
  }
  return is_right(true);
}

/// A card that lost points here would let any list pass the subgroup test. The sort is again that
/// of a large job.
bool sums_subsets_rightly(const GpuGroup& gpu) {
  constexpr std::size_t kPoints = 384;
  const auto terms = colliding_terms(gpu.group, kPoints, "uint8");
  const util::RandomStream random{};
  std::vector<std::byte> sums(plan::kSubsets * gpu.sum_bytes());
  {
    const LockedDevice locked(*gpu.device);
    const plan::ImportScratch scratch = locked.carve_scratch(plan::ImportScratchShape{
        .chunk_points = kPoints,
        .encoded_bytes = gpu.group.info().raw_point_bytes(),
        .decoded_bytes = gpu.stored_bytes(),
        .subsets = {
            .digits = {4}, .sum_bytes = gpu.sum_bytes(), .chunk_points = kPoints, .slices = 160}});
    Importer importer(gpu, terms.source(kPoints), locked, scratch.decode, std::nullopt, {});
    locked.copy_after_compute();  // The last operation used the scratch.
    importer.upload(0, kPoints);
    locked.compute_after_copies();
    importer.decode(scratch.decoded);
    // NOLINTNEXTLINE(*-optional-access)
    SubsetSums subsets(gpu, scratch.subsets.value(), {}, random, locked.compute_stream());
    subsets.add(scratch.decoded, kPoints, 1);
    subsets.download(sums.data());
    synchronize(locked.compute_stream());
  }
  constexpr std::size_t kInBlock = util::RandomStream::kWordsInBlock;
  std::vector<std::uint64_t> logs(plan::kSubsets);
  for (std::size_t i = 0; i < kPoints; ++i) {
    const std::uint64_t bits = random.block(i / kInBlock)[i % kInBlock];
    for (std::size_t bit = 0; bit < logs.size(); ++bit)
      logs[bit] += (bits >> bit & 1) * terms.logs()[i];
  }
  return std::ranges::equal(gpu.finish(sums, 1, 0), logs, {}, {}, [&](const std::uint64_t& log) {
    return gpu.group.known_sum({&log, 1}, {nullptr, 1, codec::kOnes});
  });
}

/// A table for 32-bit scalars runs the same kernels as one for wide scalars, in far less memory.
bool multiplies_rightly(const GpuGroup& gpu, bool by_windows, core::Settings settings) {
  constexpr std::size_t kProducts = 2;
  settings.overrides.window = by_windows ? 3 : 0;
  const auto terms = colliding_terms(gpu.group, kProducts, by_windows ? "int32" : "raw");
  std::vector<std::uint8_t> expected;
  for (std::size_t i = 0; i < kProducts; ++i) {
    const math::RawPoint product = gpu.group.known_sum(terms.logs().subspan(by_windows ? 0 : i),
                                                       terms.scalars(kProducts).slice(i, 1));
    expected.insert(expected.end(), product.begin(), product.end());
  }
  std::vector<std::uint8_t> products(expected.size());
  multiply(gpu,
           {terms.source(by_windows ? 1 : kProducts), terms.scalars(kProducts), kProducts,
            products.data()},
           settings);
  return products == expected;
}

bool passes(const GpuGroup& gpu, SelfTest test, std::uint64_t memory_limit) try {
  const core::Settings settings{.memory_limit = std::max(memory_limit, kLeastSelfTestBytes)};
  const auto reserve_stacks = [&](const auto& stack) {
    const LockedDevice locked(*gpu.device);
    locked.reserve_stacks(stack());
  };
  if (test == SelfTest::kChainProducts || test == SelfTest::kWindowProducts) {
    const bool by_windows = test == SelfTest::kWindowProducts;
    reserve_stacks(by_windows ? gpu.kernels.mul.window_stack : gpu.kernels.mul.chain_stack);
    if (by_windows) reserve_stacks([&] { return gpu.table_stack(plan::GpuMethod::kInteger); });
    return multiplies_rightly(gpu, by_windows, settings);
  }
  if (test == SelfTest::kPointTransforms) return transforms_points_rightly(gpu);
  if (test == SelfTest::kScalarTransforms) {
    reserve_stacks(gpu.kernels.field.stack);
    return transforms_scalars_rightly(gpu);
  }
  plan::GpuMethod method = plan::GpuMethod::kInteger;
  if (test == SelfTest::kAffineMsm) method = plan::GpuMethod::kAffine;
  if (test == SelfTest::kTensorMsm) method = plan::GpuMethod::kTensor;
  reserve_stacks(gpu.kernels.buckets.stack);
  reserve_stacks(gpu.kernels.arithmetic(method).stack);
  return test == SelfTest::kSubsetSums ? sums_subsets_rightly(gpu)
                                       : sums_rightly(gpu, method, settings);
} catch (const WrongResult&) {
  return false;
}

[[noreturn]] void refuse_card(const GpuGroup& gpu, SelfTest test) {
  throw WrongResult(util::concat("cuda:", gpu.device->ordinal, " failed the self-test of ",
                                 subject_of(gpu, test), " on ", gpu.group.info().name,
                                 ": it gave a wrong answer"));
}

}  // namespace

std::string subject_of(const GpuGroup& gpu, SelfTest test) {
  if (test == SelfTest::kAffineMsm) return "the affine method";
  if (test == SelfTest::kSubsetSums) return "the subgroup test";
  if (test == SelfTest::kChainProducts) return "mul by chains";
  if (test == SelfTest::kWindowProducts) return "mul by a table";
  if (test == SelfTest::kScalarTransforms) return "the NTT";
  if (test == SelfTest::kPointTransforms) return "the NTT over points";
  const bool is_native = gpu.form == gpu.group.info().native_form;
  if (test == SelfTest::kTensorMsm) {
    return is_native ? "the tensor method" : "the tensor method in the Edwards form";
  }
  return is_native ? "the integer method" : "the Edwards form";
}

void require_self_test(const GpuGroup& gpu, SelfTest test, std::uint64_t memory_limit) {
  refuse_forked_child();
  Device& device = *gpu.device;
  const std::lock_guard lock(device.self_test_mutex);
  const std::pair key{&gpu.kernels, test};
  if (!device.self_tests_passed.contains(key)) {
    device.self_tests_passed.emplace(key, passes(gpu, test, memory_limit));
  }
  if (!device.self_tests_passed.at(key)) refuse_card(gpu, test);
}

void refuse_if_failed(const GpuGroup& gpu, SelfTest test) {
  refuse_forked_child();
  const std::lock_guard lock(gpu.device->self_test_mutex);
  const auto& passed = gpu.device->self_tests_passed;
  const auto outcome = passed.find({&gpu.kernels, test});
  if (outcome != passed.end() && !outcome->second) refuse_card(gpu, test);
}

}  // namespace warpmsm::cuda
