#include "profile.hpp"

#include <dlfcn.h>
#include <link.h>

#include <algorithm>
#include <fstream>
#include <iomanip>
#include <utility>
#include <vector>

#include "block.hpp"
#include "devices.hpp"
#include "streams.hpp"

namespace harness {
namespace {

struct KernelCounts {
  const void* kernel;
  std::uint64_t launches = 0;
  std::uint64_t products = 0;
};

auto& kernels = *new std::vector<KernelCounts>;  // In the order of their first launches.
std::uint64_t uploaded_bytes = 0;
std::uint64_t downloaded_bytes = 0;

[[gnu::destructor]] void write_profile() {
  const char* path = variable("HARNESS_PROFILE");
  if (path == nullptr) return;
  std::ofstream file(path);
  file << R"({"host_to_device_bytes": )" << uploaded_bytes << R"(, "device_to_host_bytes": )"
       << downloaded_bytes << R"(, "kernels": [)";
  const char* separator = "";
  for (const auto& [kernel, launches, products] : kernels) {
    Dl_info binary{};
    link_map* mapping = nullptr;
    dladdr1(kernel, &binary, reinterpret_cast<void**>(&mapping), RTLD_DL_LINKMAP);
    file << std::exchange(separator, ", ") << R"({"binary": )" << std::quoted(binary.dli_fname)
         << R"(, "address": )" << reinterpret_cast<std::uintptr_t>(kernel) - mapping->l_addr
         << R"(, "launches": )" << launches << R"(, "wide_multiply_slots": )"
         << products / kWarpLanes << '}';
  }
  file << "]}\n";
}

}  // namespace

void count_launch(const void* kernel, std::uint64_t products) {
  auto counts = std::ranges::find(kernels, kernel, &KernelCounts::kernel);
  if (counts == kernels.end()) counts = kernels.insert(counts, {kernel});
  ++counts->launches;
  counts->products += products;
}

void count_upload(std::uint64_t bytes) { uploaded_bytes += bytes; }
void count_download(std::uint64_t bytes) { downloaded_bytes += bytes; }

}  // namespace harness

/// The first call discards what came before it.
cudaError_t cudaProfilerStart() {
  using namespace harness;
  const auto lock = lock_runtime();
  const cudaError_t status = finish_device(current_ordinal());
  if (static bool has_started = false; !std::exchange(has_started, true)) {
    kernels.clear();
    uploaded_bytes = downloaded_bytes = 0;
  }
  return status;
}
