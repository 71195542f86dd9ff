// A KZG setup as text. As in c-kzg, white space may stand between any two bytes, or nowhere, and a
// byte before white space may have just one digit.
#include <charconv>
#include <string>
#include <utility>

#include "io/kzg_lists.hpp"
#include "util/text.hpp"
#include "warpmsm/warpmsm.hpp"

namespace warpmsm::io {
namespace {

/// Reads the words between white space. Only their digits count, but their lengths tell which line
/// to blame when the digits do not add up.
class SetupReader {
 public:
  explicit SetupReader(std::string_view text) : text_bytes_(text.size()), rest_(text) {}

  bool at_end() {
    if (!word_.empty()) return false;
    for (; !rest_.empty() && kWhiteSpace.find(rest_[0]) != std::string_view::npos;
         rest_.remove_prefix(1)) {
      if (rest_[0] == '\n' || (rest_[0] == '\r' && !rest_.starts_with("\r\n"))) ++line_;
    }
    require_mostly_points(text_bytes_ - rest_.size(), point_bytes_);
    return rest_.empty();
  }

  std::size_t count(std::string_view what) {
    constexpr std::size_t kLongestCount = 32;
    if (at_end())
      throw KzgEndsEarly(util::concat("the file ends before the number of ", what, " points"));
    const std::string_view digits = take_word(kLongestCount);
    std::size_t value = 0;
    const auto result = std::from_chars(digits.begin(), digits.end(), value);
    if (result.ec != std::errc{} || result.ptr != digits.end()) {
      util::refuse(on_line("expected the number of ", what, " points, in decimal"));
    }
    return value;
  }

  /// Grows with what is read, so a false count costs no memory.
  std::vector<std::uint8_t> points(std::string_view section, std::size_t count, std::size_t size) {
    std::vector<std::uint8_t> bytes;
    while (bytes.size() / size < count) {
      const std::size_t index = bytes.size() / size;
      if (at_end()) {
        throw KzgEndsEarly(misfit_or(util::concat("the file ends after ", index, " of the ", count,
                                                  " ", section, " points")));
      }
      if (word_.empty()) begin_word(section, index, size);
      const std::string_view digits = word_.substr(0, 2 * (size - bytes.size() % size));
      word_.remove_prefix(digits.size());
      point_bytes_ += (digits.size() + 1) / 2;
      if (!append_hex(digits, bytes)) {
        util::refuse(on_line(section, " point ", index, " is not hexadecimal"));
      }
      // With no white space after it, a lone digit is what a cut leaves of a byte.
      if (digits.size() % 2 != 0 && rest_.empty()) {
        throw KzgEndsEarly(misfit_or(
            util::concat("the file ends in the middle of a byte of ", section, " point ", index)));
      }
    }
    return bytes;
  }

  void require_end() {
    if (!at_end())
      util::refuse(misfit_or(on_line("there are more points than the first two lines count")));
  }

 private:
  std::string_view take_word(std::size_t longest = std::string_view::npos) {
    const std::string_view ahead = rest_.substr(0, longest);
    const std::string_view word = ahead.substr(0, ahead.find_first_of(kWhiteSpace));
    rest_.remove_prefix(word.size());
    return word;
  }

  void begin_word(std::string_view section, std::size_t index, std::size_t size) {
    word_ = without_0x(take_word());
    if ((word_.size() + 1) / 2 == size) {
      has_point_a_word_ = true;
    } else if (first_misfit_.empty()) {
      first_misfit_ =
          on_line(section, " point ", index, " has ", word_.size(), " characters, not ", 2 * size);
    }
  }

  std::string misfit_or(const std::string& cause) const {
    return has_point_a_word_ && !first_misfit_.empty() ? first_misfit_ : cause;
  }

  template <class... Parts>
  std::string on_line(const Parts&... parts) const {
    return util::concat("line ", line_, ": ", parts...);
  }

  std::size_t text_bytes_;
  std::size_t point_bytes_ = 0;
  std::string_view rest_;
  std::string_view word_;
  std::size_t line_ = 1;
  bool has_point_a_word_ = false;
  std::string first_misfit_;
};

}  // namespace

void check_kzg_text_start(std::string_view start) {
  SetupReader reader(start);
  for (const std::string_view group : {"G1", "G2"}) {
    if (const std::size_t count = reader.count(group); count > kMaxTerms) {
      util::refuse("it counts ", count, " points of ", group, ", which is over the limit of 2^40");
    }
  }
  read_kzg_text(start);
}

KzgLists read_kzg_text(std::string_view text) {
  SetupReader reader(text);
  const std::size_t g1_count = reader.count("G1");
  const std::size_t g2_count = reader.count("G2");
  std::vector<std::uint8_t> first = reader.points("g1_lagrange", g1_count, kKzgG1Bytes);
  KzgLists lists;
  lists.g2_monomial = reader.points("g2_monomial", g2_count, kKzgG2Bytes);
  if (!reader.at_end() || g1_count == 0) {
    lists.g1_monomial = reader.points("g1_monomial", g1_count, kKzgG1Bytes);
  }
  reader.require_end();
  // Older files have one list of G1 points, and in the oldest that is the powers of tau.
  (!lists.g1_monomial && are_powers(first) ? lists.g1_monomial : lists.g1_lagrange) =
      std::move(first);
  return lists;
}

}  // namespace warpmsm::io
