#include "cuda/msm/gpu_rows.hpp"

#include <algorithm>

#include "cuda/runtime/uploader.hpp"

namespace warpmsm::cuda {

GpuRows::GpuRows(std::span<const core::Row> rows, bool bases_are_resident, void* stream)
    : rows_(rows.begin(), rows.end()),
      gpu_reads_indices_(bases_are_resident && rows.front().indices),
      index_copies_(std::nullopt, stream) {
  for (core::Row& row : rows_) {
    if (gpu_reads_indices_ || !row.indices || !row.indices->values.gpu) continue;
    row.indices->values = index_copies_.make_readable(row.indices->values);
    row.indices->require_in_range();
  }
}

bool GpuRows::are_in_callers_gpu_memory() const {
  return std::ranges::any_of(rows_, [](const core::Row& row) {
    return (row.scalars.gpu && !row.known_lengths) || (row.indices && row.indices->values.gpu);
  });
}

std::uint64_t GpuRows::staged_term_bytes(const core::Row& row) const {
  const bool sends_indices = gpu_reads_indices_ && row.indices;
  return staged_bytes(row.scalars) + (sends_indices ? staged_bytes(row.indices->values) : 0);
}

std::uint64_t GpuRows::staged_term_bytes() const {
  std::uint64_t most = 0;
  for (const core::Row& row : rows_) most = std::max(most, staged_term_bytes(row));
  return most;
}

void GpuRows::upload_at_once(std::uint64_t most_bytes, JobBuffers& buffers,
                             const LockedDevice& locked) {
  std::size_t bytes = 0;
  for (const core::Row& row : rows_) bytes += row.scalars.size * staged_term_bytes(row);
  if (bytes == 0 || bytes > most_bytes) return;
  std::uint8_t* room = nullptr;
  try {
    room = buffers.reserve_scalars(bytes);
  } catch (const std::bad_alloc&) {
    return;
  }
  Uploader uploader(locked, room);
  for (core::Row& row : rows_) {
    row.scalars = uploader.add(row.scalars);
    if (gpu_reads_indices_ && row.indices) row.indices->values = uploader.add(row.indices->values);
  }
  uploader.finish();
  locked.compute_after_copies();
}

void GpuRows::refuse_bad_index(plan::FirstFault term) const {
  for (const core::Row& row : rows_) {
    if (row.indices && term < row.scalars.size) row.indices->refuse(term);
    term -= row.scalars.size;
  }
}

}  // namespace warpmsm::cuda
