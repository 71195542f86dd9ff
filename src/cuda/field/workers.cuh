// A worker is what holds one point: a thread, or over Fp2 a pair of lanes. In the GPU's memory a
// pair's point is the even lane's share, all its c0, followed by the odd lane's.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "cuda/field/paired_fp2.cuh"
#include "cuda/field/prime_field.cuh"
#include "cuda/runtime/launch.cuh"

namespace warpmsm::cuda {

/// The field of group G's coordinates, as a worker holds them.
template <class G, class Fp, bool kInLockstep = false>
using WorkerField = std::conditional_t<G::kDegree == 2, PairedFp2<Fp, kInLockstep>, Fp>;

/// The same where every product is a call, which is what all but the hottest loops use.
template <class G>
using CalledField = WorkerField<G, CalledFp<typename G::Base>>;

/// A warp is in lockstep if its 32 lanes reach every product together. A lane that has nothing to
/// add then goes through the motions, which costs no time. These two fields need that.
template <class G, class Limbs>
using InlineLockstepField = WorkerField<G, InlineFp<typename G::Base, Limbs>, true>;
template <class G, class Limbs>
using CalledLockstepField = WorkerField<G, CalledFp<typename G::Base, Limbs>, true>;

/// As a launch bound, this caps the registers of the kernels that the planner counts on filling an
/// SM.
template <class G>
inline constexpr std::uint32_t kThreadsPerSm =
    plan::threads_per_sm(G::kDegree * sizeof G::Base::kModulus);

/// One lane's shares of an array of points.
template <class Share, int kLanes>
struct Shares {
  Share* first;

  __device__ __forceinline__ Share& operator[](std::size_t i) const { return first[i * kLanes]; }
  __device__ __forceinline__ Shares operator+(std::size_t i) const { return {&(*this)[i]}; }
};

/// With `kTogether` = 4 a worker is a team of team.cuh, and a share is one coordinate's.
template <class G, class Limbs = PtxLimbs, std::uint32_t kTogether = 1>
struct Workers {
  using Group = G;
  using Modulus = math::Modulus<typename G::Base>;
  static constexpr std::uint32_t kLanes = G::kDegree * kTogether;
  static constexpr std::uint32_t kInBlock = plan::kBlockThreads / kLanes;

  static __device__ __forceinline__ std::uint32_t index() { return thread_index() / kLanes; }
  static __device__ __forceinline__ std::uint32_t index_in_block() { return threadIdx.x / kLanes; }

  template <class Share, class Byte>
  static __device__ __forceinline__ Shares<Share, kLanes> array(Byte* points) {
    return {reinterpret_cast<Share*>(points) + threadIdx.x % G::kDegree * kTogether +
            threadIdx.x / G::kDegree % kTogether};
  }

  /// A kernel that may run on any Limbs begins with this.
  static __device__ __forceinline__ void prepare() { Limbs::template prepare_block<Modulus>(); }

  static constexpr std::size_t shared_bytes(std::uint32_t threads = plan::kBlockThreads) {
    return Limbs::template shared_bytes<Modulus>(threads);
  }

  template <class Kernel, class... Arguments>
  static void launch(Kernel kernel, std::uint64_t workers, Stream stream,
                     const Arguments&... arguments) {
    launch_blocks(kernel, util::divide_up(workers, kInBlock), plan::kBlockThreads, shared_bytes(),
                  stream, arguments...);
  }
};

/// One worker's point, outside the hot loops. Its arithmetic is out of line, which costs under 2%
/// of an addition and leaves one copy to compile and to hold in the instruction cache.
template <class Point>
struct OutOfLine : Point {
  __device__ __noinline__ void operator+=(const OutOfLine& other) { Point::operator+=(other); }
  template <class Stored>
  __device__ __noinline__ void add_finite(const Stored& base) {
    Point::add_finite(base);
  }
  __device__ __noinline__ OutOfLine doubled() const { return {Point::doubled()}; }
};

/// The same for a warp in lockstep, which skips an operation only if no lane needs it.
template <class Point>
struct InLockstep : Point {
  __device__ __noinline__ void operator+=(const InLockstep& other) {
    const bool adds_nothing = other.is_identity();
    const bool is_free = adds_nothing || Point::is_identity();
    if (__any_sync(kAllLanes, !is_free) != 0) {
      const Point sum = Point::finite_sum(other);
      if (!is_free) *this = {sum};
    }
    if (is_free && !adds_nothing) *this = other;
  }

  __device__ __noinline__ InLockstep doubled() const {
    if (__all_sync(kAllLanes, Point::is_identity()) != 0) return *this;
    return {Point::twice()};
  }
};

}  // namespace warpmsm::cuda
