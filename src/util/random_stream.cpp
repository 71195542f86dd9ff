#include "util/random_stream.hpp"

#include <sys/random.h>

#include <cerrno>
#include <system_error>

namespace warpmsm::util {

RandomStream RandomStream::fresh() {
  RandomStream stream{};
  if (getentropy(stream.key.data(), sizeof stream.key) != 0) {
    throw std::system_error(errno, std::generic_category(), "the system gave no random bits");
  }
  return stream;
}

}  // namespace warpmsm::util
