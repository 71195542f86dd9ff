// Decides how an MSM is cut up. Pure functions of sizes, so they are tested without a GPU.
#pragma once

#include <cstdint>

#include "core/formats.hpp"

namespace warpmsm::core {

inline constexpr int kMinWindow = 2;
inline constexpr int kMaxWindow = 24;

/// Below this, a GPU's fixed latency exceeds the whole job on one core.
inline constexpr std::uint64_t kMinTermsForGpu = 32;

/// The threads in a block of a kernel that adds points: one warp for each of an SM's schedulers.
inline constexpr std::uint32_t kBlockThreads = 128;

/// How many pieces of buckets one thread merges. Each level leaves that many times fewer.
inline constexpr std::uint32_t kMergeFanIn = 4;

/// A slice shorter than this costs more to merge than it saves.
inline constexpr std::uint32_t kMinSliceLength = 4;

constexpr std::uint64_t divide_up(std::uint64_t a, std::uint64_t b) { return (a + b - 1) / b; }

/// Forces choices of the planner, so that small tests reach every path. Zero leaves one free.
struct Overrides {
  int window = 0;
  int windows_per_pass = 0;
  std::uint32_t first_chunk = 0;
  std::uint32_t max_chunk = 0;
  std::uint32_t slices = 0;
  std::uint32_t segment_length = 0;
};

struct GpuTraits {
  std::uint32_t multiprocessors;
  /// How many blocks of the accumulation kernel one SM holds.
  std::uint32_t resident_blocks;
  std::uint64_t memory_bytes;
};

struct GpuJob {
  std::uint64_t terms;
  /// Whether the points too must cross the bus.
  bool streams_points = false;
};

/// A pass fills and reduces the buckets of some windows, and takes the terms chunk by chunk. An
/// entry is one digit of one term.
struct GpuPlan {
  int window;
  int windows;
  /// All of them, unless the buckets of a forced window would not fit.
  int windows_per_pass;
  /// In terms. Chunks double from the first, whose copy nothing hides, up to the maximum.
  std::uint32_t first_chunk;
  std::uint32_t max_chunk;
  /// The most threads among which a chunk's entries are shared.
  std::uint32_t slices;
  /// The buckets that one thread reduces, and how many such segments a window has.
  std::uint32_t segment_length;
  std::uint32_t segments;

  std::uint32_t buckets_per_window() const { return 1U << (window - 1); }
  std::uint32_t max_entries() const { return max_chunk * windows_per_pass; }

  /// The size of the chunk that follows one of `previous` terms (zero at the start).
  std::uint32_t next_chunk(std::uint32_t previous, std::uint64_t remaining) const;
};

/// For a job of at least one term.
GpuPlan plan_gpu(const GroupInfo& group, const GpuJob& job, const GpuTraits& gpu,
                 const Overrides& overrides);

/// A task is one window of one part of the terms.
struct CpuPlan {
  int window;
  int parts;
  int threads;
};

CpuPlan plan_cpu(const GroupInfo& group, std::uint64_t terms, int threads,
                 const Overrides& overrides);

}  // namespace warpmsm::core
