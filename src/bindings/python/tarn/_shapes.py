"""Solids, and floaters that your own integrator moves."""
from __future__ import annotations

import ctypes as c
from dataclasses import dataclass, field
from types import SimpleNamespace
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from . import _api as api
from ._native import address, call, check, filled, floats, library, lifetime, plain


class Shape:
    """A solid that never changes, and that any number of bodies can share. Its axes start at its centre of mass.

    Shape("box", (1, 0.5, 2)), or Shape("mesh", points=..., triangles=...). A mesh keeps its own size unless one is given,
    and is mended if it must be; fit="hull" closes a boat that is open to the sky. It has a `volume`, an `inertia`, `bounds` and a `centre`.
    """

    def __init__(self, kind: Literal["box", "sphere", "capsule", "mesh"], size: ArrayLike | None = None, points: ArrayLike | None = None,
                 triangles: ArrayLike | None = None, fit: Literal["exact", "any", "hull", "wrap"] = "any") -> None:
        definition = filled(library.tarn_shape_default_def(), {"kind": kind, "fit": fit, "size": size if size is not None else (kind != "mesh") * np.ones(3)})
        vertices = corners = None
        if kind == "mesh":
            vertices, indices = floats("points", [] if points is None else points), np.asarray(triangles)
            if vertices.shape[1] != 3 or indices.dtype.kind not in "iu" or indices.size % 3 or ((indices < 0) | (indices >= len(vertices))).any():
                raise ValueError("points takes rows of x, y and z, and triangles takes three indices of those for each, from 0")
            corners = np.array(indices, np.uint32, order="C")
            definition.mesh = api.tarn_mesh(address(vertices), len(vertices), address(corners), corners.size // 3)
        check("tarn_shape_check_def", definition)
        self._handle = c.c_void_p()
        call("tarn_shape_create", c.byref(definition), c.byref(self._handle))
        self._lifetime = lifetime(library.tarn_shape_destroy, self._handle)
        self._arguments = kind, plain(definition.size), vertices, corners, fit
        info = plain(library.tarn_shape_describe(self._handle))
        self.volume: float = info.volume
        self.inertia = np.reshape(info.inertia, (3, 3))
        """About the centre of mass, for a density of 1."""
        self.bounds = np.array([info.low, info.high])
        self.centre: np.ndarray[Any, Any] = info.centre
        """Where the centre of mass was in the given mesh."""

    def ballast(self, density: float) -> SimpleNamespace:
        """The `waterline` and the `centre_of_mass` with which it floats upright, at a density relative to water's."""
        trim = api.tarn_trim()
        call("tarn_shape_ballast", self._handle, density, c.byref(trim))
        return SimpleNamespace(**vars(plain(trim)))

    def __reduce__(self) -> tuple[Any, ...]:
        return Shape, self._arguments


def handle_of(shape: Shape) -> c.c_void_p:
    if not isinstance(shape, Shape):
        raise ValueError(f"shape is {shape!r}; it takes a Shape")
    return shape._handle


def rig_of(options: api.RigOptions) -> api.tarn_rig:
    rig: api.tarn_rig = filled(library.tarn_rig_default(), options)
    rig.foil_count, rig.propeller_count = len(options.get("foils", ())), len(options.get("propellers", ()))
    check("tarn_rig_check", rig)
    return rig


@dataclass
class Floater:
    """A body that your own integrator moves. Keep its fields up to date, and ask a water for its `forces`."""
    shape: Shape
    mass: float
    position: ArrayLike = (0, 0, 0)
    orientation: ArrayLike = (0, 0, 0, 1)
    """A quaternion: x, y, z and w."""
    velocity: ArrayLike = (0, 0, 0)
    spin: ArrayLike = (0, 0, 0)
    centre_of_mass: ArrayLike = (0, 0, 0)
    step_seconds: float = 1 / 60
    water_density: float = 1000
    _wake: api.tarn_wake = field(default_factory=api.tarn_wake, init=False, repr=False, compare=False)

    def _struct(self) -> api.tarn_floater:
        struct: api.tarn_floater = filled(library.tarn_floater_default(), {name: getattr(self, name) for name in api.tarn_floater.options_})
        struct.shape = handle_of(self.shape)
        check("tarn_floater_check", struct)
        if struct.mass <= 0:
            raise ValueError(f"mass is {self.mass}; it takes more than 0 kilograms")
        return struct
