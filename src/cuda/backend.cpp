#include "cuda/backend.hpp"

#include <algorithm>
#include <utility>

#include "core/text.hpp"
#include "cuda/bases.hpp"
#include "cuda/pipeline.hpp"

namespace warpmsm::cuda {
namespace {

class GpuBackend final : public core::Backend {
 public:
  GpuBackend(const core::Group& group, FindKernels kernels, std::shared_ptr<Device> device)
      : group_(group), kernels_(kernels), device_(std::move(device)) {}

  std::string device() const override { return core::concat("cuda:", device_->ordinal); }

  std::optional<int> gpu() const override { return device_->ordinal; }

  core::Recoding plan_table(const core::Job& bases, core::TableRequest request,
                            const core::Settings& settings) const override {
    const DeviceGuard guard(device_->ordinal);
    const core::GpuTraits traits = engine(bases.form).traits();
    std::size_t free = 0;
    std::size_t total = 0;
    check(cudaMemGetInfo(&free, &total), "measure free memory");
    // The rest is for the scratch, and for the prover's other work.
    const std::uint64_t points = free / 3 / group_.info().stored_bytes(bases.form);
    return core::plan_table(group_.info(), bases, request, std::min(points, core::kMaxPointsOnGpu),
                            settings.overrides, [&](const auto& job, const auto& overrides) {
                              return core::plan_gpu(group_.info(), job, traits, overrides).cost;
                            });
  }

  std::unique_ptr<core::ResidentBases> import(const core::Source& source, core::Form form,
                                              const core::Settings& settings) const override {
    auto bases = std::make_unique<GpuBases>(engine(form), source.table);
    return bases->import(source, settings.overrides) ? std::move(bases) : nullptr;
  }

  core::RawPoint msm(core::PointView points, core::Validation validation, core::ScalarView scalars,
                     const core::Settings& settings) const override {
    const Engine weierstrass = engine(core::Form::kWeierstrass);
    Importer importer(weierstrass.kernels, points, validation);
    const core::Row row{scalars};
    return only_point(Pipeline(weierstrass, {.importer = &importer}, {&row, 1}, settings).finish());
  }

 private:
  Engine engine(core::Form form) const { return {group_, form, kernels_(form), device_}; }

  const core::Group& group_;
  FindKernels kernels_;
  std::shared_ptr<Device> device_;
};

}  // namespace

std::unique_ptr<core::Backend> open(const core::Group& group, FindKernels kernels,
                                    std::optional<int> ordinal) {
  return std::make_unique<GpuBackend>(group, kernels, Device::get(ordinal));
}

}  // namespace warpmsm::cuda
