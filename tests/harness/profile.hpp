// What the process asked of its GPUs. If HARNESS_PROFILE names a file, this goes there at exit, as
// JSON. A kernel is given as its binary and its address in that, which nm can name.
#pragma once

#include <cstdint>

namespace harness {

// The runtime must be locked for these.
void count_launch(const void* kernel, std::uint64_t products);
void count_upload(std::uint64_t bytes);
void count_download(std::uint64_t bytes);

}  // namespace harness
