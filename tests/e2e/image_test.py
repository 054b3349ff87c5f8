"""Images as users bring them. Flat water gives an image back, so render shows what was loaded."""
import io
import struct
import subprocess
import zlib

import numpy as np
from PIL import Image, ImageCms, ImageDraw, ImageOps

from harness import CASES, SHARED, Case, pixels


def sample_image():
    y, x = np.indices((23, 37))
    return Image.fromarray(np.stack([x * 7, y * 11, 200 - x * 2 - y * 3, 255 - x * y // 4], -1).astype(np.uint8))


def encoded(image, kind, **options):
    stream = io.BytesIO()
    image.save(stream, kind, **options)
    return stream.getvalue()


def chunk(kind, data):
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def png_of(width, height, depth, colour, interlace, rows):
    return (b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, depth, colour, 0, 0, interlace)) +
            chunk(b"IDAT", zlib.compress(b"".join(b"\0" + row.tobytes() for row in rows))) + chunk(b"IEND", b""))


def bmp_of(width, height, bits, compression, data):
    palette = bytes([0, 0, 255, 0, 0, 255, 0, 0, 255, 0, 0, 0])
    return struct.pack("<2sIIIIiiHHI20x", b"BM", 0, 0, 66, 40, width, height, 1, bits, compression) + palette + data


KINDS = [
    ("JPEG", "RGB", {}), ("JPEG", "RGB", dict(progressive=True)), ("JPEG", "L", {}), ("JPEG", "CMYK", {}),
    *(("PNG", mode, {}) for mode in ("1", "L", "LA", "P", "RGB", "RGBA")),
    ("WEBP", "RGB", {}), ("WEBP", "RGBA", dict(lossless=True)), ("GIF", "P", {}),
    *(("TIFF", mode, {}) for mode in ("1", "L", "LA", "P", "RGB", "RGBA", "CMYK")),
    *(("BMP", mode, {}) for mode in ("1", "P", "RGB")),
    *(("TGA", mode, dict(rle=rle, orientation=1 if rle else -1)) for mode in ("L", "RGB", "RGBA") for rle in (False, True)),
]


class Images(Case):
    def loaded(self, data, name="misnamed.txt"):
        return self.render(0, "picture", self.write(name, data), size=None, mode="RGBA")

    def assert_loads(self, data, wanted, slack=0):
        got, wanted = self.loaded(data), np.asarray(wanted).astype(int)
        self.assertEqual(got.shape, wanted.shape)
        self.assertLessEqual(abs(got - wanted).max(), slack)

    def test_each_kind_comes_out_as_pillow_reads_it(self):
        for kind, mode, options in KINDS:
            for image in sample_image(), sample_image().crop((5, 5, 6, 6)):
                with self.subTest(kind=kind, mode=mode, options=options, size=image.size):
                    data = encoded((image if kind == "PNG" or "A" in mode else image.convert("RGB")).convert(mode), kind, **options)
                    self.assert_loads(data, pixels(io.BytesIO(data), "RGBA"), 2 if kind == "JPEG" else int(mode == "CMYK"))

    def test_all_orientations(self):
        for kind in "JPEG", "PNG", "WEBP":
            for orientation in range(1, 9):
                exif = Image.Exif()
                exif[0x0112] = orientation
                data = encoded(sample_image().convert("RGB"), kind, exif=exif.tobytes())
                with self.subTest(kind=kind, orientation=orientation):
                    self.assert_loads(data, ImageOps.exif_transpose(Image.open(io.BytesIO(data))).convert("RGBA"), 2)

    def test_a_tiffs_fourth_band_is_alpha_only_if_it_says_so(self):
        image = sample_image()
        self.assert_loads(encoded(Image.frombytes("RGBX", image.size, image.tobytes()), "TIFF"), image.convert("RGB").convert("RGBA"))

    def test_a_tiff_with_a_band_after_its_alpha(self):
        image = sample_image()
        self.write("four.tif", encoded(image, "TIFF"))
        bands = [word for band in "12341" for word in ("-b", band)]
        subprocess.run(["gdal_translate", "-q", *bands, "-colorinterp", "red,green,blue,alpha,undefined", "four.tif", "five.tif"], cwd=self.folder, check=True)
        self.assert_loads((self.folder / "five.tif").read_bytes(), image, 2)

    def test_orientation_of_a_tiff_and_after_a_pngs_pixels(self):
        image = sample_image().convert("RGB")
        for orientation in range(1, 9):
            exif = Image.Exif()
            exif[0x0112] = orientation
            wanted = ImageOps.exif_transpose(Image.open(io.BytesIO(encoded(image, "PNG", exif=exif.tobytes())))).convert("RGBA")
            plain = encoded(image, "PNG")
            with self.subTest(orientation=orientation):
                self.assert_loads(plain[:-12] + chunk(b"eXIf", exif.tobytes()[6:]) + plain[-12:], wanted)
                self.assert_loads(encoded(image, "TIFF", tiffinfo={0x0112: orientation}, compression="tiff_lzw"), wanted)
        self.assert_loads(plain[:-12], image.convert("RGBA"))

    def test_photos_as_phones_save_them(self):
        wanted = pixels(CASES / "images/photo.png", "RGBA")
        for name, slack in ("heic", 3), ("avif", 3), ("tiff", 0):
            data = (CASES / f"images/photo.{name}").read_bytes()
            with self.subTest(name=name):
                self.assert_loads(data, wanted, slack)
                self.refused(["render", "picture", self.write("bad.img", data[:len(data) * 3 // 5]), "--steps", 0, "-o", "a.png"], "cut short", status=1)

    def test_a_profile_is_followed_in_every_format(self):
        """This one has its primaries swapped, so what is stored as red is green."""
        with Image.open(CASES / "images/icc_green.png") as image:
            profile, stored = image.info["icc_profile"], image.convert("RGB")
        green = np.full((32, 32, 4), (0, max(stored.getpixel((0, 0))), 0, 255))
        for kind, options in ("PNG", {}), ("JPEG", {}), ("TIFF", {}), ("WEBP", dict(lossless=True)):
            with self.subTest(kind=kind):
                self.assert_loads(encoded(stored, kind, icc_profile=profile, **options), green, 4)
        srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
        self.assert_loads(encoded(sample_image(), "PNG", icc_profile=srgb), sample_image())
        broken = self.write("a.tif", encoded(stored, "TIFF", icc_profile=profile[:150]))
        self.assertIn("profile", self.tarn("render", "picture", broken, "--steps", 0, "-o", "a.png").stderr)

    def test_a_pngs_gamma_and_primaries(self):
        greys = np.arange(0, 256, 5, dtype=np.uint8)
        plain = png_of(len(greys), 1, 8, 0, 0, [greys])
        light = greys / 255
        wanted = 255 * np.where(light < 0.0031308, 12.92 * light, 1.055 * light ** (1 / 2.4) - 0.055)
        self.assertLess(abs(self.loaded(plain[:33] + chunk(b"gAMA", struct.pack(">I", 100000)) + plain[33:])[0, :, 1] - wanted).max(), 1.1)
        usual = chunk(b"gAMA", struct.pack(">I", 45455))
        self.assertEqual(list(self.loaded(plain[:33] + usual + plain[33:])[0, :, 1]), list(greys))
        # Display P3's (234, 51, 35) is sRGB's pure red.
        red = png_of(1, 1, 8, 2, 0, [np.uint8([234, 51, 35])])
        p3 = chunk(b"cHRM", struct.pack(">8I", 31270, 32900, 68000, 32000, 26500, 69000, 15000, 6000))
        self.assert_loads(red[:33] + usual + p3 + red[33:], [[(255, 0, 0, 255)]], 3)

    def test_public_photos_with_profiles(self):
        paths = list(SHARED.glob("samples/colour/*.jpg"))
        if not paths:
            self.skipTest(f"{SHARED} is absent")
        for path in paths:
            with self.subTest(name=path.name), Image.open(path) as image:
                wanted = ImageCms.profileToProfile(image, io.BytesIO(image.info["icc_profile"]), ImageCms.createProfile("sRGB"))
                self.assertGreater(abs(np.asarray(wanted).astype(int) - np.asarray(image)).max(), 20)
                self.assert_loads(path.read_bytes(), wanted.convert("RGBA"), 2)

    def test_masks_as_people_make_them(self):
        def water(mask):
            return self.export(90, "picture", CASES / "images/photo.png", mask=mask, grid="160x100", effects="none", density=9,
                               script="box 80 50 100 200") != 0
        right = water(CASES / "images/mask_right.png")
        self.assertTrue(0.1 < right.mean() < 0.9)
        shape = Image.open(CASES / "images/mask_right.png")

        def painted(ground, paint):
            return Image.composite(Image.new("RGBA", shape.size, paint), Image.new("RGBA", shape.size, ground), shape)
        holed = painted("black", "white")
        ImageDraw.Draw(holed).rectangle((0, 0, 3, 3), (255, 255, 255, 0))
        with Image.open(CASES / "images/icc_green.png") as image:
            profile = image.info["icc_profile"]
        made = dict(faint=encoded(painted((0, 0, 0, 0), (255, 0, 0, 90)), "PNG"), navy=encoded(painted("black", (0, 0, 70)), "PNG"),
                    greys=encoded(painted((127,) * 3, (128,) * 3), "PNG", icc_profile=profile), holed=encoded(holed, "PNG"),
                    on_red=encoded(painted("red", "white"), "PNG"), jpeg=encoded(painted("black", "red").convert("RGB"), "JPEG"))
        for mask in *CASES.glob("images/mask_*.png"), *(self.write(f"{name}.img", data) for name, data in made.items()):
            with self.subTest(mask=mask):
                self.assertLessEqual((water(mask) != right).mean(), 0.01 if mask == "jpeg.img" else 0)

    def test_webm_keeps_transparency(self):
        logo = Image.new("RGBA", (64, 48))
        ImageDraw.Draw(logo).ellipse((12, 8, 52, 40), (250, 120, 20))
        self.tarn("render", "picture", self.write("logo.png", encoded(logo, "PNG")), "--set", "effects=none", "--steps", 2, "-o", "a.webm")
        subprocess.run("ffmpeg -loglevel error -c:v libvpx-vp9 -i a.webm -frames:v 1 a.png".split(), cwd=self.folder, check=True)
        got = pixels(self.folder / "a.png", "RGBA")
        self.assertLess(abs(got[..., 3] - np.asarray(logo)[..., 3]).mean(), 3)
        self.assertLess(abs(got[24, 32] - (250, 120, 20, 255)).max(), 8)

    def test_16_bit_and_interlaced_png(self):
        wanted = np.asarray(sample_image())
        deep = (wanted.astype(int) * 257).astype(">u2")
        passes = (0, 0, 8, 8), (4, 0, 8, 8), (0, 4, 4, 8), (2, 0, 4, 4), (0, 2, 2, 4), (1, 0, 2, 2), (0, 1, 1, 2)
        self.assert_loads(png_of(37, 23, 16, 6, 0, deep), wanted)
        self.assert_loads(png_of(37, 23, 16, 6, 1, [row for x, y, across, down in passes for row in deep[y::down, x::across]]), wanted)

    def test_an_animation_gives_its_first_frame(self):
        red, blue = (Image.new("RGB", (5, 4), colour) for colour in ("red", "blue"))
        for kind in "GIF", "WEBP":
            self.assert_loads(encoded(red, kind, save_all=True, append_images=[blue], lossless=True), red.convert("RGBA"))

    def test_the_bmp_suite(self):
        folder = SHARED / "samples" / "bmp"
        if not folder.exists():
            self.skipTest(f"{folder} is absent")
        self.assertGreater(len(list(folder.glob("*.bmp"))), 20)
        for path in folder.glob("*.bmp"):
            name = path.stem.replace("rgb32", "rgb24")
            expected = max((png for png in folder.glob("expected/*.png") if name.startswith(png.stem)), key=lambda png: len(png.stem))
            with self.subTest(name=path.name):
                self.assert_loads(path.read_bytes(), pixels(expected, "RGBA"), 1)

    def test_runs_that_jump_and_overshoot(self):
        red, green, blue, clear = (255, 0, 0, 255), (0, 255, 0, 255), (0, 0, 255, 255), (0, 0, 0, 0)
        runs = bytes([200, 0x12, 0, 0, 0, 2, 1, 0, 0, 3, 0x01, 0x20, 0, 2, 255, 255])
        self.assert_loads(bmp_of(3, 3, 4, 2, runs), [[clear] * 3, [clear, red, green], [green, blue, green]])

    def test_awkward_names(self):
        for name in "my photo.png", "été 水.png", "-dash.png", "--size.png", "a=b%s.png":
            self.assertEqual(self.loaded(encoded(sample_image(), "PNG"), name).shape, (23, 37, 4))

    def test_bad_files_are_named_with_the_cause(self):
        noise = Image.fromarray(np.random.default_rng(1).integers(0, 256, (40, 64, 3), np.uint8))
        cases = [(b"", "empty"), (b"hello, this is just some text", "supported format"), (b"\0\0\0\x18ftypheic" + bytes(40), "HEIC"),
                 (png_of(16385, 1, 8, 0, 0, []), "16384"), (png_of(16000, 16000, 8, 0, 0, []), "128 megapixels"),
                 (bmp_of(2**31 - 1, -2**31, 8, 1, bytes(2)), "16384"), (bmp_of(9, 9, 8, 1, bytes([2, 1])), "cut short"),
                 (b"GIF89a\xff\xff\xff\xff" + bytes(9), "16384")]
        for kind, mode, options in KINDS:
            data = encoded(noise.convert(mode), kind, **options)
            cases += [(data[:len(data) * share // 10], "cut short") for share in (5, 9)]
        for data, cause in cases:
            with self.subTest(start=data[:20], cause=cause):
                self.refused(["render", "picture", self.write("bad.img", data), "--steps", 0, "-o", "a.png"], "bad.img", cause, status=1)
        self.assertEqual(self.files(), ["bad.img"])
