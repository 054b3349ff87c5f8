"""Layers, loops and atlases, read back with NumPy, Pillow and Assimp."""
import json
import re
import subprocess

import numpy as np
from PIL import Image

from harness import Case, pixels

RAIN = ["--set", "interference=rain", "--set", "grid=48x32"]


class Bakes(Case):
    def series(self, pattern, count, read=pixels):
        return np.array([read(self.folder / (pattern % i)) for i in range(1, count + 1)], float)

    def test_a_sequence_of_height_maps_has_one_stated_scale(self):
        for scene, flip in ("mesh", -1), ("pool", 1):
            run = ["export", scene, "--steps", 12, "--script", self.write("s", "5 drop 20 30 0.4 5")]
            done = self.tarn(*run, "-o", "h%d.png", "--report", "-")
            self.tarn(*run, "-o", "h%d.npy")
            scale, heights = json.loads(done.stdout)["height_scale"], self.series("h%d.npy", 12, np.load)[:, ::flip]
            self.assertIn(f"* {scale:g}", done.stderr)
            self.assertTrue(1 <= scale / abs(heights).max() < 1.02)
            for i in 1, 12:
                self.assertEqual(float(Image.open(self.folder / f"h{i}.png").text["height_scale"]), scale)
            greys = self.series("h%d.png", 12, lambda path: pixels(path, "I"))
            self.assertLessEqual(abs(greys - 32768 - heights / scale * 32767).max(), 0.5001)
        self.assertIn("clipped", self.tarn("export", "--steps", 9, "--scale", 0.5, "-o", "h.png").stderr)
        self.tarn("export", "--steps", 0, "-o", "h.png")
        self.assertTrue((pixels(self.folder / "h.png", "I") == 32768).all())

    def test_a_normal_map_of_a_hill_faces_away_from_its_top(self):
        run = ["export", "--steps", 0, "--script", self.write("s", "drop 64 100 60 12"), "--layer", "normals"]
        self.tarn(*run, "-o", "up.png")
        self.tarn(*run, "--green", "down", "--relief", 2, "-o", "down.png")
        up, down = (pixels(self.folder / name) / 127.5 - 1 for name in ("up.png", "down.png"))
        slope = 60 * np.sin(np.pi / 12) / 2 / 8  # halfway down, over cells of 8 units
        flank = np.array([slope, 1]) / np.hypot(slope, 1)
        np.testing.assert_allclose(up[27, 70], [flank[0], 0, flank[1]], atol=0.006)
        np.testing.assert_allclose(up[21, 64], [0, flank[0], flank[1]], atol=0.006)
        np.testing.assert_allclose(down[21, 64], np.array([0, -2 * slope, 1]) / np.hypot(2 * slope, 1), atol=0.006)
        self.assertEqual(tuple(pixels(self.folder / "up.png")[100, 5]), (128, 128, 255))

    def through_assimp(self, name):
        """Points, normals, UVs and triangles, as Assimp has them."""
        subprocess.run(["assimp", "export", name, "read.ply"], cwd=self.folder, check=True, capture_output=True)
        header, body = (self.folder / "read.ply").read_text().split("end_header\n")
        count, lines = int(re.search(r"element vertex (\d+)", header)[1]), body.splitlines()
        vertices = np.loadtxt(lines[:count])
        return vertices[:, :3], vertices[:, 3:6], vertices[:, 6:8], np.loadtxt(lines[count:], int)[:, 1:]

    def test_assimp_reads_surfaces_that_agree_with_the_arrays_and_the_maps(self):
        for scene, cell, scale in ("mesh", 8, 1), ("picture", 1, 1 / 128), ("pool", 0.25, 1), ("coast", 4, 1):
            run = [scene, "--set", "grid=40x40" if scene == "coast" else "grid=40x30"]
            heights = self.export(20, *run)[::-1 if scene == "mesh" else 1] * scale
            self.tarn("export", *run, "--steps", 20, "--layer", "normals", "-o", "n.png")
            normal_map = pixels(self.folder / "n.png") / 127.5 - 1
            for name in "s.obj", "s.glb":
                with self.subTest(scene=scene, name=name):
                    self.tarn("export", *run, "--steps", 20, "--layer", "surface", "-o", name)
                    points, normals, uvs, triangles = self.through_assimp(name)
                    rows, columns = heights.shape
                    self.assertEqual(len(triangles), 2 * (rows - 1) * (columns - 1))
                    x, y = (uvs[:, 0] * columns).astype(int), ((1 - uvs[:, 1]) * rows).astype(int)
                    self.assert_close(points[:, 1], heights[y, x])
                    np.testing.assert_allclose(points[:, ::2] - points[:, ::2].min(0), np.c_[x, y] * cell, atol=1e-3)
                    np.testing.assert_allclose(normals[:, [0, 2, 1]] * (1, -1, 1), normal_map[y, x], atol=0.005)
                    a, b, c = points[triangles.T]
                    self.assertGreater(np.cross(b - a, c - a)[:, 1].min(), 0)

    def test_a_wrapping_surface_joins_its_own_copy(self):
        self.tarn("export", *RAIN, "--set", "edges=wrap", "--steps", 40, "-o", "s.glb")
        points = np.unique(self.through_assimp("s.glb")[0], axis=0)
        first, last = (points[points[:, 0] == x] for x in (8, 8 * 49))
        self.assertEqual(len(first), 33)
        np.testing.assert_array_equal(first[:, 1:], last[:, 1:])

    def test_probes(self):
        self.tarn("export", *RAIN, "--steps", 30, "--layer", "probes", "--probe", "5,7", "--probe", "20.5,9", "-o", "p.csv")
        self.tarn("export", *RAIN, "--steps", 30, "-o", "h%d.npy")
        heights = self.series("h%d.npy", 30, np.load)
        table = np.loadtxt(self.folder / "p.csv", delimiter=",", skiprows=1)
        self.assertEqual((self.folder / "p.csv").read_text().splitlines()[0], "step,seconds,height_5_7,height_20.5_9")
        self.assert_close(table, np.c_[1:31, np.arange(1, 31) / 30, heights[:, 7, 5], heights[:, 9, 20:22].mean(1)], 1e-6)

    def assert_seamless(self, frames):
        """The change from the last frame to the first, and the change in that, are like the others."""
        for order in 1, 2:
            changes = np.diff(np.concatenate([frames, frames[:order]]), order, axis=0)
            sizes = np.sqrt((changes.reshape(len(frames), -1) ** 2).mean(1))
            self.assertGreater(sizes.min(), 0)
            self.assertLess(sizes[-order:].max(), 1.2 * sizes[:-order].max())

    def test_a_loop_of_heights_obeys_the_rule_across_its_seam(self):
        script = "set interference none\nset damping 0.995\nset edges wrap\nset grid 40\n3 source 3 3 9 20\n9 remove sources\n7 drop 1 2 50\n9 set low_height 3"
        self.tarn("export", *self.options(24, script, {}), "--loop", "-o", "h%d.npy")
        h = self.series("h%d.npy", 24, np.load)
        wanted = (sum(np.roll(h[-1], way, axis) for way in (1, -1) for axis in (0, 1)) / 2 - h[-2]) * 0.995
        self.assert_close(h[0], wanted, 5e-5)

    def test_every_kind_of_disturbance_loops(self):
        for run in [], RAIN, ["picture", "--set", "effects=surfer,swirl,rain", "--set", "grid=80"], ["--script", self.write("s", "source 9 9 7.3 5")]:
            self.tarn("export", *run, "--steps", 50, "--loop", "-o", "h%d.npy")
            self.assert_seamless(self.series("h%d.npy", 50, np.load))
        self.tarn("export", *RAIN, "--steps", 50, "-o", "h%d.npy")
        self.assertRaises(AssertionError, self.assert_seamless, self.series("h%d.npy", 50, np.load))

    def test_the_camera_and_the_lights_loop_too(self):
        for settings in {}, {"camera": "orbit", "interference": "none"}, {"look": "realistic", "quality": "low"}:
            self.tarn("render", *self.options(16, None, {"grid": 32, **settings}), "--size", "96x54", "--loop", "-o", "f%d.png")
            self.assert_seamless(self.series("f%d.png", 16))

    def test_a_rain_atlas_tiles_in_space_and_holds_the_frames_in_order(self):
        run = ["export", "--preset", "rain-tile", "--set", "grid=64", "--layer", "normals", "--loop"]
        self.tarn(*run, "--steps", 24, "-o", "n%d.png")
        frames = self.series("n%d.png", 24)
        for steps, wanted in ([], frames), (["--steps", 24], frames[1::2]):
            rows = len(wanted) // 4
            self.tarn(*run, *steps, "--atlas", f"4x{rows}", "-o", "a.png")
            np.testing.assert_array_equal(pixels(self.folder / "a.png").reshape(rows, 64, 4, 64, 3).swapaxes(1, 2).reshape(wanted.shape), wanted)
        for axis in 1, 2:
            self.assert_seamless(np.moveaxis(frames, axis, 0))

    def test_an_atlas_of_pictures_with_room_to_spare(self):
        self.tarn("render", "--steps", 3, "--size", "40x30", "--atlas", "2x2", "-o", "a.png")
        sheet = pixels(self.folder / "a.png", "RGBA")
        np.testing.assert_array_equal(sheet[30:, :40, :3], self.render(3, size="40x30"))
        self.assertFalse(sheet[30:, 40:].any())

    def test_wrong_requests(self):
        for line, words in [
            ("export pool --loop --steps 9 -o a.npy", "mesh, picture and ocean"), ("export --loop --steps 0 -o a.npy", "at least 1"),
            ("export --atlas 2x2 -o a.npy", ".png"), ("export --atlas 2x2 --steps 9 -o a.png", "8 or 12"),
            ("export --atlas 0x2 -o a.png", "8x4"), ("export --atlas 2x2 -o a%d.png", "one file"),
            ("export --steps 1 --layer normals -o a.obj", ".png"), ("export --steps 1 --layer normal -o a.png", "'normals'"),
            ("export --steps 1 --green down -o a.png", "layer normals"), ("export --steps 1 --probe 500,1 -o a.csv", "0 to 127"),
            ("export --steps 1 --probe 5 -o a.csv", "64,32"), ("export --steps 1 --scale 0 -o a.png", "--scale"),
            ("export --steps 1 --loop --record r", "recorded"), ("export coast --steps 1 --layer foam -o a.glb", ".obj"),
        ]:
            with self.subTest(line=line):
                self.refused(line.split(), words)
        self.assertEqual(self.files(), [])
        self.refused(["export", *self.options(9, "3 set grid 32", {}), "--probe", "99,9", "-o", "a.csv"], "0 to 31")
        self.refused(["export", *self.options(9, "3 scene pool", {}), "--loop", "-o", "a.npy"], "run.tarn:1:", "loop")
        self.refused(["export", "picture", *self.options(500, "press right", {"frozen": "on", "grid": 8}), "--loop", "-o", "a.npy"], "still changes", status=1)
