"""Real land, in the formats that it comes in."""
import io
import struct
import unittest
import zlib

import numpy as np
from PIL import Image, PngImagePlugin

from harness import SHARED, Case

Z, X = np.mgrid[-1:1:33j, -1:1:33j]
HILL = np.round(20 + 1500 * np.exp(-6 * ((X - 0.2) ** 2 + (Z + 0.3) ** 2)))  # off centre, so that a flip shows
DEGREE = 111195


def png(array, **options):
    Image.fromarray(array).save(stream := io.BytesIO(), "png", **options)
    return stream.getvalue()


def rgb(numbers):
    return np.stack([numbers.astype(int) >> shift & 255 for shift in (16, 8, 0)], axis=-1).astype("u1")


def npy(array):
    np.save(stream := io.BytesIO(), array)
    return stream.getvalue()


def asc(array, size=30, south=0, void=-9999):
    return (f"ncols {array.shape[1]}\nnrows {array.shape[0]}\nxllcorner 7\nyllcorner {south}\ncellsize {size}\nNODATA_value {void}\n"
            + "\n".join(" ".join(f"{value:g}" for value in row) for row in array) + "\n").encode()


def tiff(array, tile=None, deflate=False, extra=None):
    """From the TIFF 6.0 specification. `extra` maps tags to a struct code and values."""
    order = ">" if array.dtype.byteorder == ">" else "<"
    rows, columns = array.shape
    padded = np.zeros((rows + 16, columns + 16), array.dtype)
    padded[:rows, :columns] = array
    pieces = [padded[z:z + tile, x:x + tile].tobytes() for z in range(0, rows, tile) for x in range(0, columns, tile)] if tile else [array.tobytes()]
    pieces = [zlib.compress(piece) if deflate else piece for piece in pieces]
    sizes = [len(piece) for piece in pieces]
    tags = {256: ("I", [columns]), 257: ("I", [rows]), 258: ("H", [8 * array.itemsize]), 259: ("H", [8 if deflate else 1]), 262: ("H", [1]),
            339: ("H", ["_uif".index(array.dtype.kind)]), 324 if tile else 273: ("I", np.cumsum([8] + sizes[:-1])), 325 if tile else 279: ("I", sizes),
            **({322: ("I", [tile]), 323: ("I", [tile])} if tile else {}), **(extra or {})}
    body, entries = b"".join(pieces), b""
    for tag, (code, values) in sorted(tags.items()):
        body += bytes(len(body) % 2)
        packed = struct.pack(f"{order}{len(values)}{code}", *values)
        entries += struct.pack(order + "HHI", tag, dict(B=2, H=3, I=4, d=12)[code], len(values))
        entries += packed.ljust(4, b"\0") if len(packed) <= 4 else struct.pack(order + "I", 8 + len(body))
        body += packed
    body += bytes(len(body) % 2)
    return (b"MM" if order == ">" else b"II") + struct.pack(order + "HI", 42, 8 + len(body)) + body + struct.pack(order + "H", len(tags)) + entries + bytes(4)


def placed(spacing, north, *keys):
    return {33550: ("d", [spacing, spacing, 0]), 33922: ("d", [0, 0, 0, 5, north, 0]),
            34735: ("H", [1, 1, 0, len(keys), *(number for key, value in keys for number in (key, 0, 1, value))])}


GREYS = np.round(HILL / HILL.max() * 65535)
TRUE = {"float.tif": tiff(HILL.astype("<f4")), "tiled.tif": tiff(HILL.astype(">i2"), 16, True), "double.tif": tiff(HILL.astype("<f8"), deflate=True),
        "placed.tif": tiff(HILL.astype("<u2"), extra=placed(30, 0, (1024, 1))), "hill.HGT": HILL.astype(">i2").tobytes(), "hill.asc": asc(HILL),
        "windows.asc": asc(HILL).decode().replace("\n", "\r\n").upper().encode("utf-16"), "hill.npy": npy(HILL),
        "fortran.npy": npy(np.asfortranarray(HILL.astype(">i4"))), "half.npy": npy(HILL.astype("f2"))}
ENCODED = dict(mapbox=png(rgb((HILL + 10000) * 10)), terrarium=png(rgb((HILL + 32768) * 256)), metres=png(HILL.astype("u2")))
GREY = {"hill.r16": GREYS.astype("<u2").tobytes(), "mac.raw": GREYS.astype(">u2").tobytes(), "grey.tif": tiff(GREYS.astype("<u2")), "grey.png": png(GREYS.astype("u2"))}


class Elevations(Case):
    def terrain(self, name, content, **settings):
        return self.export(0, "river", self.write(name, content), "--layer", "terrain", **settings)

    def width(self, name, content):
        """From the volume of a metre of water over the highest ground."""
        ground = self.terrain(name, content)
        volume = self.report(0, "river", name, water=ground.max() + 1)["volume"]
        return ground.shape[1] * np.sqrt(volume / (ground.max() + 1 - ground).sum())

    def test_true_elevations_stay_in_metres(self):
        for name, content in TRUE.items():
            with self.subTest(name):
                np.testing.assert_array_equal(self.terrain(name, content), HILL)
        for encoding, content in ENCODED.items():
            np.testing.assert_allclose(self.terrain("tile.png", content, terrain_encoding=encoding), HILL, atol=1e-3)
        for name, content in GREY.items():
            np.testing.assert_allclose(self.terrain(name, content, terrain_height=HILL.max()), HILL, atol=0.02, err_msg=name)

    def test_the_coast_finds_the_same_shore_in_each(self):
        def shore(name, content, **settings):
            self.tarn("export", "coast", *self.options(0, None, dict(terrain=self.write(name, content), vehicles="none", grid=16, terrain_size=160, terrain_height=32, **settings)), "--layer", "foam", "-o", "shore.obj")
            return np.array([line.split()[1:] for line in (self.folder / "shore.obj").read_text().splitlines() if line.startswith("v ")], float)
        right = shore("grey.png", GREY["grey.png"])
        for name in "tiled.tif", "hill.HGT", "hill.asc", "hill.r16":
            np.testing.assert_allclose(shore(name, {**TRUE, **GREY}[name]), right, atol=0.02)
        np.testing.assert_allclose(shore("tile.png", ENCODED["mapbox"], terrain_encoding="mapbox"), right, atol=0.02)

    def test_a_file_that_knows_its_size_gives_it(self):
        hill, at_60 = HILL.astype("<f4"), 33 * 0.001 * DEGREE / 2
        for name, content, metres in [
                ("a.asc", asc(HILL), 990), ("b.asc", asc(HILL, 0.001, 60), at_60), ("tank.asc", asc(HILL / 1e4, 0.014), 0.462),
                ("S61E005.hgt", TRUE["hill.HGT"], 33 / 32 * DEGREE * np.cos(np.radians(60.5))),
                ("a.tif", tiff(hill, extra=placed(0.001, 60, (1024, 2))), at_60), ("feet.tif", tiff(hill, extra=placed(100, 0, (1024, 1), (3076, 9002))), 1005.84),
                ("web.tif", tiff(hill, extra=placed(10, 8399738, (1024, 1), (3072, 3857))), 165)]:
            self.assertAlmostEqual(self.width(name, content) / metres, 1, 2, name)

    def test_voids_are_filled_from_the_land_about_them(self):
        hole = (abs(X + 0.4) < 0.1) & (abs(Z - 0.4) < 0.1)
        for name, content in [("a.tif", tiff(np.where(hole, 0, HILL).astype("<i2"), extra={42113: ("B", b"0\0")})), ("b.tif", tiff(np.where(hole, np.nan, HILL).astype("<f4"))),
                              ("a.hgt", np.where(hole, -32768, HILL).astype(">i2").tobytes()), ("a.asc", asc(np.where(hole, -1, HILL), void=-1))]:
            np.testing.assert_allclose(ground := self.terrain(name, content), HILL, atol=25)
            np.testing.assert_array_equal(ground[~hole], HILL[~hole])
            self.assertIn(f"no data for {hole.sum()} samples", self.tarn("export", "river", name, "--steps", 0, "--report", "-").stderr)

    def test_a_map_is_thinned_only_past_512(self):
        ramp = np.tile(np.arange(1024.0), (40, 1))
        self.assertEqual(self.terrain("a.npy", npy(ramp[:, :512])).shape, (40, 512))
        np.testing.assert_allclose(self.terrain("a.npy", npy(ramp)), ramp[::2, ::2] + 0.5, atol=0.01)
        self.assertEqual(self.terrain("a.npy", npy(ramp), grid="1024x40").shape, (40, 1024))

    def test_gamma_changes_no_height(self):
        (chunks := PngImagePlugin.PngInfo()).add(b"gAMA", struct.pack(">I", 45455))
        grey = (GREYS // 257).astype("u1")
        tinted = np.stack([grey, grey, np.maximum(grey, 6) - 6], axis=-1)
        for array in grey, tinted, GREYS.astype("u2"):
            self.assert_same_bits(self.terrain("a.png", png(array, pnginfo=chunks)), self.terrain("b.png", png(array)))

    def test_false_land_gets_a_message_with_its_range_and_the_mend(self):
        for scene in "river", "coast":
            def run(content, *settings):
                return ["export", scene, "--set", "terrain=" + self.write("map.png", content), *settings, "--steps", 0, "--report", "-"]
            for encoding in "mapbox", "terrarium":
                self.refused(run(ENCODED[encoding]), "not grey", f"terrain_encoding={encoding}", f"20 to {HILL.max():.0f} m")
            self.refused(run(ENCODED["mapbox"], "--set", "terrain_encoding=terrarium"), "terrain_encoding=mapbox")
            self.refused(run(ENCODED["metres"]), f"20 to {HILL.max():.0f} of 65535", "terrain_encoding=metres", status=0)
        for level, lack in (5, "no water"), (2000, "no land"):
            self.refused(["export", "river", self.write("a.npy", npy(HILL)), "--set", f"water={level}", "--steps", 0, "--report", "-"], lack, f"20 to {HILL.max():.0f} m", status=0)

    def test_damaged_files_are_refused_with_the_cause(self):
        for name, content, words in [
                ("a.tif", TRUE["float.tif"][:900], "cut short"), ("a.hgt", bytes(2179), "square"), ("a.r16", bytes(1000), "square"), ("a.zip", b"PK\3\4", "unpack"),
                ("a.asc", asc(HILL)[:-300], "cut short"), ("c.asc", asc(HILL) + b"7", "more after"),
                ("d.asc", asc(HILL * 0 - 9999), "no data"), ("e.asc", b"ncols 99999 nrows 99999 1", "too short"), ("a.npy", npy(HILL)[:-8], "cut short"),
                ("b.npy", npy(HILL[0]), "rows and columns"), ("c.npy", npy(HILL + 0j), "plain numbers"), ("b.tif", tiff(HILL.astype("u1"), extra={256: ("I", [10**6])}), "16384")]:
            done = self.tarn("export", "river", self.write(name, content), "--report", "-", status=1)
            self.assertRegex(done.stderr, f"{name}: .*{words}")

    @unittest.skipUnless((SHARED / "samples/terrain").exists(), "needs the shared samples")
    def test_downloaded_tiles(self):
        folder = SHARED / "samples/terrain"
        np.testing.assert_array_equal(self.terrain("dem.tif", (folder / "dem.tif").read_bytes(), terrain_cell=90), np.asarray(Image.open(folder / "dem.tif")))
        self.assertAlmostEqual(self.width("N44W072.hgt", (folder / "N44W072.hgt").read_bytes()) / 1000, 79.6, delta=0.2)
