#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "progress_bar.hpp"
#include "support/oracle.hpp"
#include "warpmsm/warpmsm.hpp"

namespace warpmsm::bench {

/// The raw points logs[i] * G, by warpmsm::mul. The oracle's sums check them.
inline std::vector<std::uint8_t> multiples_of_generator(const std::string& group,
                                                        std::span<const std::int64_t> logs,
                                                        const std::string& device = "cpu") {
  const std::int64_t one[]{1};
  return mul(group, testing::Oracle::of(group).points(one), {logs.data(), logs.size_bytes()},
             {.scalar_format = "int64", .device = device, .progress = draw_progress_bar});
}

}  // namespace warpmsm::bench
