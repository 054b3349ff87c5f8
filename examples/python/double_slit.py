"""Young's double slit, in a ripple tank. It writes double_slit.png."""
import matplotlib.pyplot as plt
import numpy as np

import tarn

SIDE, WALL, GAP, WAVELENGTH = 401, 60, 48, 16  # cells
MIDDLE = SIDE // 2
FREQUENCY = 2 * np.pi * np.sqrt(0.5) / WAVELENGTH  # waves go 0.707 cells in a step

tank = tarn.Grid(width=SIDE, height=SIDE, damping=0.9999, edges="absorb")
water = np.ones((SIDE, SIDE), bool)
water[:, WALL:WALL + 3] = (abs(abs(np.arange(SIDE) - MIDDLE) - GAP / 2) < 3)[:, None]
tank.set_mask(water)

intensity = np.zeros((SIDE, SIDE))
for step in range(900):
    tank.poke_line((40, 0), (40, SIDE - 1), np.cos(FREQUENCY * step))
    tank.step()
    if step >= 700:
        intensity += tank.heights ** 2

angles = np.radians(np.linspace(-60, 60, 481))
on_arc = intensity[np.rint(MIDDLE + 180 * np.sin(angles)).astype(int), np.rint(WALL + 2 + 180 * np.cos(angles)).astype(int)]
first = np.degrees(angles[np.argmax(on_arc * (angles > WAVELENGTH / GAP / 2))])
print(f"The first fringe is at {first:.1f} degrees, and Young's formula gives {np.degrees(np.arcsin(WAVELENGTH / GAP)):.1f}")

figure, (above, screen) = plt.subplots(1, 2, figsize=(11, 5), layout="constrained")
limit = abs(tank.heights[:, 2 * WALL:]).max()
above.imshow(np.where(water, tank.heights, np.nan), cmap=plt.get_cmap("RdBu").with_extremes(bad="black"), vmin=-limit, vmax=limit)
screen.plot(np.degrees(angles), on_arc / on_arc.max())
screen.vlines(np.degrees(np.arcsin(np.arange(-2, 3) * WAVELENGTH / GAP)), 0, 1, "grey", "dotted", "d sin θ = nλ")
screen.set(xlabel="angle (degrees)", ylabel="intensity")
screen.legend()
figure.savefig("double_slit.png")
