// The blinding comes from the system, and no copy of it is left on the stack.
#include <pthread.h>
#include <sys/random.h>

#include <algorithm>
#include <cstring>

#include "groth16/finisher.hpp"
#include "support/msm_fixture.hpp"

namespace {

/// If this is set, it gets every word that the system gives this thread.
thread_local std::vector<std::uint64_t>* entropy_given = nullptr;

}  // namespace

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming): the linker's names.
extern "C" int __real_getentropy(void* buffer, std::size_t bytes);
extern "C" int __wrap_getentropy(void* buffer, std::size_t bytes) {
  const int status = __real_getentropy(buffer, bytes);
  for (std::size_t at = 0; entropy_given != nullptr && at < bytes; at += 8) {
    entropy_given->push_back(
        warpmsm::math::load<std::uint64_t>(static_cast<const std::uint8_t*>(buffer) + at));
  }
  return status;
}
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)

namespace warpmsm::testing {
namespace {

TEST(Blinding, IsFreshFromTheSystemAndIsWiped) {
  for (const std::string curve : {"bn254", "bls12_381"}) {
    const auto is_of_curve = [&](const std::string& group) { return group.starts_with(curve); };
    if (std::ranges::count_if(groups(), is_of_curve) != 2) continue;
    const auto g1 = Point::generator(curve + "_g1").to_bytes();
    const auto g2 = Point::generator(curve + "_g2").to_bytes();
    const auto finisher = groth16::Finisher::make(curve + "_g1", {g1, g2, g2, g1, g2});
    // A sum off the curve ends the work after the blinding. A pairing would overwrite its traces.
    auto off_curve = g1;
    off_curve[0] ^= 4;

    std::vector<std::uint64_t> secrets;
    secrets.reserve(1024);
    std::vector<std::uint64_t> stack(1 << 15);
    std::function<void()> work = [&] {
      entropy_given = &secrets;
      finisher->begin(off_curve, g2, g1);
    };
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstack(&attributes, stack.data(), stack.size() * sizeof stack[0]);
    const auto run = [](void* function) -> void* {
      (*static_cast<std::function<void()>*>(function))();
      return nullptr;
    };
    pthread_t thread{};
    ASSERT_EQ(pthread_create(&thread, &attributes, run, &work), 0);
    pthread_join(thread, nullptr);
    pthread_attr_destroy(&attributes);

    ASSERT_GE(secrets.size(), 8U) << curve;
    // The last to be drawn is t, whose Montgomery form and inverse are as secret.
    const core::ScalarField& field = api::find_group(curve + "_g1").group.field();
    core::Element t{};
    std::memcpy(&t, &secrets[secrets.size() - 4], 32);
    t[7] %= 1U << field.constants().order.bit_length() % 32;
    for (const core::Element& plain : {t, field.inverse(t)}) {
      for (const core::Element& form : {plain, field.multiply(plain, field.constants().radix)})
        secrets.push_back(math::convert<math::BigInt<std::uint64_t, 1>>(form)[0]);
    }
    EXPECT_TRUE(std::ranges::find_first_of(stack, secrets) == stack.end()) << curve;
  }
}

}  // namespace
}  // namespace warpmsm::testing
