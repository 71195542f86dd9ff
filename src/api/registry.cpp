#include "api/registry.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <optional>

#include "build_config.hpp"
#include "core/sharded.hpp"
#include "core/text.hpp"
#include "host/backends.hpp"
#include "warpmsm/warpmsm.hpp"

namespace warpmsm {
namespace api {
namespace {

template <class G>
GroupEntry entry_for() {
  GroupEntry entry{kGroupName<G>, core::group_of<G>(kGroupName<G>), host::open_cpu<G>,
                   host::open_reference<G>, nullptr};
#if WARPMSM_WITH_CUDA
  entry.kernels = cuda::kernels_of<G>;
#endif
  return entry;
}

template <class... G>
auto entries_for(GroupList<G...> /*groups*/) {
  return std::array{entry_for<G>()...};
}

std::unique_ptr<core::Backend> open_gpu(const GroupEntry& group, std::optional<int> ordinal) {
  return cuda::open(group.group, group.kernels, ordinal);
}

/// The Ns of "cuda:N,cuda:N,...".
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
      if (name != device) core::refuse("a list of devices takes only cuda:N, not '", name, "'");
      core::refuse("unknown device '", name,
                   "': expected one of auto, cuda, cuda:N, cpu, reference");
    }
    if (std::ranges::count(ordinals, ordinal) > 0) core::refuse(name, " is listed twice");
    ordinals.push_back(ordinal);
  }
  return ordinals;
}

}  // namespace

std::span<const GroupEntry> all_groups() {
  static const auto entries = entries_for(Groups{});
  return entries;
}

const GroupEntry& find_group(std::string_view name) {
  return core::find_named(all_groups(), "group", name);
}

std::unique_ptr<core::Backend> open_backend(const GroupEntry& group, std::string_view device,
                                            std::size_t terms, std::optional<int> input_gpu) {
  if (device == "auto") {
    if (!input_gpu && terms < core::kMinTermsForGpu) return group.open_cpu(group.group);
    try {
      return open_gpu(group, input_gpu);
    } catch (const DeviceError&) {
      return group.open_cpu(group.group);
    }
  }
  if (device == "cpu") return group.open_cpu(group.group);
  if (device == "reference") return group.open_reference(group.group);
  if (device == "cuda") return open_gpu(group, std::nullopt);
  std::vector<std::unique_ptr<core::Backend>> gpus;
  for (const int ordinal : gpu_ordinals(device)) gpus.push_back(open_gpu(group, ordinal));
  return core::shard_over(group.group, std::move(gpus));
}

}  // namespace api

std::vector<std::string> groups() {
  std::vector<std::string> names;
  for (const api::GroupEntry& entry : api::all_groups()) names.emplace_back(entry.name);
  return names;
}

std::vector<std::string> devices() {
  std::vector<std::string> names;
  for (const int ordinal : cuda::usable_devices()) names.push_back(core::concat("cuda:", ordinal));
  return names;
}

}  // namespace warpmsm
