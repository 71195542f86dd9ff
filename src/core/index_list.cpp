#include "core/index_list.hpp"

#include "util/text.hpp"

namespace warpmsm::core {

void IndexList::require_in_range() const {
  for (std::size_t i = 0; i < values.size; ++i) {
    if (codec::load_word(values[i], values.format) >= bases) refuse(i);
  }
}

void IndexList::refuse(std::size_t position) const {
  util::refuse(row ? util::concat("row ", *row, ": ") : "", "the index at position ", position,
               " is out of range: it must be at least 0 and below ", bases,
               ", the number of bases");
}

}  // namespace warpmsm::core
