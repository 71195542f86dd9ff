#include "api/input/transform_arguments.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <functional>

#include "util/text.hpp"

namespace warpmsm::api {
namespace {

constexpr auto kIsNatural =
    std::to_array<util::Named<bool>>({{"natural", true}, {"bit_reversed", false}});

core::Element nonzero_element(const core::ScalarField& field, const FieldConstant& bytes,
                              std::string_view name) {
  core::Element value{};
  const std::size_t fitting = std::min(bytes.size(), sizeof value);
  std::copy_n(bytes.begin(), fitting, reinterpret_cast<std::uint8_t*>(&value));
  const bool overflows = std::any_of(bytes.begin() + static_cast<std::ptrdiff_t>(fitting),
                                     bytes.end(), std::identity());
  if (overflows || !(value < field.constants().order))
    util::refuse(name, " must be below the order r");
  if (value.is_zero()) util::refuse(name, " must not be zero");
  return value;
}

}  // namespace

core::Roots roots_from(const core::Group& group, std::size_t size, const DomainOptions& options) {
  const core::ScalarField& field = group.field();
  const core::ScalarField::Constants& constants = field.constants();
  if (!std::has_single_bit(size))
    util::refuse("the size of a domain must be a power of two, not ", size);
  const int log = std::countr_zero(size);
  if (log > constants.two_adicity) {
    util::refuse("a domain of 2^", log, " is too large: the scalars of ", group.info().name,
                 " have roots of unity for at most 2^", constants.two_adicity);
  }
  if (!options.generator.empty() && !options.root.empty())
    util::refuse("a domain takes a generator or a root, not both");

  const core::Element minus_one = constants.order - core::Element{1};
  if (options.root.empty()) {
    const core::Element generator =
        options.generator.empty() ? constants.generator
                                  : nonzero_element(field, options.generator, "the generator");
    if (field.power(generator, minus_one >> 1) != minus_one) {
      util::refuse("the generator is a square, so its powers hold no root of the full order");
    }
    return {log, field.power(generator, minus_one >> log)};
  }
  const core::Element root = nonzero_element(field, options.root, "the root");
  const auto half = math::convert<core::Element>(math::BigInt<std::uint64_t, 1>{size / 2});
  if (size == 1 ? root != core::Element{1} : field.power(root, half) != minus_one) {
    util::refuse("the root does not have the order ", size);
  }
  return {log, root};
}

core::Transform transform_from(const core::Group& group, const NttOptions& options,
                               bool is_inverse) {
  return {is_inverse, util::find_named(kIsNatural, "input order", options.input_order).value,
          util::find_named(kIsNatural, "output order", options.output_order).value,
          nonzero_element(group.field(), options.coset, "the coset")};
}

std::uint64_t count_results(const core::Roots& roots, const core::Transform& transform,
                            std::size_t given, std::string_view elements, bool may_pad) {
  if (given % roots.size() == 0) return given;
  may_pad = may_pad && !transform.is_inverse && given < roots.size();
  if (may_pad && transform.from_natural_order) return roots.size();
  util::refuse("length mismatch: ", given, " ", elements, " are not whole rows of ", roots.size(),
               may_pad ? ", and only a row in natural order is padded" : "");
}

}  // namespace warpmsm::api
