// A KZG setup as JSON, under today's keys or the early ones. The parser's events are taken as they
// come: a tree would be up to 75 times the size of the text, and freeing one allocates.
#include <algorithm>
#include <array>
#include <istream>
#include <nlohmann/json.hpp>
#include <streambuf>
#include <string>
#include <utility>

#include "io/kzg_lists.hpp"
#include "util/text.hpp"

namespace warpmsm::io {
namespace {

using nlohmann::json;

/// What stands under one key. Its fault counts only if the list is the one that is used.
struct KeyedList {
  std::string_view name;
  std::size_t point_bytes;
  KzgList points{};
  std::string fault{};

  /// `text` is null for a value that is no string.
  void add(const std::string* text) {
    if (!points || !fault.empty()) return;
    const std::size_t index = points->size() / point_bytes;
    const auto blame = [&](const auto&... cause) {
      fault = util::concat(name, " point ", index, cause...);
    };
    if (text == nullptr) return blame(" is not a string");
    const std::string_view digits = without_0x(*text);
    if (digits.size() != 2 * point_bytes) {
      return blame(" has ", digits.size(), " characters, not ", 2 * point_bytes);
    }
    if (!append_hex(digits, *points)) blame(" is not hexadecimal");
  }
};

class ListCollector final : public json::json_sax_t {
 public:
  std::size_t point_bytes() const {
    std::size_t bytes = 0;
    for (const KeyedList& list : lists_) bytes += list.points ? list.points->size() : 0;
    return bytes;
  }

  KzgLists take_lists() {
    const auto either = [](KeyedList& todays, KeyedList& early) {
      KeyedList& list = todays.points ? todays : early;
      if (!list.fault.empty()) util::refuse(list.fault);
      return std::move(list.points);
    };
    return {either(lists_[0], lists_[1]), either(lists_[2], lists_[3]),
            either(lists_[4], lists_[5])};
  }

  bool key(std::string& name) override {
    if (depth_ != 1) return true;
    if ((name == "transcripts" || name == "contributions") && point_bytes() == 0) {
      util::refuse(
          "this is the ceremony's own file, which nests the powers of several setups under '", name,
          "'. Use a setup that was made from it, such as c-kzg's trusted_setup.txt");
    }
    const auto found = std::ranges::find(lists_, name, &KeyedList::name);
    open_ = found != lists_.end() ? &*found : nullptr;
    if (open_ != nullptr) *open_ = {open_->name, open_->point_bytes, KzgList(std::in_place)};
    return true;
  }

  bool start_array(std::size_t /*size*/) override {
    if (depth_ != 1) value();
    ++depth_;
    return true;
  }
  bool start_object(std::size_t /*size*/) override {
    value();
    ++depth_;
    return true;
  }
  bool end_array() override { return end_object(); }
  bool end_object() override {
    --depth_;
    return true;
  }

  bool string(std::string& text) override { return value(&text); }
  bool null() override { return value(); }
  bool boolean(bool /*value*/) override { return value(); }
  bool number_integer(json::number_integer_t /*value*/) override { return value(); }
  bool number_unsigned(json::number_unsigned_t /*value*/) override { return value(); }
  bool number_float(double /*value*/, const std::string& /*text*/) override { return value(); }
  bool binary(json::binary_t& /*value*/) override { return value(); }

  bool parse_error(std::size_t /*position*/, const std::string& /*token*/,
                   const json::exception& error) override {
    constexpr std::size_t kLongestCause = 300;  // It quotes the last token, however long.
    util::refuse("the JSON is malformed: ",
                 std::string_view(error.what()).substr(0, kLongestCause));
  }

 private:
  /// A key's own value lies at depth 1, and the points of its list at depth 2.
  bool value(const std::string* text = nullptr) {
    if (open_ == nullptr) return true;
    if (depth_ == 1) open_->fault = util::concat(open_->name, " is not a list");
    if (depth_ == 2) open_->add(text);
    return true;
  }

  std::array<KeyedList, 6> lists_{{{"g1_lagrange", kKzgG1Bytes},
                                   {"setup_G1_lagrange", kKzgG1Bytes},
                                   {"g2_monomial", kKzgG2Bytes},
                                   {"setup_G2", kKzgG2Bytes},
                                   {"g1_monomial", kKzgG1Bytes},
                                   {"setup_G1", kKzgG1Bytes}}};
  KeyedList* open_ = nullptr;
  std::size_t depth_ = 0;
};

/// Hands the parser its text in pieces, and stops it where the text is no longer mostly points. The
/// parser keeps all that it has read since the last string or number, and has no event for that.
class PiecewiseText final : public std::streambuf {
 public:
  PiecewiseText(std::string_view text, bool is_whole, const ListCollector& collector)
      : text_(text), is_whole_(is_whole), collector_(collector) {}

 private:
  int_type underflow() override {
    require_mostly_points(given_, collector_.point_bytes());
    const std::size_t count = text_.copy(piece_.data(), piece_.size(), given_);
    if (count == 0 && !is_whole_) throw KzgEndsEarly("the JSON goes on");
    if (count == 0) return traits_type::eof();
    given_ += count;
    setg(piece_.data(), piece_.data(), piece_.data() + count);
    return traits_type::to_int_type(piece_[0]);
  }

  std::string_view text_;
  bool is_whole_;
  const ListCollector& collector_;
  std::size_t given_ = 0;
  std::array<char, 4096> piece_{};
};

}  // namespace

KzgLists read_kzg_json(std::string_view text, bool is_whole) {
  ListCollector collector;
  PiecewiseText pieces(text, is_whole, collector);
  std::istream stream(&pieces);
  json::sax_parse(stream, &collector);
  require_mostly_points(text.size(), collector.point_bytes());  // The parser stops at a NUL.
  return collector.take_lists();
}

}  // namespace warpmsm::io
