// For bindings to other languages, which have their own arrays, files and signal handlers, and no
// CUDA runtime. <warpmsm/warpmsm.hpp> does not include this.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "warpmsm/warpmsm.hpp"

namespace warpmsm::interop {

/// One MSM on some bases, for a binding whose one call covers the plain and the indexed kind.
struct Terms {
  /// With indices and no scalars, each scalar is one.
  std::optional<Bytes> scalars;
  /// Where the bases start, if there are no indices.
  std::size_t offset = 0;
  std::optional<Indices> indices{};
};

/// The members of Bases with these names. The rows of a batch must be of one kind.
WARPMSM_API Point msm(const Bases& bases, const Terms& terms, std::string_view scalar_format);
WARPMSM_API std::vector<Point> msm_batch(const Bases& bases, const std::vector<Terms>& rows,
                                         std::string_view scalar_format);
WARPMSM_API Future submit(const Bases& bases, const Terms& terms, void* stream,
                          std::string_view scalar_format);

/// Makes points of one group affine with one inversion, so that encoding them takes none. Their
/// values stay the same, but no other thread may read them meanwhile.
WARPMSM_API void make_affine(Point* const* points, std::size_t count);

/// Runs `work` while the GPU with that ordinal is the current one.
WARPMSM_API void with_current_gpu(int ordinal, const std::function<void()>& work);

/// Holds the later work of the stream `waiter` until what is now queued on `producer` is done. The
/// latter is a stream of the GPU that holds `address`. If no GPU holds it, this does nothing.
WARPMSM_API void order_streams(const void* address, void* waiter, void* producer);

/// For copying a stream that may never end: refuses a start that no good file has, or that runs far
/// past the file's end. `kind` is the end of a reader's name, such as "zkey". Show it 64 KiB or
/// more, and again each time that the copy has doubled.
WARPMSM_API void check_file_start(std::string_view kind, Bytes start);

/// Made inside a progress callback, it lets the thread call the library while it lives, as a signal
/// handler may need to. The reporting call gives up its GPU meanwhile, and keeps its memory there.
class WARPMSM_API PausedCall {
 public:
  PausedCall() noexcept;
  /// Waits for the GPU, if another thread has taken it.
  ~PausedCall();
  PausedCall(const PausedCall&) = delete;
  PausedCall& operator=(const PausedCall&) = delete;

 private:
  void* lock_;
};

}  // namespace warpmsm::interop
