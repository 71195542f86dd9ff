#include "cuda/bases/verdict.hpp"

#include <algorithm>
#include <vector>

#include "cuda/result_checks.hpp"

namespace warpmsm::cuda {

Verdict::Verdict(const GpuGroup& gpu, const core::Source& source, bool has_subsets)
    : gpu_(gpu),
      source_(source),
      has_subsets_(has_subsets),
      buffers_(std::make_unique<JobBuffers>(gpu.device->job_buffers)),
      findings_(buffers_->reserve_sums(sizeof plan::kNoFault +
                                       (has_subsets ? plan::kSubsets * gpu.sum_bytes() : 0))) {
  // Later, fetching a short list from the GPU would have to wait for the whole operation.
  if (source.needs_subgroup_test(gpu.group.info()) &&
      source.bases() <= plan::kMaxPointsTestedSingly) {
    source_.points = copies_.make_readable(source.points);
  }
}

void Verdict::queue(const plan::FirstFault* first_fault, const std::optional<SubsetSums>& subsets,
                    Stream stream) const {
  if (subsets) subsets->download(findings_ + sizeof *first_fault);
  copy_to_host(findings_, first_fault, sizeof *first_fault, stream);
  buffers_->mark_end(stream);
}

void Verdict::require_good(const core::Settings& settings) const {
  const core::Settings on_host{.threads = settings.threads,
                               .progress = settings.progress.part(0, 1)};
  if (!has_subsets_ && source_.needs_subgroup_test(gpu_.group.info())) {
    require_good_on_host(source_, on_host);
  }
  const std::span<std::byte> findings = buffers_->wait_for_sums();
  if (has_subsets_ && !are_in_subgroup(findings.subspan(sizeof plan::kNoFault), on_host)) {
    require_good_on_host(source_, on_host);  // The sums do not say which point it was.
    refuse_faulty_gpu(gpu_, "found a fault among the points that the CPU does not find");
  }
  const auto fault = math::load<plan::FirstFault>(reinterpret_cast<const std::uint8_t*>(findings_));
  if (fault != plan::kNoFault) refuse_point_or_gpu(gpu_, source_, fault);
}

bool Verdict::are_in_subgroup(std::span<std::byte> sums, const core::Settings& settings) const try {
  const math::GroupInfo& group = gpu_.group.info();
  std::vector<std::uint8_t> raw;
  for (const math::RawPoint& sum : gpu_.subset_adder->finish(sums, 1, 0)) {
    raw.insert(raw.end(), sum.begin(), sum.end());
  }
  require_good_on_host({{raw.data(), plan::kSubsets, codec::point_format(group, "raw")},
                        codec::Validation::kSubgroup},
                       settings);
  return true;
} catch (const codec::BadPoint&) {
  return false;
}

void Verdict::require_good_on_host(const core::Source& source,
                                   const core::Settings& settings) const {
  constexpr std::size_t kPointsAtOnce = 1 << 20;  // This bounds the memory for decoded points.
  const std::size_t at_once = kPointsAtOnce / source.base_step();
  for (std::size_t first = 0; first < source.bases(); first += at_once) {
    core::Source part = source.slice(first, std::min(at_once, source.bases() - first));
    if (!part.has_multiples) part.table = {};
    HostCopies copies(std::nullopt);
    part.points = copies.make_readable(part.points);
    gpu_.cpu->import(part, settings);
  }
}

}  // namespace warpmsm::cuda
