#include "util/cores.hpp"

#include <sched.h>

#include <algorithm>
#include <cmath>
#include <fstream>
#include <limits>
#include <string>
#include <thread>

#include "util/forks.hpp"

namespace warpmsm::util {
namespace {

constexpr double kUnlimited = std::numeric_limits<int>::max();

/// Without a limit, version 2 of the control groups gives "max" as the quota, and version 1 gives
/// -1.
double quota_in(const std::filesystem::path& folder) {
  double quota = 0;
  double period = 0;
  std::ifstream(folder / "cpu.max") >> quota >> period;
  std::ifstream(folder / "cpu.cfs_quota_us") >> quota;
  std::ifstream(folder / "cpu.cfs_period_us") >> period;
  return quota > 0 && period > 0 ? quota / period : kUnlimited;
}

}  // namespace

std::optional<int> cpu_quota(const std::filesystem::path& root) {
  double least = kUnlimited;
  std::ifstream groups(root / "proc/self/cgroup");
  for (std::string id, controllers, path; std::getline(groups, id, ':') &&
                                          std::getline(groups, controllers, ':') &&
                                          std::getline(groups, path);) {
    const bool is_version_2 = controllers.empty();
    if (!is_version_2 && (',' + controllers + ',').find(",cpu,") == std::string::npos) continue;
    // Every group on the path has its say. A container may see its own as the top one.
    std::filesystem::path folder = root / (is_version_2 ? "sys/fs/cgroup" : "sys/fs/cgroup/cpu");
    least = std::min(least, quota_in(folder));
    for (const auto& name : std::filesystem::path(path).relative_path()) {
      least = std::min(least, quota_in(folder /= name));
    }
  }
  return least < kUnlimited ? std::optional(static_cast<int>(std::ceil(least))) : std::nullopt;
}

int available_cores() {
  // Reading it takes as long as a small MSM.
  const std::optional<int> quota = made_once([] { return cpu_quota("/"); });
  cpu_set_t allowed;
  const int cores = sched_getaffinity(0, sizeof allowed, &allowed) == 0
                        ? CPU_COUNT(&allowed)
                        : static_cast<int>(std::max(1U, std::thread::hardware_concurrency()));
  return std::min(cores, quota.value_or(cores));
}

}  // namespace warpmsm::util
