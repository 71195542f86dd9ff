// Prints the EIP-4844 commitment of each blob.
//
//     kzg_commit DEVICE trusted_setup.txt BLOB...
#include <cstdio>
#include <exception>
#include <fstream>
#include <iterator>
#include <stdexcept>
#include <string>
#include <vector>

#include <warpmsm/warpmsm.hpp>

namespace {

constexpr int kLogTerms = 12;
constexpr std::size_t kScalarBytes = 32;

std::size_t reverse_bits(std::size_t index) {
  std::size_t reversed = 0;
  for (int bit = 0; bit < kLogTerms; ++bit) reversed = reversed << 1 | (index >> bit & 1);
  return reversed;
}

/// A blob lists its polynomial's values in bit-reversed order; the setup is in natural order.
/// The protocol also requires each value to be below r.
warpmsm::Scalars read_values(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  const std::string blob(std::istreambuf_iterator<char>(file), {});
  if (blob.size() != kScalarBytes << kLogTerms) throw std::runtime_error(path + " is not a blob");
  warpmsm::Options options;
  options.device = "cpu";
  options.scalar_format = "big_endian";
  options.canonical = true;
  const warpmsm::Scalars values("bls12_381_g1", blob, options);
  std::vector<std::size_t> order(values.size());
  for (std::size_t i = 0; i < order.size(); ++i) order[i] = reverse_bits(i);
  return values.pick(order);
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc < 4) throw std::runtime_error("usage: kzg_commit DEVICE trusted_setup.txt BLOB...");

  warpmsm::Options options;
  options.device = argv[1];
  const warpmsm::Bases setup("bls12_381_g1", warpmsm::io::read_kzg_setup(argv[2]), options);

  for (int i = 3; i < argc; ++i) {
    const warpmsm::Point commitment = setup.msm(read_values(argv[i]));
    for (const std::uint8_t byte : commitment.to_bytes("zcash_compressed")) {
      std::printf("%02x", byte);
    }
    std::printf("\n");
  }
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "kzg_commit: %s\n", error.what());
  return 1;
}
