"""The tsunami modellers' benchmarks, run through the program. Their data stays in ../shared/samples/flow."""
import subprocess
import tempfile
from pathlib import Path

import numpy as np

DATA = Path(__file__).resolve().parents[3] / "shared/samples/flow"
G = 9.81
SMOOTH = 0.01  # Manning's n for glass, steel and trowelled concrete: the one value that all the laboratory cases use
SLOPE = 1 / 19.85
ISLAND_CASES = dict(A=("a", "a", 5.76), B=("b", "b", 6.82), C=("c", "cnew1", 7.56))
GAUGES = {6: (9.36, 13.80), 9: (10.36, 13.80), 16: (12.96, 11.22), 22: (15.56, 13.80)}


def table(name, columns):
    rows = []
    for line in (DATA / name).read_text(errors="replace").splitlines():
        try:
            rows.append([float(word) for word in line.split()])
        except ValueError:
            pass
    return np.array([row for row in rows if len(row) == columns])


class Tank:
    def __init__(self, program, cell, manning, script="", **arrays):
        self.program, self.cell, self.manning, self.script, self.arrays = program, cell, manning, script, arrays

    def export(self, layer, seconds, *options, steps=60, series=None):
        with tempfile.TemporaryDirectory() as folder:
            folder = Path(folder)
            lines = [f"set terrain_size {self.cell * self.arrays['terrain'].shape[1]}", f"set manning {self.manning}",
                     f"set time_scale {60 * seconds / steps}", "set dispersion on", "set grid {1}x{0}".format(*self.arrays["terrain"].shape)]
            for name, array in self.arrays.items():
                np.save(folder / name, array)
                lines.append(f"set {name} {name}.npy")
            if series is not None:
                np.savetxt(folder / "wave.csv", series, delimiter=",")
            (folder / "tank.tarn").write_text("\n".join([*lines, self.script]))
            out = folder / ("out.csv" if layer == "probes" else "out.npy")
            subprocess.run([self.program, "export", "river", "--script", folder / "tank.tarn", "--steps", str(steps), "--layer", layer,
                            *options, "-o", out], check=True, capture_output=True)
            return np.loadtxt(out, delimiter=",", skiprows=1)[:, 2:2 + options.count("--probe")] if layer == "probes" else np.load(out)


class Beach(Tank):
    """Synolakis's solitary wave. Its own lengths and times are in depths, and in sqrt(depth / g). His theory has neither friction nor dispersion."""

    def __init__(self, program, height, depth, manning, cells_per_depth=40):
        gamma = np.sqrt(0.75 * height)
        crest = 1 / SLOPE + np.arccosh(np.sqrt(20)) / gamma
        cells_per_depth = min(cells_per_depth, 4000 / (6 + 40 * np.sqrt(height) + crest + 5 / gamma))
        self.depth, self.tau = depth, np.sqrt(depth / G)
        self.x = np.arange(-6 - 40 * np.sqrt(height), crest + 5 / gamma, 1 / cells_per_depth)
        self.bed = np.maximum(-self.x * SLOPE, -1)
        wave = np.where(self.bed < 0, height / np.cosh(gamma * (self.x - crest)) ** 2, 0)
        current = np.stack([-wave * np.sqrt(G * depth), 0 * wave], axis=-1)
        super().__init__(program, depth / cells_per_depth, manning, "edge east open" + "\nset dispersion off" * (manning == 0), terrain=np.stack([self.bed * depth] * 2),
                         water=np.stack([wave * depth] * 2), current=np.stack([current] * 2))
        self.until = crest + 1 / SLOPE + 25

    def profile(self, time):
        depths = self.export("depths", time * self.tau)[0] / self.depth
        return np.where(depths > 1e-4, self.bed + depths, np.nan)

    def run_up(self):
        """The highest level reached on land by water a thousandth of the tank's depth deep, or more."""
        peak = self.export("peak", self.until * self.tau)[0] / self.depth
        return (self.bed + peak)[(self.bed > 0) & (peak > 1e-3)].max()


class Island(Tank):
    """Briggs's cone, from the line of gauges 1 to 4 on. Their mean is the wave that comes in, until the island's echo returns."""

    def __init__(self, program, case, cell=0.04):
        run_name, series_name, self.west = ISLAND_CASES[case]
        self.run_ups = table(f"conical_island/run2{run_name}.txt", 4)[:, 1:3] * [1, 0.01]
        gauges = table(f"conical_island/ts2{series_name}.txt", 9)
        gauges[:, 1:] -= gauges[gauges[:, 0] < 24, 1:].mean(axis=0)
        wave = gauges[:, 1:5].mean(axis=1)
        crest = gauges[wave.argmax(), 0]
        times = gauges[:, 0] - (crest - 3)
        kept = (times >= 0) & (times <= 14)
        self.times, self.gauges = times[kept], gauges[kept, 5:]
        self.series = np.stack([times, wave * np.clip((4.8 - times) / 0.6, 0, 1)], axis=1)[kept]
        self.x, self.z = np.meshgrid(np.arange(self.west + cell / 2, 21, cell) - 12.96, np.arange(-9 + cell / 2, 9, cell))
        self.bed = np.clip((3.6 - np.hypot(self.x, self.z)) / 4, 0, 0.625) - 0.32
        super().__init__(program, cell, SMOOTH, "set water 0\nedge west series wave.csv\nedge east open", terrain=self.bed)

    def run_up(self):
        """At the measured angles, where 270 degrees faces the wave."""
        peak = self.export("peak", 12, series=self.series)
        angles = (np.degrees(np.arctan2(self.z, self.x)) + 90) % 360
        reached = (self.bed > 0) & (peak > 3.2e-4)
        levels, angles = (self.bed + peak)[reached], angles[reached]
        return np.array([levels[abs((angles - angle + 180) % 360 - 180) < 1.5].max(initial=0) for angle in self.run_ups[:, 0]])

    def levels(self, steps=350):
        probes = [word for x, y in GAUGES.values()
                  for word in ("--probe", f"{(x - self.west) / self.cell - 0.5},{(y - 13.8 + 9) / self.cell - 0.5}")]
        return np.arange(1, steps + 1) * 14 / steps, self.export("probes", 14, *probes, steps=steps, series=self.series)


BREAKING = 0.045


def row(name, ratios, mark):
    errors = 100 * (np.atleast_1d(ratios) - 1)
    spread = f" ({errors.min():+.0f} to {errors.max():+.0f})" if len(errors) > 1 else ""
    within = f"{(abs(errors) <= mark).sum()} of {len(errors)}" if len(errors) > 1 else "yes" if abs(errors[0]) <= mark else "**no**"
    return f"| {name} | {np.median(errors):+.1f}%{spread} | {mark}% | {within} |"


def theory_row(beach):
    return row("Beach, H/d = 0.019, against theory", beach.run_up() / np.nanmax(table("beach_analytic/canonical_profiles.txt", 9)[:, 1:]), 5)


def beach_rows(heights, ratios):
    return [row("Beach, unbroken", ratios[heights <= BREAKING], 5),
            row("Beach, breaking, up to H/d = 0.2", ratios[(heights > BREAKING) & (heights <= 0.2)], 10),
            row("Beach, breaking, above that", ratios[heights > 0.2], 10)]


def island_rows(tanks):
    ratios = {case: tank.run_up() / tank.run_ups[:, 1] for case, tank in tanks.items()}
    return [*(row(f"Island {case}, behind it", ratios[case][tank.run_ups[:, 0] == 90][0], 20) for case, tank in tanks.items()),
            *(row(f"Island {case}, at every angle", ratios[case], 20) for case in tanks)]


class Flume(Tank):
    """Two cells wide, with still water at 0, and waves from the west. `bed` is a function of the distance from there."""

    def __init__(self, program, cell, length, bed, script, manning=0):
        self.x = np.arange(cell / 2, length, cell)
        super().__init__(program, cell, manning, f"set water 0\n{script}", terrain=np.stack([bed(self.x)] * 2))

    def levels(self, places, seconds, steps, series=None):
        probes = [word for x in places for word in ("--probe", f"{x / self.cell - 0.5},0")]
        return np.arange(1, steps + 1) * seconds / steps, self.export("probes", seconds, *probes, steps=steps, series=series)


def harmonics(times, levels, period, count=3):
    """The complex amplitudes at each gauge, by least squares. A row for each harmonic."""
    angles = np.outer(times, np.arange(1, count + 1)) * 2 * np.pi / period
    fit = np.linalg.lstsq(np.hstack([np.cos(angles), np.sin(angles), np.ones((len(times), 1))]), levels, rcond=None)[0]
    return fit[:count] + 1j * fit[count:-1]


class Bar(Flume):
    """Dingemans's waves over a submerged bar."""
    PERIOD, AMPLITUDE, GAUGES = 2.02 * np.sqrt(2), 0.02, (3.04, 9.44, 20.04, 26.04, 30.44, 37.04)

    def __init__(self, program, cell=0.04):
        super().__init__(program, cell, 50, lambda x: np.interp(x, [11.01, 23.04, 27.04, 33.07], [-0.8, -0.2, -0.2, -0.8]),
                         f"edge west waves {2 * self.AMPLITUDE} {self.PERIOD}\nedge east open")

    def amplitudes(self):
        """Ours, and the measured."""
        measured = np.loadtxt(DATA / "submerged_bar/Dingemans.csv", delimiter=",", skiprows=1)
        records = self.levels(self.GAUGES, 70, 1400), (measured[:, 0], measured[:, 1:])
        return [abs(harmonics(times[times > 55], levels[times > 55], self.PERIOD)) for times, levels in records]

    def error(self):
        return np.sqrt(np.mean(np.subtract(*self.amplitudes()) ** 2)) / self.AMPLITUDE


class Breaker(Flume):
    """Hansen and Svendsen's plunging breaker."""
    PERIOD, TOE = 3.33, 10

    def __init__(self, program, cell=0.025):
        super().__init__(program, cell, 25, lambda x: np.maximum(x - self.TOE, 0) / 34.26 - 0.36, f"edge west waves 0.041 {self.PERIOD}", SMOOTH)
        self.measured = table("breakers/ht_setup_031041.txt", 3)

    def heights_and_means(self, periods=15, kept=4, steps_per_period=150):
        levels = self.levels(self.TOE + self.measured[:, 0], periods * self.PERIOD, periods * steps_per_period)[1]
        waves = levels[-kept * steps_per_period:].reshape(kept, steps_per_period, -1)
        return np.ptp(waves, axis=1).mean(axis=0), waves.mean(axis=(0, 1))

    def error(self, heights):
        return np.sqrt(np.mean((heights - self.measured[:, 1]) ** 2)) / self.measured[:, 1].mean()
