#include "core/table.hpp"

#include <algorithm>
#include <utility>

namespace warpmsm::core {

Table::Table(const math::GroupInfo& group, const Backend& backend, codec::PointView bases,
             codec::Validation validation, plan::TableRequest request, const Settings& settings)
    : group_(group), size_(bases.size), validation_(validation) {
  if (request.wants_table()) recoding_ = backend.plan_table(size_, request, settings);
  bases_ = backend.import({bases, validation, recoding_}, settings);
}

Table::Table(const math::GroupInfo& group, const Backend& backend, const Source& source,
             const Settings& settings)
    : group_(group),
      size_(source.bases()),
      validation_(source.assured()),
      recoding_(source.table),
      bases_(backend.import(source, settings)) {}

Sums Table::msm(std::span<const Row> rows, const Settings& settings) const {
  Sums results(rows.size());
  // A back end takes rows of one format at a time. Nearly every batch has only one.
  for (std::size_t first = 0; first < rows.size(); ++first) {
    if (rows[first].scalars.size == 0) results[first] = group_.identity();
    if (!results[first].empty()) continue;
    std::vector<Row> alike;
    std::vector<std::size_t> places;
    alike.reserve(rows.size() - first);
    for (std::size_t i = first; i < rows.size(); ++i) {
      if (rows[i].scalars.size == 0 || rows[i].scalars.format != rows[first].scalars.format)
        continue;
      alike.push_back(rows[i]);
      places.push_back(i);
    }
    Settings share = settings;
    share.progress = settings.progress.part(terms_in(alike), terms_in(rows));
    Sums sums = bases_->msm(alike, share);
    for (std::size_t i = 0; i < sums.size(); ++i) results[places[i]] = std::move(sums[i]);
  }
  return results;
}

Pending Table::submit(const Row& row, const Settings& settings) const {
  if (row.scalars.size == 0) return {[] { return true; }, [this] { return group_.identity(); }};
  return bases_->submit(row, settings);
}

void Table::export_points(const Writer& write, const util::Progress& progress) const {
  constexpr std::size_t kPointsAtOnce = 4096;
  std::vector<std::uint8_t> raw;
  for (std::size_t first = 0; first < stored_points(); first += kPointsAtOnce) {
    const std::size_t count = std::min(kPointsAtOnce, stored_points() - first);
    raw.resize(count * group_.raw_point_bytes());
    bases_->export_points(first, count, raw.data());
    write(raw);
    progress.advance(count, stored_points());
  }
}

}  // namespace warpmsm::core
