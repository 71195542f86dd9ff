// The C++ API as the private module warpmsm._native. The package beside it turns what users pass
// into flat byte buffers.
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>
#include <pybind11/stl/filesystem.h>

#include <cerrno>

#include "api/registry.hpp"
#include "warpmsm/warpmsm.hpp"

namespace py = pybind11;

namespace warpmsm {
namespace {

/// Holds a buffer, so that it cannot be resized or freed while the GIL is released.
class Held {
 public:
  explicit Held(const py::buffer& buffer) : info_(buffer.request()) {
    if (PyBuffer_IsContiguous(info_.view(), 'C') == 0) throw py::value_error("not contiguous");
  }

  Bytes bytes() const { return {info_.ptr, static_cast<std::size_t>(info_.view()->len)}; }

 private:
  py::buffer_info info_;
};

py::bytes to_python(const std::vector<std::uint8_t>& bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

void translate_file_error(std::exception_ptr error) {
  try {
    if (error) std::rethrow_exception(std::move(error));
  } catch (const std::filesystem::filesystem_error& failure) {
    errno = failure.code().value();  // Picks the subclass, such as FileNotFoundError.
    PyErr_SetFromErrnoWithFilename(PyExc_OSError, failure.path1().c_str());
  }
}

void bind_point(py::module_& module) {
  py::class_<Point>(module, "Point")
      .def_static("from_bytes",
                  [](std::string_view group, const py::buffer& data, std::string_view format) {
                    return Point::from_bytes(group, Held(data).bytes(), format);
                  })
      .def("to_bytes", [](const Point& point,
                          std::string_view format) { return to_python(point.to_bytes(format)); })
      .def("group", &Point::group)
      .def("is_identity", &Point::is_identity)
      .def("x", [](const Point& point) { return to_python(point.x()); })
      .def("y", [](const Point& point) { return to_python(point.y()); })
      .def("add", &Point::operator+);
}

void bind_point_set(py::module_& module) {
  py::class_<PointSet>(module, "PointSet", py::buffer_protocol())
      .def("group", &PointSet::group)
      .def("format", &PointSet::format)
      .def("size", &PointSet::size)
      .def_buffer([](const PointSet& points) {
        return py::buffer_info(points.bytes().data(),
                               static_cast<py::ssize_t>(points.bytes().size()));
      });
  module.def("read_kzg_setup", &io::read_kzg_setup, py::call_guard<py::gil_scoped_release>());
}

void bind_msm(py::module_& module) {
  py::class_<Options>(module, "Options")
      .def(py::init<std::string, std::string, std::string, std::string, int, int, Precompute>());

  module.def("msm", [](std::string_view group, const py::buffer& points, const py::buffer& scalars,
                       const Options& options) {
    const Held held_points(points);
    const Held held_scalars(scalars);
    const py::gil_scoped_release unlocked;
    return msm(group, held_points.bytes(), held_scalars.bytes(), options);
  });

  py::class_<Bases>(module, "Bases")
      .def(py::init([](std::string_view group, const py::buffer& points, const Options& options) {
        const Held held(points);
        const py::gil_scoped_release unlocked;
        return Bases(group, held.bytes(), options);
      }))
      .def("msm",
           [](const Bases& bases, const py::buffer& scalars, std::size_t offset,
              std::string_view scalar_format) {
             const Held held(scalars);
             const py::gil_scoped_release unlocked;
             return bases.msm(held.bytes(), offset, scalar_format);
           })
      .def("msm_batch",
           [](const Bases& bases, const std::vector<py::buffer>& rows,
              const std::vector<std::size_t>& offsets, std::string_view scalar_format) {
             const std::vector<Held> held(rows.begin(), rows.end());
             std::vector<Bytes> views;
             views.reserve(held.size());
             for (const Held& row : held) views.push_back(row.bytes());
             const py::gil_scoped_release unlocked;
             return bases.msm_batch(views, offsets, scalar_format);
           })
      .def("save", &Bases::save, py::call_guard<py::gil_scoped_release>())
      .def_static("load", &Bases::load, py::call_guard<py::gil_scoped_release>())
      .def("precompute", &Bases::precompute)
      .def("group", &Bases::group)
      .def("device", &Bases::device)
      .def("size", &Bases::size);
}

void bind_groups(py::module_& module) {
  module.def("groups", &groups);
  module.def("order", [](std::string_view group) {
    const auto order = std::as_bytes(api::find_group(group).info().order);
    return py::bytes(reinterpret_cast<const char*>(order.data()), order.size());
  });
  module.def("point_bytes", [](std::string_view group, std::string_view format) {
    return core::point_format(api::find_group(group).info(), format).stride;
  });
}

}  // namespace
}  // namespace warpmsm

PYBIND11_MODULE(_native, module) {
  const py::object device_error =
      py::register_local_exception<warpmsm::DeviceError>(module, "DeviceError", PyExc_RuntimeError);
  device_error.attr("__module__") = "warpmsm";
  device_error.attr("__doc__") = "A GPU that was asked for cannot be used, or failed.";
  py::register_local_exception_translator(warpmsm::translate_file_error);

  warpmsm::bind_point(module);
  warpmsm::bind_point_set(module);
  warpmsm::bind_msm(module);
  warpmsm::bind_groups(module);
  module.def("devices", &warpmsm::devices, py::call_guard<py::gil_scoped_release>());
  module.def("release_memory", &warpmsm::release_memory, py::call_guard<py::gil_scoped_release>());
}
