// The instructions that the lanes of a warp do together, after the PTX manual.
#include <cstring>
#include <numeric>

#include "block.hpp"

namespace harness {
namespace {

template <class Lane>
Lane& of(const Operands& operands, unsigned lane) {
  return *static_cast<Lane*>(operands[lane]);
}

struct Word {
  unsigned value;
  unsigned source = 0;
  unsigned result = 0;
};

unsigned exchange(unsigned mask, WarpInstruction instruction, Word own) {
  meet(mask, instruction, &own);
  return own.result;
}

unsigned lanes_holding(unsigned value, unsigned lanes, const Operands& all) {
  unsigned found = 0;
  for_each_lane(lanes, [&](unsigned lane) {
    if (of<Word>(all, lane).value == value) found |= 1U << lane;
  });
  return found;
}

void ballot(unsigned lanes, const Operands& all) {
  const unsigned votes = lanes_holding(1, lanes, all);
  for_each_lane(lanes, [&](unsigned lane) { of<Word>(all, lane).result = votes; });
}

void match(unsigned lanes, const Operands& all) {
  for_each_lane(lanes, [&](unsigned lane) {
    Word& own = of<Word>(all, lane);
    own.result = lanes_holding(own.value, lanes, all);
  });
}

void shuffle(unsigned lanes, const Operands& all) {
  for_each_lane(lanes, [&](unsigned lane) {
    Word& own = of<Word>(all, lane);
    if ((lanes >> own.source & 1) == 0) fail("a shuffle reads a lane that takes no part");
    own.result = of<Word>(all, own.source).value;
  });
}

void require_whole_warp(unsigned lanes) {
  if (lanes != ~0U) fail("the tensor cores need all 32 lanes");
}

struct Load {
  std::uint32_t* words;
  const uint4* row;
};

/// Lanes 8m to 8m + 7 point at the rows of matrix m. Each lane gets one word of each matrix.
template <int kTiles>
void load_matrices(unsigned lanes, const Operands& all) {
  require_whole_warp(lanes);
  for (unsigned lane = 0; lane < kWarpLanes; ++lane) {
    for (int matrix = 0; matrix < 2 * kTiles; ++matrix) {
      const uint4 row = *of<Load>(all, 8 * matrix + lane / 4).row;
      of<Load>(all, lane).words[matrix] = std::array{row.x, row.y, row.z, row.w}[lane % 4];
    }
  }
}

struct Product {
  std::uint32_t* sums;
  const std::uint32_t* a;
  const std::uint32_t* b;
};

/// Of each tile, lane 4i + q holds bytes 4q to 4q + 3 of a's rows i and i + 8, and of b's column i.
template <int kTiles>
void multiply_matrices(unsigned lanes, const Operands& all) {
  require_whole_warp(lanes);
  constexpr int kDepth = 16 * kTiles;
  std::uint8_t rows[16][kDepth];
  std::uint8_t columns[8][kDepth];
  for (unsigned lane = 0; lane < kWarpLanes; ++lane) {
    const Product& own = of<Product>(all, lane);
    for (int tile = 0; tile < kTiles; ++tile) {
      const unsigned k = 16 * tile + 4 * (lane % 4);
      std::memcpy(&rows[lane / 4][k], &own.a[2 * tile], 4);
      std::memcpy(&rows[lane / 4 + 8][k], &own.a[2 * tile + 1], 4);
      std::memcpy(&columns[lane / 4][k], &own.b[tile], 4);
    }
  }
  for (unsigned lane = 0; lane < kWarpLanes; ++lane) {
    for (unsigned i = 0; i < 4; ++i) {
      const auto& row = rows[lane / 4 + 8 * (i / 2)];
      const auto& column = columns[2 * (lane % 4) + i % 2];
      of<Product>(all, lane).sums[i] += std::inner_product(row, row + kDepth, column, 0);
    }
  }
}

}  // namespace

void load_tiles(int tiles, std::uint32_t* a, const uint4* row) {
  Load own{a, row};
  meet(~0U, tiles == 2 ? load_matrices<2> : load_matrices<1>, &own);
}

void multiply_tiles(int tiles, std::uint32_t* sums, const std::uint32_t* a,
                    const std::uint32_t* b) {
  Product own{sums, a, b};
  meet(~0U, tiles == 2 ? multiply_matrices<2> : multiply_matrices<1>, &own);
}

}  // namespace harness

void __syncwarp(unsigned lanes) {
  harness::meet(lanes, [](unsigned /*lanes*/, const harness::Operands& /*all*/) {}, nullptr);
}

unsigned __ballot_sync(unsigned lanes, int predicate) {
  return harness::exchange(lanes, harness::ballot, {predicate != 0 ? 1U : 0U});
}

unsigned __match_any_sync(unsigned lanes, unsigned value) {
  return harness::exchange(lanes, harness::match, {value});
}

unsigned __shfl_sync(unsigned lanes, unsigned value, unsigned source, unsigned width) {
  const unsigned first = threadIdx.x % harness::kWarpLanes & (0 - width);
  return harness::exchange(lanes, harness::shuffle, {value, first + (source & (width - 1))});
}
