// A prefetch changes only the time.
#pragma once

namespace warpmsm::cuda {

template <class Point>
void prefetch(const Point* /*point*/) {}

}  // namespace warpmsm::cuda
