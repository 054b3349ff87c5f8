"""Images as users bring them. Flat water gives an image back, so render shows what was loaded."""
import io
import struct
import zlib

import numpy as np
from PIL import Image, ImageOps

from harness import SHARED, Case, pixels


def sample_image():
    y, x = np.indices((23, 37))
    return Image.fromarray(np.stack([x * 7, y * 11, 200 - x * 2 - y * 3, 255 - x * y // 4], -1).astype(np.uint8))


def encoded(image, kind, **options):
    stream = io.BytesIO()
    image.save(stream, kind, **options)
    return stream.getvalue()


def png_of(width, height, depth, colour, interlace, rows):
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
    return (b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, depth, colour, 0, 0, interlace)) +
            chunk(b"IDAT", zlib.compress(b"".join(b"\0" + row.tobytes() for row in rows))) + chunk(b"IEND", b""))


def bmp_of(width, height, bits, compression, data):
    palette = bytes([0, 0, 255, 0, 0, 255, 0, 0, 255, 0, 0, 0])
    return struct.pack("<2sIIIIiiHHI20x", b"BM", 0, 0, 66, 40, width, height, 1, bits, compression) + palette + data


KINDS = [
    ("JPEG", "RGB", {}), ("JPEG", "RGB", dict(progressive=True)), ("JPEG", "L", {}), ("JPEG", "CMYK", {}),
    *(("PNG", mode, {}) for mode in ("1", "L", "LA", "P", "RGB", "RGBA")),
    ("WEBP", "RGB", {}), ("WEBP", "RGBA", dict(lossless=True)), ("GIF", "P", {}),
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
                    self.assert_loads(data, pixels(io.BytesIO(data), "RGBA"), 2 if kind == "JPEG" else 0)

    def test_all_orientations(self):
        for kind in "JPEG", "PNG", "WEBP":
            for orientation in range(1, 9):
                exif = Image.Exif()
                exif[0x0112] = orientation
                data = encoded(sample_image().convert("RGB"), kind, exif=exif.tobytes())
                with self.subTest(kind=kind, orientation=orientation):
                    self.assert_loads(data, ImageOps.exif_transpose(Image.open(io.BytesIO(data))).convert("RGBA"), 2)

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
