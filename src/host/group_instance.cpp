// Compiled once for each group, which WARPMSM_GROUP names.
#include "host/backends.hpp"
#include "host/cpu_bases.hpp"
#include "host/reference_bases.hpp"
#include "math/groups.hpp"

namespace warpmsm::host {
namespace {

template <class Bases>
class HostBackend final : public core::Backend {
 public:
  explicit HostBackend(const core::GroupInfo& group) : group_(group) {}

  std::string device() const override { return Bases::kDevice; }

  std::unique_ptr<core::ResidentBases> import(core::PointView points, core::Validation validation,
                                              const core::Settings& settings) const override {
    return std::make_unique<Bases>(group_, points, validation, settings.threads);
  }

 private:
  core::GroupInfo group_;
};

}  // namespace

template <class G>
std::unique_ptr<core::Backend> open_cpu(const core::GroupInfo& group) {
  return std::make_unique<HostBackend<CpuBases<G>>>(group);
}

template <class G>
std::unique_ptr<core::Backend> open_reference(const core::GroupInfo& group) {
  return std::make_unique<HostBackend<ReferenceBases<G>>>(group);
}

template std::unique_ptr<core::Backend> open_cpu<math::WARPMSM_GROUP>(const core::GroupInfo&);
template std::unique_ptr<core::Backend> open_reference<math::WARPMSM_GROUP>(const core::GroupInfo&);

}  // namespace warpmsm::host
