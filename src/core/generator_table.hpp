// Multiples of a group's generator, with which a product of it takes no doublings.
#pragma once

#include <cstddef>
#include <vector>

#include "math/curve/batch_inversion.hpp"
#include "plan/scalars/window_table.hpp"

namespace warpmsm::core {

template <class Form, class ScalarParams>
class GeneratorTable {
  using Point = typename Form::Point;

 public:
  /// Building the table costs about as much as this many products without it.
  static constexpr int kCostInProducts = 16;

  GeneratorTable(const math::GroupInfo& group, const Point& generator)
      : recoder_(plan::window_table(group, kWindow, 0), nullptr),
        entries_(plan::entries_in(recoder_.recoding())) {
    const std::size_t windows = recoder_.recoding().windows;
    std::vector<Point> multiples(entries_.size());
    recoder_.recoding().write_multiples(generator, multiples.data());
    for (std::size_t i = windows; i < multiples.size(); ++i) {
      multiples[i] = multiples[i - windows];
      multiples[i] += multiples[i % windows];
    }
    math::convert_batch<Form>(multiples.data(), multiples.size(), entries_.data());
  }

  /// For a scalar below r.
  Point times(const typename math::Modulus<ScalarParams>::Int& scalar) const {
    return plan::product_by_table<Point>(entries_.data(), recoder_.recoding().windows, recoder_,
                                         scalar);
  }

 private:
  /// One more bit would nearly double the table, and save a seventh of the additions.
  static constexpr int kWindow = 6;

  plan::Recoder<ScalarParams> recoder_;
  std::vector<typename Form::Stored> entries_;
};

}  // namespace warpmsm::core
