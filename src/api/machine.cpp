// What the library says about itself, and about the machine's GPUs.
#include "api/registry.hpp"
#include "api/tuning/tunings.hpp"
#include "build_config.hpp"
#include "cuda/gpu_backend.hpp"
#include "io/tuning_file.hpp"
#include "util/progress.hpp"
#include "util/text.hpp"
#include "util/warnings.hpp"
#include "warpmsm/interop.hpp"
#include "warpmsm/warpmsm.hpp"

namespace warpmsm {
namespace {

Gpu describe_card(const cuda::Card& card) {
  return {util::concat("cuda:", card.ordinal), card.model, card.memory_bytes};
}

}  // namespace

std::string version() { return kLibraryVersion; }

std::vector<std::string> warnings() { return util::warnings(); }

std::vector<std::string> devices() {
  std::vector<std::string> names;
  for (const int ordinal : cuda::usable_devices()) names.push_back(util::concat("cuda:", ordinal));
  return names;
}

Machine describe_machine() {
  const cuda::Versions versions = cuda::versions();
  Machine machine{versions.runtime, versions.driver};
  try {
    for (const cuda::Card& card : cuda::cards()) machine.gpus.push_back(describe_card(card));
  } catch (const cuda::NoGpu& absence) {
    machine.why_no_gpu = absence.what();
  } catch (const DeviceError& error) {
    machine.why_no_gpu = error.what();
    machine.has_hidden_gpu = true;
  }
  return machine;
}

Gpu start_gpu(std::string_view device) { return describe_card(api::start_one_gpu(device)); }

std::vector<SelfTestResult> self_test(std::string_view group, std::string_view device) {
  util::refuse_call_from_callback();
  const api::GroupEntry& entry = api::find_group(group);
  return cuda::run_self_tests(entry.group, entry.kernels, api::start_one_gpu(device));
}

TuningReport tuning_in_force(std::string_view group, std::string_view device) {
  const api::GroupEntry& entry = api::find_group(group);
  return plan::to_text(api::tuning_for(entry, api::start_one_gpu(device)));
}

std::filesystem::path tuning_path() { return io::tuning_path(); }

void interop::with_current_gpu(int ordinal, const std::function<void()>& work) {
  cuda::with_current(ordinal, work);
}

void interop::order_streams(const void* address, void* waiter, void* producer) {
  if (const std::optional<int> gpu = cuda::gpu_holding(address)) {
    cuda::order_streams(*gpu, waiter, producer);
  }
}

interop::PausedCall::PausedCall() noexcept : lock_(util::pause_call()) {}
interop::PausedCall::~PausedCall() { util::resume_call(static_cast<util::ThreadsLock*>(lock_)); }

}  // namespace warpmsm
