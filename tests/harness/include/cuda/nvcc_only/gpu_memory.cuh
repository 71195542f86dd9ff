#pragma once

#include "cuda_language.hpp"

namespace warpmsm::cuda {

/// It is on the heap, with the launch's exact size, so that ASan sees an access beyond it.
inline uint4* dynamic_shared() { return harness::shared_cells; }

/// A prefetch changes only the time.
template <class Point>
void prefetch(const Point* /*point*/) {}

}  // namespace warpmsm::cuda
