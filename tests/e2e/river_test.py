"""The scene `river`: its settings, tools, layers and pictures. The solver's own tests are the library's."""
import re
import unittest

import numpy as np

from harness import CASES, ROOT, SANITIZED, TARN, Case, pixels, soak
from laboratory import DATA, ISLAND_CASES, SMOOTH, Bar, Beach, Breaker, Island, beach_rows, island_rows, table, theory_row

SMALL = dict(grid=96, flotsam="off")


class River(Case):
    def flat(self, rows=8, columns=40, height=0, **settings):
        np.save(self.folder / "flat.npy", np.full((rows, columns), float(height)))
        return dict(terrain="flat.npy", terrain_size=columns, **settings)

    def layer(self, name, steps, script=None, **settings):
        return self.export(steps, "river", "--layer", name, script=script, **settings)

    def test_the_river_is_flowing_at_the_first_frame_with_rapids_a_pool_and_eddies(self):
        depths, velocity = self.layer("depths", 0), self.layer("velocity", 0)
        discharge = (depths * velocity[..., 0]).sum(axis=0) / 2
        np.testing.assert_allclose(discharge[20:-20:20], 15, rtol=0.2)
        froude = np.hypot(*velocity.T).T / np.sqrt(9.81 * np.maximum(depths, 0.1))
        self.assertGreater((froude > 1).sum(), 100)
        self.assertGreater(((depths > 1.5) & (froude < 0.4)).sum(), 300)
        self.assertGreater(((depths > 0.1) & (velocity[..., 0] < -0.05)).sum(), 30)

    def test_a_dam_fills_spills_and_is_breached(self):
        def levels(steps, script):
            return self.export(steps, "river", script=script, time_scale=60, **SMALL)[:, 48][self.layer("terrain", 0, **SMALL)[:, 48].argmin()]
        dam = "dam 24 -35 24 35 1.6\n"
        before = levels(0, "")
        self.assertLess(before, 0.7)
        self.assertAlmostEqual(levels(200, dam), 1.6 + (15 / (1.7 * 13)) ** (2 / 3), delta=0.15)  # a broad weir, 13 m long
        self.assertLess(levels(400, dam + "200 breach"), 1.2)

    def test_a_new_boat_leaves_what_was_built(self):
        script = CASES / "river/dam_lost.tarn"
        self.assert_same_bits(*(self.export(steps, script, "--layer", "terrain") for steps in (5, 12)))
        self.assertIn("skiff", [body["name"] for body in self.report(12, script)["bodies"]])

    def test_the_tools_keep_the_volume(self):
        work = "\n".join(["pour 0 0 30", "5 dig 3 1 2", "9 raise -2 0 5 3", "12 boulder 8 0", "14 toss log 5 0", "20 dam 12 -4 12 4 3", "40 breach", "50 boat skiff -12 0",
                          "60 spring -15 0 2", "120 plug -15 0", "120 drain 17 0 0.5", "180 plug"])
        report = self.report(240, "river", script=work, **self.flat(water=1, rainfall=3600))
        self.assertAlmostEqual(report["volume"], 320 + 30 + 2 - 0.5 + 320 * 0.004, delta=320e-5)
        self.assertEqual([body["name"] for body in report["bodies"]], ["skiff", "log"])

    def test_it_is_the_same_on_a_mountain(self):
        def run(datum):
            np.save(self.folder / "bed.npy", datum + np.sin(np.arange(320) / 3.0).reshape(8, 40) / 9)
            np.save(self.folder / "water.npy", datum + np.tile(np.where(np.arange(40) < 20, 1.0, np.nan), (8, 1)))
            script = f"edge east level {datum + 0.3}\ndam 5 -4 5 0 {datum + 0.5}"
            return self.layer("depths", 200, script, terrain="bed.npy", water="water.npy", terrain_size=40)
        np.testing.assert_allclose(run(3000), run(0), atol=1e-5)

    def test_layers_agree(self):
        np.save(self.folder / "current.npy", np.tile([0.6, -0.3], (8, 40, 1)))
        settings = self.flat(height=700, water=702, current="current.npy")
        np.testing.assert_allclose(self.layer("velocity", 0, **settings)[1:-1, 1:-1], np.tile([0.6, -0.3], (6, 38, 1)), atol=1e-6)
        for green, wanted in ("up", 166), ("down", 90):
            self.tarn("export", "river", *self.options(0, None, settings), "--layer", "flow", "--scale", 1, "--green", green, "-o", "flow.png")
            self.assertEqual(list(pixels(self.folder / "flow.png")[4, 20, :2]), [204, wanted])
        heights, depths, peak, terrain = (self.layer(name, 90, **settings) for name in ("heights", "depths", "peak", "terrain"))
        np.testing.assert_allclose(heights, terrain + depths, atol=1e-4)
        self.assertTrue((terrain == 700).all() and (peak >= depths).all() and (peak > depths + 0.05).any())

    def test_mistakes_are_named(self):
        np.save(self.folder / "small.npy", np.zeros((3, 3)))
        for line, words in [("edge west inflow", "inflow M3_A_SECOND"), ("edge west waves 1", "HEIGHT PERIOD"), ("edge west wall 3", "edge west wall"), ("edge up open", "west"),
                            ("edge west inflow -2", "out of range"), ("edge west level 1,5", "comma"), ("pour 99 0 1", "off the map"), ("breach", "no dam"),
                            ("set water small.npy", "needs 60 and 96"), ("set current small.npy", "with 2"), ("set water wet", "dry")]:
            self.refused(["export", "river", *self.options(1, line, SMALL), "--report", "-"], words)

    def test_a_step_that_cannot_keep_up_says_so(self):
        self.refused(["export", "river", *self.options(1, None, dict(grid=1500, terrain="beach", terrain_size=1, time_scale=9)), "--report", "-"], "time_scale can be about", status=0)

    def test_what_the_grid_cannot_hold_is_told(self):
        for line, settings, words in [("edge north waves 0.02 1", self.flat(water=1), "3.1 cells long"), ("edge east waves 1 9", self.flat(), "east edge is dry")]:
            self.assertIn(words, self.tarn("export", "river", *self.options(0, line, settings), "--report", "-").stderr)
        self.assertNotIn("waves", self.tarn("export", "river", *self.options(0, "edge south waves 0.02 4", self.flat(water=1)), "--report", "-").stderr)

    def test_flotsam_is_carried_and_a_boat_is_driven_upstream(self):
        settings = self.flat(12, 60, water=1, manning=0)
        np.save(self.folder / "current.npy", np.tile([1.0, 0], (12, 60, 1)))
        script = "edge west open\nedge east open\ntoss crate -25 3\nboat skiff 25 -3 270\nsteer 1 0"
        boat, crate = self.report(600, "river", script=script, current="current.npy", **settings)["bodies"]
        self.assertAlmostEqual(crate["velocity"][0], 1, delta=0.2)
        self.assertAlmostEqual(boat["velocity"][0], 1 - 6 * np.sqrt(3.1 / 7), delta=0.4)

    def test_wet_ground_stays_dark_and_then_dries(self):
        def brightness(steps, script):
            return self.render(steps, "river", script="camera 0 89 20\n" + script, size="48x48", quality="low", **self.flat(40, time_scale=30))[20:28, 20:28].mean()
        soaking = "pour 0 0 90 99\n4 pour 0 0 -9999 99"
        dry = brightness(0, "")
        self.assertLess(brightness(14, soaking), 0.85 * dry)
        self.assertAlmostEqual(brightness(60, soaking), dry, delta=2)

    def test_the_waters_edge_shows_no_cells(self):
        z, x = np.mgrid[-7.5:8, -7.5:8]
        np.save(self.folder / "bowl.npy", (x * x + z * z) / 20)
        for look in "realistic", "depth":
            wet, dry = (self.render(0, "river", script="camera 0 90 22 0 1.5 0", size="300x330", terrain="bowl.npy", terrain_size=16, water=water, look=look,
                                    water_colour="muddy", colour_range=2, quality="low") for water in (1.5, "dry"))
            rows, columns = np.nonzero(abs(wet - dry).max(axis=2) > 8)
            angles, radii = np.arctan2(rows - rows.mean(), columns - columns.mean()), np.hypot(rows - rows.mean(), columns - columns.mean())
            rim = np.array([radii[(angles >= a) & (angles < a + 0.05)].max() for a in np.arange(-3.1, 3.05, 0.05)])
            self.assertLess(rim.std() / rim.mean() * np.sqrt(30), 0.11, look)  # in cells; whole cells give 0.25

    def test_a_chart_has_its_legends_colours(self):
        picture = self.render(0, "river", size="640x440", look="depth", colour_range=4, **self.flat(water=1))
        bar = picture[412][(abs(picture[412] - picture[412, 0]).sum(axis=1) > 0) & (picture[409] == picture[415]).all(axis=1) & (np.arange(640) > 222)]
        self.assertLess(abs(bar[len(bar) // 4] - picture[200, 320]).max(), 5)


@unittest.skipIf(SANITIZED or not DATA.exists(), "needs the shared samples, and speed")
class Laboratory(unittest.TestCase):
    """docs/validation.md has every case, and those that miss."""

    def test_a_solitary_wave_runs_up_as_synolakis_worked_out(self):
        beach, profiles = Beach(TARN, 0.019, 1, 0), table("beach_analytic/canonical_profiles.txt", 9)
        self.assertAlmostEqual(beach.run_up() / np.nanmax(profiles[:, 1:]), 1, delta=0.02)
        self.assertLess(np.nanmax(abs(np.interp(profiles[:, 0], beach.x, beach.profile(55)) - profiles[:, 5])), 0.001)

    def test_and_as_he_measured(self):
        runs = table("beach_lab/Lab_runup.txt", 3)
        for wanted, slack in (0.019, 0.05), (0.094, 0.1), (0.394, 0.1):
            height, run_up, depth = runs[runs[:, 0] == wanted][0]
            self.assertAlmostEqual(Beach(TARN, height, depth / 100, SMOOTH).run_up() / run_up, 1, delta=slack)

    def test_a_bar_sheds_the_harmonics_that_dingemans_measured(self):
        self.assertLess(Bar(TARN).error(), 0.06)

    def test_a_wave_shoals_and_breaks_as_hansen_and_svendsen_measured(self):
        flume = Breaker(TARN)
        heights, means = flume.heights_and_means()
        self.assertLess(flume.error(heights), 0.11)
        self.assertAlmostEqual(flume.measured[heights.argmax(), 0], 9.15, delta=0.3)
        self.assertAlmostEqual(means.min(), flume.measured[:, 2].min(), delta=8e-4)
        self.assertAlmostEqual(means[-1] - means.min(), np.ptp(flume.measured[:, 2]), delta=1e-3)

    def test_waves_meet_behind_the_island(self):
        island = Island(TARN, "B")
        self.assertAlmostEqual((island.run_up() / island.run_ups[:, 1])[island.run_ups[:, 0] == 90][0], 1, delta=0.2)

    @soak
    def test_every_error_is_as_the_docs_give_it(self):
        def numbers(text):
            return np.array(re.findall(r"[-+][\d.]+", text.split("|")[2]), float)
        heights, measured, depths = table("beach_lab/Lab_runup.txt", 3).T
        ours = np.array([Beach(TARN, height, depth / 100, SMOOTH).run_up() for height, depth in zip(heights, depths)])
        given = (ROOT / "docs/validation.md").read_text().splitlines()
        for row in theory_row(Beach(TARN, 0.019, 1, 0)), *beach_rows(heights, ours / measured), *island_rows({case: Island(TARN, case) for case in ISLAND_CASES}):
            pinned, = (line for line in given if line.startswith(row[:row.index("|", 1) + 1]))
            np.testing.assert_allclose(numbers(row), numbers(pinned), atol=1.01, err_msg=row)
