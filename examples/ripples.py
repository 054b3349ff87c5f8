"""libtarn from Python, through ctypes and NumPy. Usage: python3 ripples.py [PATH/libtarn.so]"""
import ctypes as c
import sys
from ctypes.util import find_library

import numpy as np


class Runtime(c.Structure):
    """tarn_runtime. All zeros is the default."""
    _fields_ = [("allocator", c.c_void_p * 3), ("tasks", c.c_void_p * 3), ("simd", c.c_int), ("reserved", c.c_uint32 * 7)]


class GridDef(c.Structure):
    _fields_ = [("width", c.c_int), ("height", c.c_int), ("rule", c.c_int), ("damping", c.c_float), ("rate", c.c_float),
                ("edges", c.c_int), ("reserved", c.c_uint32 * 14), ("runtime", Runtime)]


class Heights(c.Structure):
    _fields_ = [("cells", c.POINTER(c.c_float)), ("stride", c.c_ssize_t), ("width", c.c_int), ("height", c.c_int)]


tarn = c.CDLL(sys.argv[1] if len(sys.argv) > 1 else find_library("tarn") or "libtarn.so.0")
tarn.tarn_grid_default_def.restype = GridDef
tarn.tarn_grid_heights.restype = Heights
tarn.tarn_result_message.restype = c.c_char_p
tarn.tarn_grid_destroy.restype = None
tarn.tarn_grid_drop.argtypes = [c.c_void_p] + [c.c_float] * 4


def check(result: int) -> None:
    if result != 0:
        raise RuntimeError(tarn.tarn_result_message(result).decode())


def heights_of(grid: c.c_void_p) -> np.ndarray:
    """A view, with no copy. It is good until the next step."""
    view = tarn.tarn_grid_heights(grid)
    return np.ctypeslib.as_array(view.cells, (view.height, view.stride))[:, :view.width]


def main() -> None:
    definition = tarn.tarn_grid_default_def()
    definition.width = definition.height = 201
    definition.damping = 0.999
    grid = c.c_void_p()
    check(tarn.tarn_grid_create(c.byref(definition), c.byref(grid)))
    check(tarn.tarn_grid_drop(grid, 100, 100, 4, 10))
    for steps in range(30, 121, 30):
        check(tarn.tarn_grid_step(grid, 30))
        crest = heights_of(grid)[100, 100:].argmax()
        print(f"after {steps:3} steps the crest is {crest} cells out")
    tarn.tarn_grid_destroy(grid)


if __name__ == "__main__":
    main()
