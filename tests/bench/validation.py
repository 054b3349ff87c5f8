"""Runs the laboratory cases of docs/validation.md, and rewrites its tables and plots. Usage: validation.py BUILD DOCS"""
import re
import subprocess
import sys
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np

sys.path.append(str(Path(__file__).resolve().parents[1] / "e2e"))
from laboratory import BREAKING, GAUGES, ISLAND_CASES, SMOOTH, Bar, Beach, Breaker, Island, beach_rows, island_rows, table, theory_row  # noqa: E402

BUILD, DOCS = (Path(name).resolve() for name in sys.argv[1:3])
TARN = BUILD / "tarn"
OURS, THEIRS = dict(color="#1f6fb2", label="Tarn"), dict(color="#c2502a", marker=".", markersize=3, linestyle="")


def keep(figure, name):
    figure.axes[0].legend(frameon=False)
    figure.savefig(DOCS / "media" / name, dpi=84)


def profiles():
    figure, axes = plt.subplots(3, 4, figsize=(12, 6.6), layout="constrained", sharex="row", sharey="row")
    exact = table("beach_analytic/canonical_profiles.txt", 9)
    cases = [(Beach(TARN, 0.019, 1, 0), "theory, H/d = 0.019", {time: exact[:, [0, time // 5 - 6]] for time in (35, 45, 55, 65)}, (-2, 20)),
             (Beach(TARN, 0.0185, 0.3, SMOOTH), "measured, H/d = 0.0185", {time: table(f"beach_lab/Case0_0185.t={time}", 2) for time in (30, 40, 50, 60)}, (-2, 20)),
             (Beach(TARN, 0.3, 0.15, SMOOTH), "measured, H/d = 0.3", {time: table(f"beach_lab/Case0_3.t={time}", 2) for time in (15, 20, 25, 30)}, (-9, 20))]
    for across, (beach, name, given, span) in zip(axes, cases):
        top = 1.2 * max(np.nanmax(points[:, 1]) for points in given.values())
        for axis, (time, points) in zip(across, given.items()):
            axis.fill_between(beach.x, -1, beach.bed, color="#e4dac4")
            axis.plot(*points.T, **THEIRS, label="Synolakis")
            axis.plot(beach.x, beach.profile(time), **OURS)
            axis.set(xlim=span, ylim=(-0.3 * top, top), title=f"t = {time} √(d/g)")
        across[0].set_ylabel(f"level / d\n{name}")
    figure.supxlabel("distance from the shore / d")
    keep(figure, "beach-profiles.png")
    return [theory_row(cases[0][0])]


def run_ups():
    heights, measured, depths = table("beach_lab/Lab_runup.txt", 3).T
    ours = np.array([Beach(TARN, height, depth / 100, SMOOTH).run_up() for height, depth in zip(heights, depths)])
    figure, axis = plt.subplots(figsize=(7, 4.2), layout="constrained")
    axis.loglog(heights, measured, **{**THEIRS, "markersize": 7}, label="measured by Synolakis")
    axis.loglog(heights, ours, "+", **OURS)
    axis.axvline(BREAKING, color="grey", linewidth=0.7)
    axis.set(xlabel="wave height / d (those right of the line break)", ylabel="run-up / d")
    keep(figure, "beach-run-up.png")
    return beach_rows(heights, ours / measured)


def island():
    figure, axes = plt.subplots(3, 5, figsize=(12, 6.2), layout="constrained", width_ratios=[1.6, 1, 1, 1, 1])
    tanks = {case: Island(TARN, case) for case in ISLAND_CASES}
    for across, (case, tank) in zip(axes, tanks.items()):
        angles, measured, ours = (values[tank.run_ups[:, 0].argsort()] for values in (*tank.run_ups.T, tank.run_up()))
        across[0].plot(angles, 100 * measured, **{**THEIRS, "markersize": 6}, label="Briggs and others")
        across[0].plot(angles, 100 * ours, **OURS)
        across[0].set(ylabel=f"case {case}, cm", ylim=(0, None), xticks=range(0, 361, 90))
        times, levels = tank.levels()
        for axis, theirs, level in zip(across[1:], tank.gauges.T, levels.T):
            axis.plot(tank.times, 100 * theirs, color=THEIRS["color"], linewidth=1)
            axis.plot(times, 100 * level, **OURS)
    for top, bottom, title in zip(axes[0], axes[-1], ["run-up", *(f"gauge {number}" for number in GAUGES)]):
        top.set_title(title)
        bottom.set_xlabel("degrees; 270 faces the wave" if title == "run-up" else "seconds")
    keep(figure, "island-run-up.png")
    return island_rows(tanks)


def flumes():
    figure, axes = plt.subplots(1, 3, figsize=(12, 3.4), layout="constrained")
    bar, breaker, measured = Bar(TARN), Breaker(TARN), {**THEIRS, "markersize": 7}
    for harmonic, (ours, theirs) in enumerate(zip(*bar.amplitudes())):
        axes[0].plot(bar.GAUGES, 100 * ours, **{**OURS, "label": None if harmonic else "Tarn"})
        axes[0].plot(bar.GAUGES, 100 * theirs, **measured, label=None if harmonic else "measured")
    axes[0].set(title="Over a bar: the first three harmonics", xlabel="m", ylabel="amplitude, cm")
    heights, means = breaker.heights_and_means()
    for axis, ours, column, title in (axes[1], heights, 1, "A breaker's height"), (axes[2], means, 2, "Its mean level"):
        axis.plot(breaker.measured[:, 0], 100 * ours, **OURS)
        axis.plot(breaker.measured[:, 0], 100 * breaker.measured[:, column], **measured)
        axis.set(title=title, xlabel="m from the slope's toe", ylabel="cm")
    keep(figure, "flumes.png")
    return [f"| Dingemans's bar: three harmonics at six gauges, on 4 cm cells | {100 * bar.error():.1f}% of the incoming amplitude |",
            f"| Hansen and Svendsen's plunging breaker: heights, on 2.5 cm cells | {100 * breaker.error(heights):.1f}% of their mean |"]


def rewrite(rows):
    page = DOCS / "validation.md"
    page.write_text(re.sub(rf"^{re.escape(rows[0])}\n(\|.*\n)+", lambda _: "\n".join(rows) + "\n", page.read_text(), flags=re.M))


def boats():
    lines = [line.split() for line in subprocess.run([BUILD / "tests/hull_test", "curves"], capture_output=True, text=True, check=True).stdout.splitlines()]
    wigley, planing, polar = (np.array([line[1:] for line in lines if line[0] == name], float).T for name in ("wigley", "planing", "polar"))
    figure, axes = plt.subplots(1, 4, figsize=(13, 3.6), layout="constrained")
    curves = [(wigley, "Wigley hull, 10 m", "Froude number", "resistance, N"), (planing, "Planing hull, 6 m", "m/s", "drag / weight"),
              (planing[[0, 3, 4]], "The same", "m/s", "trim, degrees")]
    for axis, (rows, title, across, up) in zip(axes, curves):
        axis.plot(rows[0], rows[1], **OURS)
        axis.plot(rows[0], rows[2], **{**THEIRS, "markersize": 6}, label="the formula")
        axis.set(title=title, xlabel=across, ylabel=up, ylim=(0, None))
    axes[3].remove()
    axis = figure.add_subplot(1, 4, 4, projection="polar", theta_offset=np.pi / 2, theta_direction=-1, title="Yacht, m/s")
    for wind in np.unique(polar[0]):
        _, angles, speeds = polar[:, polar[0] == wind]
        axis.plot(np.radians(angles), speeds, label=f"wind {wind:g}")
    axis.set_thetalim(0, np.pi)
    axis.legend(frameon=False, loc="center right", bbox_to_anchor=(0.15, 0.5))
    keep(figure, "boats.png")


if __name__ == "__main__":
    plt.switch_backend("agg")
    boats()
    rewrite(["| Flume | RMS error |", "|---|---|", *flumes()])
    rewrite(["| Run-up | Error: median and range | Pass mark | Within it |", "|---|---|---|---|", *profiles(), *run_ups(), *island()])
