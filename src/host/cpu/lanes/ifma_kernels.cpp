// The lanes of this processor.
#include "groups_to_compile.hpp"
#include "host/cpu/lanes/kernels_on.hpp"

#ifdef __x86_64__
#include "math/lanes/ifma_lanes.hpp"
#endif

namespace warpmsm::host {

template <class G>
const LaneKernels<G>* lane_kernels() {
#ifdef __x86_64__
  if (math::IfmaLanes::is_supported() && lanes_are_allowed()) {
    return KernelsOn<G, math::IfmaLanes>::instance();
  }
#endif
  return nullptr;
}

#define WARPMSM_LANE_KERNELS(G) template const LaneKernels<G>* lane_kernels<G>();
WARPMSM_FOR_EACH_GROUP(WARPMSM_LANE_KERNELS)

}  // namespace warpmsm::host
