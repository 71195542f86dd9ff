// The C++ runner, which also drives the GPU. runners.py describes what it reads and answers.
#include <dlfcn.h>

#include <ctime>
#include <fstream>
#include <iostream>
#include <map>
#include <sstream>
#include <warpmsm/warpmsm.hpp>

namespace {

using namespace warpmsm;
using Buffer = std::vector<std::uint8_t>;
using Words = std::vector<std::uint32_t>;
using Request = std::map<std::string, std::string>;

constexpr std::string_view kCompressed = "arkworks_compressed";

template <class Vector = Buffer>
Vector read(const char* name) {
  const std::size_t bytes = std::filesystem::file_size(name);
  Vector items(bytes / sizeof(typename Vector::value_type));
  std::ifstream(name, std::ios::binary)
      .read(reinterpret_cast<char*>(items.data()), static_cast<std::streamsize>(bytes));
  return items;
}

/// The results of `function` on 0 to count - 1.
auto each(std::size_t count, const auto& function) {
  std::vector<decltype(function(0))> results;
  results.reserve(count);
  for (std::size_t i = 0; i < count; ++i) results.push_back(function(i));
  return results;
}

std::vector<Bytes> split(const Buffer& buffer, std::size_t bytes) {
  return each(buffer.size() / bytes, [&](auto i) { return Bytes(&buffer[i * bytes], bytes); });
}

class Cell {
 public:
  explicit Cell(const Request& request) : call_(request.at("call")), group_(request.at("group")) {
    options_.device = request.at("device");
    options_.threads = 1;
    if (call_ != "mul") options_.method = "integer";  // No race may decide a count.
    options_.validate = request.at("validate");
    if (request.at("precompute") != "1") options_.precompute = request.at("precompute");
    domain_size_ = std::stoul(request.at("size"));
    ntt_.coset = {static_cast<std::uint8_t>(std::stoi(request.at("coset")))};
    ntt_.output_order = request.at("order");
  }

  void run() {
    if (call_.starts_with("point_")) return run_on_points();
    if (call_.starts_with("scalars")) return run_on_scalars();
    if (call_.find("ntt") != std::string::npos || call_ == "elements") return run_on_domain();
    if (call_ == "msm") return serve([&] { return msm(group_, points_, scalars_, options_); });
    if (call_ == "bases") return serve([&] { return Bases(group_, points_, options_); });
    if (call_ == "domain") return serve([&] { return new_domain(); });
    if (call_ == "prover") return serve([&] { return Groth16Prover("zkey", options_); });
    if (call_ == "encode") return serve([&] { return point_set().to_bytes(kCompressed); });

    const PointSet compressed(group_, compressed_, kCompressed);
    if (call_ == "decode") return serve([&] { return compressed.to_bytes(); });
    if (call_ == "bases_compressed")
      return serve([&] { return Bases(group_, compressed, options_); });
    if (call_ == "mul") {
      if (!others_.empty()) options_.plus = others_;
      return serve([&] { return mul(group_, points_, scalars_, options_); });
    }
    if (call_ == "prove") {
      const Groth16Prover prover("zkey", options_);
      return serve([&] { return prove(prover); });
    }
    run_on_bases();
  }

 private:
  void run_on_bases() {
    const Bases bases(group_, points_, options_);
    const Bytes small(indices_.data(), 4 * indices_.size());
    if (call_ == "resident") return serve([&] { return bases.msm(scalars_); });
    if (call_ == "resident_uint32") return serve([&] { return bases.msm(small, 0, "uint32"); });
    if (call_ == "submit") return serve([&] { return bases.submit(scalars_).result(); });
    if (call_ == "indexed") return serve([&] { return bases.msm_indexed(scalars_, indices_); });
    if (call_ == "save") return serve([&] { return save(bases); });
    if (call_ == "load")
      return serve([&, path = save(bases)] { return Bases::load(path, options_); });

    std::vector<Bytes> rows;
    std::vector<Indices> lists;
    std::vector<std::size_t> offsets;
    const std::size_t bytes = scalar_bytes(group_);
    for (std::size_t i = 0, at = 0; i < rows_.size(); at += rows_[i + 1], i += 2) {
      offsets.push_back(rows_[i]);
      if (indices_.empty()) rows.emplace_back(scalars_.data() + at * bytes, rows_[i + 1] * bytes);
      if (!indices_.empty()) lists.emplace_back(indices_.data() + at, rows_[i + 1]);
    }
    if (call_ == "batch") return serve([&] { return bases.msm_batch(rows, offsets); });
    if (call_ == "index_rows") return serve([&] { return bases.msm_batch_indexed({}, lists); });
    decline();
  }

  void run_on_points() {
    if (options_.device != "cpu") return decline();
    const auto decode = [&](const Buffer& buffer) {
      const auto parts = split(buffer, point_bytes(group_));
      return each(parts.size(), [&](auto i) { return Point::from_bytes(group_, parts[i]); });
    };
    const std::vector<Point> p = decode(points_), q = decode(others_);
    const auto k = split(scalars_, scalar_bytes(group_));
    const auto encoded = split(compressed_, point_bytes(group_, kCompressed));
    const auto serve_each = [&](const auto& function) {
      serve([&] { return each(std::max(p.size(), encoded.size()), function); });
    };
    if (call_ == "point_add") return serve_each([&](auto i) { return p[i] + q[i]; });
    if (call_ == "point_subtract") return serve_each([&](auto i) { return p[i] - q[i]; });
    if (call_ == "point_negate") return serve_each([&](auto i) { return -p[i]; });
    if (call_ == "point_equal")
      return serve_each([&](auto i) -> std::uint8_t { return p[i] == q[i]; });
    if (call_ == "point_times") return serve_each([&](auto i) { return p[i].times(k[i]); });
    if (call_ == "point_encode")
      return serve_each([&](auto i) { return p[i].to_bytes(kCompressed); });
    if (call_ != "point_decode") return decline();
    serve_each([&](auto i) { return Point::from_bytes(group_, encoded[i], kCompressed); });
  }

  void run_on_scalars() {
    const Scalars a(group_, scalars_, options_), b(group_, others_, options_);
    if (call_ == "scalars") return serve([&] { return Scalars(group_, scalars_, options_); });
    if (call_ == "scalars_to_bytes") return serve([&] { return a.to_bytes(); });
    if (call_ == "scalars_add") return serve([&] { return a + b; });
    if (call_ == "scalars_multiply") return serve([&] { return a * b; });
    if (call_ == "scalars_negate") return serve([&] { return -a; });
    if (call_ == "scalars_inverse") return serve([&] { return a.inverse(); });
    if (call_ == "scalars_sum") return serve([&] { return a.sum(); });
    if (call_ == "scalars_pick") return serve([&] { return a.pick(indices_); });
    decline();
  }

  void run_on_domain() {
    const Domain domain = new_domain();
    if (call_ == "elements") return serve([&] { return domain.elements(); });
    if (call_ == "ntt") return serve([&] { return domain.ntt(scalars_, ntt_); });
    if (call_ == "intt") return serve([&] { return domain.intt(scalars_, ntt_); });
    if (call_ == "ntt_points") return serve([&] { return domain.ntt_points(point_set()); });
    if (call_ == "intt_points") return serve([&] { return domain.intt_points(point_set()); });
    if (call_ != "ntt_in_place") return decline();
    const std::size_t count = scalars_.size() / scalar_bytes(group_);
    serve([&] {
      Buffer values = scalars_;
      domain.ntt_in_place({values.data(), count}, ntt_);
      return values;
    });
  }

  static void decline() { std::cout << "absent\n"; }

  void serve(const auto& work) const {
    if (options_.device != "cpu") work();  // A GPU tests itself on first use, which must not count.
    std::cout << "ready\n";
    std::optional<decltype(work())> result;
    for (std::string line; std::getline(std::cin, line) && line != "0";) {
      switch_profiler("cudaProfilerStart");
      const std::clock_t start = std::clock();
      for (int left = std::stoi(line); left > 0; --left) result = work();
      std::cout << static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC << '\n';
      switch_profiler("cudaProfilerStop");
    }
    if (!result) return;
    const Buffer bytes = encode(*result);
    std::ofstream("result", std::ios::binary)
        .write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes));
    std::cout << "done\n";
  }

  /// The functions are looked up, so that this builds without CUDA.
  void switch_profiler(const char* name) const {
    if (options_.device != "cpu") reinterpret_cast<int (*)()>(dlsym(RTLD_DEFAULT, name))();
  }

  PointSet point_set() const { return {group_, points_}; }
  Buffer prove(const Groth16Prover& prover) const {
    return prover.prove(io::parse_wtns(wtns_)).public_values;
  }
  Domain new_domain() const {
    return {group_, domain_size_, {.device = options_.device, .threads = 1}};
  }
  static std::filesystem::path save(const Bases& bases) {
    bases.save("table");
    return "table";
  }

  // What has no bytes of its own is put to use.
  Buffer encode(const Bases& bases) const { return encode(bases.msm(scalars_)); }
  Buffer encode(const std::filesystem::path& path) const {
    return encode(Bases::load(path, options_));
  }
  Buffer encode(const Domain& domain) const { return encode(domain.ntt(scalars_)); }
  Buffer encode(const Groth16Prover& prover) const { return prove(prover); }
  static Buffer encode(const Buffer& bytes) { return bytes; }
  static Buffer encode(const Point& point) { return point.to_bytes(); }
  static Buffer encode(const PointSet& points) { return points.to_bytes(); }
  static Buffer encode(const Scalars& scalars) { return scalars.to_bytes(); }
  template <class Item>
  static Buffer encode(const std::vector<Item>& items) {
    Buffer all;
    for (const Item& item : items) {
      const Buffer bytes = encode(item);
      all.insert(all.end(), bytes.begin(), bytes.end());
    }
    return all;
  }

  std::string call_, group_;
  Options options_;
  NttOptions ntt_;
  std::size_t domain_size_;
  Buffer points_ = read("points"), scalars_ = read("scalars"), others_ = read("others");
  Buffer compressed_ = read("compressed"), wtns_ = read("wtns");
  Words indices_ = read<Words>("indices"), rows_ = read<Words>("rows");
};

}  // namespace

int main() try {
  // Reading a line flushes the answer before it.
  for (std::string line; std::getline(std::cin, line);) {
    Request request;
    std::istringstream words(line);
    for (std::string key, value; std::getline(words >> std::ws, key, '=') && words >> value;) {
      request[key] = value;
    }
    Cell(request).run();
  }
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
