#include "io/tuning_file.hpp"

#include <gtest/gtest.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <iterator>
#include <regex>
#include <thread>
#include <vector>

namespace warpmsm::io {
namespace {

class TuningFile : public ::testing::Test {
 protected:
  TuningFile() { tuning_.method_by_log[2] = tuning_.method_by_log[24] = plan::GpuMethod::kAffine; }
  ~TuningFile() override { std::filesystem::remove_all(folder_); }

  std::string contents() const {
    std::ifstream file(path_);
    return {std::istreambuf_iterator<char>(file), {}};
  }

  std::optional<plan::Tuning> read_from(const std::string& text) const {
    std::filesystem::create_directories(path_.parent_path());
    std::ofstream(path_) << text;
    return read_tuning(path_, key_);
  }

  /// Each writer has lines of its own.
  void save_lines(int writer) const {
    for (int line = 0; line < kLinesEach; ++line) {
      save_tuning(path_, {key_.version, std::to_string(writer), std::to_string(line)}, tuning_);
    }
  }

  static constexpr int kWriters = 4;
  static constexpr int kLinesEach = 10;
  std::filesystem::path folder_ =
      ::testing::TempDir() + "warpmsm_tunings_" + std::to_string(getpid());
  std::filesystem::path path_ = folder_ / "new" / "tuning.txt";
  TuningKey key_{"0.3.0", "A \"card\", sm_90", "bn254_g1"};
  plan::Tuning tuning_{.measured_terms = 4096,
                       .min_terms_for_gpu = 64,
                       .takes_edwards_form = false,
                       .sort_pass_cost = 0.03,
                       .reduce_cost = 1.5,
                       .min_chunk = 65536};
  std::string line_ =
      R"(0.3.0 "A \"card\", sm_90" bn254_g1 affine_sizes=2^2,2^24 edwards_form=no measured_terms=4096 )"
      "min_chunk=65536 min_terms_for_gpu=64 reduce_cost=1.5 sort_pass_cost=0.03 "
      "tensor_sizes=untimed";
};

TEST_F(TuningFile, HasALineForEachVersionCardAndGroup) {
  save_tuning(path_, key_, tuning_);
  EXPECT_EQ(contents(), line_ + "\n");
  const plan::Tuning other{.measured_terms = 32};
  for (const auto part : {&TuningKey::version, &TuningKey::card, &TuningKey::group}) {
    TuningKey key = key_;
    key.*part += '2';
    EXPECT_EQ(read_tuning(path_, key), std::nullopt);
    save_tuning(path_, key, other);
    EXPECT_EQ(read_tuning(path_, key), other);
  }
  EXPECT_EQ(read_tuning(path_, key_), tuning_);
  save_tuning(path_, key_, other);
  EXPECT_EQ(read_tuning(path_, key_), other);
  EXPECT_EQ(std::ranges::count(contents(), '\n'), 4);
}

TEST_F(TuningFile, ThreadsThatSaveAtOnceLoseNoLine) {
  std::vector<std::jthread> writers;
  writers.reserve(kWriters);
  for (int writer = 0; writer < kWriters; ++writer) {
    writers.emplace_back([this, writer] { save_lines(writer); });
  }
  writers.clear();
  EXPECT_EQ(std::ranges::count(contents(), '\n'), kWriters * kLinesEach);
}

TEST_F(TuningFile, ProcessesThatSaveAtOnceLoseNoLine) {
  std::vector<pid_t> writers;
  for (int writer = 0; writer < kWriters; ++writer) {
    if (writers.emplace_back(fork()) != 0) continue;
    [&]() noexcept { save_lines(writer); }();
    _exit(0);
  }
  for (const pid_t writer : writers) EXPECT_EQ(waitpid(writer, nullptr, 0), writer);
  EXPECT_EQ(std::ranges::count(contents(), '\n'), kWriters * kLinesEach);
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(path_.parent_path()), {}), 1);
}

TEST_F(TuningFile, SurvivesAnEditor) {
  EXPECT_EQ(read_from("\r\n# My card\r\n\r\n  " + line_ + " \r\n"), tuning_);
  EXPECT_EQ(read_from(std::regex_replace(line_, std::regex(" min"), "\t min")), tuning_);
}

TEST_F(TuningFile, ADamagedLineIsIgnoredAndCanBeReplaced) {
  for (const auto& [from, to] : {std::pair{"=1.5", "=nan"},
                                 {"=1.5", "=0"},
                                 {"=untimed", "=2^2"},
                                 {"=untimed", "=2^99"},
                                 {"=1.5", "=1e300"},
                                 {"=0.03", "="},
                                 {"=65536", "=0"},
                                 {"=65536", "=-1"},
                                 {"=64", "=64x"},
                                 {"=no", "=maybe"},
                                 {"\\^24", "^25"},
                                 {"min_chunk", "chunk"},
                                 {"90\"", "90"}}) {
    EXPECT_EQ(read_from(std::regex_replace(line_, std::regex(from), to)), std::nullopt) << to;
    save_tuning(path_, key_, tuning_);
    EXPECT_EQ(read_tuning(path_, key_), tuning_);
  }
  for (std::size_t length = 0; length < line_.size(); ++length) {
    EXPECT_EQ(read_from(line_.substr(0, length)), std::nullopt) << length;
  }
}

TEST_F(TuningFile, SomeOtherFileIsNeitherWaitedForNorLost) {
  const std::string notes("notes\0of the user's\n", 20);
  EXPECT_EQ(read_from(notes), std::nullopt);
  save_tuning(path_, key_, tuning_);
  EXPECT_TRUE(contents().starts_with(notes));

  const std::string large(2 << 20, 'x');
  read_from(large);
  ASSERT_EQ(mkfifo((folder_ / "pipe").c_str(), 0600), 0);
  for (const std::filesystem::path& path :
       {path_, folder_, folder_ / "pipe", path_ / "below", {}}) {
    EXPECT_EQ(read_tuning(path, key_), std::nullopt);
    EXPECT_THROW(save_tuning(path, key_, tuning_), std::runtime_error);
  }
  EXPECT_EQ(contents(), large);
}

}  // namespace
}  // namespace warpmsm::io
