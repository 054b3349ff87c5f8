"""How the built-in boats handle."""
import math

import numpy as np

from harness import CASES, Case, bow_of, tilt_of

OPEN = dict(terrain="none", vehicles="none", grid=32, particle_budget=200, terrain_size=1000, cruise="off", wind=0)
WINDS_EYE = 253  # the coast's wind comes from this heading


def speed_of(boat):
    return math.hypot(*boat["velocity"][::2])


def heading_of(boat):
    return math.degrees(math.atan2(*bow_of(boat)[::2]))


def port_side_up(boat):
    x, y, z, w = boat["orientation"]
    return math.degrees(math.asin(2 * (x * y + z * w)))


class Handling(Case):
    def boat(self, seconds, script, **settings):
        return self.report(round(60 * seconds), "coast", script=script, **{**OPEN, **settings})["bodies"][0]

    def test_the_catamaran_sails_by_the_wind(self):
        def sailed(off_the_wind, more=""):
            return self.boat(20, f"boat catamaran 0 0 {WINDS_EYE + off_the_wind}\nsteer 1 0\n{more}", wind=7)

        into_it = sailed(0)
        self.assertLess(bow_of(into_it) @ into_it["velocity"], 0.5)
        for side in 1, -1:
            beating = sailed(50 * side)
            self.assertGreater(speed_of(beating), 2.5)
            self.assertLess(side * port_side_up(beating), -1)
        tacked = sailed(50, "480 steer 1 1\n880 steer 1 0")
        self.assertLess(math.remainder(heading_of(tacked) - WINDS_EYE, 360), -30)
        self.assertGreater(speed_of(tacked), 2)

    def test_the_speedboat_climbs_on_to_the_plane_and_is_steady_there(self):
        resting, planing = (self.boat(12, f"boat speedboat 0 -300 0\nsteer {throttle} 0") for throttle in (0, 0.9))
        self.assertGreater(speed_of(planing), 17)
        self.assertLess(planing["submerged_volume"], 0.4 * resting["submerged_volume"])
        self.assertLess(np.linalg.norm(planing["spin"]), 0.02)
        turning = self.boat(12, "boat speedboat 0 -300 0\nsteer 0.9 0\n480 steer 0.9 1")
        self.assertLess(heading_of(turning), -45)
        self.assertLess(tilt_of(turning), 20)

    def test_the_tugboat_is_slow_to_start_and_carries_its_way(self):
        script = "boat tugboat 0 -100 0\nsteer 0.35 0\n900 steer 0 0"
        self.assertLess(speed_of(self.boat(2, script)), 1)
        cut, later = self.boat(15, script), self.boat(30, script)
        self.assertAlmostEqual(speed_of(cut), 0.35 * 8.8, delta=0.2)
        self.assertGreater(later["position"][2] - cut["position"][2], 3 * 7.3)
        self.assertGreater(speed_of(later), 1)

    def test_the_wind_drifts_an_idle_boat(self):
        before, after = (self.report(steps, "--script", CASES / "boats/windage.tarn")["bodies"][0] for steps in (0, 600))
        self.assertGreater(np.subtract(after["position"], before["position"]) @ [math.sin(math.radians(215)), 0, math.cos(math.radians(215))], 3)

    def test_a_current_carries_a_boat_and_a_splash(self):
        settings = dict(wind=0, vehicles="none", buoys=0, cruise="off", grid=64, patch=64, current_direction=90)
        boat, = self.report(300, "ocean", script="boat tugboat 0 0 0", current=2, **settings)["bodies"]
        self.assertAlmostEqual(boat["velocity"][0], 2, delta=0.01)
        still, carried = (self.export(120, "ocean", script="splash 0 0 1 3", current=current, **settings) for current in (0, 2))
        np.testing.assert_allclose(carried[:, 4:], still[:, :-4], atol=1e-3)
