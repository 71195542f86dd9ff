#include "cuda/msm/sample.hpp"

#include <algorithm>
#include <vector>

namespace warpmsm::cuda {
namespace {

/// If a tenth of the scalars are wide, this many show between 8% and 12%, two times in three.
constexpr std::size_t kSamples = 256;

/// With fewer, a better plan would not repay the round trip.
constexpr std::size_t kMinTermsToSampleOnGpu = 1 << 14;

/// It is odd, because a vector's pattern often repeats at a power of two.
std::size_t step_for(std::size_t terms) { return terms / kSamples | 1; }

std::vector<int> sample_on_host(const core::Group& group, std::span<const core::Row> rows) {
  const std::size_t step = step_for(core::terms_in(rows));
  std::vector<int> lengths;
  std::size_t next = 0;
  for (const core::Row& row : rows) {
    if (next < row.scalars.size) {
      const codec::ScalarView sample = row.scalars.slice(next, row.scalars.size - next).every(step);
      group.append_lengths(sample, lengths);
      next += sample.size * step;
    }
    next -= row.scalars.size;
  }
  return lengths;
}

/// Each row gives its share of the sample.
std::vector<int> sample_of_known(std::span<const core::Row> rows) {
  const std::size_t terms = core::terms_in(rows);
  std::vector<int> lengths;
  for (const core::Row& row : rows) {
    const std::span<const int> known = row.known_lengths.value_or(std::span<const int>());
    const std::size_t count =
        std::min(known.size(), util::divide_up(kSamples * row.scalars.size, terms));
    const std::size_t step = count == 0 ? 1 : known.size() / count | 1;
    for (std::size_t i = 0; i < known.size(); i += step) lengths.push_back(known[i]);
  }
  return lengths;
}

}  // namespace

std::vector<int> lengths_on_gpu(const core::Group& group, codec::ScalarView sample, Stream stream) {
  const std::size_t bytes = sample.format.bytes;
  std::vector<std::uint8_t> copy(sample.size * bytes);
  check(cudaMemcpy2DAsync(copy.data(), bytes, sample.data, sample.stride, bytes, sample.size,
                          cudaMemcpyDefault, stream),
        "read scalars");
  synchronize(stream);
  std::vector<int> lengths;
  group.append_lengths({copy.data(), sample.size, sample.format}, lengths);
  return lengths;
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
  return {lengths_on_gpu(gpu.group, first.every(step_for(first.size)),
                         stream_for(true, settings.stream)),
          width};
}

}  // namespace warpmsm::cuda
