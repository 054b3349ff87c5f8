"""Calls into libtarn, and converts between its structs and Python's values."""
from __future__ import annotations

import ctypes as c
import difflib
import math
import numbers
import os
import weakref
from pathlib import Path
from types import SimpleNamespace
from typing import Any, Callable, Mapping, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _api as api

Floats = NDArray[np.float32]
Struct = TypeVar("Struct", bound=c.Structure)

library = c.CDLL(str(Path(__file__).with_name("libtarn.so")))
for _name, (_result, _parameters, _) in api.FUNCTIONS.items():
    getattr(library, _name).restype = _result
    getattr(library, _name).argtypes = list(_parameters.values())


def converted(name: str, kind: Any, value: Any, enum: str | None = None) -> Any:
    """A value as a C type. ctypes alone would wrap a large integer, and name no field."""
    if enum:
        if not isinstance(value, str) or value not in api.ENUMS[enum]:
            raise ValueError(f"{name} is {value!r}; it takes {', '.join(map(repr, api.ENUMS[enum]))}")
        return api.ENUMS[enum][value]
    if kind is c.c_void_p or isinstance(value, kind):
        return value
    if kind.__name__ in api.VECTORS:
        parts = np.asarray(value)
        if parts.shape != (len(kind._fields_),) or parts.dtype.kind not in "iuf":
            raise ValueError(f"{name} is {value!r}; it takes {len(kind._fields_)} numbers")
        return kind(*parts.tolist())
    if issubclass(kind, c.Structure):
        return filled(kind(), value)
    if not isinstance(value, (numbers.Real, np.bool_)):
        raise ValueError(f"{name} is {value!r}; it takes a number")
    if kind in (c.c_float, c.c_double):
        return float(value)
    number: Any = value
    if not math.isfinite(number) or kind(int(number)).value != number:
        raise ValueError(f"{name} is {value!r}; it takes a whole number that fits")
    return int(number)


def filled(struct: Struct, options: Mapping[str, Any]) -> Struct:
    """Sets a struct's fields by name. An array takes as many elements as are given."""
    kind: Any = type(struct)
    types = dict(kind._fields_)
    for name, value in options.items():
        if name not in kind.options_:
            guess = difflib.get_close_matches(name, kind.options_, 1)
            raise ValueError(f"there is no option {name!r}; " + (f"did you mean {guess[0]!r}?" if guess else f"there are {', '.join(kind.options_)}"))
        if name not in types:
            filled(next(getattr(struct, part) for part, inner in types.items() if inner.__name__ in api.FLATTENED), {name: value})
        elif issubclass(types[name], c.Array):
            if len(value) > types[name]._length_:
                raise ValueError(f"{name} has {len(value)} items; it takes up to {types[name]._length_}")
            for index, item in enumerate(value):
                getattr(struct, name)[index] = converted(f"{name}[{index}]", types[name]._type_, item)
        else:
            setattr(struct, name, converted(name, types[name], value, kind.enums_.get(name)))
    return struct


def plain(value: Any) -> Any:
    """A copy of a C value, with arrays for vectors and words for enums."""
    if isinstance(value, c.Array):
        return [plain(item) for item in value]
    if not isinstance(value, c.Structure):
        return value
    kind: Any = type(value)
    fields = {name: plain(getattr(value, name)) for name, _ in kind._fields_ if name != "reserved"}
    fields.update({name: list(api.ENUMS[enum])[fields[name]] for name, enum in kind.enums_.items()})
    return np.array(list(fields.values())) if kind.__name__ in api.VECTORS else SimpleNamespace(**fields)


def call(name: str, *values: Any) -> None:
    """Calls a function that gives a tarn_result, and raises what it refuses."""
    _, parameters, comment = api.FUNCTIONS[name]
    given = {key: converted(key, kind, value) for (key, kind), value in zip(parameters.items(), values)}
    result = getattr(library, name)(*given.values())
    if result == 0:
        return
    message = library.tarn_result_message(result).decode()
    if result == api.ENUMS["tarn_result"]["error_memory"]:
        raise MemoryError(message)
    shown = {key: plain(value) for key, value in given.items() if parameters[key] not in (c.c_void_p, c.c_size_t)}
    suspects = {key: value for key, value in shown.items() if isinstance(value, (float, np.ndarray)) and not np.isfinite(value).all()} or shown
    listed = ", ".join(f"{key} is {value}" for key, value in suspects.items())
    rule = f". {name}: {comment}" if comment and result == api.ENUMS["tarn_result"]["error_argument"] else ""
    raise ValueError(f"{message}{listed and ': '}{listed}{rule}")


def check(function: str, struct: c.Structure) -> None:
    """Raises if one of check.h's functions refuses a struct."""
    refusal = api.tarn_refusal()
    if getattr(library, function)(c.byref(struct), c.byref(refusal)):
        raise ValueError(refusal.message.decode().replace("land.spacing", "cell_size"))


def lifetime(destroy: Callable[..., None], *arguments: Any) -> object:
    """Returns a token, which calls `destroy` when its last reference goes.

    The cycle collector would call back for the token's owner before any __del__ that may still use it. It doesn't track an array.
    """
    token = np.empty(0)
    weakref.finalize(token, destroy, *arguments).atexit = False
    return token


def use_threads(runtime: api.tarn_runtime, threads: int | None) -> None:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    count = cores if threads is None else converted("threads", c.c_int, threads)
    if not 1 <= count <= 1024:
        raise ValueError(f"threads is {count}; it takes 1 to 1024")
    if count > 1:
        runtime.tasks = api.tarn_tasks(c.cast(library.tarn_python_parallel_for, c.c_void_p), count, count)


def floats(name: str, values: ArrayLike, shape: tuple[int, ...] | None = None) -> Floats:
    """A copy in rows, of a given shape or else of any two dimensions. It may have no gaps."""
    array = np.where(values.mask if isinstance(values, np.ma.MaskedArray) else False, np.nan, np.asarray(values, np.float32))
    if shape is None and array.ndim != 2:
        raise ValueError(f"{name} has {array.ndim} dimensions; it takes 2, with rows along z")
    if shape is not None and array.shape != shape and array.ndim > 0:
        raise ValueError(f"{name} has the shape {array.shape}; it takes {shape}")
    if not np.isfinite(array).all():
        raise ValueError(f"{name} has {np.count_nonzero(~np.isfinite(array))} values that are masked, NaN or infinite; fill them in first")
    return np.array(np.broadcast_to(array, shape or array.shape), np.float32, order="C")


def address(array: NDArray[Any] | None) -> int | None:
    return None if array is None else array.ctypes.data


def copied(first: int, stride: int, width: int, height: int) -> Floats:
    """A copy of rows of floats."""
    memory = (c.c_float * (stride * (height - 1) + width)).from_address(first)
    return np.array(np.ndarray((height, width), np.float32, memoryview(memory), strides=(4 * stride, 4)))
