"""The mesh's picture, against the demo's formulas worked in its own left-handed world."""
import numpy as np
from PIL import Image

from harness import SHARED, Case, pixels

BACKDROP = [0, 0, 128]


def unit(vectors):
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)


def demo_vertices(heights, step, width, height):
    """Each vertex's pixel and colour on a white texture."""
    def sin(divisor):
        return np.sin(np.radians(step * 1000 / 30 / divisor))

    def cos(divisor):
        return np.cos(np.radians(step * 1000 / 30 / divisor))
    z, x = np.indices(heights.shape)
    ring = np.pad(heights, 1)
    places = np.stack([8 * (x + 1), heights, 8 * (z + 1)], -1)
    normals = unit(np.stack([ring[1:-1, :-2] - heights, np.ones(x.shape), heights - ring[2:, 1:-1]], -1))
    eye = np.array([512 - 200 * sin(100), 300, 100 * cos(110)])
    lights = [[512 - 200 * cos(40), 100, 512 + 100 * sin(110)], eye, [512 - 200 * sin(100), 100, 512 + 100 * cos(40)]]
    colours = [np.maximum((normals * unit(light - places)).sum(-1), 0) /
               (1 + ((light - places)**2).sum(-1) / 500**2) for light in np.array(lights)]
    ahead = unit([512, -300, 512] - eye)
    right = unit(np.cross([0, 1, 0], ahead))
    seen = places - eye
    scale = height / 2 / np.tan(np.radians(61.96 / 2)) / np.maximum(seen @ ahead, 1e-6)
    return (width / 2 + seen @ right * scale, height / 2 - seen @ np.cross(ahead, right) * scale,
            255 * np.minimum(1, 0.25 + np.stack(colours, -1)))


class Picture(Case):
    def white(self):
        Image.new("RGB", (3, 5), "white").save(self.folder / "white.png")
        return "white.png"

    def test_classic_lighting_at_every_vertex(self):
        for step, (width, height) in (70, (1001, 563)), (410, (640, 701)):
            script = "pointer 50 40\n"
            picture = self.render(step, script=script, size=f"{width}x{height}", texture=self.white())
            x, y, colours = demo_vertices(self.export(step, script=script), step, width, height)
            inside = (x > 0) & (x < width) & (y > 0) & (y < height)
            inside[[0, -1]] = inside[:, [0, -1]] = False
            errors = abs(picture[y[inside].astype(int), x[inside].astype(int)] - colours[inside])
            self.assertGreater(inside.sum(), 5000)
            self.assertLess(errors.mean(), 0.5)
            self.assertLess(np.percentile(errors, 99), 3)

    def test_the_frame_is_like_the_reference(self):
        path = SHARED / "reference" / "mesh-rain-radius-3.png"
        if not path.exists():
            self.skipTest(f"{path} is absent")
        ours, theirs = self.render(180, size="960x540", interference="rain"), pixels(path)
        self.assertLess(((ours == BACKDROP).all(2) != (theirs == BACKDROP).all(2)).mean(), 0.005)

        def blocks(picture):
            return picture.reshape(6, 90, 8, 120, 3).mean((1, 3))
        self.assertLess(abs(blocks(ours) - blocks(theirs)).mean(), 12)

    def test_a_texture_lies_upright_and_repeats(self):
        quarters = np.array([[[255, 0, 0], [0, 255, 0]], [[0, 0, 255], [0, 0, 0]]], np.uint8)
        for name in "t.png", "t.jpg":
            Image.fromarray(quarters.repeat(33, 0).repeat(33, 1)).save(self.folder / name)
            for repeat, offset in (1, 32), (2, 48):
                picture = self.render(0, script="camera 0 90 1100 516 0 516", size="166x166", texture=name, texture_repeat=repeat)
                near, far = 83 - offset, 83 + offset
                self.assertEqual([picture[near, near].argmax(), picture[near, far].argmax(), picture[far, near].argmax()], [0, 1, 2])
                self.assertLess(picture[far, far].max(), 8)

    def test_our_texture_has_no_seam(self):
        picture = self.render(0, script="camera 0 90 800 516 0 516", size="401x401", texture_repeat=2)
        for jumps in abs(np.diff(picture, axis=0)).mean((1, 2)), abs(np.diff(picture, axis=1)).mean((0, 2)):
            self.assertLess(jumps[197:204].max(), 1.6 * np.median(jumps))

    def test_other_grids_are_framed_and_lit_alike(self):
        usual = self.render(60, interference="none", texture=self.white())
        for grid in 64, 600:
            self.assertLess(abs(self.render(60, interference="none", texture="white.png", grid=grid) - usual).mean(), 1.5)

    def test_smooth_is_antialiased_and_has_highlights(self):
        settings = dict(script="camera 20 40 1500", texture=self.white(), interference="none")
        classic, smooth = self.render(1, **settings), self.render(1, look="smooth", **settings)

        def fringe(picture):
            return ((picture[..., 0] > 5) & (picture[..., 0] < 50)).sum()
        self.assertEqual(fringe(classic), 0)
        self.assertGreater(fringe(smooth), 100)
        self.assertGreater((smooth - classic).max(), 50)

    def test_a_thin_wall_is_as_solid_along_either_diagonal(self):
        red = self.folder / "red.png"
        Image.new("RGB", (2, 2), "red").save(red)
        areas = [(self.render(0, script=f"wall {ends}\ncamera {yaw} 12 150", texture=red, grid=32, size="640x360")[..., 1] > 20).sum()
                 for ends, yaw in (("8 8 23 23", 45), ("8 23 23 8", -45))]
        self.assertGreater(min(areas), 1000)
        self.assertGreater(min(areas), 0.9 * max(areas))

    def test_zooming_in_never_goes_through_the_water(self):
        for camera in "demo", "orbit":
            self.assertFalse((self.render(9, script="zoom 0.05", camera=camera)[90:] == BACKDROP).all(2).any())

    def test_the_wireframe_shows_the_backdrop_through_it(self):
        self.assertGreater((self.render(1, grid=16, wireframe="on")[90:] == BACKDROP).all(2).mean(), 0.7)

    def test_a_sequence_holds_steps_1_to_n(self):
        self.tarn("render", "--steps", 12, "--size", "65x33", "-o", "100%s-%04d.PNG")
        self.assertEqual(self.files(), [f"100%s-{step:04d}.PNG" for step in range(1, 13)])
        for step in 7, 12:
            self.assert_same_bits(pixels(self.folder / f"100%s-{step:04d}.PNG"), self.render(step, size="65x33"))

    def test_too_old_an_opengl_is_explained(self):
        self.refused(["render", "--steps", 1, "-o", "a.png"], "OpenGL 3.3", status=1, env={"MESA_GL_VERSION_OVERRIDE": "2.1"})
        self.assertEqual(self.files(), [])
