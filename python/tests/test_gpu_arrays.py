"""Points and scalars that are already on the GPU, and calls that do not wait."""

import contextlib
import ctypes
import gc
import sys
import types
import weakref

import numpy as np
import pytest

import warpmsm
from curves import CURVES
from isolated import cuda_runtime, current_gpu, run

CURVE = CURVES[warpmsm.groups()[0]]
LOGS, SCALARS = CURVE.terms(6)
EXPECTED = CURVE.expected(LOGS, SCALARS)
POINTS = np.frombuffer(CURVE.encode_multiples(LOGS), np.uint8).reshape(6, -1)
ROWS = np.array([list(scalar.to_bytes(CURVE.scalar_size, "little")) for scalar in SCALARS], "u1")
PER_THREAD_STREAM = 2


class GpuArray:
    """What PyTorch or CuPy would be. NumPy describes the GPU's memory, and never reads it."""

    def __init__(self, description):
        self._description = description
        self.streams = []

    def __getitem__(self, index):
        return GpuArray(self._description[index])

    def __dlpack_device__(self):
        return 2, 0

    def __dlpack__(self, *, stream, max_version=None):
        if stream == PER_THREAD_STREAM:
            raise BufferError("as PyTorch does")
        self.streams.append(stream)
        return self._description.__dlpack__(max_version=max_version)


class OlderGpuArray(GpuArray):
    def __dlpack__(self, *, stream):
        return self._description.__dlpack__()


class NumbaArray:
    """It has only the CUDA Array Interface, which is NumPy's with a stream."""

    def __init__(self, description, **entries):
        self.description = description
        self.__cuda_array_interface__ = description.__array_interface__ | entries


@pytest.fixture
def cuda():
    if not warpmsm.devices():
        pytest.skip("no GPU, and no launcher in WARPMSM_LAUNCHER")
    runtime = cuda_runtime()
    made = []

    def make(create, destroy, *arguments):
        handle = ctypes.c_void_p()
        assert create(ctypes.byref(handle), *arguments) == 0
        made.append((destroy, handle))
        return handle

    def upload(array, kind=GpuArray):
        size = ctypes.c_size_t(array.nbytes)
        address = make(runtime.cudaMalloc, runtime.cudaFree, size)
        assert runtime.cudaMemcpy(address, array.tobytes(), size, 1) == 0
        assert runtime.cudaDeviceSynchronize() == 0
        memory = (ctypes.c_uint8 * array.nbytes).from_address(address.value)
        return kind(np.frombuffer(memory, array.dtype).reshape(array.shape))

    def stream():
        non_blocking = 1
        return make(
            runtime.cudaStreamCreateWithFlags, runtime.cudaStreamDestroy, non_blocking
        ).value

    yield types.SimpleNamespace(upload=upload, stream=stream)
    for destroy, handle in made:
        assert destroy(handle) == 0


@pytest.mark.parametrize("kind", [GpuArray, OlderGpuArray, NumbaArray])
def test_either_side_on_the_gpu(cuda, device, kind):
    points, scalars = cuda.upload(POINTS, kind), cuda.upload(ROWS.view(np.int64), kind)
    for pair in [(points, scalars), (POINTS, scalars), (points, ROWS)]:
        assert warpmsm.msm(CURVE.name, *pair, device=device).to_bytes() == EXPECTED
    assert warpmsm.Bases(CURVE.name, points, device=device).msm(scalars).to_bytes() == EXPECTED


@pytest.mark.parametrize(
    "curve", [g for g in warpmsm.groups() if CURVES[g].cofactor > 1][:1], indirect=True
)
@pytest.mark.parametrize("count", [3, 200])
def test_a_point_on_the_gpu_that_is_outside_the_subgroup_is_named(cuda, curve, count):
    points = curve.encode_multiples([1] * count) + curve.encode(next(curve.points()))
    on_gpu = cuda.upload(np.frombuffer(points, np.uint8))
    with pytest.raises(ValueError, match=f"index {count} is not in the prime-order subgroup"):
        warpmsm.msm(curve.name, on_gpu, [1] * (count + 1))


def test_auto_goes_to_the_input(cuda):
    points = cuda.upload(POINTS)
    assert warpmsm.Bases(CURVE.name, points).device == "cuda:0"
    assert points.streams == [1]
    assert warpmsm.Point.from_bytes(CURVE.name, points[2]).to_bytes() == POINTS[2].tobytes()


def test_views_and_integers(cuda, device):
    table = cuda.upload(np.hstack([np.ones((6, 1), np.uint8), ROWS, POINTS]))
    scalars, points = table[:, 1 : 1 + ROWS.shape[1]], table[:, 1 + ROWS.shape[1] :]
    assert warpmsm.msm(CURVE.name, points, scalars, device=device).to_bytes() == EXPECTED
    integers = cuda.upload(np.arange(-6, 6, dtype=np.int16))[::2]
    result = warpmsm.msm(CURVE.name, points, integers, scalar_format="int", device=device)
    assert result.to_bytes() == CURVE.expected(LOGS, range(-6, 6, 2))


@pytest.mark.parametrize("kind", [GpuArray, NumbaArray])
def test_indices_addends_and_kept_scalars(cuda, device, kind):
    bases = warpmsm.Bases(CURVE.name, POINTS, device=device)
    backwards = cuda.upload(np.arange(5, -1, -1, dtype=np.int32), kind)
    kept = warpmsm.Scalars(CURVE.name, cuda.upload(ROWS[::-1, ::-1].copy(), kind), "big_endian")
    assert bytes(bases.submit(kept, cuda.stream(), indices=backwards).result()) == EXPECTED
    with pytest.raises(ValueError, match=r"^row 2: the index at position 1 is out of range"):
        bases.msm_batch(None, indices=[backwards, [], cuda.upload(np.array([0, -1, 6]), kind)])
    doubled = warpmsm.mul(CURVE.name, POINTS, [1], plus=cuda.upload(POINTS, kind), device=device)
    assert doubled.tobytes() == CURVE.encode_multiples([2 * log for log in LOGS])


def test_what_cannot_be_read_in_place_is_refused(cuda):
    for scalars, message in [
        (cuda.upload(ROWS)[::-1], "in rising order"),
        (cuda.upload(np.ones((6, 4))), "bytes or integer words"),
        (cuda.upload(np.ones(6, np.int64)), "could be misread"),
        (GpuArray(ROWS), "said to be on a GPU"),
        (NumbaArray(ROWS, stream=cuda.stream()), "said to be on a GPU"),
        (NumbaArray(ROWS, mask=ROWS), "have a mask"),
        (NumbaArray(ROWS, stream=0), "the stream 0"),
        (NumbaArray(cuda.upload(ROWS, NumbaArray).description[::-1]), "in rising order"),
    ]:
        with pytest.raises(ValueError, match=message):
            warpmsm.msm(CURVE.name, POINTS, scalars)


def test_streams_of_every_kind(cuda, device):
    bases, handle = warpmsm.Bases(CURVE.name, POINTS, device=device), cuda.stream()
    scalars = cuda.upload(ROWS)
    streams = [
        None,
        handle,
        types.SimpleNamespace(cuda_stream=handle),
        types.SimpleNamespace(ptr=handle),
        types.SimpleNamespace(__cuda_stream__=lambda: (0, handle)),
        PER_THREAD_STREAM,
    ]
    futures = [bases.submit(scalars, stream) for stream in streams]
    assert [future.result().to_bytes() for future in reversed(futures)] == [EXPECTED] * 6
    assert scalars.streams == [1] + [handle] * 4 + [1]


def test_the_stream_of_an_array_interface_is_waited_for(cuda, device):
    bases, producer = warpmsm.Bases(CURVE.name, POINTS, device=device), cuda.stream()
    for call in (bases.msm, lambda scalars: bases.submit(scalars, cuda.stream()).result()):
        memory = cuda.upload(np.zeros_like(ROWS), NumbaArray).description
        to, size = ctypes.c_void_p(memory.ctypes.data), ctypes.c_size_t(ROWS.nbytes)
        copying = cuda_runtime().cudaMemcpyAsync(
            to, ROWS.tobytes(), size, 1, ctypes.c_void_p(producer)
        )
        assert copying == 0
        assert call(NumbaArray(memory, stream=producer)).to_bytes() == EXPECTED


def sum_on_the_second_gpu(is_pytorch):
    entered = []

    class OnSecondGpu(GpuArray):
        def __dlpack_device__(self):
            return 2, 1

        def __dlpack__(self, **options):
            assert entered == [1] if is_pytorch else current_gpu() == 1
            return super().__dlpack__(**options)

    if is_pytorch:
        on_device = types.SimpleNamespace(
            device=lambda gpu: contextlib.nullcontext(entered.append(gpu))
        )
        sys.modules["torch"] = types.SimpleNamespace(Tensor=OnSecondGpu, cuda=on_device)
    runtime, address, size = cuda_runtime(), ctypes.c_void_p(), ctypes.c_size_t(POINTS.nbytes)
    runtime.cudaSetDevice(1)
    runtime.cudaMalloc(ctypes.byref(address), size)
    runtime.cudaMemcpy(address, POINTS.tobytes(), size, 1)
    runtime.cudaSetDevice(0)
    memory = np.frombuffer((ctypes.c_uint8 * POINTS.nbytes).from_address(address.value), np.uint8)
    bases = warpmsm.Bases(CURVE.name, OnSecondGpu(memory))
    assert (bases.device, bases.msm(SCALARS).to_bytes(), current_gpu()) == ("cuda:1", EXPECTED, 0)
    runtime.cudaFree(address)


@pytest.mark.simulated
@pytest.mark.parametrize("is_pytorch", [False, True])
def test_an_array_is_exported_while_its_own_gpu_is_current(is_pytorch):
    run(sum_on_the_second_gpu, is_pytorch, devices=2)


def test_a_future_holds_what_it_needs(device):
    scalars = ROWS.copy()
    alive = weakref.ref(scalars)
    future = warpmsm.Bases(CURVE.name, POINTS, device=device).submit(scalars)
    del scalars
    gc.collect()
    assert alive() is not None
    assert future.result().to_bytes() == future.result().to_bytes() == EXPECTED
    assert alive() is None


def test_submit_takes_what_msm_takes(device):
    bases = warpmsm.Bases(CURVE.name, POINTS, device=device)
    bases.submit(SCALARS)  # Dropped unread.
    future = bases.submit(np.array([3, -4]), offset=4, scalar_format="int")
    assert future.result().to_bytes() == CURVE.expected(LOGS[4:], [3, -4])
    assert bases.submit([]).result().is_identity


def test_errors_come_with_the_result(device):
    bases = warpmsm.Bases(CURVE.name, POINTS, device=device)
    for future, error, message in [
        (bases.submit([1] * 7), ValueError, "length mismatch"),
        (bases.submit([1], offset=7), ValueError, "offset 7 is outside"),
        (bases.submit([1], stream="default"), TypeError, "stream must be"),
        (bases.submit([1], 100), ValueError, "100 is not a CUDA stream"),
    ]:
        for _ in range(2):
            with pytest.raises(error, match=message):
                future.result()
