"""The ocean, through the program: its wakes, its picture and its exports."""
import math
import subprocess
import unittest

import numpy as np

from harness import SANITIZED, Case, as_obj, bow_of, pixels, tilt_of

G = 9.81
EMPTY = dict(vehicles="none", buoys=0)
TILE = dict(EMPTY, tile="on", patch=96, grid=64, wind=13, fetch=8)
long_run = unittest.skipIf(SANITIZED, "shorter tests take these paths under the sanitizers")


def places(patch, grid):
    return (np.arange(grid) - (grid - 1) / 2) * patch / grid


class Boats(Case):
    @long_run
    def test_a_towed_boat_leaves_kelvins_wake(self):
        for kind, speed, steps in ("tugboat", 3, 1300), ("catamaran", 4.5, 1500):
            with self.subTest(kind=kind):
                heights = self.export(steps, "ocean", script=f"tow {kind} -300 20 90 {speed}", wind=0, patch=200, grid=500, **EMPTY)
                wavelength, x = 2 * math.pi * speed**2 / G, places(200, 500)
                # Transverse waves go at half the boat's speed, so they have only filled half of its run.
                astern = (x < -6) & (x > -0.42 * speed * steps / 60)
                track = heights[249:251, astern].mean(0)
                tried = np.linspace(0.6, 1.6, 500) * wavelength
                strengths = abs(np.exp(2j * np.pi * x[astern] / tried[:, None]) @ ((track - track.mean()) * np.hanning(len(track))))
                self.assertAlmostEqual(tried[strengths.argmax()] / wavelength, 1, delta=0.05)
                energy = heights[:, x < 0] ** 2
                inside = abs(x[:, None]) < -x[x < 0] * math.tan(math.radians(19.47)) + wavelength
                self.assertGreater(energy[inside].sum() / energy.sum(), 0.97)
                self.assertGreater(abs(track).max(), 0.01)

    def test_boats_far_apart_each_leave_the_same_wake(self):
        script = "tow tugboat -250 0 0 5\ntow tugboat 250 0 0 5\ntow tugboat 0 0 0 5"
        heights = self.export(240, "ocean", script=script, wind=0, patch=750, grid=750, **EMPTY)
        west, middle, east = (np.sqrt((heights[:, i:i + 250] ** 2).sum()) for i in (0, 250, 500))
        self.assertGreater(middle, 0.5)
        np.testing.assert_allclose([west, east], middle, rtol=0.1)

    def test_a_tow_holds_its_course_in_a_sea_a_hundred_kilometres_out(self):
        boat, = self.report(60, "ocean", script="tow tugboat 100000 -102390 180 6", **EMPTY)["bodies"]
        np.testing.assert_allclose(boat["position"][::2], [100000, -102396], atol=0.1)
        self.assertLess(bow_of(boat)[2], -0.97)

    @long_run
    def test_a_boat_rocks_in_anothers_wake(self):
        script = "boat catamaran 12 14 90\ntow tugboat 0 0 90 5"
        self.assertLess(abs(self.report(60, "ocean", script=script, wind=0, cruise="off", **EMPTY)["bodies"][0]["velocity"][1]), 0.005)
        rocked = self.report(720, "ocean", script=script, wind=0, cruise="off", **EMPTY)["bodies"][0]
        self.assertGreater(np.linalg.norm(rocked["spin"]) + abs(rocked["velocity"][1]), 0.03)

    @long_run
    def test_boats_and_a_hull_of_ones_own_ride_out_a_storm(self):
        corners = np.array([[x, y, z] for x in (-1.5, 1.5) for y in (0, 1.6) for z in (-4, 4)])
        faces = np.array([[0, 1, 3], [0, 3, 2], [4, 6, 7], [4, 7, 5], [0, 4, 5], [0, 5, 1], [2, 3, 7], [2, 7, 6], [0, 2, 6], [0, 6, 4], [1, 5, 7], [1, 7, 3]])
        bodies = self.report(900, "--preset", "storm", hull=self.write("barge.obj", as_obj(corners, faces)))["bodies"]
        self.assertEqual([body["name"] for body in bodies], ["own", "tugboat", "catamaran", "buoy", "buoy"])
        for body in bodies:
            self.assertTrue(abs(body["position"][1]) < 9 and tilt_of(body) < 50, body)
        self.assertGreater(np.hypot(*bodies[0]["position"][::2]), 50)
        self.assertGreater(max(map(tilt_of, bodies[:3])), 2)


class Picture(Case):
    @long_run
    def test_the_skyline_is_where_the_samples_put_it(self):
        """From a trough, the crests hide the horizon. Each column's skyline is the steepest line to one."""
        sea = dict(EMPTY, wind=11, clouds=0, haze=0, sun_heading=0, patch=160, grid=1024)
        heights, at = self.export(0, "ocean", **sea), places(160, 1024)
        row, column = np.array(np.unravel_index(heights[800:, 400:600].argmin(), (224, 200))) + (800, 400)
        eye, height = np.array([at[column], heights[row, column] + 0.5, at[row]]), 4 * heights.std()
        picture = self.render(0, "ocean", script=f"camera 0 0 10 {eye[0]} {eye[1]} {eye[2] - 10}", size="640x360", **sea)
        focal, ahead = 180 / math.tan(math.radians(25)), eye[2] - at[:row - 5]
        errors = []
        for x in range(200, 440, 8):
            aside = eye[0] + ahead * (x + 0.5 - 320) / focal
            rises = np.array([np.interp(aside[z], at, heights[z]) - eye[1] for z in range(row - 5)]) / ahead
            drawn = 180 - (np.argmax(-np.diff(picture[:, x, 0]) > 12) + 1)
            errors.append(max(abs(drawn - focal * rises.max()) - 1, 0) * ahead[rises.argmax()] / focal)
            self.assertGreater(drawn, 10)
        self.assertLess(max(errors), 0.01 * height)

    def test_there_is_water_to_the_horizon_with_no_gaps(self):
        for camera, top in ("40 3 9 0 1 0", 0.5), ("200 24 2400 100000 0 -70000", 0.1), ("0 89 1000", 0):
            with self.subTest(camera=camera):
                picture = self.render(1, "ocean", script=f"camera {camera}", wind=3.5, sun_elevation=20, sun_heading=120, clouds=0, haze=0, **EMPTY)
                water = picture[int(top * 180):]
                self.assertTrue((water[..., 2] > water[..., 0]).all())
                self.assertLess(water[len(water) // 3:, :, 0].max(), 170)  # the backdrop is paler

    @long_run
    def test_seen_from_a_kilometre_up_it_does_not_repeat(self):
        picture = self.render(0, "ocean", script="camera 0 90 1000", size="512x512", wind=12, fetch=10, sun_elevation=35, **EMPTY)[..., 1]
        detail = picture - sum(np.roll(picture, shift, axis) for shift in (-6, -3, 3, 6) for axis in (0, 1)) / 8
        likeness = np.fft.ifft2(abs(np.fft.fft2(detail, (1024, 1024))) ** 2).real
        shifts = abs(np.fft.fftfreq(1024, 1 / 1024))
        self.assertLess((likeness / likeness[0, 0])[np.hypot(shifts, shifts[:, None]) > 40].max(), 0.15)

    @long_run
    def test_the_coasts_waves_go_on_past_its_field(self):
        picture = self.render(1, "coast", script="camera 0 90 350", size="400x400", terrain="none", vehicles="none", wind=10, clouds=0, sun_elevation=25)[..., 1]
        roughness = abs(np.diff(picture, axis=1))
        self.assertAlmostEqual(roughness[20:90, 130:270].mean() / roughness[130:270, 130:270].mean(), 1, delta=0.4)


class Exports(Case):
    def read(self, name, form, shape):
        """By another program."""
        done = subprocess.run(["ffmpeg", "-v", "error", "-i", name, "-f", "rawvideo", "-pix_fmt", form, "-"], cwd=self.folder, capture_output=True, check=True)
        if form == "rgb48le":
            return np.frombuffer(done.stdout, "<u2").reshape(*shape, 3).astype(float)
        return np.frombuffer(done.stdout, "<f4").reshape(3, *shape)[[2, 0, 1]].transpose(1, 2, 0)

    def layer(self, layer, name, *arguments, steps=1, **settings):
        return self.tarn("export", "ocean", "--layer", layer, *self.options(steps, None, {**TILE, **settings}), *arguments, "-o", name)

    def test_the_displaced_points_lie_on_the_heights(self):
        sea = dict(TILE, grid=384)
        heights, moved = self.export(1, "ocean", **sea), self.export(1, "ocean", "--layer", "displacement", **sea)
        z, x = np.indices(heights.shape) + 4 * moved[..., ::-2].transpose(2, 0, 1)
        met = sum((1 - abs(z - row)) * (1 - abs(x - column)) * heights[row.astype(int) % 384, column.astype(int) % 384]
                  for row in (np.floor(z), np.floor(z) + 1) for column in (np.floor(x), np.floor(x) + 1))
        self.assertLess((met - moved[..., 1]).std(), 0.06 * heights.std())
        self.assertGreater((heights - moved[..., 1]).std(), 0.1 * heights.std())
        normals = self.export(1, "ocean", "--layer", "displaced_normals", **sea)
        along_x = (np.roll(moved, -1, 1) - np.roll(moved, 1, 1)) / 0.5 + [1, 0, 0]
        self.assertLess((normals * along_x).sum(2).std(), 0.5 * along_x[..., 1].std())

    @long_run
    def test_a_loop_comes_round_and_tiles_even_from_the_default_scene(self):
        sea = {key: value for key, value in TILE.items() if key not in EMPTY}
        for layer in "heights", "foam":
            self.tarn("export", "ocean", "--layer", layer, "--loop", *self.options(180, None, sea), "-o", "f%03d.npy")
            frames = np.array([np.load(self.folder / f"f{step:03d}.npy") for step in range(1, 181)])
            for axis in range(3):
                changes = np.sqrt(((np.roll(frames, -1, axis) - frames) ** 2).mean(tuple({0, 1, 2} - {axis})))
                self.assertTrue(0 <= changes[-1] <= 1.2 * changes[:-1].max() and changes.max() > 0, (layer, axis))

    def test_every_format_has_the_same_numbers(self):
        moved = self.export(1, "ocean", "--layer", "displacement", **TILE)
        self.layer("displacement", "a.exr", "--atlas", "2x1", steps=2)
        self.assert_same_bits(np.ascontiguousarray(self.read("a.exr", "gbrpf32le", (64, 128))[:, :64]), moved)
        scale = float(self.layer("displacement", "a.png", "--atlas", "1x2", steps=2).stderr.split()[-1])
        self.assert_close((self.read("a.png", "rgb48le", (128, 64))[:64] - 32768) / 32767 * scale, moved, 2e-4)
        for layer, white in ("foam", 1), ("caustics", 4):
            values = self.export(1, "ocean", "--layer", layer, **TILE)
            self.layer(layer, "a.png")
            self.assertLess(abs(pixels(self.folder / "a.png", "L") - 255 * np.minimum(values / white, 1)).max(), 0.51)
            self.assertGreater(values.std(), 0.02)
        self.layer("normals", "a.exr")
        self.layer("normals", "a.png")
        normals = self.read("a.exr", "gbrpf32le", (64, 64))
        self.assertLess(abs(pixels(self.folder / "a.png") - 127.5 - 127.5 * normals[..., [0, 2, 1]] * [1, -1, 1]).max(), 0.6)

    def test_caustics_keep_the_light_and_gather_it_under_crests(self):
        for scene, steps, settings in ("ocean", 1, dict(TILE, depth=1, patch=24, grid=192)), ("pool", 40, dict(rain=20, bodies="none")):
            heights = self.export(steps, scene, sun_elevation=90, **settings)
            light = self.export(steps, scene, "--layer", "caustics", sun_elevation=90, **settings)
            curvature = sum(np.roll(heights, shift, axis) - heights for shift in (-2, 2) for axis in (0, 1))
            self.assertAlmostEqual(light.mean(), 1, delta=0.01)
            self.assertGreater(np.corrcoef(light.ravel(), -curvature.ravel())[0, 1], 0.6)

    def test_probes_read_the_heights(self):
        heights = self.export(3, "ocean", grid=32, vehicles="none")
        self.tarn("export", "ocean", "--set", "grid=32", "--set", "vehicles=none", "--steps", 3, "--probe", "31,4", "--probe", "7.5,9", "-o", "p.csv")
        np.testing.assert_allclose(np.loadtxt(self.folder / "p.csv", delimiter=",", skiprows=1)[-1, 2:], [heights[4, 31], heights[9, 7:9].mean()], atol=1e-6)

    @long_run
    def test_it_says_when_a_tile_or_a_loop_cannot_hold_the_waves(self):
        self.assertEqual(self.layer("heights", "a.npy").stderr, "")
        self.assertIn("not 2; raise patch", self.layer("heights", "a.npy", wind=0, swell=2, patch=50).stderr)
        self.assertIn("raise --steps", self.layer("heights", "a.npy", "--loop", steps=20).stderr)

    def test_refusals(self):
        for arguments, words in [("--set grid=64x32", "square"), ("--set grid=4096", "2048"), ("--set wind=41", "0 to 40"),
                                 ("--layer foam -o a.obj", ".npy or .png or .exr"), ("--layer foam --scale 2 -o a.png", "--scale"),
                                 ("--layer foam --atlas 2x2 -o a.npy", "--atlas"), ("--layer displacment -o a.npy", "displacement"),
                                 (f"--script {self.write('far', 'splash 900 0 1')} -o a.npy", "wake_cell"),
                                 (f"--loop --script {self.write('boat', '1 boat tugboat 0 0')} -o a.npy", "no boats")]:
            with self.subTest(arguments=arguments):
                self.refused(["export", "ocean", "--steps", 2, "--report", "-", *arguments.split()], words)
        self.assertEqual(self.files(), ["boat", "far"])
