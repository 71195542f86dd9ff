#include "cuda/runtime/runtime.hpp"
#include "support/msm_fixture.hpp"

namespace warpmsm::testing {
namespace {

/// The scalars of Grumpkin, secp256k1 and the Edwards curves lack the roots for these sizes.
std::vector<std::string> with_long_transforms(std::vector<std::string> names) {
  std::erase_if(names, [](const auto& name) {
    return api::find_group(name).group.field().constants().two_adicity < 14;
  });
  return names;
}

using NttOnGpu = MsmFixture;
WARPMSM_ON_GROUPS(NttOnGpu, with_long_transforms(MsmFixture::groups_for_ranges()));
GTEST_ALLOW_UNINSTANTIATED_PARAMETERIZED_TEST(NttOnGpu);

/// Nothing waits between the copy in, the two transforms, and the copy out. They share the scratch.
TEST_P(NttOnGpu, InPlaceKeepsTheOrderOfTheCallersStream) {
  constexpr std::size_t kSize = 2048;
  const Domain domain(group(), kSize, {.device = "cuda"});
  const Domain on_cpu(group(), kSize, {.device = "cpu"});
  std::vector<std::uint8_t> values = raw(random_scalars(oracle(), kSize));
  const NttOptions there{.coset = {3}, .output_order = "bit_reversed"};
  const NttOptions back{.coset = {5}, .input_order = "bit_reversed"};
  const std::vector<std::uint8_t> expected =
      on_cpu.ntt(on_cpu.intt(values, there), back).to_bytes();

  const cuda::OwnedStream stream = cuda::make_stream();
  const cuda::Buffer memory = cuda::allocate(values.size());
  cuda::copy_to_device(memory.get(), values.data(), values.size(), stream.get());
  domain.intt_in_place({memory.get(), kSize, true, stream.get()}, there);
  domain.ntt_in_place({memory.get(), kSize, true, stream.get()}, back);
  cuda::read_back(values.data(), memory.get(), values.size(), stream.get());
  EXPECT_TRUE(values == expected);
}

/// A coset's powers are two lists. The host makes both at the first size, and neither at the last.
TEST_P(NttOnGpu, ACosetsPowersComeFromTheHostOrTheGpu) {
  for (const std::size_t size : {1 << 12, 1 << 13, 1 << 14}) {
    const Domain domain(group(), size, {.device = "cuda"});
    const Domain reference(group(), size, {.device = "reference"});
    const std::vector<std::uint8_t> values = raw(random_scalars(oracle(), size));
    const NttOptions how{.coset = {7}};
    const std::vector<std::uint8_t> expected = reference.ntt(values, how).to_bytes();
    EXPECT_TRUE(domain.ntt(values, how).to_bytes() == expected);
    EXPECT_TRUE(domain.intt(expected, how).to_bytes() == values);
  }
}

TEST_P(NttOnGpu, MemoryThatItCannotTransformIsRefused) {
  const Domain domain(group(), 2, {.device = "cuda"});
  const cuda::Buffer memory = cuda::allocate(256);
  std::uint8_t on_host[256]{};
  EXPECT_TRUE(throws("multiple of 16", [&] { domain.ntt_in_place({memory.get() + 8, 2, true}); }));
  EXPECT_TRUE(
      throws("their address is not in one", [&] { domain.ntt_in_place({on_host, 2, true}); }));
  EXPECT_TRUE(throws("but the domain is on cpu", [&] {
    Domain(group(), 2, {.device = "cpu"}).ntt_in_place({memory.get(), 2, true});
  }));
}

}  // namespace
}  // namespace warpmsm::testing
