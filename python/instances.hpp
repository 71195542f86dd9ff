// Makes a lack of memory for an instance a MemoryError. pybind11 crashes if Python cannot allocate
// one, and aborts if it cannot register one after an __init__. It does catch what is thrown while
// a function's result is converted, so the module's classes have a __new__ in place of py::init.
#pragma once

#include <pybind11/pybind11.h>

#include <new>

namespace warpmsm::python {

/// Call it for each class, once that is bound.
inline void report_lack_of_memory(pybind11::handle type) {
  reinterpret_cast<PyTypeObject*>(type.ptr())->tp_alloc = [](PyTypeObject* of, Py_ssize_t items) {
    PyObject* const instance = PyType_GenericAlloc(of, items);
    if (instance != nullptr) return instance;
    PyErr_Clear();
    throw std::bad_alloc();
  };
  if (type.attr("__dict__").contains("__new__")) {
    const pybind11::handle object(reinterpret_cast<PyObject*>(&PyBaseObject_Type));
    type.attr("__init__") = object.attr("__init__");  // It does nothing.
  }
}

}  // namespace warpmsm::python
