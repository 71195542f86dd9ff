// The fast back end on the CPU. It is compiled once for each scalar field, with the groups of that
// order.
#include <unistd.h>

#include "groups_of_field.hpp"
#include "host/cpu/cpu_bases.hpp"
#include "host/cpu/cpu_mul.hpp"
#include "host/host_backend.hpp"
#include "host/host_backends.hpp"
#include "plan/cpu_planner.hpp"

namespace warpmsm::host {
namespace {

template <class G>
class CpuBackend final : public HostBackend {
 public:
  using HostBackend::HostBackend;

  std::string device() const override { return "cpu"; }

  plan::Recoding plan_table(std::size_t bases, plan::TableRequest request,
                            const core::Settings& settings) const override {
    const std::uint64_t budget = sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE) / 8;
    return plan::plan_cpu_table(group().info(), bases, request, budget,
                                {settings.threads, lane_kernels<G>() != nullptr},
                                settings.overrides);
  }

  std::unique_ptr<core::ResidentBases> import(const core::Source& source,
                                              const core::Settings& settings) const override {
    auto bases = std::make_unique<CpuBases<G>>(group(), source.table);
    bases->import(source, settings);
    return bases;
  }

  void mul(const core::Products& products, const core::Settings& settings) const override {
    CpuMul<G>::run(group(), products, settings);
  }
};

}  // namespace

template <class G>
std::unique_ptr<core::Backend> open_cpu(const core::Group& group) {
  return std::make_unique<CpuBackend<G>>(group);
}

#define WARPMSM_OPEN_CPU(G) template std::unique_ptr<core::Backend> open_cpu<G>(const core::Group&);
WARPMSM_FOR_EACH_GROUP(WARPMSM_OPEN_CPU)

}  // namespace warpmsm::host
