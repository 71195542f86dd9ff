// sppark, for comparison, with its points resident as ours are.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <vector>

namespace warpmsm::bench {

class PeerBases {
 public:
  virtual ~PeerBases() = default;

  /// From one raw scalar below r for each base, to a raw point.
  virtual std::vector<std::uint8_t> msm(const std::uint8_t* scalars) = 0;
};

using MakePeerBases = std::unique_ptr<PeerBases> (*)(const std::uint8_t* raw_points,
                                                     std::size_t count);

/// By group name. Each group's driver enters itself.
inline std::map<std::string, MakePeerBases>& sppark_drivers() {
  static std::map<std::string, MakePeerBases> drivers;
  return drivers;
}

/// Transforms values in the GPU's memory, from one order to the other, and waits for that.
using PeerTransform = void (*)(void* values, int log, bool from_natural_order);

inline std::map<std::string, PeerTransform>& sppark_transforms() {
  static std::map<std::string, PeerTransform> transforms;
  return transforms;
}

}  // namespace warpmsm::bench
