// Multi-scalar multiplication on NVIDIA GPUs, with a CPU fallback. Every call is thread-safe and
// leaves the caller's current CUDA device as it was. Nothing is constant-time.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "warpmsm/bytes.hpp"
#include "warpmsm/domain.hpp"
#include "warpmsm/errors.hpp"
#include "warpmsm/export.hpp"
#include "warpmsm/future.hpp"
#include "warpmsm/gpus.hpp"
#include "warpmsm/groth16.hpp"
#include "warpmsm/groups.hpp"
#include "warpmsm/indices.hpp"
#include "warpmsm/io.hpp"
#include "warpmsm/options.hpp"
#include "warpmsm/point.hpp"
#include "warpmsm/scalars.hpp"

namespace warpmsm {

/// The most terms in one call, or in one set of bases.
inline constexpr std::uint64_t kMaxTerms = std::uint64_t{1} << 40;

/// Such as "0.4.0".
WARPMSM_API std::string version();

/// What warpmsm has had to do without in this process, and why: a GPU that "auto" passed over, a
/// method that failed its self-test, a tuning that was not saved. Oldest first, and each once.
WARPMSM_API std::vector<std::string> warnings();

/// The bytes that an MSM of that many terms takes on one GPU at full speed, resident bases
/// included. It runs in far less. Of the options, `device`, `precompute`, `row_length`, `window`
/// and `method` count.
WARPMSM_API std::size_t memory_needed(std::string_view group, std::size_t terms,
                                      const Options& options = {});

/// Frees the GPU scratch memory that is kept between calls.
WARPMSM_API void release_memory();

/// The sum of scalars[i] * points[i]. Scalars are taken mod r. A point outside the prime-order
/// subgroup is refused.
WARPMSM_API Point msm(std::string_view group, Bytes points, Bytes scalars,
                      const Options& options = {});
WARPMSM_API Point msm(std::string_view group, const PointSet& points, Bytes scalars,
                      const Options& options = {});

/// The products scalars[i] * points[i], as raw points end to end, with options.plus[i] added to
/// each if that is set. A list of length one is repeated against the others. The rest is as for
/// `msm`, except that there is no window or method to set.
WARPMSM_API std::vector<std::uint8_t> mul(std::string_view group, Bytes points, Bytes scalars,
                                          const Options& options = {});
WARPMSM_API std::vector<std::uint8_t> mul(std::string_view group, const PointSet& points,
                                          Bytes scalars, const Options& options = {});

/// How many products `mul` gives for that input.
WARPMSM_API std::size_t count_products(std::string_view group, Bytes points, Bytes scalars,
                                       const Options& options = {});

/// `mul`, into the caller's own memory and in any point format. `out` has room for `out_bytes`, and
/// must not overlap the input. After an error it holds nothing of use.
WARPMSM_API void mul_into(void* out, std::size_t out_bytes, std::string_view out_format,
                          std::string_view group, Bytes points, Bytes scalars,
                          const Options& options = {});

/// Points that are decoded and checked once, and stay on their device for many MSMs. Copies
/// share that memory.
class WARPMSM_API Bases {
 public:
  Bases(std::string_view group, Bytes points, const Options& options = {});
  Bases(std::string_view group, const PointSet& points, const Options& options = {});

  /// The sum of scalars[i] * bases[offset + i]. An empty format means that of the options.
  Point msm(Bytes scalars, std::size_t offset = 0, std::string_view scalar_format = {}) const;

  /// One MSM for each row, computed together. Rows may differ in length. `offsets` has one for each
  /// row, or is empty for all zero.
  std::vector<Point> msm_batch(const std::vector<Bytes>& rows,
                               const std::vector<std::size_t>& offsets = {},
                               std::string_view scalar_format = {}) const;

  /// `msm` without waiting. On a GPU the work is queued on `stream`, a cudaStream_t, if one is
  /// given. The scalars must stay until the result has come. Errors come with the result too.
  Future submit(Bytes scalars, void* stream = nullptr, std::size_t offset = 0,
                std::string_view scalar_format = {}) const;

  /// The sum of scalars[i] * bases[indices[i]], or with no scalars the plain sum of those bases.
  /// The cost follows the number of indices. There may be at most 2^32 bases.
  Point msm_indexed(std::optional<Bytes> scalars, const Indices& indices,
                    std::string_view scalar_format = {}) const;

  /// One of those for each list of indices. `rows` has the scalars of each, or is empty for none.
  std::vector<Point> msm_batch_indexed(const std::vector<Bytes>& rows,
                                       const std::vector<Indices>& indices,
                                       std::string_view scalar_format = {}) const;

  /// `msm_indexed` without waiting, as for `submit`. The indices must stay too.
  Future submit_indexed(std::optional<Bytes> scalars, const Indices& indices,
                        void* stream = nullptr, std::string_view scalar_format = {}) const;

  /// Writes the bases and their table. If that fails, a file that was there is left whole.
  void save(const std::filesystem::path& path) const;

  /// Reads what `save` wrote, onto any device. The file decides the group, format and table.
  /// Its bases are tested for the subgroup, and their multiples only for the curve.
  static Bases load(const std::filesystem::path& path, const Options& options = {});

  /// Frees the points, for every copy, once the calls and futures that are under way have ended.
  /// Later MSMs and saves are refused.
  void close();

  /// The table in use: the points stored for each base, or "bucket_set".
  Precompute precompute() const;
  const std::string& group() const;
  /// Where the points are: "cuda:N", several of those with commas, "cpu" or "reference".
  const std::string& device() const;
  std::size_t size() const;

 private:
  friend struct detail::Access;
  struct State;
  explicit Bases(std::shared_ptr<State> state);

  std::shared_ptr<State> state_;
};

}  // namespace warpmsm
