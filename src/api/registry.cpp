#include "api/registry.hpp"

#include <array>
#include <charconv>
#include <optional>

#include "build_config.hpp"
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

std::unique_ptr<core::Backend> open_gpu([[maybe_unused]] const GroupEntry& group,
                                        [[maybe_unused]] std::optional<int> ordinal) {
#if WARPMSM_WITH_CUDA
  return cuda::open(group.group, group.kernels, ordinal);
#else
  throw DeviceError("no GPU can be used: warpmsm was built without CUDA");
#endif
}

/// The N of "cuda:N".
std::optional<int> gpu_ordinal(std::string_view device) {
  constexpr std::string_view kPrefix = "cuda:";
  if (!device.starts_with(kPrefix)) return std::nullopt;
  int ordinal = -1;
  const auto result = std::from_chars(device.begin() + kPrefix.size(), device.end(), ordinal);
  return result.ptr == device.end() && ordinal >= 0 ? std::optional(ordinal) : std::nullopt;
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
  if (const auto ordinal = gpu_ordinal(device)) return open_gpu(group, ordinal);
  core::refuse("unknown device '", device, "': expected one of auto, cuda, cuda:N, cpu, reference");
}

}  // namespace api

std::vector<std::string> groups() {
  std::vector<std::string> names;
  for (const api::GroupEntry& entry : api::all_groups()) names.emplace_back(entry.name);
  return names;
}

std::vector<std::string> devices() {
  std::vector<std::string> names;
#if WARPMSM_WITH_CUDA
  for (const int ordinal : cuda::usable_devices()) names.push_back(core::concat("cuda:", ordinal));
#endif
  return names;
}

void release_memory() {
#if WARPMSM_WITH_CUDA
  cuda::release_scratch();
#endif
}

}  // namespace warpmsm
