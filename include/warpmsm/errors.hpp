// What warpmsm throws, besides std::invalid_argument for bad input and
// std::filesystem::filesystem_error for a file that cannot be read.
#pragma once

#include <new>
#include <stdexcept>
#include <string>

#include "warpmsm/export.hpp"

namespace warpmsm {

/// A GPU that was asked for cannot be used, failed, or computed wrongly.
class WARPMSM_API DeviceError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A GPU or the host has too little free memory, or `memory_limit` allows too little. Every object
/// stays usable.
class WARPMSM_API OutOfMemory : public std::bad_alloc {
 public:
  explicit OutOfMemory(const std::string& message) : message_(message) {}
  const char* what() const noexcept override { return message_.what(); }

 private:
  std::runtime_error message_;  // A string that is copied without throwing.
};

}  // namespace warpmsm
