#include "host/cpu/ntt/cpu_transformer.hpp"

#include <algorithm>
#include <cstring>

#include "host/cpu/ntt/row_reversal.hpp"
#include "host/host_field.hpp"
#include "util/parallel.hpp"
#include "util/rounding.hpp"

namespace warpmsm::host {
namespace {

/// A pass over this many values takes a few times as long as waking a thread.
constexpr std::uint64_t kValuesForAThread = 1 << 12;

/// With several tasks for each, a thread that is held up delays the others little.
constexpr std::uint64_t kTasksForAThread = 8;

using Positions = math::Eight<std::uint64_t>;

}  // namespace

/// One thread's room for a tile, with a function for each step of a pass.
class CpuTransformer::Tile {
 public:
  /// `count` is that of the values of all the rows.
  Tile(const CpuTransformer& domain, const core::Transform& transform, plan::NttPass pass,
       std::uint64_t count)
      : domain_(domain),
        arithmetic_(domain.field_.tiles()),
        transform_(transform),
        pass_(pass),
        transforms_(count >> pass.levels),
        line_bytes_(arithmetic_.line_bytes()),
        memory_(util::large_vector<CacheLine>((lines() + 2) * line_bytes_ / sizeof(CacheLine))) {
    math::Eight<const void*> places;
    places.fill(domain.root_.data());
    arithmetic_.load(root(), 1, places, 0);
  }

  /// Lanes past the last transform repeat it.
  void load(std::uint64_t number, codec::ScalarView input) {
    math::Eight<const void*> sources;
    for (int lane = 0; lane < math::kLanes; ++lane) {
      const std::uint64_t i = std::min(number * math::kLanes + lane, transforms_ - 1);
      const std::uint64_t above = i >> pass_.lowest_bit;
      firsts_[lane] =
          above << (pass_.lowest_bit + pass_.levels) | (i - (above << pass_.lowest_bit));
      sources[lane] = input[firsts_[lane]];
    }
    arithmetic_.load(line(0), lines(), sources, input.stride << pass_.lowest_bit);
  }

  void scale(const Scales& scales) {
    const std::uint64_t low_mask = (std::uint64_t{1} << scales.low_bits) - 1;
    for (std::uint64_t i = 0; i < lines(); ++i) {
      const auto position = [&](int lane) {
        return within_row(firsts_[lane] + (i << pass_.lowest_bit));
      };
      if (i == 0 || !scales.high.empty()) {
        load_factor([&](int lane) { return item(scales.low, position(lane) & low_mask); });
      }
      arithmetic_.multiply(line(i), factor());
      if (scales.high.empty()) continue;
      load_factor([&](int lane) { return item(scales.high, position(lane) >> scales.low_bits); });
      arithmetic_.multiply(line(i), factor());
    }
  }

  void run_levels() {
    for (int lane = 0; lane < math::kLanes; ++lane) {
      top_blocks_[lane] = within_row(firsts_[lane]) >> (pass_.lowest_bit + pass_.levels);
    }
    if (pass_.levels > 0) run_below(pass_.levels - 1, 0);
  }

  void store(std::uint8_t* results) {
    math::Eight<void*> places;
    for (int lane = 0; lane < math::kLanes; ++lane)
      places[lane] = results + firsts_[lane] * domain_.bytes_;
    arithmetic_.store(line(0), lines(), places, domain_.bytes_ << pass_.lowest_bit);
  }

 private:
  struct alignas(64) CacheLine {
    std::byte bytes[64];
  };

  std::uint64_t lines() const { return std::uint64_t{1} << pass_.levels; }
  std::byte* line(std::uint64_t i) {
    return reinterpret_cast<std::byte*>(memory_.data()) + i * line_bytes_;
  }
  std::byte* factor() { return line(lines()); }
  std::byte* root() { return line(lines() + 1); }

  std::uint64_t within_row(std::uint64_t position) const {
    return position & ((std::uint64_t{1} << domain_.table_.log) - 1);
  }

  const void* item(const Factors& list, std::uint64_t i) const {
    return list.data() + i * domain_.bytes_;
  }

  void load_factor(const auto& address_for_lane) {
    math::Eight<const void*> sources;
    for (int lane = 0; lane < math::kLanes; ++lane) sources[lane] = address_for_lane(lane);
    arithmetic_.load(factor(), 1, sources, 0);
  }

  /// Runs one block of the tile, and all that lie within it. Going depth first keeps the later
  /// levels in the smallest cache.
  void run_below(int level, std::uint64_t block) {
    if (transform_.from_natural_order) arithmetic_.from_natural_order(butterflies(level, block));
    if (level > 0) {
      run_below(level - 1, 2 * block);
      run_below(level - 1, 2 * block + 1);
    }
    if (!transform_.from_natural_order) arithmetic_.from_reversed_order(butterflies(level, block));
  }

  Butterflies butterflies(int level, std::uint64_t block) {
    std::byte* const lines = line(block << (level + 1));
    if (block == 0 && top_blocks_ == Positions{}) return {lines, level, nullptr, false};
    const auto in_row = [&](int lane) {
      return top_blocks_[lane] << (pass_.levels - 1 - level) | block;
    };
    const std::uint64_t stored = domain_.table_.stored();
    load_factor([&](int lane) -> const void* {
      const std::uint64_t own = in_row(lane);
      if (!transform_.is_inverse) return item(domain_.twiddles_, own & (stored - 1));
      if (own == 0) return domain_.minus_one_.data();
      return item(domain_.twiddles_, plan::TwiddleTable::mirror(own) & (stored - 1));
    });
    // A row that long has many tiles, so all the lanes lie in the same half of it.
    if (in_row(0) >= stored) arithmetic_.multiply(factor(), root());
    return {lines, level, factor(), transform_.is_inverse};
  }

  const CpuTransformer& domain_;
  const TileArithmetic& arithmetic_;
  const core::Transform& transform_;
  plan::NttPass pass_;
  std::uint64_t transforms_;
  std::size_t line_bytes_;
  util::LargeVector<CacheLine> memory_;
  /// Each lane's first position, among all the rows, and its block at the tile's top level.
  Positions firsts_{};
  Positions top_blocks_{};
};

CpuTransformer::CpuTransformer(const CpuField& field, const core::Roots& roots, int threads)
    : field_(field), bytes_(field.group().field().constants().bytes), table_{roots.log} {
  const core::ScalarField& scalars = field.group().field();
  twiddles_ = factors_of(core::BitProducts::twiddles(scalars, roots), table_.stored(), threads);
  root_ = factors_of({roots.root}, 1, 1);
  minus_one_ = factors_of({scalars.constants().order - core::Element{1}}, 1, 1);
}

CpuTransformer::Factors CpuTransformer::factors_of(const core::BitProducts& list,
                                                   std::uint64_t count, int threads) const {
  const core::ScalarField& scalars = field_.group().field();
  const auto operand = list.operand(scalars, field_.tile_radix());
  Factors factors = util::large_vector<std::uint8_t>(count * bytes_);
  field_.write({core::VectorOperation::kProductsByBits, count, core::view_raw(scalars, operand)},
               factors.data(), {.threads = threads});
  return factors;
}

std::optional<CpuTransformer::Scales> CpuTransformer::scales_for(
    const core::Transform& transform) const {
  const auto list = core::BitProducts::scales(field_.group().field(), table_.log, transform);
  if (!list) return std::nullopt;
  const auto [low, high] = list->halves();
  return Scales{factors_of(low, low.size(), 1),
                high.factors.empty() ? Factors{} : factors_of(high, high.size(), 1),
                static_cast<int>(low.factors.size())};
}

void CpuTransformer::write(const core::Transform& transform, codec::ScalarView input,
                           std::uint8_t* results, int threads) const {
  const std::uint64_t count = input.size;
  threads = static_cast<int>(std::clamp<std::uint64_t>(count / kValuesForAThread, 1, threads));
  const std::optional<Scales> scales = scales_for(transform);
  const auto passes =
      plan::plan_cpu_ntt(table_.log, count >> table_.log, transform.from_natural_order);
  for (const plan::NttPass& pass : passes) {
    const bool scales_first = scales && !transform.is_inverse && &pass == &passes.front();
    const bool scales_last = scales && transform.is_inverse && &pass == &passes.back();
    const std::uint64_t tiles = util::divide_up(count >> pass.levels, math::kLanes);
    const std::uint64_t in_task =
        threads == 1 ? tiles : util::divide_up(tiles, kTasksForAThread * threads);
    util::parallel_ranges(tiles, in_task, threads, [&](std::size_t begin, std::size_t end) {
      Tile tile(*this, transform, pass, count);
      for (std::size_t number = begin; number < end; ++number) {
        tile.load(number, input);
        if (scales_first) tile.scale(*scales);
        tile.run_levels();
        if (scales_last) tile.scale(*scales);
        tile.store(results);
      }
    });
    input = {results, count, input.format};
  }
  if (transform.permutes()) reverse_rows(results, count, table_.log, bytes_, threads);
}

core::KeptScalars CpuTransformer::run(const core::Transform& transform, codec::ScalarView input,
                                      std::uint64_t count, const core::Settings& settings) const {
  const core::ScalarField& scalars = field_.group().field();
  const codec::ScalarFormat format = core::format_after_transform(scalars, input.format);
  return make_scalars(count, format, [&](std::uint8_t* results) {
    if (input.format != format || input.size < count) {
      input.format.montgomery = false;  // So that they are copied as they are.
      util::parallel_ranges(input.size, kValuesForAThread, settings.threads,
                            [&](std::size_t begin, std::size_t end) {
                              scalars.recode(input.slice(begin, end - begin), scalars.raw_format(),
                                             results + begin * bytes_);
                            });
      std::memset(results + input.size * bytes_, 0, (count - input.size) * bytes_);
      input = {results, count, format};
    }
    write(transform, input, results, settings.threads);
  });
}

void CpuTransformer::run_in_place(const core::Transform& transform, const core::Rows& rows,
                                  const core::Settings& settings) const {
  write(transform, {rows.data, rows.count, field_.group().field().raw_format()}, rows.data,
        settings.threads);
}

}  // namespace warpmsm::host
