"""Scripted flights and shots."""
import math

import numpy as np

from coast_test import CALM, tilt_of
from harness import Case

SMALL = {**CALM, "terrain_size": 100, "grid": 200}


class Vehicles(Case):
    def last(self, steps, script, **settings):
        return self.report(steps, "coast", script=script, **{**SMALL, **settings})["bodies"][-1]

    def test_downwash_grows_as_height_falls(self):
        for kind, heights in ("helicopter", (30, 12, 6, 2)), ("twinfan", (9, 4, 2.5, 1)):
            waves = [self.export(200, "coast", script=f"launch {kind} 0 0 0 {height}", **SMALL).std() for height in heights]
            self.assertEqual(waves[0], 0)
            self.assertTrue(0 < 1.3 * waves[1] < waves[2] < waves[3] / 1.3, waves)

    def test_it_hovers_with_a_slight_drift_and_banks_into_turns(self):
        for kind in "helicopter", "twinfan":
            script = f"launch {kind} 0 0 0 30\n"
            self.assertTrue(0.01 < math.dist(self.last(0, script)["position"], self.last(600, script)["position"]) < 1.5)
            x, y, z, w = self.last(300, script + "steer 0.5 0.6")["orientation"]
            self.assertGreater(2 * (x * y + z * w), 0.2)  # turning to starboard, its port side, +x, is up

    def test_it_lands_on_terrain_and_floats_if_it_ditches(self):
        for kind in "helicopter", "twinfan":
            landed = self.last(500, f"launch {kind} 70 70 0 3\nclimb -0.4", terrain="canal", terrain_size=160)
            self.assertAlmostEqual(landed["position"][1], 2.1, delta=0.35)
            ditched = self.last(900, f"launch {kind} 0 0 0 5\nengine off")
            self.assertLess(abs(ditched["position"][1]), 0.3)
            self.assertLess(tilt_of(ditched), 5)

    def test_a_shell_lands_where_the_closed_form_says_and_its_ring_lifts_a_boat_on_time(self):
        rising, level = 26 * math.sin(math.radians(20)), 26 * math.cos(math.radians(20))
        seconds = (rising + math.sqrt(rising**2 + 2 * 9.81 * 1.1)) / 9.81
        x, z, step = -20 + level * seconds * 0.5, -30 + level * seconds * 0.75**0.5, math.ceil(seconds * 60)
        shot = "boat turret -20 -30 0\naim 30 20\nfire\n"
        self.assertFalse(self.export(step - 1, "coast", script=shot, **SMALL).any())
        heights = self.export(step + 1, "coast", script=shot, **SMALL)
        rows, columns = (np.indices(heights.shape) - 99.5) / 2
        self.assertLess(math.dist([np.average(columns, weights=heights), np.average(rows, weights=heights)], (x, z)), 0.02)

        # The ring's crest is under the boat's middle after 11 m at 2.2 m/s, and its foot 2 m before that.
        boat = f"boat tugboat {x + 11} {z} 0\n"
        lifts = [self.last(step + after, shot + boat)["position"][1] - self.last(step + after, boat)["position"][1] for after in (200, 280, 330)]
        self.assertLess(abs(lifts[0]), 1e-3)
        self.assertGreater(max(lifts[1:]), 0.02)

    def test_a_hit_makes_a_fireball_that_lights_the_water_and_goes(self):
        scene = "boat turret 0 0 0\nboat tugboat 0 35.5 90\naim 0 14\ncamera 130 14 24 0 3 36\n"
        for steps, low, high in (100, 8, 255), (280, 0, 3):
            redder = (self.render(steps, "coast", script=scene + "fire", **SMALL) - self.render(steps, "coast", script=scene, **SMALL))[140:, 130:190, 0]
            self.assertTrue(low <= abs(redder.mean()) <= high, redder.mean())

    def test_the_harbour_carries_on_by_itself(self):
        before, after = (self.report(steps, "--preset", "harbour", grid=128, particle_budget=2000)["bodies"] for steps in (3000, 3060))
        self.assertEqual([body["name"] for body in after], ["tugboat", "catamaran", "helicopter", "twinfan", "turret", "turret"])
        for first, second in zip(before[:4], after):
            self.assertGreater(math.dist(first["position"], second["position"]), 3)
        self.assertGreater(min(body["position"][1] for body in after[2:4]), 1.5)
        self.refused(["export", "coast", *self.options(1, "fire", {}), "--report", "-"], "turret")


class Stereo(Case):
    def test_rendered_disparities_change_sign_at_the_convergence(self):
        # The ball is 6 m from the eye, against the sky, which is infinitely far.
        script = "body sphere 0 8 0 0.6 2\ncamera 0 0 6 0 8 0"
        for convergence in 3, 6, 12:
            picture = self.render(0, "pool", script=script, size="400x200", bodies="none", stereo="side-by-side", eye_separation=0.5, convergence=convergence)
            empty = self.render(0, "pool", script=script.split("\n")[1], size="400x200", bodies="none", stereo="side-by-side", eye_separation=0.5, convergence=convergence)
            ball = abs(picture - empty)[70:130].max(2) > 12
            left, right = (np.mean(np.nonzero(half), axis=1) for half in (ball[:, :200], ball[:, 200:]))
            self.assertAlmostEqual(right[1] - left[1], 100 / math.tan(math.radians(25)) * 0.5 * (1 / convergence - 1 / 6), delta=0.6)
            self.assertAlmostEqual(right[0], left[0], delta=0.4)

    def test_with_no_separation_each_eye_sees_the_usual_picture(self):
        for scene, look in ("mesh", "classic"), ("mesh", "smooth"), ("coast", "realistic"):
            usual = self.render(9, scene, size="160x120", look=look)
            self.assertLessEqual(abs(self.render(9, scene, size="320x120", look=look, stereo="side-by-side", eye_separation=0) - np.tile(usual, (1, 2, 1))).max(), 1)
            anaglyph = self.render(9, scene, size="160x120", look=look, stereo="anaglyph", eye_separation=0)
            self.assertLessEqual(abs(anaglyph - np.dstack([usual @ [0.3, 0.59, 0.11], usual[..., 1:]])).max(), 1.5)
        self.refused(["render", "--steps", 0, "--set", "stereo=quad-buffer", "-o", "a.png"], "anaglyph")
