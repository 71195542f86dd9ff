// Sums a Groth16 key's A points by a witness, with a slice of both on each rank.
//
//     mpirun -n 4 mpi_witness circuit.zkey witness.wtns
#include <unistd.h>

#include <cstdio>
#include <exception>
#include <string>

#include <warpmsm/mpi.hpp>

int main(int argc, char** argv) try {
  MPI_Init(&argc, &argv);
  if (argc != 3) throw std::runtime_error("usage: mpi_witness circuit.zkey witness.wtns");
  int rank = 0;
  int ranks = 0;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  const auto own_slice = [&](const auto& set) {
    const std::size_t first = set.size() * rank / ranks;
    return set.slice(first, set.size() * (rank + 1) / ranks - first);
  };
  const warpmsm::PointSet points = own_slice(warpmsm::io::read_zkey(argv[1], "a"));
  const warpmsm::ScalarSet witness = own_slice(warpmsm::io::read_wtns(argv[2]));

  warpmsm::Options options;
  options.device = warpmsm::mpi::own_device(MPI_COMM_WORLD);
  if (rank == 0 && isatty(STDERR_FILENO) != 0) {
    options.progress = [](std::size_t done, std::size_t total) {
      std::fprintf(stderr, "\r%zu of %zu terms%s", done, total, done == total ? "\n" : "");
    };
  }
  const warpmsm::Point sum =
      warpmsm::mpi::msm(MPI_COMM_WORLD, points.group(), points, witness.bytes(), options);
  if (rank == 0) {
    for (const std::uint8_t byte : sum.to_bytes()) std::printf("%02x", byte);
    std::printf("\n");
  }
  return MPI_Finalize();
} catch (const std::exception& error) {
  std::fprintf(stderr, "mpi_witness: %s\n", error.what());
  return MPI_Abort(MPI_COMM_WORLD, 1);
}
