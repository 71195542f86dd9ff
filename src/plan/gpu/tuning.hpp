// Every constant of the GPU's planners that depends on the card.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace warpmsm::plan {

/// How a GPU adds points into buckets.
enum class GpuMethod : std::uint8_t {
  /// One at a time, into a sum that stays in registers.
  kInteger,
  /// Pairs first, in affine coordinates: fewer products, and several times the memory traffic.
  kAffine,
};

/// The `method` option. "auto" gives nothing, and an unknown name throws std::invalid_argument.
std::optional<GpuMethod> gpu_method(std::string_view name);

/// Below this "auto" takes the CPU without starting CUDA, whatever the card.
inline constexpr std::uint64_t kMinTermsForGpu = 32;

/// Chunks stop growing at 2^24 terms, so what holds there holds for larger jobs too.
inline constexpr int kMaxTunedLog = 24;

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
  /// Whether resident bases of BLS12-377 G1 take the Edwards form, which trades products for bytes.
  bool takes_edwards_form = true;
  /// The cost of writing an entry, or of one 8-bit pass of the sort over it.
  double sort_pass_cost = 0.02;
  /// The time that reducing the buckets takes, over what its count of additions predicts.
  double reduce_cost = 1;
  /// In terms. A smaller chunk would cost more in launches and merging than hiding its copy saves.
  std::uint64_t min_chunk = 1U << 17;

  // These keep their defaults.

  /// The time of an addition that four workers share, over that of one worker's.
  double team_depth = 0.4;
  /// The cost of a chunk's launches, and of its sort's idle passes.
  double chunk_latency = 10;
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
  bool uses(GpuMethod method) const;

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
