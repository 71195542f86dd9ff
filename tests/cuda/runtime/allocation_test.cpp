// Memory runs out at each allocation of a call in turn, on the GPU or pinned, and stays out, so
// that no retry hides it. The linker sends the library's allocations through here.
#include <atomic>

#include "cuda/runtime/runtime.hpp"
#include "support/msm_fixture.hpp"

namespace warpmsm::testing {

cudaError_t real_malloc(void** memory, std::size_t bytes) asm("__real_cudaMalloc");
cudaError_t real_malloc_host(void** memory, std::size_t bytes) asm("__real_cudaMallocHost");
cudaError_t rationed_malloc(void** memory, std::size_t bytes) asm("__wrap_cudaMalloc");
cudaError_t rationed_malloc_host(void** memory, std::size_t bytes) asm("__wrap_cudaMallocHost");

namespace {

constexpr std::int64_t kPlenty = INT64_MAX;
std::atomic<std::int64_t> allocations_left = kPlenty;

class Allocations : public MsmFixture {
 protected:
  ~Allocations() override { allocations_left = kPlenty; }

  /// `call` checks its own result. After each failure it must work again.
  static void sweep(const std::function<void()>& call) {
    for (std::int64_t allowed = 0;; ++allowed) {
      SCOPED_TRACE(allowed);
      release_memory();
      allocations_left = allowed;
      const bool failed = throws<OutOfMemory>("out of memory", call);
      const bool ran_out = allocations_left.exchange(kPlenty) < 0;
      ASSERT_EQ(failed, ran_out);
      if (!ran_out) {
        EXPECT_GE(allowed, 2);
        return;
      }
      call();
    }
  }

  Terms terms_ = random_terms(9, Distribution::kBytes);
  std::vector<std::uint8_t> points_ = oracle().points(terms_.logs);
  std::vector<std::uint8_t> scalars_ = raw(terms_.scalars);
  math::RawPoint expected_ = oracle().sum(terms_.logs, terms_.scalars);
};
WARPMSM_ON_GROUPS(Allocations, std::vector{MsmFixture::typical_groups().back()});

TEST_P(Allocations, OfOneMsm) {
  sweep([&] { EXPECT_EQ(msm(group(), points_, scalars_, options()).to_bytes(), expected_); });
}

TEST_P(Allocations, OfBasesThatStayUsable) {
  const Bases bases(group(), points_, options());
  sweep([&] { EXPECT_EQ(bases.msm_batch({scalars_, scalars_}).back().to_bytes(), expected_); });
  sweep([&] { EXPECT_EQ(bases.submit(scalars_).result().to_bytes(), expected_); });
}

TEST_P(Allocations, OfATableResidentOrStreamedInChunks) {
  for (const bool streams : {false, true}) {
    const plan::Overrides plan{.window = 7, .max_chunk = 5, .streams_bases = streams};
    sweep([&] {
      const auto bases = table(points_, {plan::TableRequest::Kind::kBucketSet}, plan);
      EXPECT_EQ(sum(bases, terms_.scalars, plan), expected_);
    });
  }
}

TEST_P(Allocations, OfProducts) {
  const auto points = oracle().points(distinct_logs(600));  // Enough to go through pinned memory.
  sweep([&] { EXPECT_EQ(mul(group(), points, raw({{1}}), mul_options()), points); });
}

}  // namespace

cudaError_t rationed_malloc(void** memory, std::size_t bytes) {
  return --allocations_left < 0 ? cudaErrorMemoryAllocation : real_malloc(memory, bytes);
}

cudaError_t rationed_malloc_host(void** memory, std::size_t bytes) {
  return --allocations_left < 0 ? cudaErrorMemoryAllocation : real_malloc_host(memory, bytes);
}

}  // namespace warpmsm::testing
