"""Bodies come to rest, and what cannot be is refused."""
import math
import unittest

import numpy as np

from harness import CASES, SANITIZED, Case, tilt_of


def speed_of(body):
    return np.linalg.norm(body["velocity"])


class Bodies(Case):
    def case(self, name, steps, **settings):
        return self.report(steps, "--script", CASES / "bodies" / f"{name}.tarn", **settings)

    def assert_calm(self, report, waves):
        self.assertLess(max(map(speed_of, report["bodies"])), 0.01)
        self.assertLess(max(np.linalg.norm(body["spin"]) for body in report["bodies"]), 0.02)
        self.assertLess(report["max_height"], waves)

    @unittest.skipIf(SANITIZED, "it is long, and the library's tests take the same paths")
    def test_grounded_bodies_leave_a_wide_pool_calm(self):
        for arguments, settings in (["--script", CASES / "bodies/boil.tarn"], {}), (["pool"], dict(size=100)):
            before, after = (self.export(steps, *arguments, **settings) for steps in (5400, 5430))
            self.assertLess(abs(after - before).max(), 0.01)
            self.assertGreaterEqual(after.min(), -2.1)

    def test_a_stack_stands(self):
        for level, cube in enumerate(self.case("stack", 1800)["bodies"]):
            self.assertLess(math.dist(cube["position"], (0, level, 0)), 0.01)

    @unittest.skipIf(SANITIZED, "it is long, and the library's tests take the same paths")
    def test_stacks_leave_the_pool_calm(self):
        for name in "stack", "stack2", "stack3_default":
            before, after = (self.export(steps, "--script", CASES / "bodies" / f"{name}.tarn") for steps in (1800, 1830))
            self.assertLess(abs(after - before).max(), 0.001, name)

    def test_a_raft_that_is_too_wide_is_refused(self):
        for name in "wedge", "hover":
            self.refused(["export", "--script", CASES / "bodies" / f"{name}.tarn", "--steps", 600, "--report", "-"], f"{name}.tarn:4: ", "fit")

    @unittest.skipIf(SANITIZED, "it is long, and the library's tests take the same paths")
    def test_planks_and_paper_settle(self):
        self.assert_calm(self.case("planks", 3600), 0.07)
        self.assert_calm(self.case("paper", 3600), 0.002)

    def test_a_plate_sinks_by_the_way_it_faces(self):
        self.assertAlmostEqual(-self.case("plate", 600)["bodies"][0]["velocity"][1], 0.7, delta=0.05)
        self.assertGreater(-self.case("plate", 60)["bodies"][1]["velocity"][1], 4 * 0.7)

    def test_a_large_hull_starts_at_its_draft(self):
        start, later = self.case("bighull", 0), self.case("bighull", 120)
        self.assertAlmostEqual(start["bodies"][0]["position"][1], later["bodies"][0]["position"][1], delta=0.02)
        self.assertLess(later["max_height"], 0.02)

    def test_a_large_hull_under_way_raises_waves_lower_than_its_draft(self):
        report = self.case("bighull", 900, cruise="on", grid=256, terrain_size=600)
        self.assertGreater(speed_of(report["bodies"][0]), 3)
        self.assertTrue(0.2 < report["max_height"] < report["hull"]["draft"], report)

    @unittest.skipIf(SANITIZED, "it is long, and the canal's tests take the same paths")
    def test_pilots_keep_off_the_beach_or_get_off_it(self):
        runs = [self.case("beached", steps)["bodies"] for steps in (11400, 11700, 12000)]
        for states in zip(*runs):
            self.assertGreater(max(map(speed_of, states)), 3, states)
            self.assertLess(min(map(tilt_of, states)), 15, states)

    def test_a_boat_that_was_driven_ashore_gets_off(self):
        for kind in "catamaran", "tugboat":
            script = f"boat {kind} 0 -70 0\nsteer 1 0 20"
            ashore, *later = (self.report(steps, "coast", script=script, vehicles="none", wind=1, grid=64, particle_budget=2000)["bodies"][0] for steps in (1200, 3000, 3300))
            self.assertLess(speed_of(ashore), 0.5)
            self.assertGreater(max(map(speed_of, later)), 3, later)

    def test_what_cannot_be_launched_is_reported(self):
        done = self.tarn("export", "coast", *self.options(0, None, dict(water_level=0, grid=64)), "--report", "-")
        self.assertIn("the tugboat was not launched", done.stderr)
