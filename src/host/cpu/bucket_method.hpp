// The bucket method on the CPU, over either kind of buckets.
#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <vector>

#include "host/cpu/entry_queue.hpp"
#include "host/cpu/sorted_terms.hpp"
#include "math/curve/multiples.hpp"
#include "plan/cpu/cpu_planner.hpp"
#include "util/parallel.hpp"

namespace warpmsm::host {

/// The stored points of the bases that a list of terms counts from.
template <class Stored>
struct Multiples {
  const Stored* points;
  std::size_t per_base = 1;

  const Stored* of(std::uint32_t base) const { return points + base * per_base; }
};

/// Queues the terms' digits for one set, whose buckets start at `first`. The recoder is a copy, so
/// that the compiler knows that no store to the queue changes it.
template <class Queue, class Stored, class ScalarParams>
void queue_digits(Queue& queue, const plan::Recoder<ScalarParams> recoder, int set,
                  std::uint32_t first, Multiples<Stored> multiples,
                  std::span<Term<ScalarParams>> terms) {
  const auto queue_by = [&](std::size_t most, const auto& for_each_digit) {
    queue.push_for_each(terms.size(), most, [&](std::size_t i, const auto& push_if) {
      constexpr std::size_t kFetchDistance = 64;
      if (i + kFetchDistance < terms.size()) __builtin_prefetch(&terms[i + kFetchDistance]);
      const Stored* points = multiples.of(terms[i].base);
      for_each_digit(terms[i].scalar, [&](plan::Digit digit) {
        push_if(digit.bucket != 0,
                {points + digit.point, first + digit.bucket - 1, digit.negative});
      });
    });
  };
  if (const plan::Recoding& recoding = recoder.recoding(); recoding.has_table()) {
    queue_by(recoding.digits_in(set), [&](const auto& scalar, const auto& visit) {
      recoder.for_each_digit(scalar, set, visit);
    });
  } else {  // With one digit each, the window's place is worked out only once.
    queue_by(1, [&](const auto& scalar, const auto& visit) {
      visit(recoder.signed_digit(scalar, set, 0));
    });
  }
}

/// Sets of buckets, each of which takes a digit of every term.
struct BucketSets {
  int count;
  std::uint32_t buckets_in_each;
  std::size_t terms;
  int sums_from_each = 1;
};

/// Shares the sets among the threads, and gives their sums end to end. make_buckets(count) gives a
/// task its buckets, queue_part(queue, part, first_bucket) fills a set with some terms' digits, and
/// reduce(buckets) gives the sums of the task's sets.
template <class Sum>
std::vector<Sum> sum_sets(BucketSets sets, int threads, const auto& make_buckets,
                          const auto& queue_part, const auto& reduce,
                          const util::Progress& progress) {
  const auto tasks = plan::share_work(threads, sets.count, sets.buckets_in_each, sets.terms);
  std::vector<std::vector<Sum>> results(tasks.size());
  const auto run = [&](std::size_t task) {
    auto buckets = make_buckets(tasks[task].size() * sets.buckets_in_each);
    EntryQueue queue(buckets);
    std::uint32_t first_bucket = 0;
    for (const plan::SetPart& part : tasks[task]) {
      for (std::size_t done = 0; done < part.terms; done += kTermsPerPassTask) {
        const std::size_t count = std::min(kTermsPerPassTask, part.terms - done);
        queue_part(queue, plan::SetPart{part.set, part.first_term + done, count}, first_bucket);
        progress.advance(count, sets.terms * sets.count);
      }
      first_bucket += sets.buckets_in_each;
    }
    queue.flush();
    results[task] = reduce(buckets);
  };
  util::parallel_for(tasks.size(), threads, run, progress);

  const std::size_t each = sets.sums_from_each;
  std::vector<Sum> sums(sets.count * each);
  for (std::size_t task = 0; task < tasks.size(); ++task) {
    for (std::size_t i = 0; i < results[task].size(); ++i) {
      sums[tasks[task][i / each].set * each + i % each] += results[task][i];
    }
  }
  return sums;
}

/// Spoils the terms.
template <class MakeBuckets, class Stored, class ScalarParams>
auto sum_by_buckets(const MakeBuckets& make_buckets, Multiples<Stored> multiples,
                    std::span<Term<ScalarParams>> terms, const plan::CpuPlan& plan,
                    const plan::BucketSetTables& bucket_set, const util::Progress& progress) {
  using Sum = typename decltype(make_buckets(0))::Sum;
  const plan::Recoding& recoding = plan.recoding;
  const plan::Recoder<ScalarParams> recoder(recoding, bucket_set.digits.data());
  util::parallel_ranges(terms.size(), 8 * kTermsPerPassTask, plan.threads,
                        [&](std::size_t begin, std::size_t end) {
                          for (auto& term : terms.subspan(begin, end - begin)) {
                            term.scalar.biased = recoder.recode(term.scalar.biased).biased;
                          }
                        });

  const plan::Weights weights = plan::Weights::of(recoding, bucket_set.weights.data());
  const std::vector<Sum> sets = sum_sets<Sum>(
      {recoding.sets, recoding.buckets, terms.size()}, plan.threads, make_buckets,
      [&](auto& queue, plan::SetPart part, std::uint32_t first) {
        queue_digits(queue, recoder, part.set, first, multiples,
                     terms.subspan(part.first_term, part.terms));
      },
      [&](auto& buckets) { return buckets.reduce(weights); }, progress);
  return math::join_windows(sets.data(), recoding.sets, recoding.window);
}

}  // namespace warpmsm::host
