#include "cuda/ntt/known_transforms.hpp"

#include <algorithm>
#include <cstring>
#include <vector>

#include "cuda/host_copies.hpp"
#include "cuda/ntt/gpu_field.hpp"
#include "cuda/ntt/point_levels.hpp"
#include "util/bit_reversal.hpp"

namespace warpmsm::cuda {
namespace {

using core::Element;

std::vector<std::uint8_t> raw_of(const core::ScalarField& field, std::span<const Element> values) {
  const std::size_t each = field.constants().bytes;
  std::vector<std::uint8_t> bytes(values.size() * each);
  for (std::size_t i = 0; i < values.size(); ++i) std::memcpy(&bytes[i * each], &values[i], each);
  return bytes;
}

bool holds(const core::ScalarField& field, const core::KeptScalars& scalars,
           std::span<const Element> expected) {
  HostCopies copies(std::nullopt);
  const std::vector<std::uint8_t> bytes = raw_of(field, expected);
  return std::equal(bytes.begin(), bytes.end(), copies.make_readable(scalars.view).data);
}

}  // namespace

/// The coefficients are the powers of x, so the value at y is (1 - (xy)^n) / (1 - xy). The size is
/// the least that takes two passes and half a table.
bool transforms_scalars_rightly(const GpuGroup& gpu) try {
  using enum core::VectorOperation;
  const core::ScalarField& field = gpu.group.field();
  const auto& [order, radix, generator, two_adicity, bytes] = field.constants();
  const int log = std::min(two_adicity, plan::TwiddleTable::kLeastLogToHalve);
  const core::Roots roots{log, field.power(generator, order >> log)};
  const Element x = radix;
  const Element coset = generator;
  const auto one_less = [&](const Element& a) {
    return math::add_modulo(Element{1}, order - a, order);
  };

  std::vector<Element> powers{{1}};
  while (powers.size() < roots.size()) powers.push_back(field.multiply(powers.back(), x));
  std::vector<Element> reversed_powers(powers.size());
  std::vector<Element> denominators(powers.size());
  Element ratio = field.multiply(x, coset);
  for (std::size_t i = 0; i < powers.size(); ++i, ratio = field.multiply(ratio, roots.root)) {
    reversed_powers[util::reverse_bits(i, log)] = powers[i];
    denominators[util::reverse_bits(i, log)] = one_less(ratio);
  }
  const Element numerator =
      one_less(field.power(ratio, {static_cast<std::uint32_t>(roots.size())}));

  const GpuField on_gpu(gpu);
  const auto transformer = on_gpu.prepare(roots, {});
  const auto values =
      transformer->run({.to_natural_order = false, .coset = coset},
                       core::view_raw(field, raw_of(field, powers)), roots.size(), {});
  const auto inverses = on_gpu.compute({kInvert, roots.size(), values.view}, {});
  const auto quotients = on_gpu.compute({kMultiply, roots.size(), inverses.view,
                                         core::view_raw(field, raw_of(field, {&numerator, 1}))},
                                        {});
  const auto coefficients =
      transformer->run({true, false, false, coset}, values.view, roots.size(), {});
  return holds(field, quotients, denominators) && holds(field, coefficients, reversed_powers);
} catch (const std::invalid_argument&) {
  return false;  // It found a zero to invert, where there is none.
}

/// Two levels on the points G, 0, 0 and G, with 1 and w for twiddles, give 2G, 0, (1 - w)G and (1 +
/// w)G.
bool transforms_points_rightly(const GpuGroup& gpu) {
  const core::Group& group = gpu.group;
  const core::ScalarField& field = group.field();
  const Element& order = field.constants().order;
  const Element w = field.constants().radix;
  std::vector<std::uint8_t> points;
  for (const math::RawPoint& point :
       {group.generator(), group.info().identity(), group.info().identity(), group.generator()}) {
    points.insert(points.end(), point.begin(), point.end());
  }
  run_point_levels(
      gpu,
      {points.data(), 4, 2, core::view_raw(field, raw_of(field, std::vector<Element>{{1}, w}))},
      {});

  std::vector<std::uint8_t> expected;
  const std::uint64_t one = 1;
  for (const Element& log : {Element{2}, Element{}, math::add_modulo({1}, order - w, order),
                             math::add_modulo({1}, w, order)}) {
    const math::RawPoint point =
        group.known_sum({&one, 1}, core::view_raw(field, raw_of(field, {&log, 1})));
    expected.insert(expected.end(), point.begin(), point.end());
  }
  return points == expected;
}

}  // namespace warpmsm::cuda
