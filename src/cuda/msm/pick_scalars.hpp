#pragma once

#include <cstdint>

#include "codec/formats.hpp"
#include "cuda/runtime/stream_calls.hpp"
#include "util/sample.hpp"

namespace warpmsm::cuda {

/// Queues a copy of a sample of scalars on the current GPU, end to end into pinned memory.
void pick_scalars(codec::ScalarView scalars, const util::Sample& sample, std::uint8_t* pinned,
                  Stream stream);

}  // namespace warpmsm::cuda
