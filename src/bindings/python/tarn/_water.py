"""What every kind of water can do, and the bodies that float in some."""
from __future__ import annotations

import ctypes as c
import threading
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any, ClassVar, Iterable

import numpy as np
from numpy.typing import ArrayLike

from . import _api as api
from ._native import Floats, call, check, converted, filled, library, lifetime, plain, use_threads
from ._shapes import Floater, Shape, handle_of, rig_of

if TYPE_CHECKING:
    from typing_extensions import Unpack

STEPS_BETWEEN_INTERRUPTS = 64
SAMPLE_FLOATS = c.sizeof(api.tarn_sample) // 4
NO_BYTES = c.c_char * 0


def pointer_to(array: Any) -> Any:
    """Quicker than array.ctypes."""
    return NO_BYTES.from_buffer(array)


class Samples:
    """The water at some places. Each field has their shape, and a vector has a last axis of x, y and z."""

    def __init__(self, values: Floats) -> None:
        self._values = values

    def _field(self, descriptor: Any) -> Floats:
        first = descriptor.offset // 4
        return self._values[..., first][()] if descriptor.size == 4 else self._values[..., first:first + 3]

    @property
    def height(self) -> Floats:
        """Of the surface; on land, of the ground."""
        return self._field(api.tarn_sample.height)

    @property
    def normal(self) -> Floats:
        return self._field(api.tarn_sample.normal)

    @property
    def velocity(self) -> Floats:
        return self._field(api.tarn_sample.velocity)

    @property
    def depth(self) -> Floats:
        """0 where there is no water."""
        return self._field(api.tarn_sample.depth)

    @property
    def foam(self) -> Floats:
        return self._field(api.tarn_sample.foam)


def _unpickled(kind: type[Water], arguments: dict[str, Any], shapes: list[Shape], snapshot: bytes) -> Water:
    water = kind(**arguments)
    water.restore(snapshot, shapes)
    return water


class Water:
    """Units are metres and seconds, with y up and the origin at the middle. Any thread may use one, and they take turns."""
    _kind: ClassVar[str]

    def __init__(self, definition: Any, threads: int | None, arguments: dict[str, Any]) -> None:
        check(f"tarn_{self._kind}_check_def", definition)
        use_threads(definition.runtime, threads)
        self._handle = c.c_void_p()
        call(f"tarn_{self._kind}_create", c.byref(definition), c.byref(self._handle))
        self._shapes: list[Shape] = []
        # The shapes must outlive the bodies.
        self._lifetime = lifetime(_destroy, self._kind, self._handle, self._shapes)
        self._lock = threading.RLock()
        self._definition = definition
        self._arguments = {**arguments, "threads": threads}
        self._step = getattr(library, f"tarn_{self._kind}_step")
        self._view: int | None = getattr(library, f"tarn_{self._kind}_water")(self._handle)

    def __setattr__(self, name: str, value: Any) -> None:
        if name in getattr(api, f"tarn_{self._kind}_def").options_ or name == "cell_size":
            raise AttributeError(f"{name} is an option: give it when the water is made, or to its `tune` or `set_weather` if it has one")
        super().__setattr__(name, value)

    @property
    def options(self) -> SimpleNamespace:
        """Those that it was made with, and the defaults of the rest."""
        made = vars(plain(self._definition))
        for name, kind in self._definition._fields_:
            made.update(vars(made[name]) if kind.__name__ in api.FLATTENED else {})
        return SimpleNamespace(**{name: made[name] for name in self._definition.options_})

    def _call(self, verb: str, *values: Any) -> None:
        with self._lock:
            call(f"tarn_{self._kind}_{verb}", self._handle, *values)

    def _water(self) -> int:
        if not self._view:
            raise ValueError("this grid has no size in the world; give it a cell_size")
        return self._view

    def step(self, steps: int = 1) -> None:
        """Advances so many steps, of `step_seconds` each. Other Python threads run meanwhile."""
        if type(steps) is not int or not 0 <= steps < 2 ** 31:
            steps = converted("steps", c.c_int, steps)
            if steps < 0:
                raise ValueError(f"steps is {steps}; it takes 0 or more")
        with self._lock:
            while steps > STEPS_BETWEEN_INTERRUPTS:
                self._take_steps(STEPS_BETWEEN_INTERRUPTS)
                steps -= STEPS_BETWEEN_INTERRUPTS
            self._take_steps(steps)

    def _take_steps(self, steps: int) -> None:
        self._step(self._handle, steps)

    def sample(self, x: ArrayLike, z: ArrayLike) -> Samples:
        """The water at places, which broadcast against each other."""
        both = np.broadcast(x, z)
        places, values = np.empty((*both.shape, 2), np.float32), np.empty((*both.shape, SAMPLE_FLOATS), np.float32)
        places[..., 0], places[..., 1] = x, z
        with self._lock:
            if both.size and library.tarn_water_sample(self._water(), pointer_to(places), both.size, pointer_to(values)):
                raise ValueError(f"{'z' if np.isfinite(places[..., 0]).all() else 'x'} has a value that is not finite")
        return Samples(values)

    def sample_below(self, x: float, y: float, z: float) -> SimpleNamespace:
        """The `submergence`, `pressure` in metres of water, `velocity` and `acceleration` at a point under the surface."""
        found = api.tarn_depth_sample()
        with self._lock:
            call("tarn_water_sample_below", self._water(), c.byref(converted("x, y, z", api.tarn_vec3, (x, y, z))), 1, c.byref(found))
        return SimpleNamespace(**vars(plain(found)))

    def set_origin(self, x: float, y: float, z: float) -> None:
        """Measures places from here. They are 32-bit floats, so do this to work far from the middle."""
        with self._lock:
            call("tarn_water_set_origin", self._water(), (x, y, z))

    def forces(self, floater: Floater, rig: api.RigOptions | None = None) -> SimpleNamespace:
        """The `force` and `torque` for a floater's next step, without gravity, and its `submerged_volume`.

        With a rig, even an empty one, they include added mass and the bed, and `parts` has each cause's by name.
        """
        struct, loads = floater._struct(), api.tarn_loads()
        with self._lock:
            if rig is None:
                call("tarn_water_forces", self._water(), c.byref(struct), c.byref(loads.total))
                return SimpleNamespace(**vars(plain(loads.total)))
            call("tarn_water_loads", self._water(), c.byref(struct), c.byref(rig_of(rig)), None, c.byref(loads))
        parts = dict(zip(list(api.ENUMS["tarn_load_kind"])[:-1], plain(loads.parts)))
        return SimpleNamespace(**vars(plain(loads.total)), parts=parts, foil_angles=plain(loads.foil_angles))

    def push(self, floater: Floater) -> None:
        """Makes the waves of one step of a floater's."""
        with self._lock:
            call("tarn_water_push", self._water(), c.byref(floater._struct()), c.byref(floater._wake))

    def save(self) -> bytes:
        """A snapshot, which C, JavaScript and Godot can restore too."""
        size = c.c_size_t()
        with self._lock:
            self._call("save", None, 0, c.byref(size))
            snapshot = c.create_string_buffer(size.value)
            self._call("save", snapshot, size.value, c.byref(size))
        return snapshot.raw

    def restore(self, snapshot: bytes, shapes: Iterable[Shape] = ()) -> None:
        """Goes back to a snapshot of a water that was made alike. Give the shapes of any bodies that this one never had."""
        data = bytes(memoryview(snapshot))
        with self._lock:
            self._shapes += [shape for shape in shapes if handle_of(shape) and shape not in self._shapes]
            handles = (c.c_void_p * len(self._shapes))(*(shape._handle for shape in self._shapes))
            self._call("restore", data, len(data), *(() if self._kind == "grid" else (handles, len(handles))))

    def __reduce__(self) -> tuple[Any, ...]:
        with self._lock:
            return _unpickled, (type(self), self._arguments, list(self._shapes), self.save()), {
                name: value for name, value in vars(self).items() if not name.startswith("_") or name == "_helms"}


def _destroy(kind: str, handle: c.c_void_p, shapes: list[Shape]) -> None:
    getattr(library, f"tarn_{kind}_destroy")(handle)
    shapes.clear()


class WaterWithBodies(Water):
    """A water that moves rigid bodies of its own."""
    _events: tuple[SimpleNamespace, ...] = ()

    def __init__(self, definition: Any, threads: int | None, arguments: dict[str, Any]) -> None:
        super().__init__(definition, threads, arguments)
        self._helms: dict[tuple[int, int], dict[str, Any]] = {}  # for each body that it has had

    @property
    def bodies(self) -> list[Body]:
        """Those that `add_body` gave, and that it still has."""
        with self._lock:
            return [Body(self, *one) for one in self._helms
                    if not library.tarn_body_get(self._bodies(), api.tarn_body_id(*one), c.byref(api.tarn_body_state()))]

    def add_body(self, shape: Shape, **options: Unpack[api.BodyOptions]) -> Body:
        """Adds a body, with a `density` relative to water's, a `position` and so on."""
        definition, identity = filled(library.tarn_body_default_def(), options), api.tarn_body_id()
        definition.shape = handle_of(shape)
        check("tarn_body_check_def", definition)
        with self._lock:
            self._call("add_body", c.byref(definition), c.byref(identity))
            self._shapes += [] if shape in self._shapes else [shape]
            self._helms[identity.index, identity.generation] = {}
        return Body(self, identity.index, identity.generation)

    def step(self, steps: int = 1) -> None:
        with self._lock:
            self._events = ()
            super().step(steps)

    def _take_steps(self, steps: int) -> None:
        self._step(self._handle, steps)
        if not self._shapes:
            return
        events = (api.tarn_event * api.CONSTANTS["TARN_MAX_EVENTS"])()
        for event in map(plain, events[:library.tarn_bodies_events(self._bodies(), events)]):
            event.body, event.other = (Body(self, one.index, one.generation) if one.generation else None for one in (event.body, event.other))
            self._events += event,

    @property
    def events(self) -> list[SimpleNamespace]:
        """The splashes, slams, groundings and contacts of the last `step`: each has a `kind`, `body`, `other`, `place`, `speed` and `energy`."""
        return list(self._events)

    def _bodies(self) -> int:
        return int(getattr(library, f"tarn_{self._kind}_bodies")(self._handle))


class Body:
    """One of a water's bodies. It raises ValueError once it has been removed."""

    def __init__(self, water: WaterWithBodies, index: int, generation: int) -> None:
        self.water = water
        self._id = index, generation

    def _call(self, verb: str, *values: Any) -> None:
        with self.water._lock:
            call(f"tarn_body_{verb}", self.water._bodies(), api.tarn_body_id(*self._id), *values)

    @property
    def state(self) -> SimpleNamespace:
        """Its `position`, `orientation`, `velocity`, `spin`, `volume` and `submerged_volume`."""
        state = api.tarn_body_state()
        self._call("get", c.byref(state))
        return SimpleNamespace(**vars(plain(state)))

    def set_pose(self, position: ArrayLike, orientation: ArrayLike = (0, 0, 0, 1)) -> None:
        self._call("set_pose", position, orientation)

    def set_velocity(self, velocity: ArrayLike, spin: ArrayLike = (0, 0, 0)) -> None:
        self._call("set_velocity", velocity, spin)

    def apply_force(self, force: ArrayLike, point: ArrayLike) -> None:
        """In newtons, at a point in the world, for the next step only."""
        self._call("apply_force", force, point)

    def steer(self, **helm: Unpack[api.HelmOptions]) -> None:
        """Sets an engine's `speed`, and a `rudder` from -1 to 1. What is left out stays. The bow is the shape's +z."""
        if self.water._kind == "pool":
            raise ValueError("a pool's bodies have no helm")
        whole = {**self.water._helms.get(self._id, {}), **helm}
        struct = filled(api.tarn_helm(), whole)
        check("tarn_helm_check", struct)
        self.water._call("steer", api.tarn_body_id(*self._id), c.byref(struct))
        self.water._helms[self._id] = whole

    def set_rig(self, **rig: Unpack[api.RigOptions]) -> None:
        """Gives it `foils` and `propellers`, in place of a helm."""
        self._call("set_rig", c.byref(rig_of(rig)))

    def remove(self) -> None:
        self._call("remove")

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Body) and self.water is other.water and self._id == other._id

    def __hash__(self) -> int:
        return hash(self._id)
