#pragma once

#include <benchmark/benchmark.h>
#include <malloc.h>

#include <fstream>
#include <string>

namespace warpmsm::bench {

/// Reports the most host memory in use during its life, the input's included, over the input's.
class HostMemoryCounter {
 public:
  HostMemoryCounter(benchmark::State& state, std::size_t input_bytes)
      : state_(state), input_bytes_(static_cast<double>(input_bytes)) {
    malloc_trim(0);  // Memory that is free but still resident would be reused unseen.
    std::ofstream("/proc/self/clear_refs") << "5";  // Resets the peak.
    before_ = peak_bytes();
  }

  ~HostMemoryCounter() {
    state_.counters["peak_over_input"] = 1 + (peak_bytes() - before_) / input_bytes_;
  }

 private:
  static double peak_bytes() {
    std::ifstream status("/proc/self/status");
    for (std::string word; status >> word && word != "VmHWM:";) {
    }
    double kibibytes = 0;
    status >> kibibytes;
    return 1024 * kibibytes;
  }

  benchmark::State& state_;
  double input_bytes_;
  double before_ = 0;
};

}  // namespace warpmsm::bench
