// Stands in for kzg_json.cpp in a build that lacks its library.
#include "io/kzg_lists.hpp"
#include "util/text.hpp"

namespace warpmsm::io {

KzgLists read_kzg_json(std::string_view /*text*/, bool /*is_whole*/) {
  util::refuse(
      "this warpmsm cannot read JSON: build it again with nlohmann-json installed, or use "
      "the setup's text form");
}

}  // namespace warpmsm::io
