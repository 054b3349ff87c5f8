"""A cloudburst on a real map. It writes flood.png.

Usage: flood.py N44W072.hgt, or any other tile of NASA's Shuttle Radar Topography Mission.
"""
import sys
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.colors import LightSource, LogNorm

import tarn

tile = np.fromfile(sys.argv[1], ">i2")
side = round(np.sqrt(tile.size))
cell_size = 111_200 / (side - 1)  # a tile is a degree on a side
# The middle of it, with columns as far apart on the ground as rows are.
columns = side // 2 + np.arange(-100, 100) / np.cos(np.radians(int(Path(sys.argv[1]).name[1:3]) + 0.5))
rows = tile.reshape(side, side)[side // 2 - 100:side // 2 + 100]
heights = np.array([np.interp(columns, np.flatnonzero(row != -32768), row[row != -32768]) for row in rows])  # that value is a gap

flow = tarn.Flow(heights - heights.min(), cell_size=cell_size, manning=0.05, step_seconds=1, rainfall=0.08 / 3600)
for side in "west", "east", "north", "south":
    flow.set_edge(side, kind="open")

minutes, outflows = np.arange(0, 61, 2), [0.0]
for minute in minutes[1:]:
    if minute > 30:
        flow.tune(rainfall=0)
    flow.step(120)
    outflows.append(-sum(flow.account.entered))
print(f"Of {flow.account.rained:.1f} m³ of rain, {flow.account.held:.1f} is on the land and {outflows[-1]:.1f} has run off")

figure, (above, hydrograph) = plt.subplots(1, 2, figsize=(12, 5), layout="constrained")
above.imshow(LightSource().hillshade(heights, dx=cell_size, dy=cell_size), cmap="gray")
depths = above.imshow(np.ma.masked_less(flow.peak, 0.05), cmap="cool", norm=LogNorm(0.05))
figure.colorbar(depths, label="greatest depth (m)")
hydrograph.plot(minutes, np.gradient(outflows, 60 * minutes))
hydrograph.set(xlabel="minutes; it rains 80 mm/h for 30", ylabel="runoff (m³/s)")
figure.savefig("flood.png")
