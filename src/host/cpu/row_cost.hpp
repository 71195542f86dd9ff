#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "codec/scalar_codec.hpp"
#include "core/requests.hpp"
#include "plan/scalars/recoding.hpp"
#include "util/sample.hpp"

namespace warpmsm::host {

/// How many terms with uniform scalars would take as long as the row, judged from a sample. It is
/// at least 1. The columns of a circuit are equally long, but many hold only bits or bytes.
template <class Fr>
std::uint64_t cost_in_terms(const core::Row& row) {
  constexpr std::size_t kSamples = 32;
  constexpr int kReadingBits = 8;  // Reading a term takes about as long as adding that many bits.
  const codec::ScalarView& scalars = row.scalars;
  std::uint64_t bits = 0;
  std::uint64_t full_bits = 0;
  const util::Sample sample(scalars.size, kSamples);
  for (std::size_t k = 0; k < sample.size(); ++k) {
    const auto value = codec::decode_scalar<Fr>(scalars[sample[k]], scalars.format);
    bits += kReadingBits + math::centered<typename Fr::Params>(value).magnitude.bit_length();
    full_bits += kReadingBits + Fr::Int::kBits;
  }
  // Rounding to eighths keeps the sample's luck from telling equal rows apart.
  const std::uint64_t eighths = (16 * bits + full_bits) / std::max<std::uint64_t>(1, 2 * full_bits);
  return std::max<std::uint64_t>(1, eighths == 0 ? scalars.size / 16 : scalars.size * eighths / 8);
}

}  // namespace warpmsm::host
