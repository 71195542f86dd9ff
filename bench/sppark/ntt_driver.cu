// sppark's transform over the scalars of BN254. Its headers want this order.
// clang-format off
#include <cuda.h>
#include <ff/alt_bn128.hpp>
#include <ntt/ntt.cuh>
// clang-format on

#ifndef __CUDA_ARCH__
#include "peer.hpp"

namespace warpmsm::bench {
namespace {

void transform(void* values, int log, bool from_natural_order) {
  using Order = NTT::InputOutputOrder;
  const gpu_t& gpu = select_gpu(0);
  NTT::Base_dev_ptr(gpu, static_cast<fr_t*>(values), log,
                    from_natural_order ? Order::NR : Order::RN, NTT::Direction::forward,
                    NTT::Type::standard);
  gpu.sync();
}

const bool kEntered = sppark_transforms().emplace("bn254_g1", transform).second;

}  // namespace
}  // namespace warpmsm::bench
#endif
