#include "point_object.hpp"

#include <new>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "gil_released.hpp"
#include "held_input.hpp"
#include "warpmsm/interop.hpp"

namespace py = pybind11;

namespace warpmsm::python {
namespace {

struct PointObject {
  PyObject base;
  /// Whether it has been encoded before, and so is affine.
  bool was_encoded;
  Point point;
};
static_assert(std::is_trivially_destructible_v<Point>, "the class has no destructor");

PyTypeObject* point_type = nullptr;

Point& held_by(PyObject* object) { return reinterpret_cast<PointObject*>(object)->point; }

/// Runs `work` for a function that Python calls directly, where no exception may pass.
template <class Work>
PyObject* or_error(const Work& work) {
  try {
    return work().release().ptr();
  } catch (py::error_already_set& error) {
    error.restore();
  } catch (const py::builtin_exception& error) {
    error.set_error();
  } catch (const std::invalid_argument& error) {
    PyErr_SetString(PyExc_ValueError, error.what());
  } catch (const std::bad_alloc&) {
    PyErr_NoMemory();
  } catch (const std::exception& error) {
    PyErr_SetString(PyExc_RuntimeError, error.what());
  }
  return nullptr;
}

py::object checked(PyObject* made) {
  if (made == nullptr) throw py::error_already_set();
  return py::reinterpret_steal<py::object>(made);
}

/// An instance of `type`, in which make() builds its point with no copy.
template <class Make>
py::object instance(PyTypeObject* type, const Make& make) {
  py::object object = checked(PyType_GenericAlloc(type, 0));
  new (&held_by(object.ptr())) Point(make());
  return object;
}

py::object to_python(const std::vector<std::uint8_t>& bytes) {
  return checked(
      PyBytes_FromStringAndSize(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes)));
}

/// The text of a string that is not empty. The package words the error for anything else.
std::string_view name_in(PyObject* name, const char* option) {
  if (!PyUnicode_Check(name) || PyUnicode_GET_LENGTH(name) == 0) {
    py::module_::import("warpmsm._buffers")
        .attr("require_names")(py::arg(option) = py::handle(name));
  }
  Py_ssize_t size = 0;
  const char* const text = PyUnicode_AsUTF8AndSize(name, &size);
  if (text == nullptr) throw py::error_already_set();
  return {text, static_cast<std::size_t>(size)};
}

PyObject* refuse_new(PyTypeObject* /*type*/, PyObject* /*arguments*/, PyObject* /*keywords*/) {
  PyErr_SetString(PyExc_TypeError,
                  "points come from warpmsm.msm, Point.generator or Point.from_bytes");
  return nullptr;
}

PyObject* add(PyObject* left, PyObject* right) {
  const Point* const p = point_in(left);
  const Point* const q = point_in(right);
  if (p != nullptr && q != nullptr) {
    return or_error([&] { return instance(Py_TYPE(left), [&] { return *p + *q; }); });
  }
  // `sum` starts from 0.
  return Py_NewRef(PyLong_Check(left) && PyObject_Not(left) == 1 ? right : Py_NotImplemented);
}

PyObject* subtract(PyObject* left, PyObject* right) {
  const Point* const p = point_in(left);
  const Point* const q = point_in(right);
  if (p == nullptr || q == nullptr) Py_RETURN_NOTIMPLEMENTED;
  return or_error([&] { return instance(Py_TYPE(left), [&] { return *p - *q; }); });
}

PyObject* negative(PyObject* self) {
  return or_error([&] { return instance(Py_TYPE(self), [&] { return -held_by(self); }); });
}

PyObject* compare(PyObject* self, PyObject* other, int operation) {
  const Point* const q = point_in(other);
  if (q == nullptr || (operation != Py_EQ && operation != Py_NE)) Py_RETURN_NOTIMPLEMENTED;
  return PyBool_FromLong((held_by(self) == *q) == (operation == Py_EQ) ? 1 : 0);
}

/// The point stays affine, so that hashing or reading it again takes no inversion.
PyObject* to_bytes(PyObject* self, PyObject* const* arguments, Py_ssize_t count,
                   PyObject* keywords) {
  return or_error([&] {
    const Py_ssize_t named = keywords == nullptr ? 0 : PyTuple_GET_SIZE(keywords);
    if (count + named > 1 || (named == 1 && PyUnicode_CompareWithASCIIString(
                                                PyTuple_GET_ITEM(keywords, 0), "format") != 0)) {
      throw py::type_error("Point.to_bytes() takes only the argument 'format'");
    }
    const std::string_view format =
        count + named == 0 ? "raw" : name_in(arguments[0], "point_format");
    Point* const point = &held_by(self);
    bool& was_encoded = reinterpret_cast<PointObject*>(self)->was_encoded;
    if (!was_encoded) interop::make_affine(&point, 1);
    was_encoded = true;
    return to_python(point->to_bytes(format));
  });
}

PyObject* group_name(PyObject* self, PyObject* /*nothing*/) {
  return PyUnicode_FromString(held_by(self).group().c_str());
}

/// It takes the group, a `bytes`, the format and the validation.
PyObject* decode(PyObject* type, PyObject* const* arguments, Py_ssize_t count) {
  return or_error([&] {
    if (count != 4 || !PyBytes_Check(arguments[1])) throw py::type_error("expected bytes");
    const std::string_view group = name_in(arguments[0], "group");
    const Bytes data(PyBytes_AS_STRING(arguments[1]), PyBytes_GET_SIZE(arguments[1]));
    const std::string_view format = name_in(arguments[2], "point_format");
    const std::string_view validate = name_in(arguments[3], "validate");
    // With no square root and no subgroup test, releasing the GIL would cost a fifth of the call.
    const bool is_brief = validate != "subgroup" && data.size() >= point_bytes(group);
    return instance(reinterpret_cast<PyTypeObject*>(type), [&] {
      std::optional<GilReleased> released;
      if (!is_brief) released.emplace();
      return Point::from_bytes(group, data, format, validate);
    });
  });
}

PyObject* from_native(PyObject* type, PyObject* native) {
  return or_error([&] {
    const Point* const point = point_in(native);
    if (point == nullptr) throw py::type_error("expected a Point");
    return instance(reinterpret_cast<PyTypeObject*>(type), [&] { return *point; });
  });
}

template <class Function>
void* as_pointer(Function* function) {
  return reinterpret_cast<void*>(function);
}

py::object make_type() {
  static PyMethodDef methods[]{
      {"to_bytes", reinterpret_cast<PyCFunction>(as_pointer(to_bytes)),
       METH_FASTCALL | METH_KEYWORDS,
       "to_bytes($self, /, format='raw')\n--\n\nEncodes the point. Equal points have equal bytes."},
      {"_group", group_name, METH_NOARGS, nullptr},
      {"_decode", reinterpret_cast<PyCFunction>(as_pointer(decode)), METH_FASTCALL | METH_CLASS,
       nullptr},
      {"_from_native", from_native, METH_O | METH_CLASS, nullptr},
      {}};
  PyType_Slot slots[]{{Py_tp_new, as_pointer(refuse_new)},
                      {Py_nb_add, as_pointer(add)},
                      {Py_nb_subtract, as_pointer(subtract)},
                      {Py_nb_negative, as_pointer(negative)},
                      {Py_tp_richcompare, as_pointer(compare)},
                      {Py_tp_methods, methods},
                      {}};
  PyType_Spec spec{"warpmsm._native.Point", sizeof(PointObject), 0,
                   Py_TPFLAGS_DEFAULT | Py_TPFLAGS_BASETYPE, slots};
  return checked(PyType_FromSpec(&spec));
}

/// The points end to end, and whether all are known members. An error counts them from `first`.
py::tuple join_points(const std::string& group, const py::tuple& objects, std::string_view format,
                      std::size_t first) {
  std::vector<Point*> points;
  const auto place = [&] { return "the point at index " + std::to_string(first + points.size()); };
  for (const py::handle object : objects) {
    Point* const point = point_in(object.ptr());
    if (point == nullptr) {
      const auto kind = py::type::handle_of(object).attr("__name__").cast<std::string>();
      throw py::type_error(place() + " is a " + kind + ", not a Point");
    }
    if (point->group() != group) {
      throw py::value_error(place() + " belongs to " + point->group() + ", not to " + group);
    }
    points.push_back(point);
  }
  interop::make_affine(points.data(), points.size());
  std::vector<std::uint8_t> joined;
  joined.reserve(points.size() * point_bytes(group, format));
  bool are_known = true;
  for (const Point* const point : points) {
    const std::vector<std::uint8_t> bytes = point->to_bytes(format);
    joined.insert(joined.end(), bytes.begin(), bytes.end());
    are_known = are_known && point->is_known_member();
  }
  return py::make_tuple(to_python(joined), are_known);
}

}  // namespace

Point* point_in(PyObject* object) {
  return PyObject_TypeCheck(object, point_type) ? &held_by(object) : nullptr;
}

py::object to_object(const Point& point) {
  return instance(point_type, [&] { return point; });
}

void bind_point(py::module_& module) {
  const py::handle type = make_type().release();
  point_type = reinterpret_cast<PyTypeObject*>(type.ptr());
  module.attr("Point") = type;
  const auto method = [&](const char* name, const auto& function) {
    type.attr(name) = py::cpp_function(function, py::name(name), py::is_method(type));
  };
  method("_is_identity", [](const Point& point) { return point.is_identity(); });
  method("_is_known_member", [](const Point& point) { return point.is_known_member(); });
  method("_times", [](const Point& point, std::string_view scalar) {
    const Point copy = point;  // NOLINT(*-unnecessary-copy-*): the GIL guards the original.
    const GilReleased released;
    return copy.times(scalar);
  });

  module.def("generator", &Point::generator);
  module.def("identity", &Point::identity);
  module.def("decode_point", [](std::string_view group, const HeldBytes& data,
                                std::string_view format, std::string_view validate) {
    const GilReleased released;
    return Point::from_bytes(group, data.bytes, format, validate);
  });
  module.def("join_points", &join_points);
}

}  // namespace warpmsm::python
