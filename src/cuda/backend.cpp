#include "cuda/backend.hpp"

#include <algorithm>
#include <utility>

#include "core/memory_planner.hpp"
#include "core/text.hpp"
#include "cuda/bases.hpp"
#include "cuda/mul.hpp"
#include "cuda/pipeline.hpp"

namespace warpmsm::cuda {
namespace {

class GpuBackend final : public core::Backend {
 public:
  GpuBackend(const core::Group& group, FindKernels kernels, std::shared_ptr<Device> device)
      : group_(group), kernels_(kernels), device_(std::move(device)) {}

  std::string device() const override { return core::concat("cuda:", device_->ordinal); }

  std::optional<int> gpu() const override { return device_->ordinal; }

  core::Form fastest_form() const override { return core::Form::kEdwards; }

  std::uint64_t products_to_search() const override { return 1 << 21; }

  core::Recoding plan_table(const core::Job& bases, core::TableRequest request,
                            const core::Settings& settings) const override {
    const Turn turn(*device_);
    const std::uint64_t budget = std::min(turn.room(), settings.memory_limit);
    return core::plan_gpu_table(group_.info(), bases, request,
                                engine(bases.form).traits().with_budget(budget),
                                settings.overrides);
  }

  std::unique_ptr<core::ResidentBases> import(const core::Source& source, core::Form form,
                                              const core::Settings& settings) const override {
    auto bases = std::make_unique<GpuBases>(engine(form), source.table);
    return bases->import(source, settings) ? std::move(bases) : nullptr;
  }

  core::RawPoint msm(const core::Source& source, core::ScalarView scalars,
                     const core::Settings& settings) const override {
    const Engine native = engine(group_.info().native_form);
    EncodedFeed feed(native.kernels, source, native.stored_bytes());
    const core::Row row{scalars};
    return only_point(Pipeline(native, {.feed = &feed}, {&row, 1}, settings).finish());
  }

  void mul(const core::Products& products, const core::Settings& settings) const override {
    multiply(engine(group_.info().native_form), products, settings);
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

core::GpuTraits traits_of(const core::Group& group, FindKernels kernels, core::Form form) {
  return Engine{group, form, kernels(form), Device::get(std::nullopt)}.traits();
}

}  // namespace warpmsm::cuda
