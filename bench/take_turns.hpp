// Times rivals in turns, so that a machine whose speed drifts treats them alike.
#pragma once

#include <algorithm>
#include <chrono>
#include <functional>
#include <map>
#include <string>

namespace warpmsm::bench {

/// The best time of each in milliseconds, over at least three rounds and two seconds. One that
/// returns false is left out.
inline std::map<std::string, double> take_turns(
    const std::map<std::string, std::function<bool()>>& runs) {
  using Clock = std::chrono::steady_clock;
  std::map<std::string, double> best;
  const auto end = Clock::now() + std::chrono::seconds(2);
  for (int round = 0; round < 3 || Clock::now() < end; ++round) {
    for (const auto& [name, run] : runs) {
      const auto start = Clock::now();
      if (!run()) continue;
      const double time = std::chrono::duration<double, std::milli>(Clock::now() - start).count();
      best[name] = best.contains(name) ? std::min(best[name], time) : time;
    }
  }
  return best;
}

}  // namespace warpmsm::bench
