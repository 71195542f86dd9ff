// It is on the heap, with the launch's exact size, so that ASan sees an access beyond it.
#pragma once

#include "cuda_language.hpp"

namespace warpmsm::cuda {

inline uint4* dynamic_shared() { return harness::shared_cells; }

}  // namespace warpmsm::cuda
