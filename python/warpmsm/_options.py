"""The keyword options of every call: their types, their defaults, and how each is checked."""

from __future__ import annotations

import inspect
import operator
from collections.abc import Callable, Mapping
from typing import Any, TypeAlias, TypedDict, TypeVar

from warpmsm import _native
from warpmsm._buffers import require_names

Device: TypeAlias = "str | list[str] | list[int] | tuple[str | int, ...] | range"
Progress: TypeAlias = Callable[[int, int], object]
_Function = TypeVar("_Function", bound=Callable[..., Any])


class _Running(TypedDict, total=False):
    device: Device
    validate: str
    threads: int | None
    progress: Progress | None
    memory_limit: int | None


class _Points(TypedDict, total=False):
    point_format: str | None


class _Method(TypedDict, total=False):
    method: str


class _Buckets(_Method, total=False):
    window: int | None


class _Table(_Buckets, total=False):
    precompute: int | str | None


class _Rows(TypedDict, total=False):
    row_length: int | None


class MulOptions(_Points, _Running, total=False):
    scalar_format: str


class MsmOptions(MulOptions, _Buckets): ...


class BasesOptions(_Points, _Running, _Table, _Rows): ...


class ProverOptions(_Running, _Table): ...


class LoadOptions(_Running, _Method): ...


class MemoryOptions(_Table, _Rows, total=False):
    device: Device


# Far more than any machine has. A range would be written out before the library saw it.
_MOST_DEVICES = 2**16


def _name(option: str, value: str) -> str:
    if not isinstance(value, str) or not value:  # Passing a keyword by its name is slow.
        require_names(**{option: value})
    return value


def _device(option: str, value: Device) -> str:
    if not isinstance(value, (list, tuple, range)):
        return _name(option, value)
    if not value:
        raise ValueError("the list of devices is empty")
    if value[_MOST_DEVICES:]:
        raise ValueError(f"the list of devices has more than {_MOST_DEVICES} entries")
    return ",".join(gpu if isinstance(gpu, str) else f"cuda:{operator.index(gpu)}" for gpu in value)


def _count(option: str, value: int, below: int = 2**31) -> int:
    if isinstance(value, bool):
        raise TypeError(f"{option} must be an integer, not a bool")
    if not 0 < operator.index(value) < below:
        raise ValueError(f"{option} is out of range: {value}")
    return operator.index(value)


# Each option's default, and what turns any other value into that of the C++ option. `progress` has
# no entry, because it is passed beside the others, where Python's collector can see it.
_OPTIONS: dict[str, tuple[object, Callable[[str, Any], object]]] = {
    "point_format": (None, _name),
    "scalar_format": ("raw", _name),
    "device": ("auto", _device),
    "validate": ("subgroup", _name),
    "threads": (None, _count),
    "window": (None, _count),
    "precompute": (
        None,
        lambda name, value: value if isinstance(value, str) else _count(name, value),
    ),
    "row_length": (None, lambda name, value: _count(name, value, below=2**64)),
    "memory_limit": (None, lambda name, value: _count(name, value, below=2**64)),
    "method": ("auto", _name),
}


def native_options(kind: type, given: Mapping[str, object]) -> _native.Options:
    """Checks the options of a call that takes those of `kind`."""
    options = _native.Options()
    for name, value in given.items():
        if name not in kind.__annotations__:
            known = ", ".join(kind.__annotations__)
            raise TypeError(f"got an unexpected keyword argument {name!r}: expected one of {known}")
        if name == "progress":
            if value is not None and not callable(value):
                raise TypeError(f"progress must be callable, not {type(value).__name__}")
        elif value is not _OPTIONS[name][0]:
            setattr(options, name, _OPTIONS[name][1](name, value))
    return options


def shows_options(kind: type) -> Callable[[_Function], _Function]:
    """Makes `help` and `inspect` list each option of `kind` in place of a function's **options."""

    def decorate(function: _Function) -> _Function:
        signature = inspect.signature(function)
        parameters = list(signature.parameters.values())[:-1]
        for name in kind.__annotations__:
            default = _OPTIONS[name][0] if name in _OPTIONS else None
            parameters.append(
                inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=default)
            )
        function.__signature__ = signature.replace(parameters=parameters)  # type: ignore[attr-defined]
        return function

    return decorate
