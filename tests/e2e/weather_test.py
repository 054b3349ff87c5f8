"""Spray, rain and the world under water, as they are drawn."""
import json
import math

import numpy as np

from harness import Case, soak

CALM = dict(coast=dict(terrain="none", vehicles="none", grid=64, wind=0), ocean=dict(vehicles="none", buoys=0, wind=0),
            pool=dict(bodies="none", ripples=0, depth=8))


class Seen(Case):
    def view(self, scene, script, steps=0, length=30, **settings):
        return self.render(steps, scene, *(["--set", f"size={length}"] if scene == "pool" else []), script=script, size="161x161", **{"quality": "low", **CALM[scene], **settings})

    def test_snells_window_has_the_critical_angle(self):
        for scene in "coast", "ocean":
            column = self.view(scene, "camera 0 -41.4 3 0 0 0", clouds=0, sun_heading=0)[:, 80].sum(1)
            rim = np.nonzero(column > (column[:20].mean() + column[-20:].mean()) / 2)[0].max()
            self.assertAlmostEqual(48.6 + math.degrees(math.atan((rim - 80) / 80.5 * math.tan(math.radians(25)))), 48.6, delta=2)

    def test_the_picture_splits_where_the_lens_meets_the_water(self):
        # The lens is a quarter of a metre ahead, and 0.233 m high.
        for scene in "coast", "ocean":
            for height in -0.04, 0.05:
                column = self.view(scene, f"camera 0 0 5 0 {height} 0", clouds=1)[:, 80, 0]
                self.assertAlmostEqual(np.nonzero(column > 60)[0].max(), 80 + 161 * height / 0.233, delta=6)

    @soak
    def test_every_scene_dives_and_comes_back(self):
        for scene, settings in ("pool", {}), ("coast", {}), ("ocean", {}), ("river", {}), ("mesh", dict(look="realistic")):
            above, below, back = (self.render(100, scene, script=script, size="64x36", quality="low", **settings) for script in ("", "dive", "dive\ndive"))
            self.assertGreater(abs(above - below).mean(), 15, scene)
            self.assertLess(np.median(below[..., 0]), 0.75 * np.median(below.max(2)), scene)  # the red has gone
            self.assertLess(abs(above - back).mean(), 0.5, scene)

    def test_the_lens_never_cuts_the_ground(self):
        for pitch in 2.1, 3.6:
            bottom = self.view("pool", f"camera 0 {pitch} 8 0 0.1 0", length=10)[-6:].mean((0, 1))
            self.assertGreater(bottom.max(), 130, pitch)  # paving or water, and not the dark under the horizon

    def test_near_things_keep_their_colour(self):
        red, green, blue = self.view("pool", "body capsule 0 -1.2 0 2 1\ncamera 0 0 1.6 0 -1.2 0")[80, 80]
        self.assertTrue(red > 1.3 * green and red > 1.5 * blue)

    def test_shafts_need_the_sun(self):
        def streakiness(clouds):
            green = self.view("ocean", "camera 0 0 5 0 -3 0", clouds=clouds, sun_elevation=80, quality="medium")[90:130, :, 1]
            across = np.median(green, axis=0)
            return abs(across - np.polyval(np.polyfit(range(161), across, 2), range(161))).mean()
        self.assertGreater(streakiness(0), 4 * streakiness(1))

    def test_a_heavy_ball_splashes_and_a_gentle_one_does_not(self):
        def whiteness(height, steps):
            picture = self.view("pool", f"body sphere 0 {height} 0 0.6 3\ncamera 0 35 3.5 0 0.3 0", steps, length=10, depth=2)
            return (picture[20:100, 40:120, 0] > 150).mean()
        self.assertGreater(whiteness(2, 52), 0.08)
        self.assertLess(whiteness(0.3, 30), 0.02)

    def test_rain_darkens_the_sky_and_the_ground_and_keeps_moving(self):
        dry, wet, later = (self.view("pool", "camera 0 12 9 0 1 0", steps, length=4, depth=1, rain=rain) for rain, steps in ((0, 0), (200, 0), (200, 3)))
        self.assertLess(wet[:20, :, 2].mean(), 0.85 * dry[:20, :, 2].mean())
        self.assertLess(wet[-15:].mean(), 0.7 * dry[-15:].mean())
        self.assertGreater((abs(wet - later)[:50].max(2) > 12).mean(), 0.01)

    def test_rain_that_is_only_drawn_changes_no_height(self):
        for scene in "coast", "ocean":
            dry, wet = (self.export(20, scene, grid=64, rainfall=rainfall) for rainfall in (0, 40))
            self.assert_same_bits(dry, wet)

    def test_an_export_leaves_out_what_is_only_drawn_and_gets_the_same_water(self):
        for scene, script in ("pool", "toss sphere"), ("coast", "steer 1 0.3"), ("ocean", "set wind 20"), ("river", ""):
            exported = self.report(60, scene, script=script, quality="low")
            self.render(60, scene, "--report", "drawn.json", script=script, size="32x18", quality="low")
            drawn = json.loads((self.folder / "drawn.json").read_text())
            for field in "bodies", "max_height":
                self.assertEqual(drawn[field], exported[field], scene)

    def test_spray_replays_the_same_on_any_threads(self):
        script = "toss sphere\n20 body box 1 2 0 0.5 2"
        first, second = (self.render(60, "pool", "--threads", threads, script=script, size="96x54", quality="low") for threads in (1, 2))
        self.assertEqual(abs(first - second).max(), 0)
