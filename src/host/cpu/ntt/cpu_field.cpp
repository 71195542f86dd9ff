#include "host/cpu/ntt/cpu_field.hpp"

#include <cstring>

#include "host/cpu/ntt/cpu_transformer.hpp"
#include "host/host_field.hpp"
#include "util/huge_pages.hpp"
#include "util/parallel.hpp"

namespace warpmsm::host {

core::KeptScalars CpuField::compute(const core::VectorJob& job,
                                    const core::Settings& settings) const {
  return make_scalars(group_, job.count, group_.field().raw_format(),
                      [&](std::uint8_t* results) { write(job, results, settings); });
}

core::Room CpuField::reserve(std::uint64_t bytes) const {
  const auto memory =
      std::make_shared<util::LargeVector<std::uint8_t>>(util::large_vector<std::uint8_t>(bytes));
  return {{memory, memory->data()}, std::nullopt};
}

codec::ScalarView CpuField::copy_in(codec::ScalarView elements, std::uint8_t* to,
                                    const core::Settings& /*settings*/) const {
  for (std::size_t i = 0; i < elements.size; ++i)
    std::memcpy(to + i * elements.format.bytes, elements[i], elements.format.bytes);
  return {to, elements.size, elements.format};
}

void CpuField::write(const core::VectorJob& job, std::uint8_t* results,
                     const core::Settings& settings) const {
  // A task takes a few times as long as waking a thread, and shares one inversion.
  constexpr std::size_t kResultsInTask = 4096;
  const core::VectorWork work = job.work(job.a, job.b, results);
  const std::size_t zero =
      util::find_first(job.count, kResultsInTask, settings.threads, {},
                       [&](std::size_t begin, std::size_t end) { return run_(work, begin, end); });
  if (zero < job.count) core::refuse_zero(zero);
}

std::vector<int> CpuField::lengths_of(codec::ScalarView scalars, const util::Sample& sample) const {
  return group_.lengths_of(scalars, sample);
}

std::unique_ptr<core::Transformer> CpuField::prepare(const core::Roots& roots,
                                                     const core::Settings& settings) const {
  const std::uint64_t values = plan::TwiddleTable{roots.log}.stored() + roots.size();
  require_room("a domain of size", roots.size(), values * group_.field().constants().bytes);
  return std::make_unique<CpuTransformer>(*this, roots, settings.threads);
}

}  // namespace warpmsm::host
