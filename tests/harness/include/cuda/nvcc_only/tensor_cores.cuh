// The tensor cores' instructions, which warp.cpp works out.
#pragma once

#include "cuda_language.hpp"

namespace warpmsm::cuda {

template <int kTiles>
void load_tiles(std::uint32_t* a, const uint4* row) {
  harness::load_tiles(kTiles, a, row);
}

template <int kTiles>
void multiply_tiles(std::uint32_t (&sums)[4], const std::uint32_t* a, const std::uint32_t* b) {
  harness::multiply_tiles(kTiles, sums, a, b);
}

}  // namespace warpmsm::cuda
