// A prover's own kernel fills a vector with a polynomial's values. warpmsm interpolates it and
// commits to the coefficients, all on one stream and with no copy.
#include <thrust/device_vector.h>

#include <cstdint>
#include <iostream>
#include <vector>
#include <warpmsm/warpmsm.hpp>

namespace {

constexpr const char* kGroup = "bn254_g1";
constexpr unsigned kSize = 1024;
constexpr unsigned kBlock = 256;

/// A raw scalar. A prover's Montgomery form would serve as well.
struct alignas(16) Scalar {
  std::uint64_t words[4];
};

__global__ void fill_with_squares(Scalar* values) {
  const std::uint64_t i = blockIdx.x * blockDim.x + threadIdx.x;
  values[i] = {{i * i, 0, 0, 0}};
}

/// A real setup's secret is known to nobody. This one is the domain's root, at which the polynomial
/// has its second value, so the commitment can be checked.
warpmsm::Bases make_setup(const warpmsm::Domain& domain) {
  const std::vector<std::uint8_t> generator = warpmsm::Point::generator(kGroup).to_bytes();
  return {kGroup, warpmsm::mul(kGroup, generator, domain.elements()), {.device = "cuda"}};
}

bool commits_rightly() {
  const warpmsm::Domain domain(kGroup, kSize, {.device = "cuda"});
  const warpmsm::Bases setup = make_setup(domain);

  thrust::device_vector<Scalar> vector(kSize);
  Scalar* const values = thrust::raw_pointer_cast(vector.data());
  const cudaStream_t stream = cudaStreamPerThread;

  fill_with_squares<<<kSize / kBlock, kBlock, 0, stream>>>(values);
  domain.intt_in_place({.data = values, .count = kSize, .on_gpu = true, .stream = stream});
  const warpmsm::Bytes coefficients = warpmsm::Bytes::strided(values, kSize, sizeof(Scalar));
  const warpmsm::Point commitment = setup.submit(coefficients.on_gpu(), stream).result();
  return commitment == warpmsm::Point::generator(kGroup);
}

}  // namespace

int main() {
  try {
    const bool is_right = commits_rightly();
    std::cout << "The commitment is " << (is_right ? "right" : "wrong") << ".\n";
    return is_right ? 0 : 1;
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
