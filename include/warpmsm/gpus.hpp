// Finding, testing and tuning GPUs. A `device` here is "cuda" for the current GPU, or "cuda:N".
#pragma once

#include <cstddef>
#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "warpmsm/export.hpp"
#include "warpmsm/options.hpp"

namespace warpmsm {

/// The GPUs that can run this build, as values for `Options::device`. Empty with no driver.
WARPMSM_API std::vector<std::string> devices();

struct Gpu {
  /// Its value for `Options::device`.
  std::string device;
  /// Its name, architecture and number of SMs.
  std::string model;
  std::size_t memory_bytes = 0;
};

struct Machine {
  /// Each is 1000 * major + 10 * minor, or zero if there is none: the CUDA that warpmsm was built
  /// with, and the newest that the driver knows.
  int cuda_version = 0;
  int driver_cuda_version = 0;
  /// Every GPU that the driver shows, usable or not.
  std::vector<Gpu> gpus{};
  /// If that list is empty: why, and whether there seems to be a GPU all the same.
  std::string why_no_gpu{};
  bool has_hidden_gpu = false;
};

/// Unlike `devices`, this starts no CUDA context.
WARPMSM_API Machine describe_machine();

/// Starts that GPU, or throws a DeviceError that says why it cannot be used.
WARPMSM_API Gpu start_gpu(std::string_view device = "cuda");

struct SelfTestResult {
  /// What was tested, such as "the affine method".
  std::string subject;
  /// Why it failed. It is empty if the test passed.
  std::string failure;
  double seconds = 0;
  /// Its time in the race between the integer and the tensor method, or zero if it took no part.
  double race_seconds = 0;
};

/// The outcome of each of the group's self-tests on that GPU. Those that have not run yet run now.
WARPMSM_API std::vector<SelfTestResult> self_test(std::string_view group,
                                                  std::string_view device = "cuda");

/// What `tune` chose for one group, as names and values for people to read.
using TuningReport = std::map<std::string, std::string>;

/// Times MSMs of up to `max_terms` terms on one GPU, for about a minute a group at most, and saves
/// the fastest settings for every later use of that model of card. No groups means all of them. Of
/// the options, `device`, `threads`, `memory_limit` and `progress` count.
WARPMSM_API std::map<std::string, TuningReport> tune(const std::vector<std::string>& groups = {},
                                                     const Options& options = {},
                                                     std::size_t max_terms = std::size_t{1} << 24);

/// The settings in force for that group and GPU. Its "measured_terms" is "0" if they are the
/// defaults.
WARPMSM_API TuningReport tuning_in_force(std::string_view group, std::string_view device = "cuda");

/// The file in which tunings are saved. It is empty if neither WARPMSM_TUNING nor HOME is set.
WARPMSM_API std::filesystem::path tuning_path();

}  // namespace warpmsm
