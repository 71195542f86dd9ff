#include "workload.hpp"

#include "api/input/arguments.hpp"
#include "api/registry.hpp"
#include "bases.hpp"
#include "harness.hpp"
#include "util/text.hpp"

namespace warpmsm::bench {

const Workload& Workload::get(const std::string& group, const Shape& shape) {
  static Workload last;
  if (last.group_ != group || last.shape_ != shape) last.prepare(group, shape);
  return last;
}

void Workload::prepare(const std::string& group, const Shape& shape) {
  const testing::Oracle& oracle = testing::Oracle::of(group);
  if (group_ != group || logs_.size() < shape.bases()) {
    logs_ = testing::distinct_logs(shape.bases());
    points_ =
        multiples_of_generator(group, logs_, once() ? "cpu" : "auto");  // Kept out of profiles.
  }
  const auto all =
      testing::random_scalars(oracle, shape.rows * shape.row_terms, shape.distribution);
  const std::string format =
      shape.narrow_bytes != 0 ? util::concat("uint", 8 * shape.narrow_bytes) : "raw";
  scalars_.clear();
  rows_.clear();
  expected_.clear();
  for (std::size_t first = 0; first < all.size(); first += shape.row_terms) {
    const auto scalars = std::span(all).subspan(first, shape.row_terms);
    auto& bytes = scalars_.emplace_back();
    if (shape.narrow_bytes != 0) {
      for (const testing::Scalar& scalar : scalars) {
        for (int i = 0; i < shape.narrow_bytes; ++i) bytes.push_back(scalar.bits(8 * i, 8));
      }
    } else {
      bytes = oracle.raw(scalars);
    }
    const std::size_t offset = shape.own_bases ? first : 0;
    rows_.push_back({api::view_scalars(api::find_group(group).info(), bytes, format), offset});
    expected_.push_back(oracle.sum(std::span(logs_).subspan(offset), scalars));
  }
  group_ = group;
  shape_ = shape;
}

codec::PointView Workload::points() const {
  return api::view_points(api::find_group(group_).info(), points_, "raw").slice(0, shape_.bases());
}

void Workload::check(const std::vector<math::RawPoint>& results) const {
  require_right(results == expected_);
}

}  // namespace warpmsm::bench
