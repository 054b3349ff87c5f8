"""The ripple tank: its instruments against the formulas of a physics class, and its objects."""
import csv
import math
import re

import numpy as np

from harness import ROOT, SANITIZED, Case

SPEED = 2 / math.sqrt(2)  # cells a step: two substeps at the rule's Courant number


def wavelength(period, speed=0):
    return SPEED * period * (1 - speed)


def extremum(places, values, index):
    """The vertex of the parabola through three samples."""
    a, b, c = values[index - 1:index + 2]
    return places[index] + (a - c) / (2 * (a - 2 * b + c)) * (places[1] - places[0])


def crossings(places, values):
    i = np.nonzero(values[:-1] * values[1:] < 0)[0]
    return places[i] + values[i] / (values[i] - values[i + 1]) * (places[1] - places[0])


class Tank(Case):
    def table(self, layer, steps, script, preset="tank", **settings):
        self.tarn("export", "--preset", preset, *self.options(steps, script, settings), "--layer", layer, "-o", "out.csv")
        with open(self.folder / "out.csv") as file:
            rows = list(csv.DictReader(file))
        return {name: np.array([float(row[name]) for row in rows]) for name in rows[0]}

    def tank(self, steps, script, *arguments, **settings):
        return self.export(steps, "--preset", "tank", *arguments, script=script, **{"grid": "120x90", **settings})

    def assert_within(self, name, got, wanted):
        print(f"{name}: {got:.2f} against {wanted:.2f}, {100 * (got / wanted - 1):+.1f}%")
        self.assertAlmostEqual(got / wanted, 1, delta=0.03)

    def test_dopplers_wavelengths(self):
        profile = self.table("profile", 290, None, "doppler")
        x, source = profile["x"], 50 + 0.4 * SPEED * 290
        for name, part, speed in ("ahead", (x > source + 20) & (x < source + 140), 0.4), ("behind", x < source - 20, -0.4):
            zeros = crossings(x[part], profile["height_mm"][part])
            self.assert_within(name, 2 * np.polyfit(np.arange(len(zeros)), zeros, 1)[0], wavelength(14, speed))

    def test_the_mach_angle(self):
        for mach in 1.3, 1.6, 2:
            traces = self.table("traces", 330, f"source 10 40 20 70 0 0 {mach} 90\nprobe 290 70\nprobe 290 150")
            first, second = (crossings(traces["seconds"], abs(h) - abs(h).max() / 10)[0] for h in (traces["probe_1_mm"], traces["probe_2_mm"]))
            passed = (second - first) * 30 * SPEED * mach
            self.assert_within(f"Mach {mach}", math.degrees(math.atan2(80, passed)), math.degrees(math.asin(1 / mach)))

    def test_a_single_slits_first_minimum(self):
        # The formula is for far away. Within the presets' 400 cells, the exact solution is itself 2 to 4% wider.
        script = "line_source 6 0 6 720 16 5\nslits 30 0 30 720 75 1 48\nprofile 930 360 930 720"
        profile = self.table("profile", 950, script, grid="960x721")
        intensity = profile["intensity_mm2"]
        first = extremum(profile["distance_cm"], intensity, 100 + np.argmax(np.diff(intensity[100:]) > 0))
        self.assert_within("slit", math.degrees(math.atan2(first, 900)), math.degrees(math.asin(wavelength(16) / 75)))

    def test_a_gratings_beams_grow_with_the_square_of_its_slits(self):
        centres = []
        for slits in 4, 8:
            field = self.table("far_field", 400, f"adjust 2 count {slits}", "grating")
            angles, intensity = field["angle_degrees"], field["intensity_mm2"]
            centres.append(intensity[angles == 0][0])
            first_order = np.argmax(intensity * (angles > 15) * (angles < 45))
            self.assert_within(f"{slits} slits", extremum(angles, intensity, first_order), math.degrees(math.asin(wavelength(8) / 26)))
        self.assertAlmostEqual(centres[1] / centres[0], 4, delta=0.6)

    def test_a_far_field_is_what_a_larger_tank_shows_at_10_metres(self):
        script = "line_source 6 0 6 720 16 5\nslits 30 0 30 720 31 1 48\nfar_field 40 0 40 720\nprofile 1030 360 1031 360"
        settings = dict(grid="1060x721", damping=0.9999, settling=0)
        field, far = (self.table(layer, 1000, script, **settings) for layer in ("far_field", "profile"))
        damped = 0.9999 ** (990 / math.sqrt(0.5))
        self.assertAlmostEqual(damped * field["intensity_mm2"][180] / far["intensity_mm2"][0], 1, delta=0.1)

    def test_the_fringes_are_dark_again_once_retuned_waves_have_crossed(self):
        for line in "set wavelength_scale {scale}", "adjust 4 wavelength {length}":
            drag = "".join(f"{600 + i} {line.format(scale=1 + i / 100, length=wavelength(9) * (1 + i / 100))}\n" for i in range(1, 40))
            intensity = self.table("profile", 1100, drag, "double-slit")["intensity_mm2"]
            self.assertLess(intensity[40:185].min(), 0.02 * intensity.max(), line)

    def test_a_retuned_source_comes_into_step_with_its_fellow(self):
        script = "source 60 30 10 40\nsource 60 60 12 36.5\n107 adjust 2 wavelength 14.2"
        heights = self.tank(500, script, grid="120x91")
        self.assertLess(abs(heights - heights[::-1]).max(), 0.1 * abs(heights).max())

    def test_the_waves_height_does_not_follow_their_length(self):
        for source in "line_source 6 0 6 400 10 3", "source 6 200 10 30":
            heights = [self.table("profile", 400, source + "\nprofile 60 200 120 200", grid="140x401", wavelength_scale=scale)
                       ["intensity_mm2"].mean() ** 0.5 for scale in (0.7, 1, 2, 3)]
            self.assertLess(max(heights) / min(heights), 1.15, source)

    def test_absorbing_edges_make_no_fringes_of_long_waves(self):
        intensity = self.export(1500, "--layer", "intensity", script="source 20 112 40 10", grid="300x225", interference="none",
                                edges="absorb", damping=0.9998)
        spread = intensity[:, 280] * np.hypot(260, np.arange(225) - 112)
        self.assertLess(np.ptp(spread) / 2, 0.04 * spread.mean())

    def test_the_cavity_rings_at_the_wavelength_that_its_caption_gives(self):
        intensity = self.export(900, "--preset", "cavity", "--layer", "intensity", script="adjust 5 wavelength 143")[32:192, 80:320]
        z, x = np.mgrid[0.5:160, 0.5:240]
        mode = (np.cos(3 * np.pi * x / 240) * np.cos(np.pi * z / 160)) ** 2
        self.assertGreater(np.corrcoef(intensity.ravel(), mode.ravel())[0, 1], 0.9)

    def test_a_parabolas_focus(self):
        profile = self.table("profile", 900, "delete 3\nprofile 380 112 240 112", "parabolic-mirror")
        # The incoming waves beat with the focused ones, every half wavelength.
        window = np.hanning(2 * round(wavelength(9) / 2) + 3)
        smooth = np.convolve(profile["intensity_mm2"], window, "same")
        self.assert_within("focus", extremum(profile["distance_cm"], smooth, smooth.argmax()), 70)

    def test_intensity_is_the_mean_square(self):
        script = "source 60 45 12 50"
        squares = np.mean([self.tank(steps, script) ** 2 for steps in range(600, 606)], axis=0)
        self.assert_close(self.tank(606, script, "--layer", "intensity"), squares, 0.01)

    def test_a_pulse_passes_once_and_leaves_nothing(self):
        traces = self.table("traces", 400, "line_source 20 0 20 224 12 3.5 0 1\nprobe 161 112\n200 pulse")
        energy, steps = traces["probe_1_mm"] ** 2, traces["seconds"] * 30
        for start in 0, 200:
            part = (steps > start) & (steps <= start + 200)
            self.assert_within("pulse", np.average(steps[part], weights=energy[part]) - start, 141 / SPEED + 12)
        self.assertLess(energy[160:260].max(), energy.max() / 400)

    def test_sloshing_settles_and_waves_stay(self):
        script = "2 line_source 10 0 10 224 10 4.5\n50 slits 100 0 100 224 7 2 48\n83 move 2 60 112"
        for settling, low, high in (0, 0.2, 2), (1.5, 0, 0.1):
            now, opposite = (self.tank(steps, script, grid="400x225", settling=settling)[:, 200:] for steps in (900, 905))
            slow = np.sqrt(((now + opposite) ** 2).mean()) / 2
            self.assertTrue(low <= slow < high, slow)
            self.assertGreater(now.std(), 0.9)

    def test_slow_motion_is_the_same_water_later(self):
        script = "source 30 45 9 50 0 0 0.5 90\nlens 70 10 70 80 20 0.6"
        self.assert_same_bits(self.tank(250, script, time_scale=0.2), self.tank(50, script))

    def test_an_edit_is_the_same_as_building_it_so(self):
        for edited, built in [
                ("wall 10 10 50 10\nmove 2 60 40", "wall 40 40 80 40"),
                ("block 50 20 50 60 10 0.5\nturn 2 90", "block 30 40 70 40 10 0.5"),
                ("parabola 90 45 70 45 30\nresize 2 40", "parabola 100 45 60 45 60"),
                ("slits 50 0 50 89 4 2 20\nadjust 2 count 3\nends 2 60 0 60 89", "slits 60 0 60 89 4 3 20"),
                ("arc 90 45 50 45 90\nprism 40 20 70 20 40 0.5\ndelete 2", "prism 40 20 70 20 40 0.5"),
                ("ellipse 10 45 110 45 60\nmove 2 50 45\nmove 2 55 40 again\nundo", "ellipse 10 45 110 45 60"),
                ("wall 60 0 60 50\nchange wavelength_scale 2\nchange wavelength_scale 3 again\nrecaption a\nundo\nundo", "wall 60 0 60 50"),
                ("wall 60 0 60 50\nlens 80 10 80 80 20 0.6\nremove all\nundo\nundo", "wall 60 0 60 50")]:
            with self.subTest(edited):
                heights = [self.tank(60, "source 25 45 9 50\n" + script) for script in (edited, built, "")]
                self.assert_same_bits(*heights[:2])
                self.assertGreater(abs(heights[0] - heights[2]).max(), 0.1)

    def test_refusals_name_the_cause(self):
        for script, words in [("move 3 1 1", "no object 3"), ("probe 5 5\nresize 1 9", "has no size"),
                              ("wall 1 1 9 9\nadjust 1 count 2", "has no count"), ("probe 5 5\n" * 7, "6"),
                              (f'caption "{"x" * 1201}"', "1200")]:
            done = self.tarn("export", "--script", self.write("bad.tarn", script), "--steps", 1, "-o", "out.npy", status=2)
            self.assertIn(words, done.stderr)
        self.assertNotIn("out.npy", self.files())

    def test_every_experiment_is_in_the_page_and_shows_waves_flat_and_tipped(self):
        page = (ROOT / "src/app/web/site/index.html").read_text()
        listed = set(re.findall(r'preset=([a-z-]+)', page[page.index('id="tank"'):]))
        self.assertEqual(listed, {path.stem for path in (ROOT / "assets/presets").iterdir() if "\ncaption " in path.read_text()})
        self.assertGreaterEqual(len(listed), 20)
        for name in sorted(listed - {"tank"})[::6 if SANITIZED else 1]:
            with self.subTest(name):
                picture = self.render(150, "--preset", name, script="remove instruments", size="400x225")
                self.assertGreater((abs(picture[..., 0] - picture[..., 2]) > 50).mean(), 0.004)
        tipped = [self.render(steps, "--preset", "convex-lens", look="smooth") for steps in (1, 150)]
        self.assertGreater((abs(tipped[0] - tipped[1]) > 20).mean(), 0.05)

    def test_crests_and_troughs_differ_to_colour_blind_eyes(self):
        picture = self.render(1, "--preset", "tank", script="drop 100 112 5 60\ndrop 300 112 -5 60", size="400x225")
        crest, trough, level = ((picture[112, x] / 255) ** 2.2 for x in (100, 300, 200))
        # Machado, Oliveira and Fernandes (2009): protanopia, deuteranopia and tritanopia.
        for eye in ([[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
                    [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
                    [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]]):
            a, b, c = (np.clip(np.array(eye) @ colour, 0, 1) ** (1 / 2.2) * 255 for colour in (crest, trough, level))
            self.assertGreater(min(abs(a - b).max(), abs(a - c).max(), abs(b - c).max()), 80)
