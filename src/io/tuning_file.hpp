// The file of saved tunings, which has one line for each version of warpmsm, card and group:
//
//     0.3.0 "NVIDIA H100 80GB HBM3, sm_90, 132 SMs" bn254_g1 affine_sizes=none edwards_form=yes ...
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "plan/gpu/tuning.hpp"

namespace warpmsm::io {

struct TuningKey {
  std::string version;
  std::string card;
  std::string group;

  auto operator<=>(const TuningKey&) const = default;
};

/// What WARPMSM_TUNING names, or else a file in the user's cache folder. Empty if there is neither.
std::filesystem::path tuning_path();

/// Nothing unless the file can be read, and has a whole line for that key.
std::optional<plan::Tuning> read_tuning(const std::filesystem::path& path, const TuningKey& key);

/// Replaces the key's line, and keeps every other, also one that is being saved at the same time.
/// If that fails the file keeps the lines that it had.
void save_tuning(const std::filesystem::path& path, const TuningKey& key,
                 const plan::Tuning& tuning);

}  // namespace warpmsm::io
