// Turns the library's errors into Python's. A message may quote a file's name, which on Linux need
// not be UTF-8.
#pragma once

#include <pybind11/pybind11.h>

#include <cerrno>
#include <filesystem>
#include <string>
#include <string_view>
#include <utility>

#include "warpmsm/errors.hpp"

namespace warpmsm::python {

/// Bytes that are not UTF-8 become escapes.
inline pybind11::str printable(std::string_view text) {
  return pybind11::bytes(text).attr("decode")("utf-8", "backslashreplace").cast<pybind11::str>();
}

inline void translate_error(std::exception_ptr error) {
  try {
    if (error) std::rethrow_exception(std::move(error));
  } catch (const std::filesystem::filesystem_error& failure) {
    std::string path = failure.path1();
    // Such a name is most often the contents of a file.
    if (failure.code() == std::errc::filename_too_long) path = path.substr(0, 40) + "...";
    errno = failure.code().value();  // Picks the subclass, such as FileNotFoundError.
    PyErr_SetFromErrnoWithFilename(PyExc_OSError, path.c_str());
  } catch (const std::invalid_argument& failure) {
    pybind11::set_error(PyExc_ValueError, printable(failure.what()));
  } catch (const OutOfMemory& failure) {
    pybind11::set_error(PyExc_MemoryError, printable(failure.what()));
  }
}

}  // namespace warpmsm::python
