#include "host/cpu/ntt/cpu_field.hpp"

#include "host/cpu/ntt/cpu_transformer.hpp"
#include "host/host_field.hpp"
#include "util/parallel.hpp"

namespace warpmsm::host {

core::KeptScalars CpuField::compute(const core::VectorJob& job,
                                    const core::Settings& settings) const {
  return make_scalars(group_, job.count, group_.field().raw_format(),
                      [&](std::uint8_t* results) { write(job, results, settings.threads); });
}

void CpuField::write(const core::VectorJob& job, std::uint8_t* results, int threads) const {
  // A task takes a few times as long as waking a thread, and shares one inversion.
  constexpr std::size_t kResultsInTask = 4096;
  const core::VectorWork work{job.operation, core::VectorOperand::of(job.a),
                              core::VectorOperand::of(job.b), job.count, results};
  const std::size_t zero =
      util::find_first(job.count, kResultsInTask, threads, {},
                       [&](std::size_t begin, std::size_t end) { return run_(work, begin, end); });
  if (zero < job.count) core::refuse_zero(zero);
}

std::unique_ptr<core::Transformer> CpuField::prepare(const core::Roots& roots,
                                                     const core::Settings& settings) const {
  const std::uint64_t values = plan::TwiddleTable{roots.log}.stored() + roots.size();
  require_room("a domain of size", roots.size(), values * group_.field().constants().bytes);
  return std::make_unique<CpuTransformer>(*this, roots, settings.threads);
}

}  // namespace warpmsm::host
