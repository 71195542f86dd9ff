// Which arithmetic is faster depends on the card, so each card is asked. Both accumulation kernels
// make some dozen additions on one SM, with enough warps to keep it busy. The rest of the card
// stays idle, which keeps the race short, and means that it sees the arithmetic and not the memory.
#include <algorithm>
#include <random>
#include <vector>

#include "cuda/runtime/stage_timer.hpp"
#include "cuda/self_test.hpp"

namespace warpmsm::cuda {
namespace {

/// An integer lap takes an estimated 0.25 ms or more. The 3% that decide the race are then over ten
/// times the resolution of an event, and more than a launch varies. An addition's time grows with
/// the square of a coordinate's size.
std::uint32_t slice_length(const math::GroupInfo& group) {
  constexpr std::size_t kAdditionsOn32Bytes = 36;
  const std::size_t bytes = group.element_bytes;
  return 1 + util::divide_up(kAdditionsOn32Bytes * 32 * 32, bytes * bytes);
}

/// The best round counts. The first brings the code into the cache, and any may have to wait for
/// the prover's own kernels.
constexpr int kRounds = 3;

/// Every slice holds the same few points, and all go into one bucket. Nothing is sorted, and the
/// counting sort has the fewer buffers.
plan::MsmScratchShape shape_of_race(const GpuGroup& gpu) {
  const math::GroupInfo& group = gpu.group.info();
  const std::uint32_t slices = plan::threads_per_sm(group.coordinate_bytes()) / group.degree;
  return {.sum_bytes = gpu.sum_bytes(),
          .sorts_by_counting = true,
          .input = {.points = gpu.stored_bytes()},
          .chunk_terms = slice_length(group),
          .entries_per_term = slices,
          .slices = slices,
          .rows = 1,
          .sets = 1,
          .buckets = 1};
}

/// Any coordinates below p take as long to add as points of the curve.
std::vector<std::uint8_t> made_up_points(const GpuGroup& gpu) {
  const std::size_t element = gpu.group.info().element_bytes;
  std::vector<std::uint8_t> bytes(slice_length(gpu.group.info()) * gpu.stored_bytes());
  std::ranges::generate(bytes, std::minstd_rand());
  for (std::size_t end = element; end <= bytes.size(); end += element) bytes[end - 1] = 0;
  return bytes;
}

AccumulateStage prepare_race(const GpuGroup& gpu, const plan::MsmScratchShape& shape,
                             const LockedDevice& locked) {
  plan::MsmScratch scratch = locked.carve_scratch(shape);
  const Stream stream = locked.compute_stream();
  const auto upload = [&](void* to, const auto& items) {
    copy_to_device(to, items.data(), std::span(items).size_bytes(), stream);
  };
  const auto entries = static_cast<std::uint32_t>(shape.slices * shape.chunk_terms);
  std::vector<std::uint32_t> signed_points(entries);
  for (std::uint32_t i = 0; i < entries; ++i) signed_points[i] = 2 * (i % shape.chunk_terms);
  upload(scratch.entries.signed_points, signed_points);
  upload(scratch.points, made_up_points(gpu));
  upload(scratch.nonzero_digits, std::vector{entries});
  fill(scratch.entries.keys, 0, entries * sizeof *scratch.entries.keys, stream);
  scratch.partial_sums.count = shape.slices;
  return {.sorted = scratch.entries,
          .nonzero_digits = scratch.nonzero_digits,
          .points = scratch.points,
          .output = {KeyLayout(1), scratch.buckets, scratch.partial_sums}};
}

RaceTimes run_race(const GpuGroup& gpu, const plan::MsmScratchShape& shape) {
  const LockedDevice locked(*gpu.device);
  const Stream stream = locked.compute_stream();
  locked.reserve_stacks(std::max(gpu.kernels.integer.stack(), gpu.kernels.tensor.stack()));
  const AccumulateStage stage = prepare_race(gpu, shape, locked);
  const auto queue_lap = [&](const ArithmeticKernels& kernels, const TimedSpan& lap) {
    gpu.kernels.buckets.clear({stage.output.buckets, 1}, stream);
    record(lap.start, stream);
    kernels.accumulate_on_one_sm(stage, stream);
    record(lap.stop, stream);
  };
  // Making an event between the laps would leave the GPU waiting for the host, on the clock.
  const std::vector<TimedSpan> integer(kRounds);
  const std::vector<TimedSpan> tensor(kRounds);
  for (int round = 0; round < kRounds; ++round) {
    queue_lap(gpu.kernels.integer, integer[round]);
    queue_lap(gpu.kernels.tensor, tensor[round]);
  }
  synchronize(stream);
  const auto best = [](const std::vector<TimedSpan>& laps) {
    return std::ranges::min_element(laps, {}, &TimedSpan::seconds)->seconds();
  };
  return {best(integer), best(tensor)};
}

}  // namespace

std::optional<RaceTimes> race(const GpuGroup& gpu, std::uint64_t memory_limit) {
  refuse_forked_child();
  Device& device = *gpu.device;
  const std::lock_guard lock(device.self_test_mutex);
  if (!device.races.contains(&gpu.kernels)) {
    const plan::MsmScratchShape shape = shape_of_race(gpu);
    if (!gpu.has_tensor_method() || plan::bytes_of(shape) > memory_limit) return std::nullopt;
    device.races.emplace(&gpu.kernels, run_race(gpu, shape));
  }
  return device.races.at(&gpu.kernels);
}

}  // namespace warpmsm::cuda
