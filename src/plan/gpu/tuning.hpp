// The main costs of the GPU's planners that depend on the card.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "plan/gpu/gpu_constants.hpp"

namespace warpmsm::plan {

/// The `method` option. "auto" gives nothing, and an unknown name throws std::invalid_argument.
std::optional<GpuMethod> gpu_method(std::string_view name);

/// Below this "auto" takes the CPU without starting CUDA, whatever the card.
inline constexpr std::uint64_t kMinTermsForGpu = 32;

/// Chunks stop growing at 2^24 terms, so what holds there holds for larger jobs too.
inline constexpr int kMaxTunedLog = 24;

/// Runs on an idle card differ by a percent or two, so a time must beat another by more than that.
inline constexpr double kClearlyFaster = 0.97;
constexpr bool clearly_beats(double time, double other) { return time < kClearlyFaster * other; }

/// The defaults come from counts and from a model of an H100. A cost is a time, in the unit of one
/// mixed addition by one worker.
struct Tuning {
  // `tune` measures these on the card.

  /// The largest size that was timed, or zero if none was.
  std::uint64_t measured_terms = 0;
  /// The size from which "auto" prefers the GPU to the CPU.
  std::uint64_t min_terms_for_gpu = kMinTermsForGpu;
  /// For resident bases with no table, by log2 of a row's terms.
  std::array<GpuMethod, kMaxTunedLog + 1> method_by_log{};
  /// Whether the tensor method was among those that were timed.
  bool timed_tensor = false;
  /// Whether resident bases of BLS12-377 G1 take the Edwards form, which trades products for bytes.
  bool takes_edwards_form = true;
  /// The cost of writing an entry, or of one 8-bit pass of the sort over it.
  double sort_pass_cost = 0.02;
  /// The time that reducing the buckets takes, over what its count of additions predicts.
  double reduce_cost = 1;
  /// In terms. A smaller job is not cut into chunks, whose launches and merging would cost more
  /// than hiding its upload saves.
  std::uint64_t min_chunk = 1U << 17;

  // These keep their defaults.

  /// The time of an addition that four workers share, over that of one worker's.
  double team_depth = 0.4;
  /// The cost of a chunk's launches.
  double chunk_latency = 5;
  /// The cost of a radix sort that has little to do. The counting sort's grows with the digits of a
  /// term, because each waits for two atomic additions.
  double radix_sort_latency = 4;
  double tally_latency = 0.14;
  /// The cost of splitting a scalar for GLV, and deriving its base's image.
  double image_cost = 0.3;
  /// The cost of clearing and reading a bucket in a set that stays empty.
  double idle_bucket_cost = 0.2;
  /// The cost of an inversion.
  double inversion_cost = 8;
  /// A host core does about this many doublings while four workers share one.
  std::uint64_t host_speedup = 4;
  /// With this many additions a worker, a further warp per scheduler repays its own overhead.
  std::uint64_t work_per_warp = 32;
  /// How many threads keep the card busy in the kernels that follow accumulation.
  std::uint32_t threads_to_fill = 1U << 16;
  /// From how many products by one scalar the host searches for that scalar's cheapest chain.
  std::uint64_t products_to_search = 1U << 21;

  /// That of the nearest power of two.
  GpuMethod method_for(std::uint64_t terms) const;

  /// Whether the tensor method beat the integer one at that size. Nothing if the times do not say.
  std::optional<bool> takes_tensor(std::uint64_t terms) const;

  bool operator==(const Tuning&) const = default;
};

/// The measured constants by name, as they are saved and shown. No text holds a space.
using TuningText = std::map<std::string, std::string>;

TuningText to_text(const Tuning& tuning);

/// Nothing if a constant is missing, or lies outside the range in which the planner is sound.
std::optional<Tuning> from_text(const TuningText& text);

/// How far a measured cost may stray from its default, as a factor either way.
inline constexpr double kMaxCostFactor = 16;

}  // namespace warpmsm::plan
