"""The scene shore."""
import numpy as np

from harness import CASES, Case, soak

SMALL = dict(grid=112, vehicles="none", flotsam="off")  # cells of 6 m
CALM = dict(wind=0, swell=0)


def cell(x, z, size=2):
    return round((z + 336) / size - 0.5), round((x + 336) / size - 0.5)


class Shore(Case):
    def layer(self, steps, name, *arguments, **settings):
        return self.export(steps, "shore", *arguments, "--layer", name, **settings)

    def test_heights_are_the_sea_and_the_land_on_the_lands_cells(self):
        heights, ground, depths = self.export(5, "shore", tide=1, **SMALL, **CALM), self.layer(0, "terrain", **SMALL), self.layer(5, "depths", tide=1, **SMALL, **CALM)
        self.assertEqual(heights.shape, (112, 112))
        np.testing.assert_allclose(heights, ground + depths, atol=1e-4)
        np.testing.assert_allclose(heights[ground < -3], 1, atol=0.01)
        np.testing.assert_allclose(heights[ground > 5], ground[ground > 5], atol=1e-4)

    def test_the_bay_is_sheltered(self):
        settings = dict(vehicles="none", flotsam="off", time_scale=60)
        self.tarn("export", "shore", *self.options(45, None, settings), "--layer", "waves", "-o", "waves.npy")
        waves = np.load(self.folder / "waves.npy")
        self.assertAlmostEqual(waves[cell(-320, 0)] / 1.85, 1, delta=0.25)
        self.assertLess(waves[cell(150, 85)], 0.3 * waves[cell(-320, 0)])
        self.assertEqual(waves[cell(40, -70)], 0)

    def test_rips_carry_crates_out_through_the_bar_while_those_on_it_are_washed_in(self):
        channels = [(x, z) for x in (-100, -108) for z in (-8, -3, 2, -80, -75)]
        bar = [(-112, z) for z in (22, 30, 38, -32, -40, -48)]
        script = "\n".join(f"toss crate {x} {z}" for x, z in channels + bar)
        bodies = self.report(80, "shore", script=script, vehicles="none", flotsam="off", time_scale=60)["bodies"]
        inshore = np.array([body["position"][0] - x for body, (x, _) in zip(bodies, channels + bar)])
        # Each has its own luck with the breakers.
        self.assertLess(np.median(inshore[:10]), -5, inshore)
        self.assertLess(inshore[:10].min(), -20, inshore)
        self.assertGreater(np.median(inshore[10:]), 10, inshore)

    def test_the_tide_follows_its_setting_and_a_gauge(self):
        self.write("gauge.csv", "seconds,metres\n0,0.5\n60,-0.5\n")
        for script, tide, levels in ("1 set tide 0.6", 0, (0, 0.6)), ("", "gauge.csv", (0.5, -0.5)):
            for steps, level in zip((0, 20), levels):
                heights = self.export(steps, "shore", script=script, tide=tide, time_scale=240, **{**SMALL, "grid": 56}, **CALM)
                self.assertAlmostEqual(heights[2, 2], level, delta=0.06)

    def test_a_tsunami_floods_the_beach(self):
        peak = self.layer(20, "peak", script="tsunami 4 40", time_scale=210, **{**SMALL, "grid": 56}, **CALM)
        ground = self.layer(0, "terrain", **{**SMALL, "grid": 56})
        self.assertGreater((peak[(ground > 1) & (ground < 2.5)] > 0.5).mean(), 0.8)
        self.assertLess(peak[ground > 16].max(), 0.05)

    def test_a_breakwater_is_built_saved_and_undone(self):
        dam, settings = "3 dam -90 -80 -70 60 3", dict(terrain="harbour", **SMALL)
        before, built = self.layer(0, "terrain", **settings), self.layer(9, "terrain", script=dam + "\n5 set manning 0.03\n7 reset", **settings)
        self.assertEqual((before[cell(-80, -10, 6)] < -3, built[cell(-80, -10, 6)]), (True, 3))
        self.assert_same_bits(self.layer(9, "terrain", script=dam + "\n5 undo", **settings), before)

    def test_a_closed_harbour_starts_calm(self):
        settings = dict(terrain="harbour", wind=3, swell=1.3, swell_period=8, swell_direction=90, **SMALL)
        dam = "dam -98 -95 -98 95 4"
        height = lambda script: self.layer(40, "waves", script=script, **settings)[cell(-30, 0, 6)]
        exposed = height("")
        self.assertGreater(exposed, 0.5)
        for script in dam, f"5 {dam}\n10 reset":
            self.assertLess(height(script), 0.3 * exposed, script)

    def test_a_map_with_a_level_sea_gets_a_bed(self):
        z, x = np.mgrid[-20:20, -20:20]
        island = np.maximum(8 - np.hypot(x, z), 0)
        for name, datum in ("sea.npy", 0), ("lake.npy", 400):
            np.save(self.folder / name, island + datum)
            ground = self.layer(0, "terrain", name, terrain_cell=3)
            np.testing.assert_allclose(ground[island > 0], island[island > 0] + datum, atol=1e-3)
            self.assertTrue(datum - 5 < ground[20, 0] < ground[20, 9] < datum - 0.2)
            np.testing.assert_allclose(self.export(3, "shore", name, terrain_cell=3, vehicles="none", **CALM)[island == 0], datum, atol=1e-3)
        self.assertTrue(np.isfinite(self.export(3, "shore", CASES / "maps/island_sea_void.asc")).all())
        self.refused(["export", "shore", "sea.npy", "--set", "terrain_cell=0.01", "--steps", 1, "--report", "-"], "cells of 0.01 m")

    def test_time_scale_only_changes_the_pace(self):
        self.assert_same_bits(self.export(40, "shore", time_scale=0.3, grid=56), self.export(3, "shore", time_scale=4, grid=56))

    @soak
    def test_the_pilots_go_round_the_island_afloat(self):
        angles = []
        for steps in range(60, 361, 100):
            bodies = self.report(steps, "shore", grid=168, time_scale=60, flotsam="off", vehicles="catamaran,tugboat,speedboat")["bodies"]
            ground = self.layer(0, "terrain", grid=168)
            for x, _, z in (body["position"] for body in bodies):
                self.assertTrue(np.hypot(x, z) < 400 and ground[tuple(np.clip(cell(x, z, 4), 0, 167))] < -2, (steps, x, z))
            angles.append([np.arctan2(body["position"][0], body["position"][2]) for body in bodies])
        self.assertGreater((np.diff(angles, axis=0) * -1 % (2 * np.pi)).sum(0).min(), 3)
