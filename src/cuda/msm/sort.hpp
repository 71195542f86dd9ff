// Brings the entries of each bucket together, in one of two ways.
//
// CUB's radix sort reads and writes in long runs, but the host must tell it the length of its list.
// So that list has every digit, zero or not, from `write_digits`. This is the only instance of that
// sort, which is slow to compile.
//
// The counting sort scatters its writes, but never touches a zero digit. `list_terms` drops the
// zero scalars, `tally_digits` counts each bucket's entries, `place_buckets` gives each bucket a
// range, and `tally_digits` runs again to fill the ranges.
//
// Both sorts are right for any scalars, so the planner may choose by a guess.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "cuda/runtime/stream_calls.hpp"
#include "cuda/stages.hpp"

namespace warpmsm::cuda {

/// The workspace that CUB asks for on the current device. plan::sort_workspace_bytes must bound it.
std::size_t cub_workspace_bytes(std::uint32_t count, KeyLayout layout);

/// Returns whichever of `entries` and `spare` then holds the result.
plan::Entries sort_entries(plan::Entries entries, plan::Entries spare, std::uint32_t count,
                           KeyLayout layout, std::span<std::byte> workspace, Stream stream);

/// Turns each bucket's tally into the start of a range that long, and adds the tallies to `total`.
/// The ranges lie end to end, in no particular order.
void place_buckets(std::uint32_t* tallies, std::uint32_t buckets, std::uint32_t* total,
                   Stream stream);

}  // namespace warpmsm::cuda
