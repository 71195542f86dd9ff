// Compiled once for each group, which WARPMSM_GROUP names.
#include <cstring>

#include "core/codecs.hpp"
#include "core/group.hpp"
#include "math/fp.hpp"
#include "math/groups.hpp"
#include "math/limbs64.hpp"
#include "math/multiples.hpp"
#include "math/xyzz.hpp"

namespace warpmsm::core {
namespace {

template <class G>
class GroupOf final : public Group {
  using F = math::Fp<typename G::Base, math::Limbs64>;
  using Order = math::Modulus<typename G::Scalar>;
  using Codec = PointCodec<G, F>;
  using Xyzz = math::Xyzz<F>;

 public:
  explicit GroupOf(std::string_view name)
      : Group({.name = name,
               .coordinate_bytes = sizeof(typename F::Int),
               .coordinate_spare_bits = F::M::kSpareBits,
               .scalar_bytes = sizeof(typename Order::Int),
               .scalar_bits = Order::kBits}) {}

  std::vector<std::uint8_t> order() const override {
    std::vector<std::uint8_t> bytes(sizeof Order::kValue);
    std::memcpy(bytes.data(), &Order::kValue, bytes.size());
    return bytes;
  }

  RawPoint decode(const std::uint8_t* bytes, PointFormat format) const override {
    return Codec::raw(affine(bytes, format));
  }

  std::vector<std::uint8_t> encode(const RawPoint& point, PointFormat format) const override {
    std::vector<std::uint8_t> bytes(format.stride);
    Codec::encode(affine(point.data(), {}, Validation::kNone), format, bytes.data());
    return bytes;
  }

  RawPoint add(const RawPoint& p, const RawPoint& q) const override {
    Xyzz sum{};
    for (const RawPoint* term : {&p, &q}) sum += affine(term->data(), {}, Validation::kNone);
    return Codec::raw(sum.to_affine());
  }

  RawPoint join_windows(std::span<const std::byte> window_sums, int width) const override {
    std::vector<Xyzz> sums(window_sums.size() / sizeof(Xyzz));
    std::memcpy(sums.data(), window_sums.data(), window_sums.size());
    return Codec::raw(math::join_windows<Xyzz>(sums, width).to_affine());
  }

 private:
  static math::Affine<F> affine(const std::uint8_t* bytes, PointFormat format,
                                Validation validation = Validation::kOnCurve) {
    math::Affine<F> point;
    const PointFault fault = Codec::decode(bytes, format, validation, point);
    if (fault != PointFault::kNone) refuse_point(0, fault);
    return point;
  }
};

}  // namespace

template <class G>
const Group& group_of(std::string_view name) {
  static const GroupOf<G> group(name);
  return group;
}

template const Group& group_of<math::WARPMSM_GROUP>(std::string_view);

}  // namespace warpmsm::core
