#include "api/registry.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <optional>

#include "api/tuning/tunings.hpp"
#include "build_config.hpp"
#include "core/sharded.hpp"
#include "cuda/gpu_backend.hpp"
#include "host/host_backend.hpp"
#include "util/forks.hpp"
#include "util/text.hpp"
#include "util/warnings.hpp"
#include "warpmsm/warpmsm.hpp"

#if WARPMSM_WITH_CUDA
#include "cuda/kernels.hpp"
#endif

namespace warpmsm::api {
namespace {

template <class G>
GroupEntry entry_for() {
  GroupEntry entry{kGroupName<G>,     core::group_of<G>(kGroupName<G>),
                   host::open_cpu<G>, host::open_reference<G>,
                   nullptr,           host::recode_on_cpu<G>};
#if WARPMSM_WITH_CUDA
  entry.kernels = cuda::kernels_of<G>;
#endif
  return entry;
}

template <class... G>
auto entries_for(GroupList<G...> /*groups*/) {
  return std::array{entry_for<G>()...};
}

std::unique_ptr<core::Backend> open_tuned_gpu(const GroupEntry& group, std::optional<int> ordinal) {
  const cuda::Card card = cuda::start(ordinal);
  return open_gpu(group, card, tuning_for(group, card));
}

/// Gives null where the CPU is the better choice, or the only one.
std::unique_ptr<core::Backend> open_gpu_if_it_pays(const GroupEntry& group, std::size_t terms,
                                                   std::optional<int> input_gpu) try {
  if (input_gpu) return open_tuned_gpu(group, input_gpu);
  if (terms < plan::kMinTermsForGpu) return nullptr;
  const cuda::Card card = cuda::start(std::nullopt);
  const plan::Tuning tuning = tuning_for(group, card);
  if (terms < tuning.min_terms_for_gpu) return nullptr;
  return open_gpu(group, card, tuning);
} catch (const cuda::NoGpu&) {
  return nullptr;
} catch (const DeviceError& error) {
  util::warn(util::concat("device=\"auto\" takes the CPU: ", error.what()));
  return nullptr;
}

/// Parses the Ns of "cuda:N,cuda:N,...".
std::vector<int> gpu_ordinals(std::string_view device) {
  constexpr std::string_view kPrefix = "cuda:";
  std::vector<int> ordinals;
  for (std::size_t start = 0; start <= device.size();) {
    const std::string_view name = device.substr(start, device.find(',', start) - start);
    start += name.size() + 1;
    int ordinal = -1;
    if (!name.starts_with(kPrefix) ||
        std::from_chars(name.begin() + kPrefix.size(), name.end(), ordinal).ptr != name.end() ||
        ordinal < 0) {
      if (name != device) util::refuse("a list of devices takes only cuda:N, not '", name, "'");
      util::refuse("unknown device '", name,
                   "': expected one of auto, cuda, cuda:N, cpu, reference");
    }
    if (std::ranges::count(ordinals, ordinal) > 0) util::refuse(name, " is listed twice");
    ordinals.push_back(ordinal);
  }
  return ordinals;
}

}  // namespace

std::span<const GroupEntry> all_groups() {
  return util::made_once([] { return entries_for(Groups{}); });
}

const GroupEntry& find_group(std::string_view name) {
  return util::find_named(all_groups(), "group", name);
}

std::unique_ptr<core::Backend> open_gpu(const GroupEntry& group, const cuda::Card& card,
                                        const plan::Tuning& tuning) {
  return cuda::open(group.group, group.kernels, card, tuning, group.open_cpu(group.group));
}

cuda::Card start_one_gpu(std::string_view device) {
  if (device == "auto" || device == "cuda") return cuda::start(std::nullopt);
  if (device == "cpu" || device == "reference" || gpu_ordinals(device).size() > 1) {
    util::refuse("the device must be one GPU, not '", device, "'");
  }
  return cuda::start(gpu_ordinals(device).front());
}

std::unique_ptr<core::Backend> open_backend(const GroupEntry& group, std::string_view device,
                                            std::size_t terms, std::optional<int> input_gpu) {
  if (device == "auto") {
    auto gpu = open_gpu_if_it_pays(group, terms, input_gpu);
    return gpu ? std::move(gpu) : group.open_cpu(group.group);
  }
  if (device == "cpu") return group.open_cpu(group.group);
  if (device == "reference") return group.open_reference(group.group);
  if (device == "cuda") return open_tuned_gpu(group, std::nullopt);
  std::vector<std::unique_ptr<core::Backend>> gpus;
  for (const int ordinal : gpu_ordinals(device)) gpus.push_back(open_tuned_gpu(group, ordinal));
  return core::shard_over(group.group, std::move(gpus));
}

}  // namespace warpmsm::api
