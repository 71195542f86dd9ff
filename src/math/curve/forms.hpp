// A form is one way to hold a group's points while they are added into buckets.
#pragma once

#include <concepts>
#include <type_traits>

#include "math/curve/edwards_image.hpp"
#include "math/curve/weierstrass.hpp"
#include "math/field/field_concept.hpp"

namespace warpmsm::math {

/// What the bucket method needs of a form, on the CPU or a GPU. A base is held as `Stored`, and a
/// bucket as `Sum`. All the forms of one group convert to and from the same `Point`.
template <class Form>
concept PointForm = Field<typename Form::F> &&
                    requires(typename Form::Sum sum, const typename Form::Stored stored,
                             const typename Form::Point point, const typename Form::F inverse) {
                      -stored;
                      // Adds the base if that takes no arithmetic, and says whether it did.
                      { sum.add_if_free(stored) } -> std::same_as<bool>;
                      // Adds a base that add_if_free has declined.
                      sum.add_finite(stored);
                      sum += sum;
                      { sum.doubled() } -> std::same_as<typename Form::Sum>;
                      // Storing a point takes the inverse of its denominator, so many points can
                      // share an inversion.
                      { Form::denominator(point) } -> std::same_as<typename Form::F>;
                      { Form::store(point, inverse) } -> std::same_as<typename Form::Stored>;
                      { Form::to_point(stored) } -> std::same_as<typename Form::Point>;
                      { Form::to_point(sum) } -> std::same_as<typename Form::Point>;
                      // Whether a bucket can be cleared by zeroing its bytes.
                      Form::kZeroedSumIsIdentity;
                    };

/// The form of the curve's own equation. It holds every point, and stores an affine one as it is.
template <class G, class F>
using NativeForm = std::conditional_t<IsEdwards<G>, Edwards<G, F>, Weierstrass<G, F>>;

template <class G, class F>
using FullPoint = typename NativeForm<G, F>::Point;

/// What convert_batch takes to give an AffinePoint.
template <class G, class F>
using ToAffine = std::conditional_t<IsEdwards<G>, ToEdwardsAffine<G, F>, Weierstrass<G, F>>;

/// Calls `use` with a value of the type that `form` names, for group G over the field F.
template <class G, class F, class Use>
decltype(auto) with_form([[maybe_unused]] Form form, const Use& use) {
  if constexpr (G::kHasEdwardsImage) {
    if (form == Form::kEdwards) return use(EdwardsImage<G, F>{});
  }
  return use(NativeForm<G, F>{});
}

}  // namespace warpmsm::math
