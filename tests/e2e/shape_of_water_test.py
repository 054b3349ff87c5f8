"""Edges, masks, speeds and sources in mesh and picture, against the textbook."""
import numpy as np
from PIL import Image

from harness import SANITIZED, Case, pixels, soak

CALM = {"mesh": dict(interference="none", damping=0.999), "picture": dict(effects="none", density=10)}


def wave_number(period, speed=1.0):
    """Along an axis, from the rule's own dispersion relation. The period is in applications of it."""
    return 2 * np.arcsin(np.sin(np.pi / period) * np.sqrt(2) / speed)


class ShapeOfWater(Case):
    def phasors(self, preset, period, *arguments):
        """The settled wave's complex amplitude in each cell. The period is in steps."""
        if SANITIZED:
            self.skipTest("settling takes minutes under the sanitizers")
        self.tarn("export", "--preset", preset, *arguments, "--loop", "--steps", period, "-o", "p%d.npy")
        return sum(np.load(self.folder / f"p{i}.npy") * np.exp(2j * np.pi * i / period) for i in range(1, period + 1)) * 2 / period

    def assert_fringes(self, field, x, apart, radius, orders):
        angles = np.radians(np.arange(-42, 42, 0.1))
        angles = angles[abs(radius * np.sin(angles)) < 111]
        across, along = x + radius * np.cos(angles), 112 + radius * np.sin(angles)
        i, j = across.astype(int), along.astype(int)
        u, v = across - i, along - j
        arc = abs(field[j, i] * (1 - u) * (1 - v) + field[j, i + 1] * u * (1 - v) + field[j + 1, i] * (1 - u) * v + field[j + 1, i + 1] * u * v)
        wavelength = 2 * np.pi / wave_number(18)
        # Whole orders are bright, and halves dark. The grid itself bends the outer ones by 0.7 degrees.
        for order in orders:
            wanted = np.arcsin(order * wavelength / apart)
            near = abs(np.sin(angles) * apart / wavelength - order) < 0.4
            found = np.average(angles[near], weights=arc[near] ** 8) if order % 1 == 0 else angles[near][arc[near].argmin()]
            self.assertAlmostEqual(np.degrees(found), np.degrees(wanted), delta=1, msg=f"order {order}")

    def test_the_double_slit_has_its_fringes_where_d_sin_theta_is_m_lambda(self):
        self.assert_fringes(self.phasors("double-slit", 9), 31, 48, 200, np.arange(-1.5, 1.6, 0.5))

    def test_so_have_two_sources(self):
        self.assert_fringes(self.phasors("two-sources", 9), 200, 38, 160, np.arange(-1.5, 1.6, 0.5))

    @soak
    def test_a_front_obeys_snells_law_over_painted_shallows_and_over_a_speed_map(self):
        z, x = np.mgrid[:225, :400]
        Image.fromarray(np.where(x - z > 90, 191, 255).astype(np.uint8)[::-1]).save(self.folder / "bed.png")
        for speed, arguments in (0.6, []), (0.75, ["--script", self.write("s", "remove shallows"), "--set", "speed=bed.png"]):
            slow = self.phasors("snell", 12, *arguments)[30:90, 220:300]
            k = np.angle([(slow[:, 1:] * slow[:, :-1].conj()).sum(), (slow[1:] * slow[:-1].conj()).sum()])
            refracted = 45 + np.degrees(np.arctan2(k[1], k[0]))
            self.assertAlmostEqual(refracted, np.degrees(np.arcsin(speed * np.sin(np.pi / 4))), delta=1)
            self.assertAlmostEqual(np.hypot(*k) / wave_number(24, speed), 1, delta=0.02)

    def test_the_lens_focuses_where_the_lensmakers_equation_says(self):
        size = abs(self.phasors("lens", 9))
        z, x = np.unravel_index(size[:, 130:].argmax(), size[:, 130:].shape)
        # Paraxial rays meet f - thickness / n behind the flat face. Those from the rim meet sooner.
        paraxial = 125 + 130 / (1 / 0.6 - 1) - 55 * 0.6
        self.assertEqual(z, 112)
        self.assertTrue(paraxial - 45 < x + 130 <= paraxial, x + 130)
        self.assertGreater(size[112, x + 130], 2.5 * np.median(size[:, 20:60]))

    def test_each_kind_of_edge_in_both_scenes(self):
        for scene, calm in CALM.items():
            def after(steps, edges):
                return self.export(steps, scene, script="drop 16 48 100 5", grid=96, edges=edges, **calm)
            self.assertLess((after(400, "absorb") ** 2).sum(), 0.02 * (after(400, "reflect") ** 2).sum())
            self.assertGreater(abs(after(35, "wrap")[:, 85:]).max(), 1)
            self.assertFalse(after(35, "reflect")[:, 85:].any())
            open_water = after(40, "absorb")
            upright, inverted = after(40, "reflect") - open_water, after(40, "fixed") - open_water
            self.assertLess((upright * inverted).sum(), -0.5 * (upright ** 2).sum())

    def test_nothing_crosses_a_diagonal_wall_one_cell_thick(self):
        Image.fromarray(np.uint8(255 - 255 * np.eye(64))).save(self.folder / "wall.png")
        for scene, calm in CALM.items():
            heights = self.export(300, scene, script="drop 50 32 100", grid=64, mask="wall.png", **calm)
            as_seen = heights[::-1] if scene == "mesh" else heights
            self.assertFalse(np.tril(as_seen).any())
            self.assertGreater(abs(as_seen).max(), 1)

    def test_outside_the_mask_a_picture_stays_exactly_as_it_was(self):
        photo = np.random.default_rng(1).integers(0, 256, (301, 533, 3), np.uint8)
        y, x = np.mgrid[:301, :533]
        lake = np.hypot(x - 300, 1.7 * (y - 200)) < 150
        Image.fromarray(photo).save(self.folder / "photo.png")
        Image.fromarray(lake).save(self.folder / "lake.png")
        for grid in "auto", 40:
            changed = (self.render(120, "picture", "photo.png", size=None, mask="lake.png", grid=grid, density=7,
                                   effects="rain,blobs,surfer") != photo).any(2)
            self.assertFalse(changed[~lake].any())
            self.assertGreater(changed[lake].mean(), 0.7)

    def test_a_mask_is_upright_in_every_look_and_in_images(self):
        corner = np.full((64, 64), 255, np.uint8)
        corner[:24, :24] = 0
        Image.fromarray(corner).save(self.folder / "corner.png")
        for look in "classic", "smooth", "realistic", "heights":
            shots = [self.render(0, script="camera 0 89 1000 520 0 520", size="120x120", look=look, mask=mask) for mask in ("none", "corner.png")]
            change = abs(shots[0] - shots[1]).sum(2)
            self.assertGreater(change[22:40, 22:40].mean(), 40, look)
            self.assertLess(max(change[80:98, 22:40].mean(), change[22:40, 80:98].mean()), 10, look)
        self.tarn("export", "--steps", 200, "--set", "mask=corner.png", "--scale", 0.01, "-o", "h.png")
        self.assertTrue((pixels(self.folder / "h.png", "I")[:46, :46] == 32768).all())

    def test_heights_are_drawn_red_and_blue_round_white(self):
        for scene in CALM:
            chart = self.render(0, scene, script="drop 16 32 10 8\ndrop 48 32 -10 8", size="128x128", grid=64, look="heights", colour_range=10)
            crest, trough, still = chart[64, 33], chart[64, 97], chart[10, 64]
            self.assertTrue(crest[0] > 2 * crest[2] and trough[2] > 2 * trough[0] and still.min() > 235, (crest, trough, still))

    def test_walls_and_sources_outlast_a_reset_and_a_new_grid_and_waves_outlast_new_edges(self):
        layout = "wall 32 0 32 63\nsource 10 10 9 5\n"
        for later, side in ("5 reset", 64), ("5 set grid 127", 127):
            heights = self.export(200, script=layout + later, grid=64, **CALM["mesh"])
            self.assertEqual((heights.shape[0], heights[:, :side // 2].any(), heights[:, side // 2 + 1:].any()), (side, True, False))
        self.assertTrue(self.export(200, script=layout + "5 remove walls", grid=64, **CALM["mesh"])[:, 40:].any())
        self.assert_same_bits(self.export(20, script="drop 64 64 9\n9 set edges wrap"), self.export(20, script="drop 64 64 9"))

    def test_gaps_stay_open_on_a_finer_grid_and_show_in_a_masked_picture(self):
        self.assertTrue(self.export(90, script="wall 16 0 16 31\ngap 16 9 16 9\n1 set grid 64\ndrop 20 20 9", grid=32, **CALM["mesh"])[:, 40:].any())
        Image.fromarray(np.uint8([[0, 255]] * 2)).save(self.folder / "half.png")
        still, stirred = (self.render(9, "picture", script="gap 60 90 60 91 40\n" + drop, mask="half.png", **CALM["picture"]) for drop in ("", "drop 60 90 2000 10"))
        self.assertGreater((still != stirred).any(2).sum(), 200)

    def test_the_wavelength_scale_multiplies_periods(self):
        self.assert_same_bits(self.export(30, script="source 9 9 3 5", wavelength_scale=4), self.export(30, script="source 9 9 12 2.5"))

    def test_bad_masks(self):
        Image.new("L", (9, 9)).save(self.folder / "black.png")
        self.refused(["export", "--steps", 1, "--set", "mask=black.png", "-o", "a.npy"], "black.png", "white is water")
        self.refused(["export", "picture", *self.options(9, "5 set speed no.png", {}), "-o", "a.npy"], "run.tarn:1:", "no.png", status=1)
