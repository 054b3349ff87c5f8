"""The five kinds of water. Their arrays are copies, with rows along z, so they are safe to keep."""
from __future__ import annotations

import ctypes as c
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any, Literal, Sequence

import numpy as np
from numpy.typing import ArrayLike

from . import _api as api
from ._native import Floats, address, check, converted, copied, filled, floats, library, plain
from ._water import Water, WaterWithBodies

if TYPE_CHECKING:
    from typing_extensions import Unpack


def _heights(view: api.tarn_heights) -> Floats:
    return copied(view.cells, view.stride, view.width, view.height)


def _mask(water: ArrayLike) -> tuple[api.tarn_mask, Any]:
    """Also gives the array that it points into."""
    values = np.where(floats("mask", water) != 0, 255, 0).astype(np.uint8)
    return api.tarn_mask(address(values), values.shape[1], values.shape[0]), values


def _springs(springs: Sequence[api.SpringOptions]) -> Any:
    return (api.tarn_spring * len(springs))(*(filled(api.tarn_spring(), spring) for spring in springs))


def _area(column: int, row: int, heights: Floats) -> dict[str, int]:
    return {"x": column, "z": row, "width": heights.shape[1], "height": heights.shape[0]}


class Grid(Water):
    """A ripple tank: heights that follow the wave equation. Its own methods count in cells, from 0.

    With a `cell_size` it also lies in the world, for `sample` and floaters.
    """
    _kind = "grid"

    def __init__(self, *, cell_size: float | None = None, threads: int | None = None, **options: Unpack[api.GridOptions]) -> None:
        super().__init__(filled(library.tarn_grid_default_def(), options), threads, {**options, "cell_size": cell_size})
        if cell_size is not None:
            self.set_scale(cell_size=cell_size)

    def set_scale(self, **scale: Unpack[api.GridScaleOptions]) -> None:
        """Says what its numbers mean in metres and seconds."""
        struct = filled(library.tarn_grid_default_scale(), scale)
        check("tarn_grid_scale_check", struct)
        self._call("set_scale", c.byref(struct))
        self._view = library.tarn_grid_water(self._handle)

    def restore(self, snapshot: bytes, shapes: Any = ()) -> None:
        super().restore(snapshot)
        self._view = library.tarn_grid_water(self._handle)

    @property
    def heights(self) -> Floats:
        with self._lock:
            return _heights(library.tarn_grid_heights(self._handle))

    def drop(self, x: float, z: float, radius: float, amount: float) -> None:
        """Raises the water in a smooth heap."""
        self._call("drop", x, z, radius, amount)

    def stir(self, start: ArrayLike, end: ArrayLike, radius: float, amount: float) -> None:
        """Draws a fingertip from one (x, z) to another."""
        self._call("stir", {"from": start, "to": end, "radius": radius}, amount)

    def poke_line(self, start: ArrayLike, end: ArrayLike, amount: float) -> None:
        """Pushes a line of cells. With amount = a cos(w t) before each step, that is a source of waves."""
        self._call("poke_line", start, end, amount)

    def set_mask(self, water: ArrayLike) -> None:
        """Makes walls where an array, stretched over the grid, is false."""
        mask, _values = _mask(water)
        self._call("set_mask", mask)

    def set_speeds(self, speeds: ArrayLike) -> None:
        """Slows the waves, by an array from 0 to 1 that is stretched over the grid."""
        values = floats("speeds", speeds)
        self._call("set_speeds", api.tarn_speed_map(address(values), values.shape[1], values.shape[0]))


class Pool(WaterWithBodies):
    """Shallow water between walls, and bodies that float, sink and stack in it. A `mask` is true over water."""
    _kind = "pool"

    def __init__(self, *, mask: ArrayLike | None = None, threads: int | None = None, **options: Unpack[api.PoolOptions]) -> None:
        definition, values = filled(library.tarn_pool_default_def(), options), None
        if mask is not None:
            definition.mask, values = _mask(mask)
            filled(definition, {"outline": "mask"})
        super().__init__(definition, threads, {**options, "mask": values})

    @property
    def heights(self) -> Floats:
        with self._lock:
            return _heights(library.tarn_pool_heights(self._handle, api.ENUMS["tarn_pool_layer"]["levels"]))

    def drop(self, x: float, z: float, radius: float, amount: float) -> None:
        """Raises the water by `amount` metres. The place and the radius are in cells."""
        self._call("drop", x, z, radius, amount)


class Ocean(WaterWithBodies):
    """The wind's sea, without end. `fetch` is in kilometres. For wakes and splashes, give `ripple_cells=256`."""
    _kind = "ocean"

    def __init__(self, *, threads: int | None = None, **options: Unpack[api.OceanOptions]) -> None:
        super().__init__(filled(library.tarn_ocean_default_def(), options), threads, dict(options))

    @property
    def significant_height(self) -> float:
        with self._lock:
            return float(library.tarn_ocean_describe(self._handle).significant_height)

    @property
    def time(self) -> float:
        """Set it to go straight to any time. That is far quicker with `without_foam=True`."""
        with self._lock:
            return float(library.tarn_ocean_describe(self._handle).time)

    @time.setter
    def time(self, seconds: float) -> None:
        self._call("set_time", seconds)

    def set_weather(self, *, seconds: float = 0, **weather: Unpack[api.OceanOptions]) -> None:
        """Changes the wind, swell, depth or current, over so many seconds."""
        with self._lock:
            before = library.tarn_ocean_get_def(self._handle)
            fixed = set(weather) & set(api.tarn_ocean_def.options_) - {*api.tarn_world_weather.options_, "depth"}
            if fixed:
                raise ValueError(f"{min(fixed)} is not part of the weather, and can't change")
            check("tarn_ocean_check_def", filled(before, weather))
            self._call("set_weather", c.byref(before), seconds)

    def follow(self, x: float, z: float, window: int = 0) -> None:
        """Moves a window for wakes to a place. Keep it near the boat."""
        self._call("follow", window, (x, z))

    def splash(self, x: float, z: float, amount: float, radius: float) -> None:
        """Starts rings, inside a window."""
        if not self._definition.ripple_cells:
            raise ValueError("this ocean has no window to splash in; make it with ripple_cells=256")
        self._call("splash", (x, z), amount, radius)


class Flow(WaterWithBodies):
    """Water that flows over a bed of heights: rivers, floods and surf. It starts dry, between four walls."""
    _kind = "flow"

    def __init__(self, bed: ArrayLike, *, threads: int | None = None, **options: Unpack[api.FlowOptions]) -> None:
        heights = floats("bed", bed)
        definition = filled(library.tarn_flow_default_def(), options)
        if (options.get("height", len(heights)), options.get("width", heights.shape[1])) != heights.shape:
            raise ValueError(f"width and height come from the bed, whose shape is {heights.shape}")
        definition.height, definition.width, definition.bed = *heights.shape, address(heights)
        super().__init__(definition, threads, {**options, "bed": heights})
        self._shape = heights.shape

    def _take_steps(self, steps: int) -> None:
        for _ in range(steps):
            super()._take_steps(1)
            if library.tarn_flow_describe(self._handle).cut_short:
                raise RuntimeError(f"a step needed more than most_substeps, and stopped at {self.time:g} s; raise that, or shorten step_seconds")

    def _plane(self, name: str, more_columns: int = 0, more_rows: int = 0) -> Floats:
        with self._lock:
            view = library.tarn_flow_describe(self._handle)
            return copied(getattr(view, name), view.stride, view.width + more_columns, view.height + more_rows)

    @property
    def bed(self) -> Floats:
        return self._plane("bed")

    @property
    def depths(self) -> Floats:
        return self._plane("depths")

    @property
    def peak(self) -> Floats:
        """The greatest depths since the water was last set."""
        return self._plane("peak")

    @property
    def foam(self) -> Floats:
        return self._plane("foam")

    @property
    def velocity(self) -> Floats:
        """At the cells' middles, with a last axis of x and z."""
        with self._lock:
            u, v = self._plane("velocity_x", more_columns=1), self._plane("velocity_z", more_rows=1)
        return np.stack([(u[:, 1:] + u[:, :-1]) / 2, (v[1:] + v[:-1]) / 2], -1)

    @property
    def time(self) -> float:
        with self._lock:
            return float(library.tarn_flow_describe(self._handle).time)

    @property
    def account(self) -> SimpleNamespace:
        """Cubic metres: what is `held`, and what has `rained`, `entered` by each side, and so on."""
        with self._lock:
            return SimpleNamespace(**vars(plain(library.tarn_flow_get_account(self._handle))))

    def fill(self, level: float) -> None:
        """Replaces the water with a still lake."""
        self._call("fill", level)

    def set_water(self, levels: ArrayLike, velocity: ArrayLike | None = None) -> None:
        """Replaces the water. A cell is dry where its level is not above its bed."""
        given = floats("levels", levels, self._shape), None if velocity is None else floats("velocity", velocity, (*self._shape, 2))
        self._call("set_water", *map(address, given))

    def set_edge(self, side: Literal["west", "east", "north", "south"], series: ArrayLike | None = None, **edge: Unpack[api.FlowEdgeOptions]) -> None:
        """As in set_edge("west", kind="inflow", discharge=8). North is row 0. A series has rows of seconds and a level, or an inflow's discharge."""
        if "kind" not in edge:
            raise ValueError(f"kind is missing; it takes {', '.join(map(repr, api.ENUMS['tarn_flow_edge_kind']))}")
        struct = filled(api.tarn_flow_edge(), edge)
        moments = None if series is None else floats("series", series, (len(np.atleast_1d(series)), 2))
        struct.series, struct.series_count = address(moments), 0 if moments is None else len(moments)
        check("tarn_flow_edge_check", struct)
        if moments is not None and (np.diff(moments[:, 0]) < 0).any():
            raise ValueError("series goes back in time; its first column takes seconds that rise")
        self._call("set_edge", converted("side", c.c_int, side, "tarn_side"), c.byref(struct))

    def set_ground(self, manning: ArrayLike | None = None, infiltration: ArrayLike | None = None) -> None:
        """Gives each cell its own friction, and its own infiltration in metres a second."""
        given = [None if values is None else floats(name, values, self._shape) for name, values in (("manning", manning), ("infiltration", infiltration))]
        self._call("set_ground", *map(address, given))

    def set_bed(self, heights: ArrayLike, column: int = 0, row: int = 0) -> None:
        """Changes a rectangle of the bed, from its first cell."""
        values = floats("heights", heights)
        self._call("set_bed", _area(column, row, values), address(values))

    def set_springs(self, springs: Sequence[api.SpringOptions]) -> None:
        """As in [dict(place=(0, 9), radius=2, discharge=5)]. A drain's discharge is negative."""
        self._call("set_springs", _springs(springs), len(springs))

    def pour(self, x: float, z: float, radius: float, volume: float) -> None:
        self._call("pour", (x, z), radius, volume)

    def tune(self, **tuning: Unpack[api.FlowOptions]) -> None:
        """Changes `step_seconds`, `manning`, `rainfall` in metres a second, `foam_life`, `most_substeps` or `dispersion`."""
        if fixed := set(tuning) & {"width", "height", "cell_size"}:
            raise ValueError(f"{min(fixed)} is not part of the tuning, and can't change")
        with self._lock:
            definition = filled(library.tarn_flow_get_def(self._handle), tuning)
            check("tarn_flow_check_def", definition)
            self._call("tune", c.byref(definition))

    def discharge(self, start: ArrayLike, end: ArrayLike) -> float:
        """Cubic metres a second across a line from one (x, z) to another. If that runs south, eastward is positive."""
        ends = converted("start", api.tarn_place, start), converted("end", api.tarn_place, end)
        with self._lock:
            return float(library.tarn_flow_discharge(self._handle, *ends))


class World(WaterWithBodies):
    """An ocean with land in it, whose heights are from mean sea level. Surf needs cells of 1 to 4 m. `fetch` is in kilometres."""
    _kind = "world"

    def __init__(self, land: ArrayLike, cell_size: float, *, threads: int | None = None, **options: Unpack[api.WorldOptions]) -> None:
        heights = floats("land", land)
        definition = filled(library.tarn_world_default_def(), options)
        definition.land = api.tarn_terrain(address(heights), heights.shape[1], heights.shape[0], converted("cell_size", c.c_float, cell_size))
        super().__init__(definition, threads, {**options, "land": heights, "cell_size": cell_size})
        self._shape = heights.shape

    @property
    def time(self) -> float:
        with self._lock:
            return float(library.tarn_world_describe(self._handle).time)

    @property
    def wave_heights(self) -> Floats:
        """The significant height on each of the land's cells, over the last few minutes. It starts as an estimate, so run for 3 minutes first."""
        with self._lock:
            return np.array([[library.tarn_world_statistics_at(self._handle, x, z).significant_height for x in range(self._shape[1])]
                             for z in range(self._shape[0])], np.float32)

    def settle(self, seconds: float) -> None:
        """Starts the water afresh so long ago, so that surf and rivers have formed by now."""
        self._call("settle", seconds)

    def set_weather(self, *, seconds: float = 0, **weather: Unpack[api.WorldWeatherOptions]) -> None:
        """Changes the wind, swell or current, over so many seconds."""
        with self._lock:
            struct = filled(library.tarn_world_get_weather(self._handle), weather)
            check("tarn_world_weather_check", struct)
            self._call("set_weather", c.byref(struct), seconds)

    def set_tide(self, level: float, seconds: float = 0) -> None:
        self._call("set_tide", level, seconds)

    def set_land(self, heights: ArrayLike, column: int = 0, row: int = 0) -> None:
        """Changes a rectangle of the land, from its first cell."""
        values = floats("heights", heights)
        self._call("set_land", _area(column, row, values), address(values))

    def set_springs(self, springs: Sequence[api.SpringOptions]) -> None:
        """As in [dict(place=(0, 9), radius=2, discharge=5)]. Rivers start at them."""
        self._call("set_springs", _springs(springs), len(springs))

    def pour(self, x: float, z: float, radius: float, volume: float) -> None:
        self._call("pour", (x, z), radius, volume)

    def follow(self, x: float, z: float, window: int = 0) -> None:
        """Moves a window for wakes to a place. Keep it near the boat."""
        self._call("follow", window, (x, z))

    def splash(self, x: float, z: float, amount: float, radius: float) -> None:
        """Starts rings, inside a window."""
        self._call("splash", (x, z), amount, radius)
