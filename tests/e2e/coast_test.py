"""The coast as users drive it."""
import math
import unittest

import numpy as np
from PIL import Image

from harness import SANITIZED, Case, bow_of, tilt_of, soak

CALM = dict(terrain="none", vehicles="none", wind=0, cruise="off")
CELL = 160 / 512


class Coast(Case):
    def boats(self, steps, script, **settings):
        return self.report(steps, "coast", script=script, **{**CALM, "grid": 256, **settings})["bodies"]

    def cone(self, bits=16):
        """A shore of radius 30 m round (10, -5), on a map 160 m wide."""
        z, x = np.indices((161, 161)) - 80
        grey = np.clip(0.5 + (30 - np.hypot(x - 10, z + 5)) / 160, 0, 1)
        Image.fromarray((grey * (2**bits - 1)).round().astype(np.uint8 if bits == 8 else np.uint16)).save(self.folder / "cone.png")
        return "cone.png"

    def test_calm_water_is_flat_and_a_splash_is_a_ring(self):
        self.assertFalse(self.export(5, "coast", **CALM).any())
        self.assertGreater(self.export(5, "coast", **{**CALM, "wind": 5}).std(), 0.01)
        heights = self.export(300, "coast", script="splash 20 -10 1", **CALM)
        z, x = (np.array(np.nonzero(heights > 0.9 * heights.max())) - 255.5) * CELL
        self.assertLess(abs(np.hypot(x - 20, z + 10) - 2.2 * 5).max(), CELL)

    def test_a_boat_at_rest_stays_at_rest(self):
        for kind in "catamaran", "tugboat":
            early, late = (self.report(steps, "coast", script=f"boat {kind} 0 0 30", terrain_size=40, grid=128, **CALM) for steps in (900, 3600))
            self.assertLess(math.dist(early["bodies"][0]["position"], late["bodies"][0]["position"]), 0.03)
            self.assertLess(np.linalg.norm(late["bodies"][0]["velocity"]), 5e-4)
            self.assertLess(late["max_height"], 1e-4)
            self.assertLess(tilt_of(late["bodies"][0]), 4)

    @unittest.skipIf(SANITIZED, "it is long, and the canal's tests take the same paths")
    def test_the_wakes_half_angle_is_that_of_a_mach_cone(self):
        for throttle in 0.5, 0.75:
            script = f"boat tugboat 0 -70 0\nsteer {throttle} 0"
            heights = self.export(840, "coast", script=script, **CALM)
            z = self.boats(840, script, grid=512)[0]["position"][2]
            behind = np.arange(8, 24)
            widths = [abs(heights[round((z - back) / CELL + 255.5), 256:]).argmax() * CELL for back in behind]
            self.assertAlmostEqual(math.degrees(math.atan(np.polyfit(behind, widths, 1)[0])), math.degrees(math.asin(1 / (4 * throttle))), delta=2)

    def test_the_bow_raises_a_crest_and_the_stern_leaves_a_trough(self):
        script = "boat tugboat 0 -30 0\nsteer 0.5 0"
        heights, row = self.export(270, "coast", script=script, **CALM)[:, 245:267], round(self.boats(270, script, grid=512)[0]["position"][2] / CELL + 255.5)
        self.assertGreater(heights[row + 4:row + 16].mean(), 0.02)
        self.assertLess(heights[row - 18:row - 8].mean(), -0.02)

    def test_starboard_rudder_turns_to_starboard(self):
        boat, = self.boats(200, "boat catamaran 0 0 0\nsteer 0.7 1")
        self.assertLess(bow_of(boat)[0], -0.5)  # facing +z with y up, starboard is -x

    def test_a_wake_rocks_another_boat(self):
        script = "boat tugboat 0 -25 0\nboat catamaran 7 0 0\n"
        alone = tilt_of(self.boats(510, script)[1])
        self.assertGreater(max(abs(tilt_of(self.boats(steps, script + "steer 1 0")[1]) - alone) for steps in (480, 510, 540)), 0.3)

    def test_a_boat_runs_aground(self):
        for kind in "catamaran", "tugboat":
            x, y, z = self.boats(900, f"boat {kind} -60 -5 90\nsteer 1 0", terrain=self.cone())[0]["position"]
            self.assertAlmostEqual(math.hypot(x - 10, z + 5), 30, delta=8)
            self.assertGreater(y, (30 - math.hypot(x - 10, z + 5)) / 5)

    def test_boats_start_apart_on_a_small_map(self):
        first, second = (np.array(boat["position"]) for boat in self.report(0, "coast", terrain_size=40, grid=64)["bodies"])
        self.assertGreater(np.linalg.norm(first - second), 6)

    @unittest.skipIf(SANITIZED, "it is long, and the canal's tests take the same paths")
    def test_boats_cruise_by_themselves_without_stranding(self):
        for preset in "island", "canal":
            before, after = (self.report(steps, "--preset", preset, grid=128, particle_budget=2000)["bodies"] for steps in (5000, 5060))
            self.assertAlmostEqual(math.dist(before[0]["position"], after[0]["position"]), 6.6, delta=1)
            self.assertGreater(math.dist(before[1]["position"], after[1]["position"]), 3)

    def ten_minutes_in_the_canal(self, script):
        # With waves this fast, boats cruise at what is full throttle for the usual ones.
        steps, settings = (3600, dict(grid=128)) if SANITIZED else (36000, dict(grid=256))
        report = self.report(steps, "--preset", "canal", script=script, particle_budget=20000, wave_speed=2.93, **settings)
        self.assertTrue(0 < report["particles"] <= 20000 and report["max_height"] < 3, report)
        for boat in report["bodies"]:
            self.assertTrue(max(map(abs, boat["position"])) < 70 and abs(boat["position"][1]) < 3, boat)
        return report["bodies"]

    @soak
    def test_ten_minutes_at_full_throttle_against_the_canal_bank(self):
        self.ten_minutes_in_the_canal("steer 1 0.1")

    @soak
    def test_ten_minutes_at_full_speed_down_the_canal(self):
        tugboat, catamaran = self.ten_minutes_in_the_canal("")
        for boat in tugboat, catamaran:
            self.assertLess(tilt_of(boat), 15, boat)

    def test_the_foam_strip_of_a_height_map_at_two_levels(self):
        for bits, script, radius in (16, "", 30), (8, "", 30), (16, "1 set water_level 0.55", 22):
            self.tarn("export", "coast", *self.options(2, script, dict(terrain=self.cone(bits), grid=64)), "--layer", "foam", "-o", "foam.obj")
            lines = [line.split() for line in (self.folder / "foam.obj").read_text().splitlines()]
            points, uvs = (np.array([line[1:] for line in lines if line[0] == kind], float) for kind in ("v", "vt"))
            out = np.hypot(points[:, 0] - 10, points[:, 2] + 5) - radius
            self.assertTrue((out[uvs[:, 1] == 1] < 0.1).all() and (out[uvs[:, 1] == 0] > -0.1).all())
            self.assertLess(abs(out[uvs[:, 1] == 1].mean() + out[uvs[:, 1] == 0].mean()) / 2, 1)
        self.refused(["export", "coast", "--steps", 0, "--layer", "foam", "-o", "a.npy"], ".obj")

    def test_a_hull_of_ones_own(self):
        corners = "".join(f"v {x} {y} {z}\n" for z in (0, 3) for y in (0, 1) for x in (0, 6))
        hull = self.write("barge.obj", corners + "f 1 5 7 3\nf 2 4 8 6\nf 1 2 6 5\nf 3 7 8 4\nf 1 3 4 2\nf 5 6 8 7\n")
        barge, = self.boats(600, "", hull=hull, hull_length=6)
        self.assertAlmostEqual(barge["position"][1], 0.15, delta=0.005)
        self.assertAlmostEqual(barge["submerged_volume"], 0.35 * 18, delta=0.05)

    def test_the_water_does_not_depend_on_the_camera_and_replays(self):
        first = self.export(90, "coast", "--record", "r", script="9 vessel 1\nsteer 1 -0.5 0.5\n20 splash 60 60 1", grid=128)
        self.assert_same_bits(first, self.export(90, "--script", "r", script="5 camera 10 5 300"))

    def test_shallows_are_clear_and_deep_water_is_dark(self):
        picture = self.render(1, "coast", script="camera 0 90 120 10 0 -5", size="201x201", terrain=self.cone(), vehicles="none")
        shallow, deep = picture[100, 160:164].mean(0), picture[:9, :9].mean((0, 1))
        self.assertGreater(shallow[1], 1.5 * deep[1])
        self.assertGreater(picture[95:105, 95:105, 1].mean(), picture[95:105, 95:105, 2].mean())
