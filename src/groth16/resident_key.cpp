#include "groth16/resident_key.hpp"

#include "api/input/arguments.hpp"
#include "cuda/host_copies.hpp"
#include "plan/scalars/subsets.hpp"
#include "util/text.hpp"
#include "util/thread_pool.hpp"

namespace warpmsm::groth16 {
namespace {

void require_within_limits(const io::Groth16Key& key) {
  const core::Group& group = api::find_group(key.a.group).group;
  const std::uint64_t most_rows = std::uint64_t{1} << group.field().constants().two_adicity;
  if (key.h.size() > most_rows) {
    util::refuse("the key has a domain of ", key.h.size(), ", and its curve allows ", most_rows);
  }
  if (key.a.size() > kMostWiresOrTerms || key.terms.size() > kMostWiresOrTerms) {
    util::refuse("the key has ", key.a.size(), " wires and ", key.terms.size(),
                 " terms, and the limit of each is 2^31");
  }
}

/// A GPU must run them while it still has room. Importing a list that is long enough to be tested
/// by subsets takes them all.
void run_self_tests(const io::Groth16Key& key, const std::string& device, core::Settings settings) {
  settings.progress = {};
  for (const io::Points& kind : {key.a, key.b2}) {
    const api::GroupEntry& group = api::find_group(kind.group);
    const std::vector<std::uint8_t> zeros((plan::kMaxPointsTestedSingly + 1) * kind.bytes_each);
    api::open_backend(group, device, 0)
        ->import({api::view_points(group.info(), zeros, "raw"), codec::Validation::kSubgroup},
                 settings);
  }
}

FixedPoints fixed_points_of(const io::Groth16Key& key) {
  return {read_fixed_point(key.alpha_g1, "alpha_g1"), read_fixed_point(key.beta_g2, "beta_g2"),
          read_fixed_point(key.gamma_g2, "gamma_g2"), read_fixed_point(key.delta_g1, "delta_g1"),
          read_fixed_point(key.delta_g2, "delta_g2")};
}

/// Whether the CPU's quotient would lose less time without one of its threads than a draft takes.
bool can_spare_a_thread(std::size_t domain, std::uint64_t threads) {
  constexpr std::size_t kRowsInTimeOfDraft = 4096;
  return domain < kRowsInTimeOfDraft * threads * (threads - 1);
}

}  // namespace

std::shared_ptr<const ResidentKey> ResidentKey::load(const io::Groth16Key& key,
                                                     const core::Backend& backend,
                                                     const Options& options,
                                                     const core::Settings& settings) {
  require_within_limits(key);
  const bool is_on_gpu = backend.device().starts_with("cuda");
  if (is_on_gpu) run_self_tests(key, backend.device(), settings);
  const WireOrder order(key.a, key.b2);
  const ShortRows rows(key.terms, key.h.size(), order.wires);
  const std::uint64_t taken = Quotient::bytes_needed(rows, order.wires.size());
  const auto make = [&](std::uint64_t left) {
    return std::shared_ptr<const ResidentKey>(
        new ResidentKey(key, order, rows, backend, options, settings, left));
  };
  if (!is_on_gpu) return make(plan::kNoLimit);

  const std::uint64_t budget = std::min(backend.free_bytes(), settings.memory_limit);
  try {
    if (taken < budget) return make(budget - taken);
  } catch (const OutOfMemory& error) {
    // The tables would quote their own share as the limit.
    if (!std::string_view(error.what()).starts_with("the job needs")) throw;
  }
  throw OutOfMemory(util::concat(
      "the key's matrices and one proof's scalars take ", taken, " bytes of GPU memory, and ",
      budget == settings.memory_limit ? "memory_limit is " : "the GPU has room for only ", budget,
      ", which leaves too little for its MSMs"));
}

ResidentKey::ResidentKey(const io::Groth16Key& key, const WireOrder& order, const ShortRows& rows,
                         const core::Backend& backend, const Options& options,
                         const core::Settings& settings, std::uint64_t left_for_tables)
    : gpu_(backend.gpu()),
      start_of_b_(order.start_of_b),
      limit_for_tables_(settings.memory_limit == plan::kNoLimit ? plan::kNoLimit : left_for_tables),
      finisher_(Finisher::make(key.a.group, fixed_points_of(key))),
      quotient_(api::find_group(key.a.group).group, backend.open_field(), rows, key.coefficients,
                order.wires, settings),
      rooms_(quotient_),
      tables_(key, order, backend.device(), options, settings, left_for_tables) {}

std::optional<ProofPoints> ResidentKey::prove(codec::ScalarView witness,
                                              codec::ScalarView known_wires,
                                              core::Settings settings) const {
  const std::size_t terms = tables_.a->size() + tables_.b->size() + tables_.h_and_c->size();
  const auto for_msm = [&, whole = settings](const core::Table& table) {
    core::Settings share = whole;
    share.memory_limit = tables_.share_of(table, limit_for_tables_);
    share.progress = whole.progress.part(table.size(), terms);
    return share;
  };
  settings.progress = settings.progress.part(0, 1);

  std::unique_ptr<const Draft> draft;
  const math::RawPoint sum_for_c = rooms_.with_room(settings.progress, [&](const core::Room& room) {
    cuda::HostCopies copies(gpu_);  // Several GPUs read their scalars from the host.
    const core::KeptScalars wires = quotient_.place_wires(witness, room, settings);

    // One GPU only queues these two. Any other device is busy until they are done.
    const auto start = [&](const core::Table& table, std::size_t first) -> core::Pending {
      const codec::ScalarView part = wires.view.slice(first, table.size());
      const core::Row row{.scalars = part.size != 0 ? copies.make_readable(part) : part,
                          .known_lengths = wires.lengths_of(part)};
      if (gpu_) return table.submit(row, for_msm(table));
      return {{}, [sum = table.msm({&row, 1}, for_msm(table)).front()] { return sum; }};
    };
    const core::Pending sum_for_a = start(*tables_.a, 0);
    const core::Pending sum_for_b = start(*tables_.b, start_of_b_);
    const core::Row of_known{known_wires};
    const math::RawPoint public_sum =
        tables_.public_wires->msm({&of_known, 1}, {.threads = settings.threads}).front();

    // The draft takes one thread about a millisecond, so it runs beside the rest where that pays.
    const auto make_draft = [&] {
      draft = finisher_->begin(sum_for_a.get(), sum_for_b.get(), public_sum);
    };
    const std::size_t domain = tables_.h_and_c->size() - witness.size;
    auto beside = can_spare_a_thread(room.gpu ? 0 : domain, settings.threads)
                      ? util::BackgroundTask::start(make_draft)
                      : std::nullopt;
    settings.threads -= beside ? 1 : 0;
    const core::Row last{copies.make_readable(quotient_.compute(room, settings))};
    math::RawPoint sum = tables_.h_and_c->msm({&last, 1}, for_msm(*tables_.h_and_c)).front();
    beside ? beside->rethrow() : make_draft();
    return sum;
  });
  return draft->finish(sum_for_c);
}

}  // namespace warpmsm::groth16
