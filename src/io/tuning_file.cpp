#include "io/tuning_file.hpp"

#include <cstdlib>
#include <fstream>
#include <iomanip>
#include <sstream>
#include <vector>

#include "io/files.hpp"

namespace warpmsm::io {
namespace {

/// Room for thousands of tunings. Anything larger is some other file, and would delay a first MSM.
constexpr std::uintmax_t kMaxTuningBytes = 1 << 20;

std::filesystem::path path_in_variable(const char* name) {
  const char* value = std::getenv(name);  // NOLINT(concurrency-mt-unsafe)
  return value != nullptr ? value : "";
}

std::vector<std::string> lines_of(const std::filesystem::path& path) {
  if (!std::filesystem::exists(path)) return {};
  // This also refuses a pipe or a device, which could be read for ever.
  if (std::filesystem::file_size(path) > kMaxTuningBytes) {
    throw std::filesystem::filesystem_error("not a file of tunings", path,
                                            std::make_error_code(std::errc::file_too_large));
  }
  std::ifstream file(path);
  if (!file) file_error("cannot read", path);
  std::vector<std::string> lines;
  for (std::string line; std::getline(file, line);) lines.push_back(line);
  return lines;
}

/// The line's constants, if it is that key's.
std::optional<plan::TuningText> constants_for(const TuningKey& key, const std::string& line) {
  std::istringstream words(line);
  TuningKey found;
  words >> found.version >> std::quoted(found.card) >> found.group;
  if (found != key) return std::nullopt;
  plan::TuningText constants;
  for (std::string word; words >> word;) {
    const std::size_t equals = word.find('=');
    constants[word.substr(0, equals)] = word.substr(equals + 1);
  }
  return constants;
}

}  // namespace

std::filesystem::path tuning_path() {
  const std::filesystem::path in_cache = "warpmsm/tuning.txt";
  if (auto named = path_in_variable("WARPMSM_TUNING"); !named.empty()) return named;
  if (const auto cache = path_in_variable("XDG_CACHE_HOME"); cache.is_absolute()) {
    return cache / in_cache;
  }
  const auto home = path_in_variable("HOME");
  return home.empty() ? home : home / ".cache" / in_cache;
}

std::optional<plan::Tuning> read_tuning(const std::filesystem::path& path,
                                        const TuningKey& key) try {
  for (const std::string& line : lines_of(path)) {
    if (const auto constants = constants_for(key, line)) return plan::from_text(*constants);
  }
  return std::nullopt;
} catch (const std::filesystem::filesystem_error&) {
  return std::nullopt;
}

void save_tuning(const std::filesystem::path& path, const TuningKey& key,
                 const plan::Tuning& tuning) {
  if (path.empty()) throw std::runtime_error("neither WARPMSM_TUNING nor HOME is set");
  std::filesystem::create_directories(std::filesystem::absolute(path).parent_path());
  const FileLock lock(path);
  std::string text;
  for (const std::string& line : lines_of(path)) {
    if (!constants_for(key, line)) text.append(line).push_back('\n');
  }
  text += util::concat(key.version, ' ', std::quoted(key.card), ' ', key.group);
  for (const auto& [name, value] : plan::to_text(tuning)) {
    text += util::concat(' ', name, '=', value);
  }
  text += '\n';

  ReplacementFile file(path);
  file.write(text.data(), text.size());
  file.commit();
}

}  // namespace warpmsm::io
