"""The mesh's heights, against a plain double-precision model of its description."""
import math
import platform
import random

import numpy as np

from harness import Case, Pcg


class Model:
    def __init__(self, width, height, seed=1):
        self.width, self.height, self.seed = width, height, seed
        self.settings = dict(behaviour="water", damping=0.96, interference="sine", wave_frequency=2,
                             low_height=10, high_height=100, drop_radius=3, substeps=1)
        self.reset()

    def reset(self):
        self.now, self.before = np.zeros((2, self.height, self.width))
        self.time, self.pressed, self.random = 0, False, Pcg(self.seed)
        self.pointer(self.width // 2, self.height // 2)

    def neighbours(self):
        ring = np.pad(self.now, 1)
        return ring[1:-1, :-2] + ring[1:-1, 2:] + ring[:-2, 1:-1] + ring[2:, 1:-1]

    def set(self, key, value):
        if (key, value) == ("behaviour", "water") and self.settings[key] == "foam":
            self.before = self.neighbours() / 4
        self.settings[key] = value

    def pointer(self, x, z):
        self.at = x, z

    def press(self):
        self.pressed = True

    def release(self):
        self.pressed = False

    def poke(self, x, z, amount):
        self.now[z, x] += amount

    def drop(self, x, z, amount, radius):
        rows, columns = np.indices(self.now.shape)
        bump = amount * (1 + np.cos(np.pi * np.minimum(np.hypot(columns - x, rows - z) / radius, 1))) / 2
        self.now, self.before = self.now + bump, self.before + bump

    def step(self):
        s = self.settings
        amplitude = s["high_height" if self.pressed else "low_height"]
        if s["interference"] == "sine":
            self.poke(*self.at, amplitude * math.sin(math.radians(self.time / s["wave_frequency"])))
        elif s["interference"] == "rain":
            x, z = self.random.below(self.width), self.random.below(self.height)
            if s["drop_radius"]:
                self.drop(x, z, -amplitude, s["drop_radius"])
            else:
                self.poke(x, z, -amplitude)
        for _ in range(s["substeps"]):
            undamped = self.now if s["behaviour"] == "foam" else self.neighbours() / 2 - self.before
            self.now, self.before = undamped * s["damping"], self.now
        self.time += 1000 / 30

    def run(self, steps, lines=()):
        for step in range(steps):
            for when, name, *arguments in lines:
                if when == step:
                    getattr(self, name)(*arguments)
            self.step()
        return self.now


def script_of(lines):
    return "".join(" ".join(map(str, line)) + "\n" for line in lines)


def random_lines(chance, width, height, steps):
    def cell():
        return chance.randrange(width), chance.randrange(height)
    makers = [
        lambda: ("poke", *cell(), chance.uniform(-100, 100)),
        lambda: ("drop", *cell(), chance.uniform(-50, 50), chance.uniform(0.5, 12)),
        lambda: ("pointer", *cell()),
        lambda: (chance.choice(["press", "release"]),),
        lambda: ("set", "behaviour", chance.choice(["water", "foam"])),
        lambda: ("set", "interference", chance.choice(["sine", "rain", "none"])),
        lambda: ("set", "damping", chance.uniform(0.9, 0.9999)),
        lambda: ("set", "substeps", chance.randint(1, 5)),
        lambda: ("set", "drop_radius", chance.choice([0, 2.5])),
        lambda: ("set", "wave_frequency", chance.uniform(0.5, 5)),
    ]
    return [(chance.randrange(1, steps + 5), *chance.choice(makers)()) for _ in range(60)]


class Heights(Case):
    def test_the_default_run(self):
        heights = self.export(100)
        self.assertEqual(heights.dtype, np.float32)
        self.assert_close(heights, Model(128, 128).run(100))

    def test_the_sine_starts_at_zero_and_has_a_period_of_720_ms(self):
        self.assertFalse(self.export(1).any())
        self.assertAlmostEqual(self.export(2)[64, 65], 10 * math.sin(math.radians(50 / 3)) * 0.48, 5)
        self.assert_close(self.export(900), self.export(900 + 108))  # five periods

    def test_random_scripts_on_square_and_other_grids(self):
        for seed, (width, height) in enumerate([(128, 128), (8, 8), (97, 33), (20, 150), (64, 64)] * 2):
            with self.subTest(seed=seed):
                lines = random_lines(random.Random(seed), width, height, 120)
                got = self.export(120, "--seed", seed, script=script_of(lines), grid=f"{width}x{height}")
                self.assert_close(got, Model(width, height, seed).run(120, lines))

    def test_the_original_preset_rains_on_single_cells(self):
        lines = [(0, "set", "drop_radius", 0), (0, "set", "interference", "rain")]
        self.assert_close(self.export(40, "--preset", "original", interference="rain"), Model(128, 128).run(40, lines))

    def test_toggling_dies_away(self):
        for period in (1, 2, 3, 5, 8, 13, 40):
            lines = [(0, "poke", 64, 64, 100)]
            lines += [(step, "set", "behaviour", ("water", "foam")[step // period % 2]) for step in range(period, 400, period)]
            self.assertLess(abs(self.export(400, script=script_of(lines), interference="none")).max(), 0.01)

    def test_reset_starts_again(self):
        again = self.export(50, script="press\n30 reset\n", interference="rain")
        self.assert_same_bits(again, self.export(20, interference="rain"))

    def test_bits_do_not_depend_on_instructions_threads_or_batching(self):
        script = "set grid 1001x700\nset substeps 3\nset interference rain\n6 set interference none\n"
        first = self.export(20, "--threads", 1, script=script, env={"TARN_SIMD": "scalar"})
        for simd in ("auto", "sse2" if platform.machine() == "x86_64" else "neon"):
            for threads in (2, 5):
                self.assert_same_bits(first, self.export(20, "--threads", threads, script=script, env={"TARN_SIMD": simd}))
        self.tarn("export", "--script", "run.tarn", "--steps", 20, "-o", "each%02d.npy")
        self.assert_same_bits(first, np.load(self.folder / "each20.npy"))

    def test_the_report(self):
        heights, report = self.export(45), self.report(45)
        self.assertEqual([report[key] for key in ("scene", "steps", "seconds", "particles", "bodies", "frame_ms")],
                         ["mesh", 45, 1.5, 0, [], 0])
        self.assertEqual(np.float32(report["max_height"]), abs(heights).max())
        self.assertAlmostEqual(report["volume"], heights.sum(dtype=float) * 64, 5)
        self.assertGreater(report["step_ms"], 0)
