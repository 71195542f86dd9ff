// What a back end implements. Its arguments have been checked, except for the points' values.
#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <string>

#include "core/formats.hpp"
#include "core/group.hpp"
#include "core/planner.hpp"

namespace warpmsm::core {

/// Seconds by stage name.
using StageTimes = std::map<std::string, double>;

struct Settings {
  int threads = 1;
  Overrides overrides{};
  /// If set, each stage's time is added to it.
  StageTimes* stage_times = nullptr;
};

class ResidentBases {
 public:
  virtual ~ResidentBases() = default;

  /// The sum of scalars[i] * bases[offset + i].
  virtual RawPoint msm(ScalarView scalars, std::size_t offset, const Settings& settings) const = 0;
};

/// One group on one device. A bad point is reported by refuse_point, with the lowest bad index.
class Backend {
 public:
  virtual ~Backend() = default;

  /// A name that selects this very device.
  virtual std::string device() const = 0;

  virtual std::unique_ptr<ResidentBases> import(PointView points, Validation validation,
                                                const Settings& settings) const = 0;

  /// For points that are used once.
  virtual RawPoint msm(PointView points, Validation validation, ScalarView scalars,
                       const Settings& settings) const {
    return import(points, validation, settings)->msm(scalars, 0, settings);
  }
};

}  // namespace warpmsm::core
