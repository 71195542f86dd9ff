// The transform as a textbook has it: by recursion on the even and the odd coefficients, in natural
// order, with no table and on one thread.
#pragma once

#include <cstring>
#include <memory>
#include <vector>

#include "core/backend.hpp"
#include "host/host_field.hpp"
#include "host/reference/barrett.hpp"
#include "util/bit_reversal.hpp"

namespace warpmsm::host {

template <class Params>
class ReferenceTransformer final : public core::Transformer {
  using Fr = math::BarrettFp<Params>;
  using Int = typename Fr::Int;

 public:
  ReferenceTransformer(const core::Group& group, const core::Roots& roots)
      : group_(group), roots_(roots) {}

  core::KeptScalars run(const core::Transform& transform, codec::ScalarView input,
                        std::uint64_t count, const core::Settings& /*settings*/) const override {
    return make_scalars(count, group_.field().raw_format(),
                        [&](std::uint8_t* to) { write(transform, input, count, to); });
  }

  void run_in_place(const core::Transform& transform, const core::Rows& rows,
                    const core::Settings& /*settings*/) const override {
    write(transform, {rows.data, rows.count, group_.field().raw_format()}, rows.count, rows.data);
  }

 private:
  void write(const core::Transform& transform, codec::ScalarView input, std::uint64_t count,
             std::uint8_t* to) const {
    const auto place = [this](std::uint64_t i, bool is_natural) {
      return is_natural ? i : util::reverse_bits(i, roots_.log);
    };
    std::vector<Fr> row(roots_.size());
    for (std::uint64_t first = 0; first < count; first += row.size()) {
      for (std::uint64_t i = 0; i < row.size(); ++i) {
        const std::uint64_t at = first + place(i, transform.from_natural_order);
        row[i] = Fr::from_integer(
            at < input.size ? codec::decode_scalar<Fr>(input[at], input.format) : Int{});
      }
      transform_row(transform, row);
      for (std::uint64_t i = 0; i < row.size(); ++i) {
        std::memcpy(to + (first + place(i, transform.to_natural_order)) * sizeof(Int), &row[i],
                    sizeof(Int));
      }
    }
  }

  void transform_row(const core::Transform& transform, std::vector<Fr>& row) const {
    const Fr root = Fr::from_integer(math::convert<Int>(roots_.root));
    const Fr coset = Fr::from_integer(math::convert<Int>(transform.coset));
    if (transform.is_inverse) {
      const Fr size =
          Fr::from_integer(math::convert<Int>(math::BigInt<std::uint64_t, 1>{row.size()}));
      evaluate(row, math::inverse(root));
      scale(row, math::inverse(size), math::inverse(coset));
    } else {
      scale(row, Fr::one(), coset);
      evaluate(row, root);
    }
  }

  static void scale(std::vector<Fr>& row, Fr factor, const Fr& ratio) {
    for (Fr& value : row) {
      value = value * factor;
      factor = factor * ratio;
    }
  }

  static void evaluate(std::vector<Fr>& row, const Fr& root) {
    const std::size_t half = row.size() / 2;
    if (half == 0) return;
    std::vector<Fr> parts[2];
    for (std::size_t i = 0; i < row.size(); ++i) parts[i % 2].push_back(row[i]);
    for (std::vector<Fr>& part : parts) evaluate(part, root * root);
    scale(parts[1], Fr::one(), root);
    for (std::size_t i = 0; i < half; ++i) {
      row[i] = parts[0][i] + parts[1][i];
      row[half + i] = parts[0][i] - parts[1][i];
    }
  }

  const core::Group& group_;
  core::Roots roots_;
};

/// Scalars on the host all belong to the CPU back end, so this has that one's vectors.
template <class Params>
class ReferenceField final : public core::FieldBackend {
 public:
  ReferenceField(const core::Group& group, std::unique_ptr<core::FieldBackend> cpu)
      : group_(group), cpu_(std::move(cpu)) {}

  core::KeptScalars compute(const core::VectorJob& job,
                            const core::Settings& settings) const override {
    return cpu_->compute(job, settings);
  }

  core::Room reserve(std::uint64_t bytes) const override { return cpu_->reserve(bytes); }

  codec::ScalarView copy_in(codec::ScalarView elements, std::uint8_t* to,
                            const core::Settings& settings) const override {
    return cpu_->copy_in(elements, to, settings);
  }

  void write(const core::VectorJob& job, std::uint8_t* results,
             const core::Settings& settings) const override {
    cpu_->write(job, results, settings);
  }

  std::vector<int> lengths_of(codec::ScalarView scalars,
                              const util::Sample& sample) const override {
    return cpu_->lengths_of(scalars, sample);
  }

  std::unique_ptr<core::Transformer> prepare(const core::Roots& roots,
                                             const core::Settings& /*settings*/) const override {
    constexpr std::uint64_t kCopiesOfARow =
        4;  // The result, the row, and its parts at every depth.
    require_room("a domain of size", roots.size(),
                 kCopiesOfARow * roots.size() * sizeof Params::kModulus);
    return std::make_unique<ReferenceTransformer<Params>>(group_, roots);
  }

 private:
  const core::Group& group_;
  std::unique_ptr<core::FieldBackend> cpu_;
};

}  // namespace warpmsm::host
