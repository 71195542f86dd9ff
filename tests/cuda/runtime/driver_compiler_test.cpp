// Which machine code runs on which GPU is from NVIDIA's Blackwell Compatibility Guide.
#include "cuda/runtime/driver_compiler.hpp"

#include <gtest/gtest.h>

#include <string>

#include "warpmsm/errors.hpp"

namespace warpmsm::cuda {
namespace {

constexpr int kCuda13Point2 = 13020;

/// The error's message, or empty if the GPU may be used.
std::string refusal_of(const KernelLoading& loading) try {
  refuse_faulty_driver_compiler(loading);
  return "";
} catch (const DeviceError& error) {
  return error.what();
}

bool runs_without_compiling(int capability, std::string_view code) {
  return refusal_of({capability, kCuda13Point2, code, ""}).empty();
}

TEST(DriverCompiler, AnyDriverMayCompileForOlderGpus) {
  for (const int capability : {75, 89, 90}) {
    EXPECT_EQ(refusal_of({capability, 12080, "", "CUDA_FORCE_PTX_JIT"}), "");
  }
}

TEST(DriverCompiler, OnlyAFixedDriverMayCompileForBlackwell) {
  for (const int capability : {100, 103, 110, 120, 121, 130}) {
    for (const int driver : {12080, 13000, 13020}) {
      EXPECT_NE(refusal_of({capability, driver, "", ""}), "") << capability << " " << driver;
    }
    for (const int driver : {13030, 14000}) {
      EXPECT_EQ(refusal_of({capability, driver, "", "CUDA_FORCE_PTX_JIT"}), "");
    }
  }
}

TEST(DriverCompiler, MachineCodeServesItsFamilyFromItsOwnCapabilityUp) {
  EXPECT_TRUE(runs_without_compiling(100, "100;120"));
  EXPECT_TRUE(runs_without_compiling(121, "100;120"));
  EXPECT_TRUE(runs_without_compiling(103, "100f"));
  EXPECT_FALSE(runs_without_compiling(110, "100;120"));
  EXPECT_FALSE(runs_without_compiling(120, "100f;121"));
}

TEST(DriverCompiler, MachineCodeForOneArchitectureServesNoOther) {
  EXPECT_TRUE(runs_without_compiling(100, "100a"));
  EXPECT_FALSE(runs_without_compiling(103, "100a"));
  EXPECT_TRUE(runs_without_compiling(103, "100a;103a"));
}

TEST(DriverCompiler, TheErrorNamesOnlyTheStepsThatAreNeeded) {
  const std::string update =
      "the driver would have to compile this build's kernels for sm_120, and one of CUDA 13.2 can "
      "miscompile them. Update the driver to one of CUDA 13.3 or later, or ";
  const std::string build = "build warpmsm with CUDAARCHS=120 and CUDA 13.2 Update 2 or later";
  EXPECT_EQ(refusal_of({120, kCuda13Point2, "100", ""}), update + build);
  EXPECT_EQ(refusal_of({120, kCuda13Point2, "120", "CUDA_FORCE_JIT"}),
            update + "unset CUDA_FORCE_JIT");
  EXPECT_EQ(refusal_of({120, kCuda13Point2, "", "CUDA_FORCE_JIT"}),
            update + build + ", and unset CUDA_FORCE_JIT");
}

}  // namespace
}  // namespace warpmsm::cuda
