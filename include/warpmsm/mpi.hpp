// MSMs over several machines. Each rank passes its own slice, and every rank gets the sum.
//
// Every call is collective: all the ranks of the communicator must make it. A rank that fails
// throws its own error, and the others throw one of that kind, which names the rank. The
// communicator stays usable. All of this is in the header, so it works with whatever MPI the
// program uses.
#pragma once

#include <mpi.h>

#include <algorithm>
#include <climits>
#include <cstddef>
#include <exception>
#include <filesystem>
#include <string>
#include <system_error>
#include <utility>
#include <vector>

#include "warpmsm/warpmsm.hpp"

namespace warpmsm::detail {

/// What one rank tells the others.
struct Report {
  enum Outcome : char { kDone, kBadInput, kOutOfMemory, kDeviceError, kFileError, kOtherError };

  Outcome outcome = kDone;
  /// The error's message; or else a description of the data, on which all ranks must agree.
  std::string text{};
  /// The sums, or a file error's number.
  std::string data{};

  static Report of_current_error() {
    try {
      throw;
    } catch (const std::invalid_argument& error) {
      return {kBadInput, error.what()};
    } catch (const std::bad_alloc& error) {
      return {kOutOfMemory, error.what()};
    } catch (const DeviceError& error) {
      return {kDeviceError, error.what()};
    } catch (const std::filesystem::filesystem_error& error) {
      return {kFileError, error.what(), std::to_string(error.code().value())};
    } catch (const std::exception& error) {
      return {kOtherError, error.what()};
    } catch (...) {
      return {kOtherError, "the call was cancelled"};
    }
  }

  void throw_if_failed(std::size_t rank) const {
    const std::string message = "rank " + std::to_string(rank) + ": " + text;
    if (outcome == kBadInput) throw std::invalid_argument(message);
    if (outcome == kOutOfMemory) throw OutOfMemory(message);
    if (outcome == kDeviceError) throw DeviceError(message);
    if (outcome == kFileError) {
      throw std::filesystem::filesystem_error(message, {std::stoi(data), std::generic_category()});
    }
    if (outcome == kOtherError) throw std::runtime_error(message);
  }
};

inline std::vector<Report> exchange(MPI_Comm comm, const Report& own) {
  const auto check = [](int status) {
    if (status != MPI_SUCCESS) throw std::runtime_error("MPI could not gather the ranks' results");
  };
  const std::string message = static_cast<char>(own.outcome) + own.text + '\0' + own.data;
  const auto size = static_cast<int>(std::min<std::size_t>(message.size(), INT_MAX));
  int ranks = 0;
  check(MPI_Comm_size(comm, &ranks));
  std::vector<int> sizes(ranks);
  check(MPI_Allgather(&size, 1, MPI_INT, sizes.data(), 1, MPI_INT, comm));
  std::vector<int> starts(ranks + 1);
  for (int rank = 0; rank < ranks; ++rank) {
    if (sizes[rank] >= INT_MAX - starts[rank]) {
      throw std::invalid_argument("the ranks' sums take 2 GiB or more: pass fewer rows at a time");
    }
    starts[rank + 1] = starts[rank] + sizes[rank];
  }
  std::string all(starts.back(), '\0');
  check(MPI_Allgatherv(message.data(), size, MPI_BYTE, all.data(), sizes.data(), starts.data(),
                       MPI_BYTE, comm));

  std::vector<Report> reports;
  for (int rank = 0; rank < ranks; ++rank) {
    const std::string part = all.substr(starts[rank] + 1, sizes[rank] - 1);
    const std::size_t end = part.find('\0');
    reports.push_back({static_cast<Report::Outcome>(all[starts[rank]]), part.substr(0, end),
                       part.substr(end + 1)});
  }
  return reports;
}

/// Every rank's report, if `work` made one on all of them and they agree.
template <class Work>
std::vector<Report> gather(MPI_Comm comm, const Work& work) {
  Report own;
  try {
    own = work();
  } catch (...) {
    exchange(comm, Report::of_current_error());
    throw;
  }
  std::vector<Report> reports = exchange(comm, own);
  for (std::size_t rank = 0; rank < reports.size(); ++rank) reports[rank].throw_if_failed(rank);
  for (std::size_t rank = 1; rank < reports.size(); ++rank) {
    if (reports[rank].text == reports[0].text) continue;
    throw std::invalid_argument("rank 0 has " + reports[0].text + ", but rank " +
                                std::to_string(rank) + " has " + reports[rank].text);
  }
  return reports;
}

/// Adds the ranks' lists of points, row by row.
template <class Compute>
std::vector<Point> sums(MPI_Comm comm, const Compute& compute) {
  std::vector<Point> totals;
  const std::vector<Report> reports = gather(comm, [&] {
    totals = compute();
    Report report{Report::kDone, std::to_string(totals.size()) + " sums"};
    if (!totals.empty()) report.text += " in " + totals.front().group();
    for (const Point& point : totals) {
      const std::vector<std::uint8_t> raw = point.to_bytes();
      report.data.append(raw.begin(), raw.end());
    }
    return report;
  });
  for (std::size_t row = 0; row < totals.size(); ++row) {
    const std::size_t size = reports.front().data.size() / totals.size();
    for (const Report& report : reports) {
      // Each rank has tested its own points.
      const Point part = Point::from_bytes(totals[row].group(), {&report.data[row * size], size},
                                           "raw", "on_curve");
      totals[row] = &report == &reports.front() ? part : totals[row] + part;
    }
  }
  return totals;
}

}  // namespace warpmsm::detail

namespace warpmsm::mpi {

/// A value for `Options::device` that gives each of a machine's ranks a GPU of its own, as far as
/// they go round. It is "cpu" where there is none.
inline std::string own_device(MPI_Comm comm) {
  MPI_Comm machine = MPI_COMM_NULL;
  int rank = 0;
  if (MPI_Comm_split_type(comm, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine) != MPI_SUCCESS) {
    throw std::runtime_error("MPI could not find the ranks of this machine");
  }
  MPI_Comm_rank(machine, &rank);
  MPI_Comm_free(&machine);
  const std::vector<Gpu> gpus = describe_machine().gpus;
  return gpus.empty() ? "cpu" : gpus[rank % gpus.size()].device;
}

/// The sum of every rank's warpmsm::msm. `points` are Bytes or a PointSet.
template <class Points = Bytes>
Point msm(MPI_Comm comm, std::string_view group, const Points& points, Bytes scalars,
          const Options& options = {}) {
  const auto compute = [&] { return std::vector{warpmsm::msm(group, points, scalars, options)}; };
  return detail::sums(comm, compute).front();
}

/// Bases of which each rank holds a slice. Scalars and offsets are for that slice. The communicator
/// must outlive them.
class Bases {
 public:
  template <class Points = Bytes>
  Bases(MPI_Comm comm, std::string_view group, const Points& points, const Options& options = {})
      : comm_(comm), local_(on_all(comm, [&] { return warpmsm::Bases(group, points, options); })) {}

  /// Each rank reads what its `local().save` wrote.
  static Bases load(MPI_Comm comm, const std::filesystem::path& path, const Options& options = {}) {
    return {comm, on_all(comm, [&] { return warpmsm::Bases::load(path, options); })};
  }

  Point msm(Bytes scalars, std::size_t offset = 0, std::string_view scalar_format = {}) const {
    const auto compute = [&] { return std::vector{local_.msm(scalars, offset, scalar_format)}; };
    return detail::sums(comm_, compute).front();
  }

  /// Every rank passes the same number of rows.
  std::vector<Point> msm_batch(const std::vector<Bytes>& rows,
                               const std::vector<std::size_t>& offsets = {},
                               std::string_view scalar_format = {}) const {
    return detail::sums(comm_, [&] { return local_.msm_batch(rows, offsets, scalar_format); });
  }

  /// This rank's slice. Its calls are not collective.
  warpmsm::Bases local() const { return local_; }

 private:
  Bases(MPI_Comm comm, warpmsm::Bases local) : comm_(comm), local_(std::move(local)) {}

  template <class Make>
  static warpmsm::Bases on_all(MPI_Comm comm, const Make& make) {
    std::vector<warpmsm::Bases> made;
    detail::gather(comm, [&] {
      made.push_back(make());
      return detail::Report{detail::Report::kDone, "bases of " + made.front().group()};
    });
    return made.front();
  }

  MPI_Comm comm_;
  warpmsm::Bases local_;
};

}  // namespace warpmsm::mpi
