// What the card can do, which decides the next step: card/<experiment>.
#include <algorithm>

#include "gpu_chains.cuh"
#include "util/portability.hpp"
#include "util/text.hpp"
#include "warpmsm/warpmsm.hpp"

namespace warpmsm::bench {
namespace {

constexpr int kRounds = 4096;
constexpr int kChains = 8;  // Enough at once to hide the latency.

struct Sums {
  std::uint64_t wide[kChains];
  double real[kChains];
};

/// A round has one wide multiply on each chain, or two FP64 ones, which take an H100 as long, or
/// both.
template <bool kWide, bool kFp64>
WARPMSM_INLINE Sums multiply_chains(std::uint32_t factor) {
  Sums sums{{1, 2, 3, 4, 5, 6, 7, 8}, {1, 2, 3, 4, 5, 6, 7, 8}};
  const double step = factor;
  const double sign = factor % 2 == 0 ? 1 : -1;
  for (int round = 0; round < kRounds; ++round) {
    WARPMSM_UNROLL
    for (int i = 0; i < kChains; ++i) {
      if (kWide)
        sums.wide[i] +=
            std::uint64_t{static_cast<std::uint32_t>(sums.wide[(i + 1) % kChains])} * factor;
      if (kFp64) {
        sums.real[i] = (sums.real[i] * sign + step) * sign + sign;  // Whole numbers, so exact.
      }
    }
  }
  return sums;
}

template <bool kWide, bool kFp64>
__global__ void multiplies(const std::byte* factors, std::byte* sums) {
  reinterpret_cast<Sums*>(sums)[cuda::thread_index()] = multiply_chains<kWide, kFp64>(
      reinterpret_cast<const std::uint32_t*>(factors)[cuda::thread_index()]);
}

template <bool kWide, bool kFp64>
void time_multiplies(benchmark::State& state) {
  constexpr std::uint32_t kFactor = 0x9e3779b9;
  const auto sums = measure_chains<Sums>(state, multiplies<kWide, kFp64>, kFactor,
                                         std::int64_t{kRounds} * kChains);
  const Sums expected = multiply_chains<kWide, kFp64>(kFactor);
  require_right(std::ranges::equal(sums.wide, expected.wide) &&
                std::ranges::equal(sums.real, expected.real));
}

/// As large as a base of BLS12-381. Every word is the record's own index.
struct Record {
  uint4 words[6];
};

constexpr std::uint32_t kGathers = 256;

__global__ void write_records(Record* records, std::uint32_t count) {
  const std::uint32_t i = cuda::thread_index();
  for (int word = 0; word < 6 && i < count; ++word) records[i].words[word] = {i, i, i, i};
}

__global__ void gather_records(const Record* records, std::uint32_t count, std::uint32_t* wrong) {
  std::uint64_t random = cuda::thread_index();
  std::uint32_t differences = 0;
  for (std::uint32_t step = 0; step < kGathers; ++step) {
    random = (random ^ random >> 29) * 6364136223846793005 + 1442695040888963407;
    const auto i = static_cast<std::uint32_t>((random >> 32) * count >> 32);
    const Record record = records[i];
    for (const uint4& word : record.words) {
      differences |= (word.x ^ i) | (word.y ^ i) | (word.z ^ i) | (word.w ^ i);
    }
  }
  if (differences != 0) *wrong = 1;
}

void time_gathers(benchmark::State& state, std::uint64_t bytes) {
  const auto device = cuda::Device::get(std::nullopt);
  const cuda::LockedDevice turn(*device);
  const auto count = static_cast<std::uint32_t>(bytes / sizeof(Record));
  const cuda::Buffer memory =
      turn.retry_after_freeing_caches([&] { return cuda::allocate(bytes + sizeof(Record)); });
  auto* const records = reinterpret_cast<Record*>(memory.get());
  auto* const wrong = reinterpret_cast<std::uint32_t*>(records + count);
  cuda::fill(wrong, 0, sizeof *wrong, turn.compute_stream());
  cuda::launch(write_records, count, turn.compute_stream(), records, count);

  const std::int64_t threads = threads_to_fill(*device);
  measure(state, [&] {
    cuda::launch(gather_records, threads, turn.compute_stream(), records, count, wrong);
    cuda::synchronize(turn.compute_stream());
  });
  state.SetItemsProcessed(state.iterations() * threads * kGathers);
  std::uint32_t any_wrong = 1;
  cuda::copy_to_host(&any_wrong, wrong, sizeof any_wrong, turn.compute_stream());
  cuda::synchronize(turn.compute_stream());
  require_right(any_wrong == 0);
}

/// The race runs once in a process, with the self-tests, so only the counters say anything.
void report_race(benchmark::State& state, const std::string& group) {
  measure(state, [&] {
    for (const SelfTestResult& result : self_test(group)) {
      require_right(result.failure.empty());
      if (result.race_seconds > 0)
        state.counters[result.subject + "_ms"] = 1e3 * result.race_seconds;
    }
  });
}

}  // namespace

void register_card() {
  for (const std::string& group : groups()) {
    add("race/" + group, [=](benchmark::State& state) {
      report_race(state, group);
    })->Iterations(1);
  }

  // If the third takes no longer than the first, FP64 limbs could work beside the integer ones.
  add("card/wide_multiplies", time_multiplies<true, false>);
  add("card/fp64_multiplies", time_multiplies<false, true>);
  add("card/both_multiplies", time_multiplies<true, true>);

  // Where gathers slow down with size, a table costs more than its multiplies say.
  for (const std::uint64_t megabytes : {1, 1000, 2000, 4000, 8000, 16000, 32000, 60000}) {
    const std::uint64_t bytes = megabytes * 1'000'000;
    if (bytes > cuda::Device::get(std::nullopt)->memory_bytes / 10 * 9) break;
    add(util::concat("card/gathers/mb:", megabytes),
        [=](auto& state) { time_gathers(state, bytes); });
  }
}

}  // namespace warpmsm::bench
