#pragma once

#include <filesystem>
#include <optional>

namespace warpmsm::util {

/// The cores that this process may use, which in a container may be few of the machine's.
int available_cores();

/// How many cores' time the control groups allow this process, rounded up, if they limit it. `root`
/// holds proc/ and sys/.
std::optional<int> cpu_quota(const std::filesystem::path& root);

}  // namespace warpmsm::util
