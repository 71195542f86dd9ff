#include "groth16/short_rows.hpp"

#include <algorithm>
#include <numeric>

namespace warpmsm::groth16 {

ShortRows::ShortRows(std::span<const io::MatrixTerm> terms, std::size_t domain,
                     std::span<const std::uint32_t> wires) {
  std::vector<std::uint32_t> places(wires.size());
  for (std::uint32_t place = 0; place < wires.size(); ++place) places[wires[place]] = place;

  // A counting sort gives row i the entries from firsts[i] to ends[i].
  struct Entry {
    std::uint32_t column, source;
  };
  const auto row_of = [&](const io::MatrixTerm& term) { return term.matrix * domain + term.row; };
  std::vector<std::uint32_t> firsts(2 * domain);
  for (const io::MatrixTerm& term : terms) ++firsts[row_of(term)];
  std::exclusive_scan(firsts.begin(), firsts.end(), firsts.begin(), 0U);
  std::vector<std::uint32_t> ends = firsts;
  std::vector<Entry> entries(terms.size());
  for (std::uint32_t i = 0; i < terms.size(); ++i)
    entries[ends[row_of(terms[i])]++] = {places[terms[i].wire], i};

  const auto append_row = [&](std::uint32_t first, std::uint32_t end) {
    for (std::uint32_t i = first; i < end; ++i) {
      columns.push_back(entries[i].column);
      sources.push_back(entries[i].source);
    }
    starts.push_back(columns.size());
  };
  for (;;) {
    const std::size_t earlier = size();
    for (std::size_t row = 0; row < firsts.size(); ++row) {
      if (ends[row] - firsts[row] <= kLongestRow) continue;
      std::uint32_t end = firsts[row];
      for (std::uint32_t run = end; run < ends[row]; run += kLongestRow) {
        const auto sum = static_cast<std::uint32_t>(wires.size() + size());
        append_row(run, std::min(run + kLongestRow, ends[row]));
        entries[end++] = {sum, kOne};
      }
      ends[row] = end;
    }
    if (size() == earlier) break;
    rounds.push_back(size() - earlier);
  }
  for (std::size_t row = 0; row < firsts.size(); ++row) append_row(firsts[row], ends[row]);
  rounds.push_back(firsts.size());
}

}  // namespace warpmsm::groth16
