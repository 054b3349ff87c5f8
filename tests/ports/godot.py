"""Unpacks the add-on into a copy of the demo, and tries it in Godot. Its pictures are left in BUILD/godot. Usage: godot.py BUILD"""
import json
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import numpy as np
from PIL import Image

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(sys.argv.pop(1)).resolve()


class Godot(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        folder = tempfile.TemporaryDirectory(dir="/tmp")
        cls.addClassCleanup(folder.cleanup)
        cls.folder = Path(folder.name)
        shutil.copytree(ROOT / "src/bindings/godot/demo", cls.folder, dirs_exist_ok=True)
        shutil.unpack_archive(BUILD / "package/tarn-godot.zip", cls.folder)
        shutil.copy(Path(__file__).with_name("godot_checks.gd"), cls.folder)
        for index, code in enumerate(re.findall(r"^```gdscript\n(.*?)^```", (ROOT / "README.md").read_text() + (ROOT / "docs/godot.md").read_text(), re.M | re.S)):
            (cls.folder / f"block{index}.gd").write_text(code)
        cls.godot("--headless", "--editor", "--quit-after", "100")  # with --import, Godot quits while it documents any new extension, and crashes

    @classmethod
    def godot(cls, *arguments):
        done = subprocess.run(["timeout", "-s", "KILL", "60", ROOT / "third_party/godot.sh", "--audio-driver", "Dummy", *arguments], cwd=cls.folder,
                              stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
        # The editor looks for Vulkan, whichever renderer it is given.
        if done.returncode or re.search(r"ERROR.*\n(?!.*drivers/vulkan)", done.stdout):
            raise AssertionError(f"{arguments} gave {done.returncode}:\n{done.stdout[:4000]}")

    def findings(self, *arguments):
        self.godot(*arguments, "--quit-after", "1500", "--script", "godot_checks.gd", "--", self.folder)
        found = json.loads((self.folder / "found.json").read_text())
        (self.folder / "found.json").unlink()
        print(found)
        return found

    def test_bits_refusals_and_drafts(self):
        found = self.findings("--headless", "--fixed-fps", "60")
        subprocess.run([BUILD / "tests/reference", self.folder], check=True)
        print("from C:", subprocess.check_output([BUILD / "tests/reference"], text=True).split())
        for name in "grid", "pool", "flow", "world", "ocean":
            self.assertTrue((self.folder / f"{name}.godot").read_bytes() == (self.folder / f"{name}.snapshot").read_bytes(), name)
        for words, message in zip(["wind is 99", "swell is high", "snapshot", "step", "heights has 3", "ripple_cells is 100"], found["refusals"], strict=True):
            self.assertIn(words, message)
        self.assertTrue(found["is_unchanged"])
        np.testing.assert_allclose(found["drafts"], [0.1, 0.2], rtol=0.03)
        np.testing.assert_allclose(found["splashes"][:2], [np.sqrt(2 * 9.8)] * 2, rtol=0.08)

    def test_heights_and_pictures(self):
        found = self.findings("--resolution", "640x360", "--fixed-fps", "15")
        for name in "ocean.png", "demo.png":
            shutil.copy(self.folder / name, BUILD / "godot")
        for count, error in found["height_errors"]:
            self.assertTrue(count > 500 and error < 0.01, found)
        self.assertGreater(found["boat_speed"], 2)
        (self.folder / "sea.tarn").write_text("set wind 12\nset buoys 0\nset vehicles none\ncamera 0 21.8 32.3 0 0 0")
        subprocess.run([BUILD / "tarn", "render", "ocean", "--script", self.folder / "sea.tarn", "--steps", "12", "--size", "640x360", "-o", BUILD / "godot/ours.png"], check=True)
        theirs, ours = (np.asarray(Image.open(BUILD / "godot" / name).convert("RGB"), float)[120:].reshape(-1, 3) for name in ("ocean.png", "ours.png"))
        np.testing.assert_allclose(theirs.mean(0), ours.mean(0), atol=20)
        np.testing.assert_allclose(theirs.std(0), ours.std(0), rtol=0.5)

    def test_the_editor_opens_the_demo_and_the_manuals_scripts_run(self):
        self.godot("--editor", "--quit-after", "30", "demo.tscn")
        scripts = sorted(self.folder.glob("block*.gd"))
        self.assertTrue(scripts)
        for script in scripts:
            script.with_suffix(".tscn").write_text(f"""[gd_scene format=3]
[ext_resource type="Script" path="res://{script.name}" id="1"]
[node name="Game" type="Node3D"]
script = ExtResource("1")""")
            self.godot("--headless", "--quit-after", "60", "--fixed-fps", "60", script.with_suffix(".tscn").name)


unittest.main()
