#include "util/random_stream.hpp"

#include <sys/random.h>

#include <cerrno>
#include <system_error>

namespace warpmsm::util {

void fill_from_system(std::span<std::uint32_t> words) {
  if (getentropy(words.data(), words.size_bytes()) != 0) {
    throw std::system_error(errno, std::generic_category(), "the system gave no random bits");
  }
}

RandomStream RandomStream::fresh() {
  RandomStream stream{};
  fill_from_system(stream.key);
  return stream;
}

}  // namespace warpmsm::util
