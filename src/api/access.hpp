// Makes the public values that users cannot make for themselves.
#pragma once

#include <memory>
#include <utility>
#include <vector>

#include "api/registry.hpp"
#include "warpmsm/io.hpp"
#include "warpmsm/point.hpp"

namespace warpmsm::detail {

struct Access {
  static Point point(const api::GroupEntry& group, core::RawPoint raw) {
    return {group.name, std::move(raw)};
  }

  static PointSet point_set(std::string_view group, std::string_view format, std::size_t stride,
                            std::vector<std::uint8_t> bytes) {
    const auto owner = std::make_shared<const std::vector<std::uint8_t>>(std::move(bytes));
    PointSet set;
    set.group_ = group;
    set.format_ = format;
    set.stride_ = stride;
    set.bytes_ = *owner;
    set.owner_ = owner;
    return set;
  }
};

}  // namespace warpmsm::detail
