#include "api/tuning/tunings.hpp"

#include <map>
#include <mutex>

#include "io/tuning_file.hpp"
#include "util/forks.hpp"
#include "util/text.hpp"
#include "util/warnings.hpp"
#include "warpmsm/warpmsm.hpp"

namespace warpmsm::api {
namespace {

/// A forked child cannot start a card, and so never meets this mutex.
struct TuningsInForce {
  std::mutex mutex;
  std::map<io::TuningKey, plan::Tuning> by_key;
};

TuningsInForce& tunings_in_force() {
  return util::made_once([] { return TuningsInForce(); });
}

io::TuningKey key_for(const GroupEntry& group, const cuda::Card& card) {
  return {version(), card.model, std::string(group.name)};
}

}  // namespace

plan::Tuning tuning_for(const GroupEntry& group, const cuda::Card& card) {
  const io::TuningKey key = key_for(group, card);
  auto& [mutex, tunings] = tunings_in_force();
  const std::lock_guard lock(mutex);
  if (!tunings.contains(key)) {
    tunings.emplace(key, io::read_tuning(io::tuning_path(), key).value_or(plan::Tuning{}));
  }
  return tunings.at(key);
}

void keep_tuning(const GroupEntry& group, const cuda::Card& card, const plan::Tuning& tuning) {
  const io::TuningKey key = key_for(group, card);
  auto& [mutex, tunings] = tunings_in_force();
  const std::lock_guard lock(mutex);
  tunings[key] = tuning;
  try {
    io::save_tuning(io::tuning_path(), key, tuning);
  } catch (const std::runtime_error& error) {
    util::warn(util::concat(
        "the tuning of ", group.name,
        " holds for this process only, because it could not be saved: ", error.what()));
  }
}

}  // namespace warpmsm::api
