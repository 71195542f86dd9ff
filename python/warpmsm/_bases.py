from __future__ import annotations

import itertools
import operator
import os
from collections.abc import Iterable, Iterator, Sized
from typing import TYPE_CHECKING, Any

import numpy as np

from warpmsm import _native
from warpmsm._arguments import PointInput, point_input, stream_handle
from warpmsm._buffers import length_of, most_elements, require_names
from warpmsm._future import Future
from warpmsm._indices import IndexInput, index_input
from warpmsm._joined_rows import join_rows
from warpmsm._options import BasesOptions, LoadOptions, native_options, shows_options
from warpmsm._point import Point
from warpmsm._scalars import RAW_BY_DEFAULT, ScalarInput, Scalars, scalar_input
from warpmsm._sources import path_of
from warpmsm._warnings import pass_on_warnings

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Bases:
    """Points that are decoded and checked once, and stay on their device for many MSMs.

    `precompute` trades memory for speed. It is the most points to store for each base, "auto" to
    choose from the size and the memory at hand, or "bucket_set". `row_length` says how many terms
    a typical MSM will have, if that is fewer than the bases. The rest is as for `msm`, and holds
    for later calls too. Bases that do not fit a GPU stay on the host, and stream to it.
    """

    __module__ = "warpmsm"

    @shows_options(BasesOptions)
    def __init__(self, group: str, points: PointInput, **options: Unpack[BasesOptions]) -> None:
        native = native_options(BasesOptions, options)
        encoded, native.point_format = point_input(group, points, options.get("point_format"))
        self._progress = options.get("progress")
        self._bases = _native.Bases(group, encoded, native, self._progress)
        pass_on_warnings()

    def msm(
        self,
        scalars: ScalarInput | None,
        *,
        offset: int = 0,
        scalar_format: str = RAW_BY_DEFAULT,
        indices: IndexInput | None = None,
    ) -> Point:
        """Returns the sum of scalars[i] * bases[offset + i].

        With `indices` it is the sum of scalars[i] * bases[indices[i]], and if `scalars` is None the
        plain sum of those bases. They may come in any order, and may repeat.
        """
        row, format = self._row(scalars, offset, indices, scalar_format)
        return Point._from_native(self._bases.msm(row, format, self._progress))

    def submit(
        self,
        scalars: ScalarInput | None,
        stream: object = None,
        *,
        offset: int = 0,
        scalar_format: str = RAW_BY_DEFAULT,
        indices: IndexInput | None = None,
    ) -> Future:
        """Starts `msm`, and returns without waiting. Its errors are raised by `result()`.

        Only a MemoryError may come at once, if the host has no room to start the work.

        On a GPU the work is queued on `stream`, if one is given: a stream of PyTorch or CuPy, or a
        handle. Leave the scalars and indices as they are until the result has come, except that
        later work on the same stream may overwrite those on the GPU.
        """
        try:
            handle = stream_handle(stream)
            row, format = self._row(scalars, offset, indices, scalar_format, handle)
            return Future._of(_native.Future(self._bases, row, handle, format))
        except MemoryError:
            raise  # Python keeps a few spare, and aborts if futures hold them all.
        except Exception as error:
            return Future._of(error)

    def msm_batch(
        self,
        rows: Iterable[ScalarInput] | None,
        *,
        offsets: Iterable[int] | None = None,
        scalar_format: str = RAW_BY_DEFAULT,
        indices: Iterable[IndexInput] | None = None,
    ) -> list[Point]:
        """Returns one MSM for each row, computed together. Rows may differ in length.

        `offsets` or `indices` has one entry for each row. With `indices`, `rows` may be None.
        """
        require_names(scalar_format=scalar_format)
        if joined := join_rows(self.group, len(self), rows, offsets, indices, scalar_format):
            results = self._bases.msm_batch_joined(*joined, self._progress)
            return list(map(Point._from_native, results))
        made: list[_native.Row] = []
        formats: set[str] = set()
        for index, (scalars, offset, picks) in enumerate(_side_by_side(rows, offsets, indices)):
            try:
                row, format = self._row(scalars, offset, picks, scalar_format)
                made.append(row)
                formats.update([format] if row and not isinstance(scalars, Scalars) else [])
                if len(formats) > 1:
                    raise ValueError("its integers are of another type than an earlier row's")
            except (TypeError, ValueError) as error:
                raise type(error)(f"row {index}: {error}") from None
        shared_format = min(formats, default="raw" if scalar_format == "int" else scalar_format)
        results = self._bases.msm_batch(made, shared_format, self._progress)
        return list(map(Point._from_native, results))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the bases and their table. If that fails, a file that was there is left whole."""
        self._bases.save(path_of(path), self._progress)

    def close(self) -> None:
        """Frees the points, once the calls and futures under way have ended. `with` does so too."""
        self._bases.close()

    def __enter__(self) -> Bases:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    @classmethod
    @shows_options(LoadOptions)
    def load(cls, path: str | os.PathLike[str], **options: Unpack[LoadOptions]) -> Bases:
        """Reads what `save` wrote, onto any device. A cut, altered or newer file is refused."""
        native = native_options(LoadOptions, options)
        bases = cls.__new__(cls)
        bases._progress = options.get("progress")
        bases._bases = _native.Bases.load(path_of(path), native, bases._progress)
        pass_on_warnings()
        return bases

    @property
    def precompute(self) -> int | str:
        """The table in use: the points stored for each base, or "bucket_set"."""
        return self._bases.precompute()

    @property
    def group(self) -> str:
        return self._bases.group()

    @property
    def device(self) -> str:
        """Where the points are: "cuda:N", several of those with commas, "cpu" or "reference"."""
        return self._bases.device()

    def __len__(self) -> int:
        return self._bases.size()

    def __repr__(self) -> str:
        return f"<warpmsm.Bases of {len(self)} points of {self.group} on {self.device}>"

    def _row(
        self,
        scalars: ScalarInput | None,
        offset: int,
        indices: IndexInput | None,
        format: str,
        stream: int = 0,
    ) -> tuple[_native.Row, str]:
        """The row, and the format that its scalars turn out to have."""
        offset = operator.index(offset)
        if not 0 <= offset <= len(self):
            raise ValueError(f"offset {offset} is outside the {len(self)} bases")
        if indices is None:
            if scalars is None:
                raise TypeError("the scalars may be None only with indices")
            counts = range(len(self) - offset + 1)
            encoded, format = scalar_input(self.group, scalars, format, counts, stream)
            return _native.Row(encoded, offset, None, ""), format
        if offset != 0:
            raise ValueError("indices count from the first base, and take no offset")
        picks, index_format = index_input(indices, len(self), most_elements(scalars), stream)
        if scalars is None:
            return _native.Row(None, 0, picks, index_format), "raw"
        # The number of indices leaves only one way to read the scalars.
        count = picks.count(np.dtype(index_format).itemsize)
        encoded, format = scalar_input(self.group, scalars, format, [count], stream)
        return _native.Row(encoded, 0, picks, index_format), format


def _side_by_side(
    rows: Iterable[ScalarInput] | None,
    offsets: Iterable[int] | None,
    indices: Iterable[IndexInput] | None,
) -> Iterator[tuple[ScalarInput | None, int, IndexInput | None]]:
    """It takes one item of each at a time, since one that is too long may have no end."""
    if rows is None and indices is None:
        raise TypeError("the rows may be None only with indices")
    named = {"rows": rows, "offsets": offsets, "lists of indices": indices}
    given: dict[str, Iterable[Any]] = {name: v for name, v in named.items() if v is not None}
    lengths = {name: length_of(v) for name, v in given.items() if isinstance(v, Sized)}
    if len(set(lengths.values())) > 1:
        counts = " but ".join(f"{length} {name}" for name, length in lengths.items())
        raise ValueError(f"length mismatch: {counts}")
    ended = object()
    for count, items in enumerate(itertools.zip_longest(*given.values(), fillvalue=ended)):
        row: dict[str, Any] = dict(zip(given, items, strict=True))
        for name, item in row.items():
            if item is ended:
                longer = next(other for other in row if row[other] is not ended)
                raise ValueError(f"length mismatch: {count} {name} but more {longer}")
            if item is None and name != "offsets":
                raise TypeError(f"one of the {name} is None: leave out all of them or none")
        yield row.get("rows"), row.get("offsets", 0), row.get("lists of indices")
