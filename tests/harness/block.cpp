#include "block.hpp"

#include <cstdio>
#include <cstdlib>
#include <vector>

#include "fiber.hpp"
#include "profile.hpp"

harness::Index threadIdx, blockIdx, blockDim;

namespace harness {

uint4* shared_cells = nullptr;
Multiplier multiplier;

namespace {

/// Some lanes of a warp that wait at one instruction.
struct Meeting {
  unsigned mask;
  unsigned arrived;
  WarpInstruction instruction;
};

struct Warp {
  unsigned living;
  Operands operands;
  std::array<Meeting, kWarpLanes> meetings;
  unsigned meeting_count;
};

struct Barrier {
  std::array<unsigned, kMaxBlockThreads> waiting;
  unsigned waiting_count;
  int votes;
  int last_votes;
};

struct Block {
  const std::function<void()>* thread;
  unsigned living;
  std::array<Warp, kMaxBlockThreads / kWarpLanes> warps;
  Barrier barrier;
  /// The last thread in runs first. A warp thus runs as far ahead of the others as it may, which
  /// makes a missing barrier show.
  std::array<unsigned, kMaxBlockThreads> ready;
  unsigned ready_count;
} block;

Fiber host;
std::array<Fiber, kMaxBlockThreads> fibers;
unsigned fibers_made = 0;

void wake(unsigned thread) { block.ready[block.ready_count++] = thread; }

/// Leaves `from` for a thread that is ready, or for the host if there is none.
void wait_in(Fiber& from) {
  Fiber* next = &host;
  if (block.ready_count > 0) {
    threadIdx.x = block.ready[--block.ready_count];
    next = &fibers[threadIdx.x];
  }
  if (next != &from) from.switch_to(*next);
}

void wait() { wait_in(fibers[threadIdx.x]); }

Warp& own_warp() { return block.warps[threadIdx.x / kWarpLanes]; }
unsigned own_lane_bit() { return 1U << threadIdx.x % kWarpLanes; }

void close_if_complete(Warp& warp, Meeting& meeting) {
  if (meeting.arrived != (meeting.mask & warp.living)) return;
  meeting.instruction(meeting.arrived, warp.operands);
  const unsigned first = threadIdx.x / kWarpLanes * kWarpLanes;
  for_each_lane(meeting.arrived, [&](unsigned lane) { wake(first + lane); });
  meeting = warp.meetings[--warp.meeting_count];
}

void open_if_complete(Barrier& barrier) {
  if (barrier.waiting_count < block.living) return;
  barrier.last_votes = std::exchange(barrier.votes, 0);
  for (unsigned i = 0; i < barrier.waiting_count; ++i) wake(barrier.waiting[i]);
  barrier.waiting_count = 0;
}

/// Nobody waits for a thread that has ended.
void end_thread() {
  Warp& warp = own_warp();
  warp.living &= ~own_lane_bit();
  --block.living;
  for (unsigned i = warp.meeting_count; i > 0; --i) close_if_complete(warp, warp.meetings[i - 1]);
  open_if_complete(block.barrier);
}

/// A fiber is the same thread of one block after another.
void run_threads() {
  for (;;) {
    (*block.thread)();
    end_thread();
    wait();
  }
}

void run_block() {
  block.living = blockDim.x;
  for (unsigned thread = 0; thread < blockDim.x; ++thread) {
    if (thread == fibers_made) fibers[fibers_made++] = Fiber(run_threads);
    block.warps[thread / kWarpLanes].living |= 1U << thread % kWarpLanes;
    wake(thread);
  }
  wait_in(host);
  if (block.living > 0) fail("threads wait for each other at different places");
}

}  // namespace

void run_grid(Grid grid, bool miscomputes, const std::function<void()>& thread) {
  block.thread = &thread;
  blockDim.x = grid.threads;
  // Running backwards exposes a block that counts on an earlier one.
  for (unsigned left = grid.blocks; left > 0; --left) {
    constexpr unsigned kGarbage = 0xdeadbeef;
    std::vector cells(grid.shared_bytes / sizeof(uint4),
                      uint4{kGarbage, kGarbage, kGarbage, kGarbage});
    shared_cells = cells.data();
    blockIdx.x = left - 1;
    multiplier.wrong_bits = miscomputes && blockIdx.x == 0 ? 1U << 9 : 0;
    run_block();
  }
  count_launch(grid.kernel, std::exchange(multiplier, {}).products);
  shared_cells = nullptr;
  block.thread = nullptr;
}

void meet(unsigned mask, WarpInstruction instruction, void* operands) {
  if ((mask & own_lane_bit()) == 0) fail("a lane is not in its own mask");
  Warp& warp = own_warp();
  unsigned i = 0;
  while (i < warp.meeting_count && warp.meetings[i].mask != mask) ++i;
  if (i == warp.meeting_count) warp.meetings[warp.meeting_count++] = {mask, 0, instruction};

  Meeting& meeting = warp.meetings[i];
  if (meeting.instruction != instruction) fail("lanes meet at different instructions");
  meeting.arrived |= own_lane_bit();
  warp.operands[threadIdx.x % kWarpLanes] = operands;
  close_if_complete(warp, meeting);
  wait();
}

void fail(const char* reason) {
  std::fprintf(stderr, "harness: %s (block %u, thread %u)\n", reason, blockIdx.x, threadIdx.x);
  std::abort();
}

}  // namespace harness

int __syncthreads_count(int predicate) {
  harness::Barrier& barrier = harness::block.barrier;
  barrier.waiting[barrier.waiting_count++] = threadIdx.x;
  barrier.votes += predicate != 0 ? 1 : 0;
  harness::open_if_complete(barrier);
  harness::wait();
  return barrier.last_votes;
}
