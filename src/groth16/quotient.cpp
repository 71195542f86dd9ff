#include "groth16/quotient.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

#include "plan/ntt_planner.hpp"
#include "util/huge_pages.hpp"
#include "util/parallel.hpp"

namespace warpmsm::groth16 {
namespace {

using enum core::VectorOperation;

constexpr std::size_t kValueBytes = 32;

/// snarkjs takes its roots of unity from this, on both curves.
constexpr core::Element kNonSquare{5};

/// A room holds c, a, b, the wires, and the sums of runs, in that order. So h can take b's place,
/// and share one MSM with the wires. Before that, the witness waits where c, a and b will be.
struct Layout {
  std::size_t domain;
  std::size_t wires;

  std::size_t of_wires() const { return std::max(3 * domain, wires); }
  std::size_t of_c() const { return of_wires() - 3 * domain; }
  std::size_t of_a() const { return of_c() + domain; }
  std::size_t of_b() const { return of_a() + domain; }
};

std::uint64_t room_bytes(const ShortRows& rows, std::size_t wires) {
  const std::size_t runs = rows.size() - rows.rounds.back();
  return (Layout{rows.rounds.back() / 2, wires}.of_wires() + wires + runs) * kValueBytes;
}

codec::ScalarView view_words(std::span<const std::uint32_t> words) {
  return {reinterpret_cast<const std::uint8_t*>(words.data()), words.size(),
          codec::index_format("uint32")};
}

/// Each entry's, in Montgomery form. Reading the file's as Montgomery forms takes off one R.
util::LargeVector<std::uint8_t> coefficients_of(const core::ScalarField& field,
                                                const ShortRows& rows, codec::ScalarView stored,
                                                int threads) {
  constexpr std::size_t kEntriesInTask = 1 << 14;
  auto bytes = util::large_vector<std::uint8_t>(rows.sources.size() * kValueBytes);
  util::parallel_ranges(
      rows.sources.size(), kEntriesInTask, threads, [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i) {
          if (rows.sources[i] == ShortRows::kOne) {
            std::memcpy(&bytes[i * kValueBytes], &field.constants().radix, kValueBytes);
          } else {
            field.recode(stored.slice(rows.sources[i], 1), field.raw_format(),
                         &bytes[i * kValueBytes]);
          }
        }
      });
  return bytes;
}

}  // namespace

std::uint64_t Quotient::bytes_needed(const ShortRows& rows, std::size_t wires) {
  const plan::TwiddleTable twiddles{std::countr_zero(rows.rounds.back() / 2)};
  const std::uint64_t words = wires + rows.starts.size() + rows.columns.size();
  return room_bytes(rows, wires) + (twiddles.stored() + rows.columns.size()) * kValueBytes +
         words * sizeof(std::uint32_t);
}

Quotient::Quotient(const core::Group& group, std::unique_ptr<core::FieldBackend> backend,
                   const ShortRows& rows, codec::ScalarView coefficients,
                   std::span<const std::uint32_t> order, const core::Settings& settings)
    : field_(group.field()),
      backend_(std::move(backend)),
      rounds_(rows.rounds),
      domain_(rounds_.back() / 2),
      room_bytes_(room_bytes(rows, order.size())),
      order_(keep(view_words(order), settings)),
      starts_(keep(view_words(rows.starts), settings)),
      columns_(keep(view_words(rows.columns), settings)),
      coefficients_(keep(
          core::view_raw(field_, coefficients_of(field_, rows, coefficients, settings.threads)),
          settings)) {
  const int log = std::countr_zero(domain_);
  const auto root_of_order = [&](int bits) {
    return field_.power(kNonSquare, field_.constants().order >> bits);
  };
  // The largest domain has no odd roots, and snarkjs then shifts it by the square instead.
  coset_ = log < field_.constants().two_adicity ? root_of_order(log + 1)
                                                : field_.multiply(kNonSquare, kNonSquare);
  transformer_ = backend_->prepare({log, root_of_order(log)}, settings);
}

Quotient::Resident Quotient::keep(codec::ScalarView elements,
                                  const core::Settings& settings) const {
  const core::Room room = backend_->reserve(elements.size * elements.format.bytes);
  return {room, backend_->copy_in(elements, room.data(), settings)};
}

core::Room Quotient::reserve_room() const { return backend_->reserve(room_bytes_); }

core::KeptScalars Quotient::place_wires(codec::ScalarView witness, const core::Room& room,
                                        const core::Settings& settings) const {
  if (witness.gpu != room.gpu) witness = backend_->copy_in(witness, room.data(), settings);
  std::uint8_t* const place = room.data() + Layout{domain_, witness.size}.of_wires() * kValueBytes;
  backend_->write({kPick, witness.size, witness, order_.view}, place, settings);
  core::KeptScalars wires{
      {place, witness.size, field_.raw_format(), kValueBytes, room.gpu}, {}, {}};
  wires.lengths = backend_->lengths_of(wires.view, wires.sample());
  return wires;
}

codec::ScalarView Quotient::compute(const core::Room& room, const core::Settings& settings) const {
  const Layout layout{domain_, order_.view.size};
  const auto at = [&](std::size_t place) { return room.data() + place * kValueBytes; };
  const auto view = [&](std::size_t place, std::size_t count) {
    return codec::ScalarView{at(place), count, field_.raw_format(), kValueBytes, room.gpu};
  };
  const auto combine = [&](core::VectorOperation operation, std::size_t x, std::size_t y,
                           std::size_t result) {
    backend_->write({operation, domain_, view(x, domain_), view(y, domain_)}, at(result), settings);
  };

  std::size_t done = 0;
  for (const std::size_t& rows : rounds_) {
    const std::size_t known = layout.wires + done;
    backend_->write({kSparseRows,
                     rows,
                     view(layout.of_wires(), known),
                     coefficients_.view,
                     {starts_.words() + done, columns_.words()}},
                    at(&rows == &rounds_.back() ? layout.of_a() : layout.of_wires() + known),
                    settings);
    done += rows;
  }
  combine(kMultiply, layout.of_a(), layout.of_b(), layout.of_c());

  const core::Rows all_three{at(layout.of_c()), 3 * domain_, room.gpu.has_value()};
  for (const core::Transform& transform :
       {core::Transform{.is_inverse = true, .to_natural_order = false},
        core::Transform{.from_natural_order = false, .coset = coset_}}) {
    settings.progress.poll();
    transformer_->run_in_place(transform, all_three, settings);
  }

  combine(kMultiply, layout.of_a(), layout.of_b(), layout.of_b());
  combine(kSubtract, layout.of_b(), layout.of_c(), layout.of_b());
  return view(layout.of_b(), domain_ + layout.wires);
}

}  // namespace warpmsm::groth16
