// The public prover, which checks what it is given.
#include <algorithm>

#include "api/access.hpp"
#include "api/input/arguments.hpp"
#include "cuda/host_copies.hpp"
#include "groth16/resident_key.hpp"
#include "io/files.hpp"
#include "util/forks.hpp"
#include "util/warnings.hpp"
#include "warpmsm/groth16.hpp"

namespace warpmsm {
namespace {

const api::GroupEntry& group_of_key(std::string_view name) {
  if (std::ranges::count(api::all_groups(), name, &api::GroupEntry::name) == 0) {
    util::refuse("the key needs the group ", name, ", and warpmsm was built without it");
  }
  return api::find_group(name);
}

/// Options are not the key's fault, so these errors come before its name is put to any.
core::Settings checked_settings(const Options& options) {
  if (!options.point_format.empty()) util::refuse("a key takes no point format");
  api::refuse_plus(options);
  api::refuse_row_length(options);
  codec::validation(options.validate);
  api::table_request(options);
  return api::settings_from(options);
}

}  // namespace

struct Groth16Prover::State {
  /// naming(work) runs whatever may find a fault in the file.
  template <class Naming>
  State(io::ByteSpan file, const Options& options, const Naming& naming)
      : settings(checked_settings(options)),
        scalar_format(options.scalar_format),
        progress(options.progress) {
    const io::Groth16Key key = naming([&] { return io::groth16_key(file); });
    g1 = &group_of_key(key.a.group);
    g2 = &group_of_key(key.b2.group);
    group = g1->name;
    codec::scalar_format(g1->info(), scalar_format);
    wires = key.a.size();
    known_wires = key.ic.size();
    terms = wires + key.h.size();

    util::ProgressTracker tracker(progress, terms);
    const auto load_on = [&](std::string_view wanted) {
      const auto backend = api::open_backend(*g1, wanted, terms);
      device = backend->device();
      gpu = backend->gpu();
      resident.replace(naming(
          [&] { return groth16::ResidentKey::load(key, *backend, options, watching(tracker)); }));
    };
    try {
      load_on(options.device);
    } catch (const OutOfMemory& error) {
      if (options.device != "auto" || !gpu) throw;
      util::warn(util::concat("device=\"auto\" takes the CPU: ", error.what()));
      load_on("cpu");
    }
    tracker.finish();
  }

  core::Settings watching(util::ProgressTracker& tracker) const {
    core::Settings watched = settings;
    watched.progress = tracker.progress();
    return watched;
  }

  /// The constant 1, and then the public values, as raw scalars.
  std::vector<std::uint8_t> read_known_wires(codec::ScalarView witness) const {
    const core::ScalarField& field = g1->group.field();
    std::vector<std::uint8_t> raw(known_wires * field.constants().bytes);
    cuda::HostCopies copies(std::nullopt);
    field.recode(copies.make_readable(witness.slice(0, known_wires)), field.raw_format(),
                 raw.data());
    if (math::load<math::Integer<8>>(raw.data()) != math::Integer<8>{1}) {
      util::refuse("the witness does not begin with the constant 1");
    }
    return raw;
  }

  [[noreturn]] void refuse_invalid_proof() const {
    util::refuse(
        "the proof fails the key's verifying equation. Either the witness breaks a constraint or "
        "is for another circuit, or the key is damaged, or ",
        device.starts_with("cuda") ? "the GPU computes wrongly: see `warpmsm check`"
                                   : "the machine computes wrongly");
  }

  core::Settings settings;
  std::string scalar_format;
  util::ProgressCallback progress;
  const api::GroupEntry* g1 = nullptr;
  const api::GroupEntry* g2 = nullptr;
  std::string group;
  std::string device;
  std::optional<int> gpu;
  std::size_t wires = 0;
  std::size_t known_wires = 0;
  /// What progress counts: the wires, and the rows of the domain.
  std::size_t terms = 0;
  util::SharedValue<groth16::ResidentKey> resident;  // Null once closed.
};

Groth16Prover::Groth16Prover(std::shared_ptr<State> state) : state_(std::move(state)) {}

Groth16Prover::Groth16Prover(const std::filesystem::path& zkey, const Options& options)
    : state_(
          std::make_shared<State>(io::map_file(zkey, io::zkey_bytes).bytes, options,
                                  [&](const auto& work) { return io::naming_file(zkey, work); })) {}

Groth16Prover Groth16Prover::parse(Bytes zkey, const Options& options) {
  return Groth16Prover(std::make_shared<State>(api::view_file(zkey), options,
                                               [](const auto& work) { return work(); }));
}

Groth16Proof Groth16Prover::prove(Bytes wires, std::string_view scalar_format) const {
  const State& state = *state_;
  const auto key = state.resident.get();
  if (!key) util::refuse("the prover is closed");
  const codec::ScalarView witness = api::view_scalars(
      state.g1->info(), wires, scalar_format.empty() ? state.scalar_format : scalar_format);
  if (witness.size != state.wires) {
    util::refuse("the witness has ", witness.size, " wires, and the key ", state.wires);
  }
  const std::vector<std::uint8_t> known = state.read_known_wires(witness);

  util::ProgressTracker tracker(state.progress, state.terms);
  cuda::HostCopies copies(state.gpu);
  const auto points =
      key->prove(copies.make_readable(witness), core::view_raw(state.g1->group.field(), known),
                 state.watching(tracker));
  if (!points) state.refuse_invalid_proof();
  tracker.finish();

  const auto member = [](const api::GroupEntry* group, const math::RawPoint& raw) {
    return detail::Access::point(*group, raw, codec::Validation::kSubgroup);
  };
  const auto& [a, b, c] = *points;
  return {member(state.g1, a),
          member(state.g2, b),
          member(state.g1, c),
          {known.begin() + state.g1->info().scalar_bytes, known.end()}};
}

void Groth16Prover::close() { state_->resident.replace(nullptr); }
const std::string& Groth16Prover::group() const { return state_->group; }
const std::string& Groth16Prover::device() const { return state_->device; }

}  // namespace warpmsm
