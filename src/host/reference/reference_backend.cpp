// The reference back end.
#include "groups_to_compile.hpp"
#include "host/host_backend.hpp"
#include "host/reference/reference_bases.hpp"
#include "host/reference/reference_field.hpp"

namespace warpmsm::host {
namespace {

template <class G>
class ReferenceBackend final : public HostBackend {
 public:
  using HostBackend::HostBackend;

  std::string device() const override { return "reference"; }

  plan::Recoding plan_table(std::size_t /*bases*/, plan::TableRequest /*request*/,
                            const core::Settings& /*settings*/) const override {
    return {};
  }

  std::unique_ptr<core::ResidentBases> import(const core::Source& source,
                                              const core::Settings& settings) const override {
    return std::make_unique<ReferenceBases<G>>(source, settings);
  }

  void mul(const core::Products& products, const core::Settings& settings) const override {
    core::Settings importing = settings;
    importing.progress = settings.progress.part(0, 1);
    ReferenceBases<G>(products.source, importing).mul(products, settings);
  }

  std::unique_ptr<core::FieldBackend> open_field() const override {
    return std::make_unique<ReferenceField<typename G::Scalar>>(group(),
                                                                open_cpu<G>(group())->open_field());
  }
};

}  // namespace

template <class G>
std::unique_ptr<core::Backend> open_reference(const core::Group& group) {
  return std::make_unique<ReferenceBackend<G>>(group);
}

#define WARPMSM_OPEN_REFERENCE(G) \
  template std::unique_ptr<core::Backend> open_reference<G>(const core::Group&);
WARPMSM_FOR_EACH_GROUP(WARPMSM_OPEN_REFERENCE)

}  // namespace warpmsm::host
