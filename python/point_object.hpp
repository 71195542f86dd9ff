// warpmsm::Point as a Python object, which holds the point in itself. It is no class of pybind11,
// whose dispatch and bookkeeping would cost more than an addition.
#pragma once

#include <pybind11/pybind11.h>

#include "warpmsm/point.hpp"

namespace warpmsm::python {

/// Adds the class Point, and the functions that only it needs.
void bind_point(pybind11::module_& module);

/// Null for any other object. Read it only with the GIL, since encoding a point rewrites it.
Point* point_in(PyObject* object);

pybind11::object to_object(const Point& point);

}  // namespace warpmsm::python

template <>
struct pybind11::detail::type_caster<warpmsm::Point> {
  // NOLINTBEGIN(readability-identifier-naming): pybind11 looks for these names.
  static constexpr auto name = const_name("Point");
  template <class>
  using cast_op_type = const warpmsm::Point&;
  // NOLINTEND(readability-identifier-naming)

  bool load(handle object, bool /*converts*/) {
    point_ = warpmsm::python::point_in(object.ptr());
    return point_ != nullptr;
  }

  operator const warpmsm::Point&() const { return *point_; }

  static handle cast(const warpmsm::Point& point, return_value_policy /*policy*/,
                     handle /*parent*/) {
    return warpmsm::python::to_object(point).release();
  }

 private:
  const warpmsm::Point* point_ = nullptr;
};
