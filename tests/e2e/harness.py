"""Runs the program as a user would, in a folder of its own."""
import base64
import json
import math
import os
import struct
import subprocess
import tempfile
import unittest
from pathlib import Path

import numpy as np
from PIL import Image

TARN = os.environ["TARN"]
ROOT = Path(__file__).resolve().parents[2]
SHARED = ROOT.parent / "shared"
CASES = ROOT / "tests/cases"
SANITIZED = bool(os.environ.get("TARN_SANITIZE"))
soak = unittest.skipUnless(os.environ.get("TARN_SOAK"), "it is long, so ./dev soak runs it")

ENVIRONMENT = {key: value for key, value in os.environ.items()
               if key not in ("DISPLAY", "WAYLAND_DISPLAY", "TARN_SIMD")}
ENVIRONMENT.update(MESA_GL_VERSION_OVERRIDE="3.3", UBSAN_OPTIONS="exitcode=99:print_stacktrace=1",
                   ASAN_OPTIONS="exitcode=99:verify_asan_link_order=0:allocator_may_return_null=1"
                   ":intercept_tls_get_addr=0")  # or the leak checker misreads Mesa's thread-local storage, and crashes
# LD_PRELOAD would split a path at its spaces.
ODD_DISPLAY = Path(os.environ["TARN_ODD_DISPLAY"])
PRELOAD = dict(LD_LIBRARY_PATH=os.pathsep.join(filter(None, [str(ODD_DISPLAY.parent), os.environ.get("LD_LIBRARY_PATH")])), LD_PRELOAD=ODD_DISPLAY.name)
if SANITIZED:
    # Graphics drivers keep memory for good. Holding them loaded keeps it reachable, not "leaked".
    ENVIRONMENT.update(PRELOAD)


def pixels(path, mode="RGB"):
    with Image.open(path) as image:
        return np.asarray(image.convert(mode)).astype(int)


def bow_of(body):
    x, y, z, w = body["orientation"]
    return np.array([2 * (x * z + y * w), 2 * (y * z - x * w), 1 - 2 * (x * x + y * y)])


def tilt_of(body):
    x, _, z, _ = body["orientation"]
    return math.degrees(2 * math.asin(min(math.hypot(x, z), 1)))


def as_obj(points, faces):
    return "".join(f"v {x} {y} {z}\n" for x, y, z in points) + "".join(f"f {a} {b} {c}\n" for a, b, c in faces + 1)


def as_stl(points, faces):
    return bytes(80) + struct.pack("<I", len(faces)) + b"".join(bytes(12) + t.astype("<f4").tobytes() + bytes(2) for t in points[faces])


def as_gltf(points, faces):
    data = points[faces].astype("<f4").tobytes()
    return json.dumps(dict(
        asset=dict(version="2.0"), scene=0, scenes=[dict(nodes=[0])], nodes=[dict(mesh=0, scale=[7, 7, 7], translation=[50, 0, 0])],
        meshes=[dict(primitives=[dict(attributes=dict(POSITION=0))])], bufferViews=[dict(buffer=0, byteLength=len(data))],
        accessors=[dict(bufferView=0, componentType=5126, count=faces.size, type="VEC3")],
        buffers=[dict(byteLength=len(data), uri="data:application/octet-stream;base64," + base64.b64encode(data).decode())]))


def grid_noise(heights):
    """The share of the slopes' energy that is in waves under 4 cells long."""
    along, across = np.meshgrid(*map(np.fft.fftfreq, heights.shape), indexing="ij")
    energy = abs(np.fft.fft2(heights)) ** 2 * (along**2 + across**2)
    return energy[np.hypot(along, across) > 0.25].sum() / energy.sum()


class Pcg:
    """PCG32, from its paper."""

    def __init__(self, seed):
        self.state = 0
        self.bits()
        self.state += seed
        self.bits()

    def bits(self):
        old = self.state
        self.state = (old * 6364136223846793005 + 109) % 2**64
        mixed, turn = (((old >> 18) ^ old) >> 27) % 2**32, old >> 59
        return (mixed >> turn | mixed << (-turn & 31)) % 2**32

    def below(self, limit):
        return self.bits() * limit >> 32


class Case(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return name

    def files(self):
        return sorted(path.name for path in self.folder.iterdir())

    def tarn(self, *arguments, status=0, env=None, **options):
        done = subprocess.run([TARN, *map(str, arguments)], cwd=self.folder, capture_output=True,
                              encoding="utf-8", errors="replace", timeout=300,
                              env={**ENVIRONMENT, **(env or {})}, **options)
        self.assertEqual(done.returncode, status, done.stderr)
        return done

    def refused(self, arguments, *words, status=2, **options):
        message = self.tarn(*arguments, status=status, **options).stderr
        for word in words:
            self.assertIn(word, message)

    def options(self, steps, script, settings):
        options = ["--steps", steps]
        if script is not None:
            options += ["--script", self.write("run.tarn", script)]
        for key, value in settings.items():
            options += ["--set", f"{key}={value}"]
        return options

    def export(self, steps, *arguments, script=None, env=None, **settings):
        self.tarn("export", *arguments, *self.options(steps, script, settings), "-o", "out.npy", env=env)
        return np.load(self.folder / "out.npy")

    def render(self, steps, *arguments, script=None, size="320x180", mode="RGB", env=None, **settings):
        self.tarn("render", "--quick", *arguments, *(["--size", size] if size else []),
                  *self.options(steps, script, settings), "-o", "out.png", env=env)
        return pixels(self.folder / "out.png", mode)

    def report(self, steps, *arguments, script=None, **settings):
        options = self.options(steps, script, settings)
        return json.loads(self.tarn("export", *arguments, *options, "--report", "-").stdout)

    def bodies(self, steps, script, *arguments, **settings):
        return self.report(steps, "pool", *arguments, script=script, **{"bodies": "none", **settings})["bodies"]

    def assert_same_bits(self, first, second):
        self.assertEqual(first.shape, second.shape)
        self.assertTrue(first.tobytes() == second.tobytes(), "the arrays differ")

    def assert_close(self, got, wanted, share=1e-4):
        self.assertEqual(got.shape, wanted.shape)
        self.assertGreater(abs(wanted).max(), 0)
        self.assertLessEqual(abs(got - wanted).max(), share * abs(wanted).max())
