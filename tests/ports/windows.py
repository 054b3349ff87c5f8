"""The zip for Windows, under Wine, against the native program. Run it as ./dev ports mingw."""
import shutil
import subprocess
import time
import unittest

import numpy as np
from PIL import Image

from wine import PACKAGE, ROOT, WineCase, pixels

CC = "x86_64-w64-mingw32-gcc-posix"


def on_drive(path):
    return "Z:" + str(path).replace("/", "\\")


class Windows(WineCase):
    def test_recordings_from_linux_give_the_same_bits(self):
        for script in sorted(ROOT.glob("tests/compatibility/*/*.tarn")):
            with self.subTest(script=script):
                self.tarn("export", "--script", script, "--record", "linux.tarn", "-o", "linux.npy")
                self.wine("export", "--script", "linux.tarn", "--threads", 3, "-o", "windows.npy")
                self.assert_same_bits(np.load(self.folder / "windows.npy"), np.load(self.folder / "linux.npy"))

    def test_every_scene_is_drawn_as_on_linux(self):
        for scene in "mesh", "picture", "pool", "coast", "ocean", "river", "shore", "--preset=lake", "--preset=doppler":
            with self.subTest(scene):
                self.wine("render", "--quick", scene, "--steps", 20, "--size", "320x180", "-o", "windows.png")
                self.assertLess(abs(pixels(self.folder / "windows.png") - self.render(20, scene)).mean(), 0.5)

    def test_backslashes_drive_letters_and_accents(self):
        folder = self.folder / "Été à Łódź 湖"
        self.write(folder / "réglages.tarn", "scene picture\r\nset effects none\r\nset image photos\\lác.png\r\n")
        (folder / "photos").mkdir()
        Image.new("RGB", (40, 30), (10, 200, 90)).save(folder / "photos/lác.png")
        self.wine("render", "--script", on_drive(folder / "réglages.tarn"), "--steps", 2, "-o", f"{folder.name}\\ñ%02d.png", "--record", on_drive(folder / "ü.tarn"))
        self.assertTrue((pixels(folder / "ñ02.png") == (10, 200, 90)).all())
        self.assertIn(on_drive(folder / "photos/lác.png"), (folder / "ü.tarn").read_text())
        self.wine("export", "--script", f"Z:{folder.name}/ü.tarn", "-o", "Z:again.npy")
        self.assertIn("nulle-part\\é.png", self.wine("export", "picture", "nulle-part\\é.png", "--steps", 1, "-o", "x.npy", status=1))
        self.assertIn("LÁC.PNG", self.wine("render", "--script", folder / "ü.tarn", "-o", on_drive(folder / "photos/LÁC.PNG"), status=2))

    def test_the_formats_that_it_carries(self):
        photo = Image.fromarray(np.random.default_rng(1).integers(0, 256, (6, 8, 3), np.uint8)).resize((64, 48))
        turned = Image.Exif()
        turned[274] = 6
        for name, options in ("é.jpg", dict(exif=turned)), ("é.webp", {}), ("é.tif", dict(compression="tiff_deflate")), ("j.tif", dict(compression="jpeg")):
            photo.save(self.folder / name, **options)
        for name in "é.jpg", "é.webp", "é.tif", "j.tif":
            self.wine("render", "picture", name, "--steps", 0, "-o", "windows.png")
            np.testing.assert_array_equal(pixels(self.folder / "windows.png"), self.render(0, "picture", name, size=None))
        self.write("bôat.obj", "v 0 0 0\nv 2 0 0\nv 0 1 0\nv 0 0 4\nf 1 3 2\nf 1 2 4\nf 2 3 4\nf 3 1 4\n")
        for kind in "obj", "glb", "stl", "ply", "fbx", "dae", "3ds":
            if kind != "obj":
                subprocess.run(["assimp", "export", "bôat.obj", f"bôat.{kind}", *["-ffbxa"] * (kind == "fbx")], cwd=self.folder, check=True, capture_output=True)
            self.wine("export", "coast", "--set", f"hull=bôat.{kind}", "--steps", 30, "-o", "windows.npy")
            self.assert_close(np.load(self.folder / "windows.npy"), self.export(30, "coast", hull=f"bôat.{kind}"))
        for name in "heights.exr", "heights%d.png", "surface.glb":
            self.wine("export", "--steps", 3, "-o", "w" + name)
            self.tarn("export", "--steps", 3, "-o", name)
            name = name.replace("%d", "3")
            self.assertEqual((self.folder / f"w{name}").read_bytes(), (self.folder / name).read_bytes())

    def test_a_file_is_replaced_whole_or_not_at_all(self):
        self.write("old.npy", "precious")
        self.wine("export", "--script", self.write("late.tarn", "5 delete 9\n9 end"), "-o", "old.npy", status=2)
        killed = subprocess.Popen(["wine", "tarn.exe", "export", "--steps", "999999999", "-o", "old.npy"], cwd=self.folder, env=self.env)
        time.sleep(3)
        killed.kill()
        killed.wait()
        self.assertEqual((self.folder / "old.npy").read_text(), "precious")
        for part in self.folder.glob(".tarn-*.part"):
            part.unlink()
        self.wine("export", "--steps", 5, "-o", "old.npy", "--report", "NUL")
        self.assert_same_bits(np.load(self.folder / "old.npy"), self.export(5))
        self.assertEqual(list(self.folder.glob(".*")), [])

    def test_video_goes_to_another_program(self):
        request = "render", "picture", "--steps", 3, "--size", "64x36", "-o", "my vidéos\\a & b.mp4"
        video = self.folder / self.write("my vidéos/a & b.mp4", "precious")
        self.assertIn("ffmpeg did not start", self.wine(*request, status=1))
        subprocess.run(["x86_64-w64-mingw32-windres", "tarn.rc", self.folder / "manifest.o"], cwd=ROOT / "packaging/windows", check=True)
        subprocess.run([CC, ROOT / "tests/ports/ffmpeg_stand_in.c", "manifest.o", "-o", "ffmpeg.exe"], cwd=self.folder, check=True)
        self.assertIn("as asked", self.wine(*request, status=1, FFMPEG_FAILS="1"))
        self.assertEqual(video.read_text(), "precious")
        self.wine(*request)
        frames = np.fromfile(video, np.uint8).reshape(3, 36, 64, 4)
        self.assertLess(abs(frames[2] - self.render(3, "picture", size="64x36", mode="RGBA")).mean(), 0.5)

    def test_the_window_is_played_and_linux_replays_it(self):
        self.play()
        self.do("mousemove 400 400 sleep 0.5 mousemove 300 350 click 1", "press")
        self.do("key space", "set behaviour foam")
        self.do("click 3", "set interference rain")
        self.xdo("key F2")
        self.panel_is_open = True
        self.until(lambda: self.screen()[560, 700:790].max() < 45)
        self.do("key Tab Tab", "scene pool")
        self.quit()

    def test_a_program_links_to_the_dll(self):
        subprocess.run([CC, ROOT / "tests/compatibility/0.1.0/game.c", "-I", PACKAGE / "include", PACKAGE / "lib/tarn.lib", "-static", "-o", "game.exe"], cwd=self.folder, check=True)
        self.wine(program="game.exe", status=53)  # the DLL is missing
        shutil.copy(PACKAGE / "bin/tarn.dll", self.folder)
        self.wine(program="game.exe")


unittest.main()
