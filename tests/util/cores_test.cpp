// The files are as the kernel's documentation of control groups gives them.
#include "util/cores.hpp"

#include <gtest/gtest.h>
#include <unistd.h>

#include <fstream>
#include <map>
#include <string>

namespace warpmsm::util {
namespace {

std::optional<int> quota_with(const std::string& groups, std::map<std::string, std::string> files) {
  const std::filesystem::path root = ::testing::TempDir() + "cgroups" + std::to_string(getpid());
  files["../../../proc/self/cgroup"] = groups;
  for (const auto& [name, text] : files) {
    const auto path = (root / "sys/fs/cgroup" / name).lexically_normal();
    std::filesystem::create_directories(path.parent_path());
    std::ofstream(path) << text << '\n';
  }
  const std::optional<int> quota = cpu_quota(root);
  std::filesystem::remove_all(root);
  return quota;
}

TEST(CpuQuota, IsRoundedUpToCores) {
  EXPECT_EQ(quota_with("0::/", {{"cpu.max", "200000 100000"}}), 2);
  EXPECT_EQ(quota_with("0::/", {{"cpu.max", "250000 100000"}}), 3);
  EXPECT_EQ(quota_with("0::/", {{"cpu.max", "1000 100000"}}), 1);
}

TEST(CpuQuota, TheLeastOnThePathCounts) {
  EXPECT_EQ(quota_with("0::/pod/a:b", {{"pod/cpu.max", "400000 100000"},
                                       {"pod/a:b/cpu.max", "max 100000"},
                                       {"other/cpu.max", "100000 100000"}}),
            4);
  EXPECT_EQ(quota_with("0::/pod/a:b",
                       {{"pod/cpu.max", "400000 100000"}, {"pod/a:b/cpu.max", "150000 50000"}}),
            3);
}

TEST(CpuQuota, AVersion1ContainerSeesItsGroupAtTheTop) {
  EXPECT_EQ(quota_with("5:cpuset:/small\n4:cpu,cpuacct:/docker/1f\n0::/",
                       {{"cpu/cpu.cfs_quota_us", "600000"},
                        {"cpu/cpu.cfs_period_us", "100000"},
                        {"cpu/small/cpu.cfs_quota_us", "100000"},
                        {"cpu/small/cpu.cfs_period_us", "100000"}}),
            6);
}

TEST(CpuQuota, ThereMayBeNone) {
  EXPECT_EQ(quota_with("0::/", {{"cpu.max", "max 100000"}}), std::nullopt);
  EXPECT_EQ(
      quota_with("4:cpu:/", {{"cpu/cpu.cfs_quota_us", "-1"}, {"cpu/cpu.cfs_period_us", "100000"}}),
      std::nullopt);
  EXPECT_EQ(quota_with("", {}), std::nullopt);
}

}  // namespace
}  // namespace warpmsm::util
