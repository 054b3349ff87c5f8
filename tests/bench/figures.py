"""Measures what docs/performance.md reports, and rewrites its tables. Usage: figures.py BUILD DOCS [TEXT...]

With TEXT, only the benchmarks that have it in their names are measured, and the rest of the page stays. "growth" is
the table of ten times the size.
"""
import json
import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

RUNS = int(os.environ.get("RUNS", "1"))
BUILD, DOCS = (Path(name).resolve() for name in sys.argv[1:3])
TARN = BUILD / "tarn"
PAGE = DOCS / "performance.md"
HEADING = ["| Benchmark | Baseline | Target | One thread | ms | Two threads | ms |", "|---|---|---|---|---|---|---|"]


def benchmarks(threads, only):
    """By name: the median and range of several runs."""
    command = [TARN, "bench", "--json", "--threads", str(threads), *(["--only", only] if only else [])]
    runs = [json.loads(subprocess.check_output(command))["benchmarks"] for _ in range(RUNS)]
    figures = {}
    for same in zip(*runs):
        ratios = [one["ratio"] for one in same]
        figures[same[0]["name"]] = {**same[0], "ms": median(one["ms"] for one in same), "ratio": median(ratios), "low": min(ratios), "high": max(ratios)}
    return figures


def cost_of(script, steps):
    """Milliseconds in all and for a step, peak MiB, and particles."""
    Path("run.tarn").write_text(script)
    runs = []
    for _ in range(RUNS):
        start = time.perf_counter()
        done = subprocess.run(["time", "-f", "%M", TARN, "export", "--script", "run.tarn", "--steps", str(steps), "--report", "-"], capture_output=True, check=True)
        report = json.loads(done.stdout)
        runs.append((1000 * (time.perf_counter() - start), report["step_ms"], int(done.stderr) / 1024, report["particles"]))
    return [median(column) for column in zip(*runs)]


def growth():
    def cells(scene, settings):
        return lambda n: f"scene {scene}\nset grid {n}\n{settings}"

    def bodies(n):
        return "scene pool\nset bodies none\nset rain 20\n" + "".join(f"body sphere {i % 8 - 3.5} 0.3 {i // 8 - 3.5} 0.7 0.5\n" for i in range(n))

    def particles(n):
        rings = "".join(f"{i} splash {i * 37 % 80 - 40} {i * 53 % 80 - 40} 1\n" for i in range(900) for _ in range(n // 100000))
        return f"scene coast\nset terrain none\nset vehicles none\nset least_amplitude 1e-9\nset particle_budget {n}\n" + rings

    def boats(n):
        return "scene ocean\nset vehicles none\n" + "".join(f"tow tugboat {i % 5 * 25 - 50} {i // 5 * 25 - 40} 90 4\n" for i in range(n))

    def marks(n):
        return "scene picture\nset look lake\n" + "".join(f"water {i * 7 % 320} {i * 13 % 180} {i * 7 % 320 + 2} {i * 13 % 180} 5\n" for i in range(n))

    def lines(n):
        return "".join(f"{i // 100} poke {i % 128} 9 0.01\n" for i in range(n))
    rows = ["| What | Usual | Ten times | ms | Grows | Peak MiB | Grows |", "|---|---|---|---|---|---|---|"]
    for name, make, sizes, steps in [
        ("mesh cells", cells("mesh", "drop 64 64 9 999"), ("128x128", "405x405"), 3000),
        ("picture cells", cells("picture", "drop 9 9 9 999"), ("320x180", "1012x569"), 1000),
        ("pool cells", cells("pool", ""), ("100x100", "316x316"), 300),
        ("pool bodies", bodies, (5, 50), 300),
        ("coast particle budget", particles, (300000, 3000000), 900),
        ("ocean boats", boats, (2, 20), 120),
        ("river cells", cells("river", ""), ("256x256", "810x810"), 60),
        ("shore cells", cells("shore", ""), ("336x336", "1063x1063"), 60),
        ("tank cells, as intensity", cells("mesh", "set look intensity\nset edges absorb\nset interference none\nset damping 0.9998\nset substeps 2\nset settling 1.5\n"
                                           "line_source 6 0 6 224 9 5\nslits 30 0 30 224 7 2 48"), ("400x225", "1265x712"), 1200),
        ("lake marks, the whole run", marks, (1000, 10000), None),
        ("script lines, the whole run", lines, (100000, 1000000), None),
    ]:
        small, large = (cost_of(make(size), steps or size // 100) for size in sizes)
        column = 1 if steps else 0
        shown = [f"{size} ({cost[3]:.0f} at the end)" if cost[3] else size for size, cost in zip(sizes, (small, large))]
        rows.append(f"| {name} | {shown[0]} | {shown[1]} | {small[column]:.4g} → {large[column]:.4g} | {large[column] / small[column]:.1f}× "
                    f"| {small[2]:.0f} → {large[2]:.0f} | {large[2] / small[2]:.1f}× |")
    return rows


def is_met(one):
    return one["ratio"] <= one["target"] if one["kind"] == "cost" else one["ratio"] >= one["target"]


def table(single, double):
    def cell(one):
        spread = f" ({one['low']:.3g}–{one['high']:.3g})" if RUNS > 1 else ""
        return f"**{one['ratio']:.3g}×**{spread}{'' if is_met(one) else ', missed'} | {one['ms']:.3g}"
    rows = {}
    for name, one in single.items():
        limit, kind = ("≤", "the cost") if one["kind"] == "cost" else ("≥", "as fast")
        target = f"{limit} {one['target']:g}× {kind}"
        rows[name] = f"| `{name}` | {one['baseline']} | {target} | {cell(one)} | {cell(double[name])} |"
    return rows


def rewrite(rows):
    """Replaces the page's table that has the same heading."""
    PAGE.write_text(re.sub(rf"^{re.escape(rows[0])}\n(\|.*\n)+", lambda _: "\n".join(rows) + "\n", PAGE.read_text(), flags=re.M))


def measure_benchmarks(only):
    fresh = table(benchmarks(1, only), benchmarks(2, only))
    kept = {row.split("`")[1]: row for row in re.findall(r"^\| `.*\| \*\*.*", PAGE.read_text(), flags=re.M) if only}
    rewrite(HEADING + list({**kept, **fresh}.values()))


def measure_all():
    measure_benchmarks(None)
    rewrite(growth())
    rewrite(subprocess.check_output([BUILD / "tests/fft_bench"], text=True).splitlines())


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for text in sys.argv[3:]:
            rewrite(growth()) if text == "growth" else measure_benchmarks(text)
        if not sys.argv[3:]:
            measure_all()
