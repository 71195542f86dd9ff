// Asking about GPU memory, and giving it back.
#include "api/input/arguments.hpp"
#include "api/registry.hpp"
#include "api/tuning/tunings.hpp"
#include "plan/gpu/memory_planner.hpp"

namespace warpmsm {
namespace {

constexpr plan::GpuTraits kH100{132, 3, std::uint64_t{80} << 30};

/// Of a list of GPUs the first counts, and any other device stands for the current GPU.
plan::GpuTraits traits_or_h100(const api::GroupEntry& group, math::Form form,
                               std::string_view device) try {
  const bool names_a_gpu = device.starts_with("cuda:");
  const cuda::Card card =
      api::start_one_gpu(names_a_gpu ? device.substr(0, device.find(',')) : "cuda");
  plan::GpuTraits gpu = cuda::traits_of(group.kernels, form, card);
  gpu.tuning = api::tuning_for(group, card);
  return gpu;
} catch (const DeviceError&) {
  return kH100;
}

}  // namespace

std::size_t memory_needed(std::string_view group, std::size_t terms, const Options& options) {
  const api::GroupEntry& entry = api::find_group(group);
  const math::GroupInfo& info = entry.info();
  api::require_within_limit(terms, "terms");
  const plan::TableRequest request = api::table_request(options);
  const plan::Overrides overrides = api::settings_from(options).overrides;
  plan::require_gpu_method(info, overrides);

  const plan::Tuning tuning = traits_or_h100(entry, info.native_form, options.device).tuning;
  plan::Job bases{
      .terms = terms,
      .form = plan::plan_gpu_form(info, terms, request.wants_table(), tuning, overrides)};
  const plan::GpuTraits gpu = traits_or_h100(entry, bases.form, options.device);
  if (request.wants_table()) {
    bases.table = plan::plan_gpu_table(info, bases, request, gpu, overrides);
  }
  return plan::gpu_memory_needed(info, bases, gpu, overrides);
}

void release_memory() {
  util::refuse_call_from_callback();
  cuda::release_scratch();
}

}  // namespace warpmsm
