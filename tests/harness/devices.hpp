// The made-up GPUs. These variables of the environment set them up, or make them fail:
//
//     HARNESS_DEVICES         how many there are (1)
//     HARNESS_MEMORY          the bytes of each, which may end in K, M or G (80G)
//     HARNESS_ARCH            the compute capability that they report (90)
//     HARNESS_FAIL_MALLOC     the Nth cudaMalloc fails
//     HARNESS_FAIL_LAUNCH     the Nth kernel fails, and its GPU then fails for good
//     HARNESS_MISCOMPUTE      from the Nth kernel on, each product in block 0 has a wrong bit
//     HARNESS_PROFILE         the file for the counts of profile.hpp
//     HARNESS_REPORT_MEMORY   prints each one's peak at exit
//     HARNESS_FAIL_ON_LEAK    memory that is still held at exit makes the status 1
#pragma once

#include <cuda_runtime_api.h>

#include <cstdint>
#include <mutex>
#include <string>
#include <vector>

namespace harness {

/// Null if the environment lacks it.
const char* variable(const std::string& name);

/// The value of HARNESS_`name`.
std::uint64_t setting(const char* name, std::uint64_t otherwise = 0);

struct Device {
  std::size_t memory_bytes;
  std::size_t used_bytes = 0;
  std::size_t peak_bytes = 0;
  std::size_t stack_bytes = 1024;
  cudaError_t lasting_error = cudaSuccess;
};

// The harness's state is never destroyed, since the library frees its own at exit.
std::vector<Device>& devices();

/// The calling thread's device.
int current_ordinal();
inline Device& current_device() { return devices().at(current_ordinal()); }

/// Every call holds this, also while it runs kernels.
std::unique_lock<std::mutex> lock_runtime();

/// Keeps an error for cudaGetLastError, and returns it.
cudaError_t report(cudaError_t status);

}  // namespace harness
