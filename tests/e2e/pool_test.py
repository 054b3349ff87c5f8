"""The pool as users drive it. The library's tests have its physics."""
import math

import numpy as np
from PIL import Image

from harness import Case, as_gltf, as_obj, as_stl, soak


def torus(around, across):
    """Radii 1 and 0.4, lying flat."""
    u, v = np.meshgrid(np.arange(around) * 2 * np.pi / around, np.arange(across) * 2 * np.pi / across, indexing="ij")
    points = np.stack([(1 + 0.4 * np.cos(v)) * np.cos(u), 0.4 * np.sin(v), (1 + 0.4 * np.cos(v)) * np.sin(u)], -1)
    a = np.arange(around * across).reshape(around, across)
    b, c = np.roll(a, -1, 1), np.roll(a, -1, 0)
    return points.reshape(-1, 3), np.stack([a, b, c, c, b, np.roll(b, -1, 0)], -1).reshape(-1, 3)


class Water(Case):
    def test_the_rule_against_a_plain_model(self):
        for settings, rate, damping, substeps in (dict(rate=0.005, damping=0.996), 0.005, 0.996, 1), (dict(depth=3), 9.81 * 3 / 36, 0.99, 2):
            now, before = np.zeros((2, 40, 100))
            now[9:12, 69:72] -= 0.5 / 8
            now[10, 70] = 0.5
            for _ in range(150 * substeps):
                ring = np.pad(now, 1, "edge")
                inflow = ring[:-2, 1:-1] + ring[2:, 1:-1] + ring[1:-1, :-2] + ring[1:-1, 2:] - 4 * now
                now, before = now + (now - before) * damping**(1 / substeps) + rate / substeps**2 * inflow, now
            self.assert_close(self.export(150, "pool", script="drop 70 10 0.5", grid="100x40", bodies="none", **settings), now, 1e-3)

    def test_rain_and_stirring_keep_the_volume(self):
        for script in "set rain 50", "pointer 10 10\npress\n5 pointer 90 50\n9 release", "raindrop":
            report = self.report(30, "pool", script=script, shape="round" if "press" not in script else "box", bodies="none")
            self.assertGreater(report["max_height"], 0.003)
            self.assertLess(abs(report["volume"]), 1e-5)

    def test_an_unstable_rate_is_refused_before_the_run(self):
        self.refused(["pool", "--set", "rate=0.4", "--set", "damping=0.5"], "0.375")
        self.refused(["export", "pool", *self.options(1, "set rate 0.4\n99 set damping 0.5", {}), "--report", "-"], ":2: ")

    def test_waves_bodies_and_picture_follow_a_mask(self):
        mask = np.zeros((50, 50), np.uint8)
        mask[:25, :20] = mask[:, 30:] = 255
        Image.fromarray(mask).save(self.folder / "mask.png")
        script = "body sphere -3 0 -3 1 0.5\n9 throw 0 30 0 20"
        heights = self.export(200, "pool", script=script, shape="mask.png", bodies="none")
        self.assertGreater(abs(heights[:50, :40]).min(), 0)
        self.assertLess(max(abs(heights[50:]).max(), abs(heights[:, 40:]).max()), 1e-6)
        x, _, z = self.bodies(200, script, shape="mask.png")[0]["position"]
        self.assertTrue(x < -1.45 and z < -0.45, (x, z))
        picture = self.render(0, "pool", script="camera 0 90 12 0 0 0", size="200x200", shape="mask.png", bodies="none")
        self.assertEqual([bool(picture[y, x, 2] > picture[y, x, 0]) for x, y in ((45, 50), (45, 150), (155, 150))], [True, False, True])
        self.refused(["export", "pool", *self.options(1, "body box 0 0 0 1 1", dict(shape="mask.png")), "--report", "-"], "outside")
        self.refused(["pool", "--set", "shape=rond"], "'round'")


class Bodies(Case):
    def test_the_report_has_what_the_command_said(self):
        box, capsule = self.bodies(0, "body box 1 2 3 1x2x0.5 0.5 90 0 0\nbody capsule 0 0 0 1 2")
        self.assertEqual([box["name"], box["position"], box["volume"]], ["box", [1, 2, 3], 1])
        self.assertTrue(np.allclose(box["orientation"], [0, 0.5**0.5, 0, 0.5**0.5]))
        self.assertAlmostEqual(capsule["volume"], math.pi * 0.04 * (0.6 + 0.8 / 3), 6)
        self.assertEqual(len(self.report(0, "--preset", "lab")["bodies"]), 2)

    def test_a_body_falls_freely(self):
        self.assertAlmostEqual(self.bodies(60, "body sphere 0 20 0 1 0.5")[0]["position"][1], 20 - 9.81 / 2, delta=0.05)

    def test_dunking_and_letting_go(self):
        script = "body sphere 0 0 0 1 0.1\ngrab 0\ndrag 2 -1.2 1\n120 release"
        held, = self.bodies(120, script)
        self.assertLess(math.dist(held["position"], (2, -1.2, 1)), 0.03)
        self.assertAlmostEqual(held["submerged_volume"] / held["volume"], 1, 2)
        self.assertGreater(self.bodies(170, script)[0]["position"][1], 0)

    def test_models_in_each_format_float_half_under(self):
        points, faces = torus(64, 24)
        for name, content in ("ring.obj", as_obj(points, faces)), ("ring.STL", as_stl(points, faces[:, ::-1])), ("ring.gltf", as_gltf(points, faces[1:])):
            ring, = self.bodies(600, f"body {self.write(name, content)} 0 0.3 0 2.8 0.5")
            self.assertEqual(ring["name"], name)
            self.assertAlmostEqual(ring["volume"] / (2 * math.pi**2 * 0.16), 1, delta=0.02)
            self.assertAlmostEqual(ring["position"][1], ring["volume"] / 200, delta=0.016)

    def test_bad_models_are_refused_with_the_reason(self):
        for name, content, words in ("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 1\nf 1 2 3\n", "no volume"), ("b.stl", "nonsense", "can't be read"):
            self.refused(["export", "pool", *self.options(1, f"50 body {self.write(name, content)} 0 0 0 1 1", {}), "--report", "-"], ":1: ", name, words, status=1)

    def test_a_recording_replays(self):
        script = "toss sphere\n5 body box 0 1 0 0.7x0.31x0.9 0.4 10 20 30\n9 set depth 0.7\n12 remove 1\n20 set rain 30"
        self.assert_same_bits(self.export(60, "pool", "--record", "r", script=script), self.export(60, "--script", "r"))


class Look(Case):
    def still(self, camera, script="", **settings):
        return self.render(0, "pool", script=f"camera {camera}\n{script}", size="301x301", bodies="none", **settings)

    def test_refraction_is_at_index_1_333(self):
        # The dark line on the floor is 0.875 m from the wall. From straight above, where is it seen?
        picture = self.still("0 90 12 0 0 0")[150, :, 0]
        angles = np.linspace(0, 0.5, 5000)
        reach = 12 * np.tan(angles) + 2 * np.tan(np.arcsin(np.sin(angles) / 1.333))
        expected = 150 + np.tan(np.interp(4.125, reach, angles)) / math.tan(math.radians(25)) * 150.5
        dark = np.flatnonzero(picture[235:265] < picture[235:265].min() + 12) + 235
        self.assertAlmostEqual(dark.mean(), expected, delta=1.2)

    def test_a_sunken_ball_looks_where_snell_says(self):
        seen = self.still("0 30 8 0 0 0", "body sphere 0 -1.5 0 0.3 0.5") - self.still("0 30 8 0 0 0")
        rows = np.flatnonzero(seen[:, 150, 0] > 15)
        angles = np.linspace(0.6, 1.2, 5000)
        reach = 4 * np.tan(angles) + 1.5 * np.tan(np.arcsin(np.sin(angles) / 1.333))
        below_middle = math.radians(60) - np.interp(8 * math.cos(math.radians(30)), reach, angles)
        self.assertAlmostEqual(rows.mean(), 150 + math.tan(below_middle) / math.tan(math.radians(25)) * 150.5, delta=2.5)

    def test_from_below_the_sky_ends_at_the_critical_angle(self):
        column = self.still("180 -41.4 1.5 0 0 0", clouds=0)[:, 150]  # the middle is 48.6 degrees from straight up
        self.assertLess(np.ptp(column[60:135], axis=0).max(), 45)  # all sky, with no stray strip of lawn
        # The hills and the rim take up the last degree and a half.
        self.assertIn(abs(np.diff(column[100:165], axis=0)).sum(1).argmax() + 100, range(141, 151))

    def test_caustics_come_from_the_surface(self):
        view = "0 30 1.5 0 -1.99 0"
        flat, bump = self.still(view, ripples=0), self.still(view, "drop 61 48 0.15 9", ripples=0)
        self.assertGreater((bump - flat)[..., 1].max(), 30)

    @soak
    def test_every_look_draws_with_no_void_from_anywhere(self):
        for quality, camera in ("low", "200 2 60"), ("medium", "77 -60 30"), ("high", "0 0 3 0 0 0"):
            picture = self.render(3, "pool", script=f"camera {camera}", quality=quality, shape="round")
            self.assertLess((picture.max(2) < 12).mean(), 0.002)
        lit = self.render(100, look="realistic", grid="96x64")
        self.assertGreater((lit[..., 0] - lit[..., 1]).max(), 20)
