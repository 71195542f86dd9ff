#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "cuda/runtime/runtime.hpp"
#include "plan/gpu/scratch_layouts.hpp"

namespace warpmsm::cuda {

/// A GPU's working memory. It is one block, which is kept between calls because allocating takes
/// longer than a small MSM. Debug builds allocate each buffer on its own, so that a checker sees
/// overruns.
class Scratch {
 public:
  /// Forgets all the buffers, and makes sure that there is room for `bytes` on the current device.
  void start_over(std::size_t bytes);

  /// Gives the next buffer.
  template <class Item = std::byte>
  Item* take(std::uint64_t count) {
    return reinterpret_cast<Item*>(take_bytes(count * sizeof(Item)));
  }

  std::size_t capacity() const { return capacity_; }

  /// Waits for the work that uses the memory, and frees it.
  void release();

  /// This is recorded after the last work that uses the scratch.
  Event last_use;

 private:
  std::byte* take_bytes(std::size_t bytes);

  std::vector<Buffer> blocks_;
  std::size_t capacity_ = 0;
  std::size_t taken_ = 0;
};

}  // namespace warpmsm::cuda
