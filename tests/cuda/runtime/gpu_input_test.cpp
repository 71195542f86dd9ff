// Input that is already on a GPU, and work on the caller's streams.
#include <chrono>
#include <future>

#include <numeric>

#include "api/input/arguments.hpp"
#include "cuda/runtime/runtime.hpp"
#include "support/msm_fixture.hpp"

namespace warpmsm::testing {
namespace {

class GpuInput : public MsmFixture {
 protected:
  /// Queues a copy of `bytes` to `offset` in new memory, which ends where they do.
  Bytes upload(Bytes bytes, cuda::Stream stream = cudaStreamLegacy, std::size_t offset = 0) {
    std::byte* memory = buffers_.emplace_back(cuda::allocate(offset + bytes.size())).get() + offset;
    cuda::copy_to_device(memory, bytes.data(), bytes.size(), stream);
    return Bytes(memory, bytes.size()).on_gpu();
  }

  Terms terms_ = random_terms(40);
  std::vector<std::uint8_t> points_ = oracle().points(terms_.logs);
  std::vector<std::uint8_t> scalars_ = raw(terms_.scalars);
  math::RawPoint expected_ = oracle().sum(terms_.logs, terms_.scalars);
  std::vector<cuda::Buffer> buffers_;
  cuda::OwnedStream stream_ = cuda::make_stream();
};
WARPMSM_ON_TYPICAL_GROUPS(GpuInput);

TEST_P(GpuInput, AtAnyAlignmentAndStride) {
  for (const std::size_t gap : {0, 1, 4}) {
    const auto spread = [&](Bytes packed) {
      const std::size_t size = packed.size() / terms_.logs.size();
      const Bytes memory = upload(with_gaps(packed, size, gap), cudaStreamLegacy, gap);
      return Bytes::strided(memory.data(), terms_.logs.size(), size + gap).on_gpu();
    };
    EXPECT_EQ(msm(group(), spread(points_), spread(scalars_)).to_bytes(), expected_);
    EXPECT_EQ(Bases(group(), spread(points_)).msm(spread(scalars_)).to_bytes(), expected_);
  }
}

TEST_P(GpuInput, ChunksAndBatchesMixHostAndGpuRows) {
  const core::Settings settings{.overrides = {.rows_per_pass = 3, .max_chunk = 25}};
  const core::Row on_host{view(terms_.scalars)};
  const core::Row on_gpu{api::view_scalars(entry().info(), upload(scalars_), "raw")};
  for (const auto& rows : {std::vector{on_gpu, on_host, on_gpu, on_host}, {on_gpu, on_gpu}}) {
    EXPECT_EQ(table(points_, {}).msm(rows, settings), std::vector(rows.size(), expected_));
  }
  const codec::PointView points = api::view_points(entry().info(), upload(points_), "raw");
  EXPECT_EQ(backend()->msm({points}, on_gpu, settings), expected_);
}

TEST_P(GpuInput, TheFirstBadIndexIsFoundInAnyChunkOrPass) {
  std::vector<std::int32_t> indices(40);
  std::iota(indices.begin(), indices.end(), 0);
  const auto row_at = [&](std::size_t place) {
    const Indices on_gpu(upload({indices.data(), 4 * indices.size()}), "int32");
    return core::Row{view(terms_.scalars), 0,
                     core::IndexList{api::view_indices(on_gpu), 40, place}};
  };
  std::vector rows(3, row_at(0));
  indices[33] = 40;
  indices[39] = -1;
  rows.push_back(row_at(3));
  for (const plan::Overrides& overrides :
       {plan::Overrides{.rows_per_pass = 2, .max_chunk = 25, .sorts_by_counting = true},
        {.first_chunk = 30, .glv = true, .sorts_by_counting = false},
        {.streams_bases = true}}) {
    const core::Table bases = table(points_, {}, overrides);
    const core::Settings settings = settings_for(overrides);
    EXPECT_TRUE(throws("row 3: the index at position 33 ", [&] { bases.msm(rows, settings); }));
    EXPECT_EQ(bases.submit(rows[0], settings).get(), expected_);
  }
}

TEST_P(GpuInput, TheFirstBadIndexIsFoundInAnyClassOfRows) {
  std::vector<std::int32_t> indices(40);
  std::iota(indices.begin(), indices.end(), 0);
  std::vector<core::Row> rows;
  const auto add_row = [&](std::size_t length) {
    const Indices on_gpu(upload({indices.data(), 4 * length}), "int32");
    rows.push_back({view(std::span(terms_.scalars).first(length)), 0,
                    core::IndexList{api::view_indices(on_gpu), 40, rows.size()}});
  };
  add_row(40);
  add_row(8);
  indices[1] = 40;
  for (const std::size_t length : {8, 2, 40}) add_row(length);
  for (const bool streams : {false, true}) {
    const plan::Overrides overrides{.streams_bases = streams, .cuts_into_classes = true};
    const core::Table bases = table(points_, {}, overrides);
    const core::Settings settings = settings_for(overrides);
    EXPECT_TRUE(throws("row 2: the index at position 1 ", [&] { bases.msm(rows, settings); }));
    EXPECT_EQ(
        bases.msm(std::span(rows).first(2), settings),
        (core::Sums{expected_, oracle().sum(terms_.logs, std::span(terms_.scalars).first(8))}));
  }
}

TEST_P(GpuInput, TheHostEndsASumOfScalars) {
  for (const std::uint32_t count : {2, 256, 257, 4097}) {
    const std::vector<Scalar> scalars = random_scalars(oracle(), count);
    Scalar total{};
    for (const Scalar& scalar : scalars) total = math::add_modulo(total, scalar, oracle().order());
    EXPECT_EQ(Scalars(group(), raw(scalars), {.device = "cuda"}).sum(), raw({total}));

    const std::vector<std::int8_t> minus_ones(count, -1);
    const Scalars narrow(group(), {minus_ones.data(), count},
                         {.scalar_format = "int8", .device = "cuda"});
    EXPECT_EQ(narrow.sum(), raw({oracle().order() - Scalar{count}}));
  }
}

TEST_P(GpuInput, ScalarsAreKeptFromAnyStride) {
  const std::size_t size = scalars_.size() / 40;
  const Bytes spaced = upload(with_gaps(scalars_, size, 3));
  const Scalars kept(group(), Bytes::strided(spaced.data(), 40, size + 3).on_gpu());
  EXPECT_EQ(kept.device(), "cuda:0");
  EXPECT_EQ(msm(group(), points_, kept).to_bytes(), expected_);
}

TEST_P(GpuInput, ProductsOfEachShape) {
  const auto first = [](Bytes all, std::size_t count) {
    return Bytes(all.data(), all.size() / 40 * count);
  };
  for (const auto& [point_count, scalar_count] : {std::pair{2, 1}, {1, 2}, {2, 2}}) {
    const Bytes points = first(points_, point_count);
    const Bytes scalars = first(scalars_, scalar_count);
    EXPECT_EQ(mul(group(), upload(points), upload(scalars)),
              mul(group(), points, scalars, {.device = "reference"}));
  }
}

TEST_P(GpuInput, HostMemoryMayBePinnedInParts) {
  constexpr std::size_t kPage = 4096;
  constexpr std::size_t kTerms = 1500;  // Enough to be copied where they lie.
  const Terms terms = random_terms(kTerms, Distribution::kBytes);
  const auto points = oracle().points(terms.logs);
  const std::size_t pages = points.size() / kPage;
  std::vector<std::uint8_t> room(points.size() + kPage);
  std::uint8_t* const memory =
      room.data() + (0 - reinterpret_cast<std::uintptr_t>(room.data())) % kPage;

  // The first page alone, and then both ends with pageable memory between them.
  for (const std::size_t page : {std::size_t{0}, pages - 1}) {
    ASSERT_EQ(cudaHostRegister(memory + page * kPage,
                               page == 0 ? kPage : points.size() - page * kPage, 0),
              cudaSuccess);
    std::ranges::fill(room, 0);
    mul_into(memory, points.size(), "raw", group(), points, std::vector<std::uint8_t>{1},
             {.scalar_format = "uint8", .device = "cuda"});
    EXPECT_TRUE(std::equal(points.begin(), points.end(), memory));
    EXPECT_EQ(msm(group(), {memory, points.size()}, raw(terms.scalars), options()).to_bytes(),
              oracle().sum(terms.logs, terms.scalars));
  }
  for (const std::size_t page : {std::size_t{0}, pages - 1}) {
    cudaHostUnregister(memory + page * kPage);
  }
}

TEST_P(GpuInput, ServesEveryDevice) {
  const Bytes points = upload(points_);
  const Bytes scalars = upload(scalars_);
  std::vector<std::string> all = devices();
  all.emplace_back("cpu");
  for (const std::string& device : all) {
    EXPECT_EQ(msm(group(), points, scalars, {.device = device}).to_bytes(), expected_);
    const Bases bases(group(), points, {.device = device});
    const Future on_stream = bases.submit(upload(scalars_, stream_.get()), stream_.get());
    if (device == "cuda:0" || device == "cpu") {
      EXPECT_EQ(on_stream.result().to_bytes(), expected_);
    } else {
      EXPECT_TRUE(throws(CUDART_VERSION >= 12080 ? "the stream belongs to cuda:0"
                                                 : "the stream belongs to another GPU",
                         [&] { on_stream.result(); }));
    }
  }
  EXPECT_TRUE(throws("not in one", [&] { msm(group(), Bytes(points_).on_gpu(), scalars); }));
}

TEST_P(GpuInput, SubmitKeepsToTheOrderOfItsStream) {
  const Bases bases(group(), points_, options());
  const cuda::OwnedStream other = cuda::make_stream();
  std::vector<Future> futures;
  for (const cuda::Stream stream : {stream_.get(), other.get(), cuda::Stream{}, stream_.get()}) {
    const Bytes scalars = upload(scalars_, stream);
    futures.push_back(bases.submit(scalars, stream));
    cuda::fill(buffers_.back().get(), 0xff, scalars.size(), stream);
    futures.push_back(bases.submit(scalars_, stream));
  }
  expect_right(random_terms(3));  // A blocking call shares the scratch with them.
  release_memory();
  for (const Future& future : futures) EXPECT_EQ(future.result().to_bytes(), expected_);
}

TEST_P(GpuInput, OneUploadServesEveryGroupOfItsOrder) {
  const Bytes witness = upload(scalars_, stream_.get());
  std::vector<std::pair<Future, math::RawPoint>> sums;
  for (const std::string& name : groups()) {
    const Oracle& other = Oracle::of(name);
    if (other.order() != oracle().order()) continue;
    sums.emplace_back(
        Bases(name, other.points(terms_.logs), options()).submit(witness, stream_.get()),
        other.sum(terms_.logs, terms_.scalars));
  }
  for (const auto& [future, expected] : sums) EXPECT_EQ(future.result().to_bytes(), expected);
}

#ifdef NDEBUG  // Other builds allocate the scratch afresh for each call, which waits.
TEST_P(GpuInput, SubmitDoesNotWaitForItsStream) {
  // There are enough terms that a call which may wait would sample them.
  constexpr std::size_t kTerms = 1 << 14;
  points_.resize(kTerms * entry().info().raw_point_bytes());
  scalars_.resize(kTerms * entry().info().raw_scalar_bytes());
  const math::RawPoint identity = entry().info().identity();
  for (std::size_t i = terms_.logs.size(); i < kTerms; ++i)
    std::ranges::copy(identity, &points_[i * identity.size()]);
  const Bases bases(group(), points_, options());
  const Bytes on_gpu = upload(scalars_);
  cuda::synchronize(cudaStreamLegacy);
  const auto submit_both = [&] {
    return std::vector{bases.submit(on_gpu, stream_.get()), bases.submit(scalars_, stream_.get())};
  };
  submit_both();  // The first use allocates.

  struct Gate {
    std::promise<void> opened;
    bool was_waited_for = false;
  } gate;
  const auto block = [](void* address) {
    auto& blocker = *static_cast<Gate*>(address);
    const auto status = blocker.opened.get_future().wait_for(std::chrono::seconds(20));
    blocker.was_waited_for = status == std::future_status::timeout;
  };
  ASSERT_EQ(cudaLaunchHostFunc(stream_.get(), block, &gate), cudaSuccess);
  const std::vector<Future> futures = submit_both();
  gate.opened.set_value();
  for (const Future& future : futures) EXPECT_EQ(future.result().to_bytes(), expected_);
  EXPECT_FALSE(gate.was_waited_for);
}
#endif

}  // namespace
}  // namespace warpmsm::testing
