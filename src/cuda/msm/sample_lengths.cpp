#include "cuda/msm/sample_lengths.hpp"

#include <algorithm>
#include <vector>

#include "cuda/kernels.hpp"

namespace warpmsm::cuda {
namespace {

/// If a tenth of the scalars are wide, this many show between 8% and 12%, two times in three.
constexpr std::size_t kSamples = 256;

/// With fewer, a better plan would not repay the round trip.
constexpr std::size_t kMinTermsToSampleOnGpu = 1 << 14;

std::vector<int> sample_on_host(const core::Group& group, std::span<const core::Row> rows) {
  const util::Sample sample(core::terms_in(rows), kSamples);
  std::vector<int> lengths;
  std::size_t first = 0;
  for (const core::Row& row : rows) {
    while (lengths.size() < sample.size() && sample[lengths.size()] < first + row.scalars.size) {
      lengths.push_back(
          group.length_of(row.scalars[sample[lengths.size()] - first], row.scalars.format));
    }
    first += row.scalars.size;
  }
  return lengths;
}

/// Each row gives its share of the sample.
std::vector<int> sample_of_known(std::span<const core::Row> rows) {
  const std::size_t terms = core::terms_in(rows);
  std::vector<int> lengths;
  for (const core::Row& row : rows) {
    const std::span<const int> known = row.known_lengths.value_or(std::span<const int>());
    const util::Sample sample(known.size(), util::divide_up(kSamples * row.scalars.size, terms));
    for (std::size_t k = 0; k < sample.size(); ++k) lengths.push_back(known[sample[k]]);
  }
  return lengths;
}

}  // namespace

std::vector<int> lengths_on_gpu(const core::Group& group, Device& device, codec::ScalarView scalars,
                                const util::Sample& sample, Stream stream) {
  JobBuffers buffers(device.job_buffers);
  auto* const picked =
      reinterpret_cast<std::uint8_t*>(buffers.reserve_sums(sample.size() * scalars.format.bytes));
  pick_scalars(scalars, sample, picked, stream);
  buffers.mark_end(stream);
  buffers.wait_for_sums();
  return group.lengths_of({picked, sample.size(), scalars.format}, {sample.size(), sample.size()});
}

plan::ScalarLengths sample_lengths(const GpuGroup& gpu, std::span<const core::Row> rows,
                                   const core::Settings& settings, bool may_wait) {
  const codec::ScalarView first = rows.front().scalars;
  const int width = first.format.narrow ? first.format.narrow_bits() : gpu.group.info().scalar_bits;
  if (std::ranges::all_of(rows,
                          [](const core::Row& row) { return row.known_lengths.has_value(); })) {
    return {sample_of_known(rows), width};
  }
  if (std::ranges::none_of(rows,
                           [](const core::Row& row) { return row.scalars.gpu.has_value(); })) {
    return {sample_on_host(gpu.group, rows), width};
  }
  // Each row of a batch would take a copy of its own.
  if (!may_wait || rows.size() > 1 || first.size < kMinTermsToSampleOnGpu) return {};
  const DeviceGuard guard(gpu.device->ordinal);
  cudaGetLastError();  // An error that the caller left behind is not ours to report.
  return {lengths_on_gpu(gpu.group, *gpu.device, first, {first.size, kSamples},
                         stream_for(true, settings.stream)),
          width};
}

}  // namespace warpmsm::cuda
