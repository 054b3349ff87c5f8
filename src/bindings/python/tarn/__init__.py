"""Real-time water: a ripple tank, a pool, an ocean, water that flows over land, and a world that joins the last two.

>>> import tarn
>>> ocean = tarn.Ocean(wind=12)
>>> ocean.step(90)
>>> heights = ocean.sample([0, 10, 20], 0).height

Options are the fields of the C library's definitions, and give its bits. What is refused raises ValueError.
"""
from ._kinds import Flow, Grid, Ocean, Pool, World
from ._native import library as _library
from ._shapes import Floater, Shape
from ._water import Body, Samples, Water, WaterWithBodies

__all__ = ["Body", "Floater", "Flow", "Grid", "Ocean", "Pool", "Samples", "Shape", "Water", "WaterWithBodies", "World"]
__version__: str = _library.tarn_version().decode()
