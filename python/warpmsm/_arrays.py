"""One description of an array, whether it is a buffer, NumPy's, or on a GPU."""

from __future__ import annotations

import math
import sys
from array import ArrayType
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Protocol, TypeAlias, cast

import numpy as np
import numpy.typing as npt

from warpmsm import _native

if TYPE_CHECKING:
    from typing_extensions import Buffer


class SupportsDLPack(Protocol):
    def __dlpack_device__(self) -> tuple[int, int]: ...


class SupportsCudaArrayInterface(Protocol):
    @property
    def __cuda_array_interface__(self) -> dict[str, Any]: ...


Array: TypeAlias = "Buffer | npt.NDArray[Any] | SupportsDLPack | SupportsCudaArrayInterface"

_HOST_DEVICES = (1, 3)  # Ordinary and pinned memory.
_CUDA_DEVICES = (2, 13)  # Ordinary and managed memory.
_DLPACK_KINDS = {0: "i", 1: "u", 6: "b"}
_DEFAULT_STREAM = 1  # Both protocols number these two as CUDA does.
_PER_THREAD_STREAM = 2


@dataclass(slots=True)  # A frozen one takes five times as long to make.
class Layout:
    owner: object
    address: int
    dtype: np.dtype[Any]
    shape: tuple[int, ...]
    strides: tuple[int, ...]
    on_gpu: bool = False

    def bytes_from(self, axis: int) -> int:
        """The size of the part that has the axes from `axis` on."""
        return math.prod(self.shape[axis:]) * self.dtype.itemsize

    def is_packed_from(self, axis: int) -> bool:
        packed = self.dtype.itemsize
        for i in range(len(self.shape) - 1, axis - 1, -1):
            if self.strides[i] != packed and self.shape[i] != 1:
                return False
            packed *= self.shape[i]
        return True


def layout_of(data: object, what: str, stream: int = 0) -> Layout:
    """An array on a GPU is made ready for work on `stream`."""
    if isinstance(data, np.ndarray):
        refuse_masked(data, what)
        return Layout(data, _native.address_of(data), data.dtype, data.shape, data.strides)
    if hasattr(data, "__dlpack_device__"):
        device, gpu = data.__dlpack_device__()
        if device in _HOST_DEVICES:
            return layout_of(np.from_dlpack(cast(Any, data)), what)
        if device in _CUDA_DEVICES:
            return _dlpack_layout(data, what, gpu, stream or _DEFAULT_STREAM)
        raise ValueError(f"{what} must be in host memory or on an NVIDIA GPU")
    if (interface := getattr(data, "__cuda_array_interface__", None)) is not None:
        return _interface_layout(data, interface, what, stream or _DEFAULT_STREAM)
    try:
        return layout_of(np.asarray(memoryview(cast("Buffer", data))), what)
    except TypeError:
        raise TypeError(f"{what} must be a buffer or an array, not {type(data).__name__}") from None


def refuse_masked(array: npt.NDArray[Any], what: str) -> None:
    if type(array) is not np.ndarray and np.ma.is_masked(array):
        index = np.argwhere(np.atleast_1d(np.ma.getmaskarray(array)))[0, 0]
        raise ValueError(f"{what} are masked at index {index}: fill the array or compress it")


def is_array(data: object) -> bool:
    """Whether it is an array of numbers, and not a plain buffer of bytes."""
    return isinstance(data, np.ndarray | ArrayType) or any(
        hasattr(data, protocol) for protocol in ("__dlpack_device__", "__cuda_array_interface__")
    )


def _dlpack_layout(data: Any, what: str, gpu: int, stream: int) -> Layout:  # noqa: ANN401
    capsule = _export(data, gpu, stream)
    address, shape, steps, code, bits = _native.describe_dlpack(capsule)
    if code not in _DLPACK_KINDS or bits not in (8, 16, 32, 64):
        raise ValueError(f"{what} must be held as bytes or integer words")
    dtype = np.dtype(f"{_DLPACK_KINDS[code]}{bits // 8}")
    strides = tuple(step * dtype.itemsize for step in steps) or _packed_strides(shape, dtype)
    return Layout(capsule, address, dtype, tuple(shape), strides, on_gpu=True)


def _export(data: Any, gpu: int, stream: int) -> object:  # noqa: ANN401
    """The array's capsule. Its library makes `stream` wait for that library's current stream.

    Which stream is current depends on the current GPU, so that must be the array's own. PyTorch
    refuses any other, and keeps its own record of which it is.
    """
    if stream == _PER_THREAD_STREAM:
        stream = _DEFAULT_STREAM  # PyTorch refuses the first, which always waits for the second.
    capsules = []

    def ask() -> None:
        try:
            capsules.append(data.__dlpack__(stream=stream, max_version=(1, 0)))
        except TypeError:  # The protocol's sign of a producer from before 1.0.
            capsules.append(data.__dlpack__(stream=stream))

    torch = sys.modules.get("torch")
    if torch is not None and isinstance(data, torch.Tensor):
        with torch.cuda.device(gpu):
            ask()
    else:
        _native.with_current_gpu(gpu, ask)
    return capsules[0]


def _interface_layout(data: object, interface: dict[str, Any], what: str, stream: int) -> Layout:
    """By the CUDA Array Interface, whose producer only names the stream to wait for."""
    if interface.get("mask") is not None:
        raise ValueError(f"{what} have a mask, which would be ignored")
    address, shape = interface["data"][0], tuple(interface["shape"])
    dtype, producer = np.dtype(interface["typestr"]), interface.get("stream")
    if producer == 0:
        raise ValueError(f"{what} name the stream 0, which the CUDA Array Interface forbids")
    if address and producer not in (None, stream):
        _native.order_streams(address, stream, producer)
    strides = tuple(interface.get("strides") or _packed_strides(shape, dtype))
    return Layout(data, address, dtype, shape, strides, on_gpu=True)


def _packed_strides(shape: Sequence[int], dtype: np.dtype[Any]) -> tuple[int, ...]:
    return tuple(math.prod(shape[axis + 1 :]) * dtype.itemsize for axis in range(len(shape)))
