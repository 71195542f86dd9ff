// Several back ends as one. Each holds an equal, unbroken range of the bases, with their table.
#pragma once

#include <memory>
#include <vector>

#include "core/backend.hpp"

namespace warpmsm::core {

/// Set on the threads that run shards. Such a thread has no current device to set back, and doing
/// so would start a context on GPU 0.
inline thread_local bool on_shard_thread = false;

/// The back ends must be of one kind.
std::unique_ptr<Backend> shard_over(const Group& group,
                                    std::vector<std::unique_ptr<Backend>> backends);

}  // namespace warpmsm::core
