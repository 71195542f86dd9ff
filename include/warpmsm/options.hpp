#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <variant>

#include "warpmsm/bytes.hpp"

namespace warpmsm {

/// The table that Bases keep: the most points to store for each base, "auto" or "bucket_set".
using Precompute = std::variant<int, std::string>;

/// Later releases add fields at the end, so set them by name.
struct Options {
  /// Such as "raw", "montgomery", "zcash_compressed" or "arkworks_compressed"; docs/formats.md has
  /// them all. Empty: a point set's own, otherwise "raw".
  std::string point_format{};
  /// "raw", "montgomery", "big_endian", or a machine integer from "uint8" to "int128".
  std::string scalar_format = "raw";
  /// "auto", "cuda" (the current GPU), "cuda:N", several GPUs as "cuda:0,cuda:1", "cpu" or
  /// "reference".
  std::string device = "auto";
  /// What is checked of each point: "subgroup", "on_curve" or "none". With either of the last two,
  /// the caller vouches that every point lies in the prime-order subgroup.
  std::string validate = "subgroup";
  /// The most threads that the CPU may use. Zero: one for each core.
  int threads = 0;
  /// The bits of a scalar that one window takes, 2 to 24. Zero: chosen for the job.
  int window = 0;
  /// For the constructor of Bases only. One point for each base is no table.
  Precompute precompute = 1;
  /// The most bytes to take on each GPU, for bases and scratch together. Zero: what is free.
  std::size_t memory_limit = 0;
  /// Told how many of a call's terms are done, on the calling thread: at the start, now and then,
  /// and at the end. Throwing cancels the call, which throws the same. Bases keep it for later
  /// calls.
  std::function<void(std::size_t done, std::size_t total)> progress{};
  /// How a GPU adds points into buckets: "integer", "tensor", "affine", or "auto" for whichever is
  /// fastest on the card. The CPU ignores it.
  std::string method = "auto";
  /// For `mul` only: points to add to the products, one to each, or one to all.
  std::optional<Bytes> plus{};
  /// Their format. Empty: `point_format` if that is set, otherwise "raw".
  std::string plus_format{};
  /// For the constructor of Scalars only: refuse a value that is negative, or r or more.
  bool canonical = false;
  /// With `precompute`: the terms in a typical MSM on the bases, for which the table is chosen.
  /// Zero: as many as there are bases.
  std::size_t row_length = 0;
};

}  // namespace warpmsm
